package kafka

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

//go:embed pom.xml
var pom []byte

// NewToolCommand returns a command for one of Kafka's tools, such as org.apache.kafka.tools.TopicCommand. It logs only warnings. If the
// jars cannot be fetched, running the command returns that error.
func NewToolCommand(ctx context.Context, class string, args ...string) *exec.Cmd {
	classpath, err := resolveClasspath(ctx, "broker", io.Discard)
	cmd := newJavaCommand(ctx, classpath, "warn", class, args...)
	if err != nil {
		cmd.Err = err
	}
	return cmd
}

// ConnectClasspath returns a classpath with Kafka Connect and Debezium's Postgres connector, fetched on first use.
func ConnectClasspath(ctx context.Context) (string, error) {
	return resolveClasspath(ctx, "connect", io.Discard)
}

// newJavaCommand returns a JVM command that trades peak speed for a quick start and little memory.
func newJavaCommand(ctx context.Context, classpath, logLevel, class string, args ...string) *exec.Cmd {
	options := []string{
		"-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError",
		"-Djava.net.preferIPv4Stack=true",
		"-Dorg.slf4j.simpleLogger.defaultLogLevel=" + logLevel,
		"-Dorg.slf4j.simpleLogger.showDateTime=true",
		"-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
		"-cp", classpath, class,
	}
	return exec.CommandContext(ctx, "java", append(options, args...)...)
}

// applyPerformanceOptions overrides newJavaCommand's JIT, GC and heap options. The JVM uses the last of conflicting options.
func applyPerformanceOptions(cmd *exec.Cmd, fullJIT bool, initialHeapMB, heapMB int) {
	var options []string
	if fullJIT {
		options = append(options, "-XX:TieredStopAtLevel=4", "-XX:-UseSerialGC",
			"-XX:+UseG1GC", "-XX:MaxGCPauseMillis=20", "-XX:InitiatingHeapOccupancyPercent=35", "-XX:MaxInlineLevel=15") // the defaults of Kafka's start scripts
	}
	if heapMB > 0 {
		options = append(options, fmt.Sprintf("-Xms%dm", initialHeapMB), fmt.Sprintf("-Xmx%dm", heapMB))
	}
	cmd.Args = slices.Insert(cmd.Args, slices.Index(cmd.Args, "-cp"), options...)
}

// resolveClasspath returns the classpath of one of the pom's profiles.
func resolveClasspath(ctx context.Context, profile string, progress io.Writer) (string, error) {
	dir, err := fetchArtifacts(ctx, "kafka-"+profile, pom, progress, "--activate-profiles", profile, "dependency:copy-dependencies")
	return filepath.Join(dir, "lib", "*"), err
}

// fetchArtifacts returns a cached directory in which Maven has run with args. It runs once for each version of the pom.
func fetchArtifacts(ctx context.Context, name string, pom []byte, progress io.Writer, args ...string) (string, error) {
	cache, err := host.CacheDir()
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256(pom)
	dir := filepath.Join(cache, fmt.Sprintf("%s-%x", name, digest[:6]))
	err = host.InstallOnce(ctx, dir, func(staging string) error {
		fmt.Fprintf(progress, "Downloading %s to %s (first run only)\n", name, dir)
		if err := os.WriteFile(filepath.Join(staging, "pom.xml"), pom, 0o644); err != nil {
			return err
		}
		maven := exec.CommandContext(ctx, "mvn", append([]string{"--batch-mode", "--quiet", "--strict-checksums"}, args...)...)
		maven.Dir = staging
		if output, err := maven.CombinedOutput(); err != nil {
			return fmt.Errorf("fetch the jars of %s, which needs Maven and Java 17 or later: %w\n%s", name, err, output)
		}
		return nil
	})
	return dir, err
}
