package postgres

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// serverDirectory is an open directory, and the account that runs Postgres's programs in it.
type serverDirectory struct {
	*os.File
	account *syscall.Credential // nil for the current user
}

// openServerDirectory sets dir's mode to 0700, and opens it for Postgres.
func openServerDirectory(dir string) (serverDirectory, error) {
	account, err := resolveAccount(dir)
	if err != nil {
		return serverDirectory{}, err
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return serverDirectory{}, err
	}
	file, err := os.Open(dir)
	return serverDirectory{File: file, account: account}, err
}

// newCommand returns a command that inherits the directory as descriptor 3, and no PG* environment variables.
func (d serverDirectory) newCommand(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "TZ=UTC"}
	cmd.ExtraFiles = []*os.File{d.File}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: d.account}
	return cmd
}

// childPath returns the directory's path for a child process. Another account may be unable to traverse its parents, such as
// /root, but on Linux it can use the inherited descriptor, which needs no privilege and exposes nothing else.
func (d serverDirectory) childPath() string {
	if d.account != nil && runtime.GOOS == "linux" {
		return "/proc/self/fd/3"
	}
	return d.Name()
}

// addAccountHint adds the likely remedy to the error of a command that ran as another account.
func (d serverDirectory) addAccountHint(err error) error {
	if d.account == nil {
		return err
	}
	return fmt.Errorf("%w\nPostgres refuses root, so it ran as user %d, who must be able to reach its programs and %s; "+
		"running as an ordinary user avoids this", err, d.account.Uid, d.childPath())
}

// defaultAccount returns the account that runs a new server: nil, meaning the current user, unless that is root.
func defaultAccount() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
		if err != nil {
			return nil, fmt.Errorf(`root needs an account named "postgres" or "nobody" to run the server: %w`, err)
		}
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
}

// resolveAccount returns the account that runs the server in dir. Root runs it as the directory's owner, and transfers a
// root-owned directory, such as a new or a copied one, to the default account.
func resolveAccount(dir string) (*syscall.Credential, error) {
	account, err := defaultAccount()
	if account == nil || err != nil {
		return nil, err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 0 {
		return &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}, nil
	}

	// The directory's own owner changes last, so that the next start completes an interrupted transfer.
	uid, gid := int(account.Uid), int(account.Gid)
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		return os.Lchown(filepath.Join(dir, name), uid, gid)
	})
	if err != nil {
		return nil, err
	}
	return account, os.Chown(dir, uid, gid)
}
