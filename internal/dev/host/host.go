// Package host provides operating system resources for the development servers: loopback ports, file locks, a download cache,
// and child processes and temporary directories that never outlive the current process. It supports Linux and macOS.
package host

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// WaitUntil polls until check reports done or fails, or ctx ends.
func WaitUntil(ctx context.Context, check func() (done bool, err error)) error {
	for {
		if done, err := check(); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// CacheDir returns the directory for downloads. For root it is the system cache, because root runs servers as another account,
// which cannot enter root's home directory.
func CacheDir() (string, error) {
	if os.Geteuid() == 0 && runtime.GOOS == "linux" {
		return "/var/cache/outfitguru", nil
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "outfitguru"), err
}

// InstallOnce creates dir, unless it exists, with the contents that populate writes to a staging directory. Creation is atomic,
// and only one of several concurrent processes calls populate. The result is world-readable.
func InstallOnce(ctx context.Context, dir string, populate func(staging string) error) error {
	if Exists(dir) {
		return nil
	}
	if err := createPublicDirectory(filepath.Dir(dir)); err != nil {
		return err
	}
	lock, err := WaitLock(ctx, dir+".lock")
	if err != nil {
		return err
	}
	defer lock.Close()
	if Exists(dir) {
		return nil
	}

	staging := dir + ".partial"
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := createPublicDirectory(staging); err != nil {
		return err
	}
	if err := populate(staging); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}

// createPublicDirectory creates a world-readable directory, regardless of the umask. It does not change an existing one.
func createPublicDirectory(dir string) error {
	if Exists(dir) {
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.Chmod(dir, 0o755)
}

// Exists reports whether there is a file or directory at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
