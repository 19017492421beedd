package kafka

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// ConnectConfig configures a Kafka Connect worker.
type ConnectConfig struct {
	// Dir stores the connectors' offsets, and connect.log. Connectors themselves last only as long as the worker.
	Dir     string
	Brokers []string
	// Env has NAME=value pairs, which a connector's settings reference as ${env:NAME}.
	Env []string
	// Properties override the default worker properties.
	Properties map[string]string
	// FullJIT turns the optimising compiler on, as in production. Without it the worker starts sooner and runs slower.
	FullJIT bool
	// HeapMB is 512 by default.
	HeapMB int
}

// Connect is a standalone Kafka Connect worker that has Debezium's Postgres connector.
type Connect struct {
	// URL is that of its REST API, and Log is the path of its log.
	URL, Log string
	process  *host.Process
}

// StartConnect runs a worker and returns once it accepts connectors. ctx bounds the start, not the worker's lifetime.
func StartConnect(ctx context.Context, config ConnectConfig) (*Connect, error) {
	classpath, classpathErr := ConnectClasspath(ctx)
	port, portErr := host.FreePort()
	if err := errors.Join(classpathErr, portErr); err != nil {
		return nil, err
	}
	c := &Connect{URL: "http://" + host.LoopbackAddress(port), Log: filepath.Join(config.Dir, "connect.log")}
	properties := map[string]string{
		"bootstrap.servers":            strings.Join(config.Brokers, ","),
		"listeners":                    c.URL,
		"plugin.discovery":             "service_load",
		"offset.storage.file.filename": "offsets",
		"key.converter":                "org.apache.kafka.connect.storage.StringConverter",
		"value.converter":              "org.apache.kafka.connect.storage.StringConverter",
		"config.providers":             "env",
		"config.providers.env.class":   "org.apache.kafka.common.config.provider.EnvVarConfigProvider",
	}
	maps.Copy(properties, config.Properties)
	if err := writeProperties(config.Dir, properties); err != nil {
		return nil, err
	}

	cmd := newJavaCommand(context.WithoutCancel(ctx), classpath, "info", "org.apache.kafka.connect.cli.ConnectStandalone", propertiesFile)
	applyPerformanceOptions(cmd, config.FullJIT, min(256, config.HeapMB), config.HeapMB)
	cmd.Dir, cmd.Env = config.Dir, append(os.Environ(), config.Env...)
	var err error
	c.process, err = startServer(ctx, cmd, c.Log, func(ctx context.Context) bool { return c.Call(ctx, http.MethodGet, "/health", nil, nil) == nil })
	if err != nil {
		return nil, fmt.Errorf("start Kafka Connect %w", err)
	}
	return c, nil
}

// Call sends a request to the REST API, and decodes the response into result. body and result may be nil.
func (c *Connect) Call(ctx context.Context, method, path string, body, result any) error {
	requestBody, err := json.Marshal(body)
	if err != nil {
		return err
	} else if body == nil {
		requestBody = nil
	}
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, bytes.NewReader(requestBody))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	responseBody, err := io.ReadAll(response.Body)
	switch {
	case response.StatusCode >= http.StatusBadRequest:
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, responseBody)
	case err != nil || result == nil:
		return err
	}
	return json.Unmarshal(responseBody, result)
}

// Stop shuts the worker down. It is idempotent.
func (c *Connect) Stop() { stopProcess(c.process) }

// Kill terminates the worker with SIGKILL.
func (c *Connect) Kill() { signalAndWait(c.process, syscall.SIGKILL) }

// PID returns the worker's process id.
func (c *Connect) PID() int { return c.process.PID() }
