package postgres

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"syscall"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

const oldestMajor = 15

// installationPatterns are where package managers put Postgres, often off the PATH.
var installationPatterns = []string{
	"/usr/lib/postgresql/*/bin/postgres",
	"/usr/pgsql-*/bin/postgres",
	"/opt/homebrew/opt/postgresql*/bin/postgres",
	"/usr/local/opt/postgresql*/bin/postgres",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin/postgres",
}

// build is a directory of Postgres executables.
type build struct {
	bin   string
	major string
}

func (b build) programPath(name string) string { return filepath.Join(b.bin, name) }

// findBuild returns a Postgres that can run a data directory of the given major version: an installed one if possible.
func findBuild(ctx context.Context, major string, progress io.Writer) (build, error) {
	account, err := defaultAccount()
	if err != nil {
		return build{}, err
	}
	for _, program := range listInstalledServers() {
		if found, err := inspectBuild(ctx, program, account); err == nil && (major == noVersion || major == found.major) {
			return found, nil
		}
	}
	if ctx.Err() != nil {
		return build{}, context.Cause(ctx)
	}
	if major != noVersion && major != pinnedMajor {
		return build{}, fmt.Errorf("the data directory was made by Postgres %s, and no usable server of that version is installed "+
			"(the oldest supported is %d). Nothing was changed: install that version, or choose another directory", major, oldestMajor)
	}

	var downloaded build
	program, err := downloadServer(ctx, progress)
	if err == nil {
		downloaded, err = inspectBuild(ctx, program, account)
	}
	if err != nil {
		return build{}, fmt.Errorf("%w\nInstall Postgres %s from your system's packages, and it will be used instead", err, pinnedMajor)
	}
	return downloaded, nil
}

// listInstalledServers lists the server on the PATH, then the others from newest to oldest.
func listInstalledServers() []string {
	var programs []string
	if program, err := exec.LookPath("postgres"); err == nil {
		programs = append(programs, program)
	}
	for _, pattern := range installationPatterns {
		matches, _ := filepath.Glob(pattern) // It fails only on a malformed pattern.
		slices.Reverse(matches)
		programs = append(programs, matches...)
	}
	return programs
}

var versionLine = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// inspectBuild returns the build that a postgres program belongs to, if it is complete and new enough, and account can run it.
func inspectBuild(ctx context.Context, program string, account *syscall.Credential) (build, error) {
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return build{}, err
	}
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: account}
	output, err := cmd.CombinedOutput()
	if err != nil {
		return build{}, fmt.Errorf("run %s: %w: %s", program, err, output)
	}
	match := versionLine.FindSubmatch(output)
	if match == nil {
		return build{}, fmt.Errorf("%s --version printed no version: %s", program, output)
	}
	found := build{bin: filepath.Dir(program), major: string(match[1])}
	if major, _ := strconv.Atoi(found.major); major < oldestMajor || !host.Exists(found.programPath("initdb")) {
		return build{}, fmt.Errorf("%s is not a complete Postgres %d or later", found.bin, oldestMajor)
	}
	return found, nil
}
