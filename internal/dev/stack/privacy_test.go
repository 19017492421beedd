package stack_test

import (
	"context"
	"io"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/demo"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/stack"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestRun_FilesArePrivateAndLogsHaveNoSecrets(t *testing.T) {
	t.Parallel()
	dir, remove, err := host.TempDir("outfitguru-private-")
	testutil.RequireNoError(t, err)
	t.Cleanup(remove)
	testutil.RequireNoError(t, os.Chmod(dir, 0o755)) // the usual mode of a directory created by the user

	var log strings.Builder
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var secrets []string
	logger := slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	testutil.RequireNoError(t, stack.Run(ctx, stack.Config{Dir: dir, Listen: ":0", Logger: logger, Ready: func(api client.Client) {
		defer stop()
		testutil.RequireNoError(t, demo.Run(ctx, api, io.Discard))
		env, err := stack.ReadEnv(dir)
		testutil.RequireNoError(t, err)
		database, err := url.Parse(env["OUTFITGURU_DATABASE_URL"])
		testutil.RequireNoError(t, err)
		password, _ := database.User.Password()
		secrets = []string{password, api.Key}

		database.User = url.UserPassword(database.User.Username(), "a guess")
		if _, err := pgx.Connect(ctx, database.String()); !postgres.IsMisconfiguration(err) {
			t.Errorf("connecting without the password gave %v", err)
		}
	}}))

	entries, err := os.ReadDir(dir)
	testutil.RequireNoError(t, err)
	for _, entry := range entries {
		info, err := os.Stat(filepath.Join(dir, entry.Name()))
		testutil.RequireNoError(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %s", entry.Name(), info.Mode())
		}
	}
	for _, secret := range secrets {
		if strings.Contains(log.String()+host.LogTail(filepath.Join(dir, "postgres.log")), secret) {
			t.Error("a log contains a secret")
		}
	}
}
