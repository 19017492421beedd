package postgres

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// serveArtifact serves a jar with a program in it and a link to that, and counts the requests.
func serveArtifact(t *testing.T) (artifact, *atomic.Int32) {
	var jar bytes.Buffer
	zipped := zip.NewWriter(&jar)
	txz, zipErr := zipped.Create("postgres.txz")
	compressed, xzErr := xz.NewWriter(txz)
	archive := tar.NewWriter(compressed)
	headerErr := archive.WriteHeader(&tar.Header{Name: "bin/postgres", Size: 6})
	_, writeErr := io.WriteString(archive, "server")
	linkErr := archive.WriteHeader(&tar.Header{Name: "bin/link", Typeflag: tar.TypeSymlink, Linkname: "postgres"})
	if err := errors.Join(zipErr, xzErr, headerErr, writeErr, linkErr, archive.Close(), compressed.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}

	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write(jar.Bytes())
	}))
	t.Cleanup(server.Close)
	return artifact{url: server.URL, sha256: fmt.Sprintf("%x", sha256.Sum256(jar.Bytes()))}, &requests
}

func TestInstall_ConcurrentCallsDownloadOnce(t *testing.T) {
	t.Parallel()
	jar, requests := serveArtifact(t)
	dir := filepath.Join(t.TempDir(), "cache", "postgres")
	var installs sync.WaitGroup
	for range 4 {
		installs.Go(func() {
			err := jar.install(t.Context(), dir, io.Discard)
			if content, readErr := os.ReadFile(filepath.Join(dir, "bin", "link")); string(content) != "server" {
				t.Errorf("installed %q: %v", content, errors.Join(err, readErr))
			}
		})
	}
	installs.Wait()
	if requests.Load() != 1 {
		t.Errorf("%d downloads, expected 1", requests.Load())
	}
}

func TestInstall_ChecksumMismatchInstallsNothing(t *testing.T) {
	t.Parallel()
	jar, _ := serveArtifact(t)
	jar.sha256 = strings.Repeat("0", 64)
	dir := filepath.Join(t.TempDir(), "postgres")
	if err := jar.install(t.Context(), dir, io.Discard); err == nil || !strings.Contains(err.Error(), "SHA-256") || host.Exists(dir) {
		t.Errorf("got %v, and the directory exists: %t", err, host.Exists(dir))
	}
}
