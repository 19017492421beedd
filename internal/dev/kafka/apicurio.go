package kafka

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

//go:embed apicurio.xml
var apicurioPOM []byte

// Apicurio is a running Apicurio Registry. It keeps its schemas in memory, and ends when this process does.
type Apicurio struct {
	// URL is the base of its Confluent-compatible API.
	URL     string
	process *host.Process
}

// StartApicurio runs an empty registry on a free loopback port, with apicurio.log in logDirectory, and returns once
// it serves. ctx bounds the start, not the registry's lifetime.
func StartApicurio(ctx context.Context, logDirectory string) (*Apicurio, error) {
	directory, fetchErr := fetchArtifacts(ctx, "apicurio", apicurioPOM, io.Discard, "dependency:unpack")
	port, portErr := host.FreePort()
	if err := errors.Join(fetchErr, portErr); err != nil {
		return nil, err
	}
	a := &Apicurio{URL: "http://" + host.LoopbackAddress(port) + "/apis/ccompat/v6"}
	cmd := newJavaCommand(context.WithoutCancel(ctx), filepath.Join(directory, "app", "*"), "warn", "io.quarkus.runner.GeneratedMain")
	cmd.Args = slices.Insert(cmd.Args, 1, "-Dquarkus.http.host=127.0.0.1", fmt.Sprint("-Dquarkus.http.port=", port))
	cmd.Dir = logDirectory
	var err error
	a.process, err = startServer(ctx, cmd, filepath.Join(logDirectory, "apicurio.log"), a.isReady)
	if err != nil {
		return nil, fmt.Errorf("start Apicurio Registry %w", err)
	}
	return a, nil
}

func (a *Apicurio) isReady(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL+"/subjects", nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Kill terminates the registry with SIGKILL. It is idempotent.
func (a *Apicurio) Kill() { signalAndWait(a.process, syscall.SIGKILL) }
