//go:build kafka

package examples_test

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

// buildAsExternalModule builds the example as a module of its own, which cannot import our internal packages.
// It takes our versions of the libraries, so that nothing is downloaded.
func buildAsExternalModule(t *testing.T, s *apptest.Stack) (program string) {
	const modulePath = "github.com/outfitguru/outfitguru"
	dir := t.TempDir()
	checkout, err := filepath.Abs("..")
	testutil.RequireNoError(t, errors.Join(err, os.CopyFS(dir, os.DirFS("go"))))
	for _, step := range [][]string{
		{"cp", filepath.Join(checkout, "go.mod"), filepath.Join(checkout, "go.sum"), "."},
		{"go", "mod", "edit", "-module", "example.com/occasions", "-require", modulePath + "@v0.0.0", "-replace", modulePath + "=" + checkout},
		{"go", "build", "."},
	} {
		cmd := newCommand(t, s, step[0], step[1:]...)
		cmd.Dir = dir
		runCommand(t, cmd)
	}
	return filepath.Join(dir, "occasions")
}

func TestGoExample_CountsWearsThroughDuplicatesOutageAndErasure(t *testing.T) {
	t.Parallel()
	s, listen := apptest.Start(t), host.LoopbackAddress(testutil.FreePort(t))
	database, _ := url.Parse(testutil.CreateDatabase(t))
	subscriberPool, databaseProxy := testutil.OpenPool(t, database.String()), testutil.NewProxy(t, database.Host)
	database.Host = databaseProxy.Addr()
	cmd := newCommand(t, s, buildAsExternalModule(t, s))
	cmd.Env = append(cmd.Env, "DATABASE_URL="+database.String(), "LISTEN="+listen, "OUTFITGURU_KAFKA_COMPRESSION=gzip")
	process, err := host.Start(cmd, syscall.SIGKILL)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { _ = process.SignalAndWait(syscall.SIGKILL) })

	waitForMetric := func(pattern string) {
		t.Helper()
		testutil.WaitUntil(t, pattern, func() bool {
			response, err := http.Get("http://" + listen + "/metrics")
			if err != nil {
				return false
			}
			defer response.Body.Close()
			metrics, _ := io.ReadAll(response.Body)
			return regexp.MustCompile(`(?m)^outfitguru_processor_` + pattern + `$`).Match(metrics)
		})
	}
	waitForWearCount := func(expected int) {
		t.Helper()
		testutil.WaitUntil(t, "the count of wears", func() bool {
			return testutil.QueryValue[int](t, subscriberPool, `select coalesce(sum(wears), 0) from logged_wears`) == expected
		})
	}

	user := s.User("ann")
	outfit := user.SubmitNegativeShoeFeedback()
	waitForMetric(`events_total{outcome="applied",.*} 3`)
	republishAll(t, s)
	poison := &kgo.Record{Topic: schemas.WearsTopic.WithPrefix(s.Config.TopicPrefix), Key: []byte("ann"), Value: []byte(strings.Repeat("not Avro", 1000))}
	testutil.RequireNoError(t, testutil.NewKafkaClient(t, s.Config.KafkaBrokers).ProduceSync(t.Context(), poison).FirstErr())
	waitForMetric(`events_total{outcome="skipped",.*} 3`)
	waitForMetric(`events_total{outcome="dead",.*} 1`)
	waitForWearCount(3)
	testutil.WaitUntil(t, "the dead letter's copy, compressed with gzip", func() bool {
		letters := testutil.ReadRecords(t, s.Config.KafkaBrokers, schemas.DeadLetterTopic("occasions").WithPrefix(s.Config.TopicPrefix))
		return len(letters) > 0 && strings.Contains(string(letters[0].Value), "not Avro") &&
			kgo.CompressionCodecType(letters[0].Attrs.CompressionType()) == kgo.CodecGzip
	})

	databaseProxy.Cut()
	user.LogWear("interview", 1, outfit...)
	waitForMetric(`retries_total{.*} [1-9]\d*`)
	databaseProxy.Restore()
	waitForWearCount(4)

	user.Do(http.MethodDelete, "", nil, nil)
	waitForWearCount(0)
}
