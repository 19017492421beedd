package testutil

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// InstallPackages returns a cached copy of lockFile's directory, in which the shell command has installed the pinned packages. The
// command runs again only when it or lockFile changes.
func InstallPackages(t testing.TB, lockFile, command string) (dir string) {
	t.Helper()
	lockFileContent, readErr := os.ReadFile(lockFile)
	cache, cacheErr := host.CacheDir()
	RequireNoError(t, errors.Join(readErr, cacheErr))
	dir = filepath.Join(cache, fmt.Sprintf("packages-%.6x", sha256.Sum256(append(lockFileContent, command...))))
	RequireNoError(t, host.InstallOnce(t.Context(), dir, func(staging string) error {
		if err := os.CopyFS(staging, os.DirFS(filepath.Dir(lockFile))); err != nil {
			return err
		}
		shell := exec.CommandContext(t.Context(), "sh", "-c", command)
		shell.Dir = staging
		if output, err := shell.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", command, err, output)
		}
		return nil
	}))
	return dir
}
