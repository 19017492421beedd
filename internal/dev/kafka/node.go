package kafka

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// node is one broker: a JVM with its own working directory.
type node struct {
	id                   int
	dir                  string
	port, controllerPort int
	clusterID, classpath string
	config               Config
	directoryLock        *os.File
	process              *host.Process // nil until the first start
}

func (n *node) choosePorts(firstPort int) (err error) {
	n.controllerPort, err = host.FreePort()
	if err != nil {
		return err
	}
	if firstPort == 0 {
		n.port, err = host.FreePort()
		return err
	}
	n.port = firstPort + n.id
	return host.CheckPort(n.port)
}

// prepareStorage writes the broker's properties, and formats its storage the first time.
func (n *node) prepareStorage(ctx context.Context, properties map[string]string) error {
	if err := writeProperties(n.dir, properties); err != nil {
		return err
	}
	if host.Exists(filepath.Join(n.dir, "data", "meta.properties")) {
		return nil
	}
	format := newJavaCommand(ctx, n.classpath, "warn", "kafka.tools.StorageTool", "format", "--config", propertiesFile, "--cluster-id", n.clusterID)
	format.Dir = n.dir
	if output, err := format.CombinedOutput(); err != nil {
		return fmt.Errorf("format broker %d: %w\n%s", n.id, err, output)
	}
	return nil
}

// start runs the broker and waits until it serves and reports at least the given number of live brokers.
func (n *node) start(ctx context.Context, brokers int) (err error) {
	cmd := newJavaCommand(context.WithoutCancel(ctx), n.classpath, "info", "kafka.Kafka", propertiesFile)
	applyPerformanceOptions(cmd, n.config.FullJIT, n.config.HeapMB, n.config.HeapMB)
	cmd.Dir = n.dir
	cmd.ExtraFiles = []*os.File{n.directoryLock} // The directory stays locked until an orphaned broker has exited too.
	n.process, err = startServer(ctx, cmd, filepath.Join(n.dir, "kafka.log"), func(ctx context.Context) bool { return n.countLiveBrokers(ctx) >= brokers })
	if err != nil {
		return fmt.Errorf("broker %d %w", n.id, err)
	}
	return nil
}

// countLiveBrokers returns the broker count in the node's metadata, or 0 unless the node responds and is listed.
func (n *node) countLiveBrokers(ctx context.Context) int {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	client, err := kgo.NewClient(kgo.SeedBrokers(host.LoopbackAddress(n.port)))
	if err != nil {
		return 0
	}
	defer client.Close()
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{} // Nil would ask for all.
	reply, err := request.RequestWith(ctx, client.SeedBrokers()[0])
	if err != nil || !slices.ContainsFunc(reply.Brokers, func(b kmsg.MetadataResponseBroker) bool { return int(b.NodeID) == n.id }) {
		return 0
	}
	return len(reply.Brokers)
}

func (n *node) stop() { stopProcess(n.process) }

func (n *node) kill() { signalAndWait(n.process, syscall.SIGKILL) }
