package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// ErrLocked means that another process holds a lock.
var ErrLocked = errors.New("in use by another process")

// TryLock acquires an exclusive flock on an open file or directory, and reports false if it is already held. Children that
// inherit the file share the lock, which is held until the last of them exits.
func TryLock(file *os.File) (bool, error) {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("lock %s: %w", file.Name(), err)
	}
	return true, nil
}

// WaitLock creates the file at path if necessary, and blocks until it has locked it. Closing the file releases the lock, as
// does any exit of the process.
func WaitLock(ctx context.Context, path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	err = WaitUntil(ctx, func() (bool, error) { return TryLock(file) })
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// LockDataDirectory locks the file at path, which gives one server exclusive use of a data directory, or returns ErrLocked. It
// creates missing parent directories with mode 0700.
func LockDataDirectory(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// A lock outlives its holder's Close while a child is between fork and exec, so retry briefly.
	ctx, cancel := context.WithTimeoutCause(context.Background(), 2*time.Second, ErrLocked)
	defer cancel()
	return WaitLock(ctx, path)
}
