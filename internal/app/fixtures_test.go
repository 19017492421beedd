package app_test

import (
	"crypto/rand"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// logBuffer collects a process's log while the test reads it.
type logBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *logBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(data)
}

func (b *logBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

func newLoggedProcess(t *testing.T, config app.Config) (*app.App, *logBuffer) {
	t.Helper()
	logs := &logBuffer{}
	process, err := app.New(config, slog.New(slog.NewTextHandler(io.MultiWriter(logs, t.Output()), nil)))
	testutil.RequireNoError(t, err)
	t.Cleanup(process.Close)
	return process, logs
}

func withDatabaseURL(databaseURL string) func(*app.Config) {
	return func(config *app.Config) { config.DatabaseURL = databaseURL }
}

func parseURL(t *testing.T, address string) *url.URL {
	t.Helper()
	parsed, err := url.Parse(address)
	testutil.RequireNoError(t, err)
	return parsed
}

// postItem sends one write, without retries.
func postItem(t *testing.T, s *apptest.Stack, userID string) client.Response {
	t.Helper()
	reply, err := s.API.Send(t.Context(), http.MethodPost, "/v1/users/"+userID+"/wardrobe/items", apptest.Fields{"name": "Hat", "type": "hat"},
		http.Header{"Idempotency-Key": {rand.Text()}})
	testutil.RequireNoError(t, err)
	return reply
}

// overwriteDatabase replaces the database at targetURL with a copy of the one at sourceURL, on the same server.
// It ends the sessions of both.
func overwriteDatabase(t *testing.T, targetURL, sourceURL string) {
	t.Helper()
	address := parseURL(t, sourceURL)
	target, source := parseURL(t, targetURL).Path[1:], address.Path[1:]
	address.Path = "/postgres"
	admin := testutil.OpenPool(t, address.String())
	testutil.Exec(t, admin, `select pg_terminate_backend(pid) from pg_stat_activity where datname = $1`, source)
	testutil.Exec(t, admin, `drop database `+target+` with (force)`)
	testutil.Exec(t, admin, `create database `+target+` strategy file_copy template `+source)
}

// expectPipelineToWork fails the test unless a new user's writes reach every processor, with no dead letter.
func expectPipelineToWork(t *testing.T, s *apptest.Stack, userID string) {
	t.Helper()
	user := s.User(userID)
	user.SubmitNegativeShoeFeedback()
	if gaps := apptest.List[any](user, "/gaps?status=open"); len(gaps) != 1 {
		t.Errorf("open gaps = %v, expected 1", gaps)
	}
	user.Do(http.MethodGet, "/history", nil, nil)
	user.Do(http.MethodGet, "/analytics", nil, nil)
	if count := testutil.QueryValue[int](t, s.Pool, `select count(*) from processing.dead_letters`); count != 0 {
		t.Errorf("dead letter count = %d", count)
	}
}
