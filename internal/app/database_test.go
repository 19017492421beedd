package app_test

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/processors"
)

func newProcessWithDatabase(t *testing.T, databaseURL string) *app.App {
	process, _ := newLoggedProcess(t, app.Config{Connections: app.Connections{DatabaseURL: databaseURL}, Topics: app.Topics{TopicPrefix: "test"}})
	return process
}

func expectEncodingError(t *testing.T, err error, encoding string) {
	t.Helper()
	if !errors.Is(err, postgres.ErrEncoding) || !strings.Contains(err.Error(), encoding) {
		t.Errorf("error = %v, expected ErrEncoding that names %s", err, encoding)
	}
}

func TestDatabase_RejectsEncodingOtherThanUTF8(t *testing.T) {
	t.Parallel()
	for _, encoding := range []string{"LATIN1", "SQL_ASCII", "EUC_JP"} {
		address := parseURL(t, testutil.CreateDatabase(t))
		databaseURL, name := address.String(), address.Path[1:]
		address.Path = "/postgres"
		admin := testutil.OpenPool(t, address.String())
		testutil.Exec(t, admin, `drop database `+name)
		testutil.Exec(t, admin, `create database `+name+` template template0 locale 'C' encoding `+encoding)

		process := newProcessWithDatabase(t, databaseURL)
		expectEncodingError(t, process.Setup(t.Context()), encoding)
		_, err := process.OpenOutbox(t.Context()) // every other command starts with this
		expectEncodingError(t, err, encoding)
		expectEncodingError(t, process.Runners[0].Migrator.Migrate(t.Context()), encoding)
	}
}

func TestDatabase_DefaultClientEncodingDoesNotCorruptText(t *testing.T) {
	t.Parallel()
	databaseURL := testutil.CreateDatabase(t)
	testutil.Exec(t, testutil.OpenPool(t, databaseURL), `alter database `+parseURL(t, databaseURL).Path[1:]+` set client_encoding = LATIN1`)
	s := apptest.New(t, withDatabaseURL(databaseURL))
	s.Run(app.RoleAPI)
	s.User("ann").Do(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "帽子", "type": "hat"}, nil)
	if length := testutil.QueryValue[int](t, s.Pool, `select length(state->>'name') from wardrobe.items`); length != 2 {
		t.Errorf("the stored name has %d characters, expected 2", length)
	}

	runner, err := processors.New(app.Processors[0], processors.Config{DB: testutil.OpenPool(t, databaseURL), Schemas: s.Decoder})
	testutil.RequireNoError(t, err)
	expectEncodingError(t, runner.Migrator.Migrate(t.Context()), "LATIN1")
}

func TestDatabase_DocumentedGrantsSufficeForNonOwner(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/deployment.md")
	testutil.RequireNoError(t, err)
	grants := regexp.MustCompile(`(?m)^grant .*?;`).FindAllString(string(page), -1)
	if len(grants) != 2 {
		t.Fatalf("docs/deployment.md has the grants %q, expected a required and an optional one", grants)
	}
	for name, grants := range map[string][]string{"required": grants[:1], "required and optional": grants} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := parseURL(t, testutil.CreateDatabase(t))
			admin, database := testutil.OpenPool(t, address.String()), address.Path[1:]
			role, password := database+"_role", rand.Text()
			testutil.Exec(t, admin, `create role `+role+` login password '`+password+`'; revoke temporary on database `+database+` from public`)
			address.User = url.UserPassword(role, password)

			err := newProcessWithDatabase(t, address.String()).Setup(t.Context())
			if !errors.Is(err, postgres.ErrPrivilege) || !strings.Contains(err.Error(), "grant create on database "+database+" to "+role) {
				t.Errorf("with no grants, Setup returned %v, expected ErrPrivilege with the grant", err)
			}
			testutil.Exec(t, admin, `revoke all on database `+database+` from public; revoke all on schema public from public`)
			testutil.Exec(t, admin, strings.NewReplacer("DATABASE", database, "ROLE", role).Replace(strings.Join(grants, "")))

			s := apptest.New(t, withDatabaseURL(address.String()))
			testutil.RequireNoError(t, s.Setup(t.Context()))
			stop := s.Run(app.RoleAll)
			expectPipelineToWork(t, s, "ann")
			s.User("ann").Do(http.MethodDelete, "", nil, nil)
			stop()
			_, err = s.NewPruner().PruneOnce(t.Context())
			testutil.RequireNoError(t, err)
			testutil.Exec(t, s.Pool, `alter table outbox.events alter id restart`)
			_, err = s.Ops.Recovery.Recover(recovery.RecoverRequest{}).Run(t.Context(), "test", nil)
			testutil.RequireNoError(t, err)
			s.Run(app.RoleAll)
			expectPipelineToWork(t, s, "bob")
		})
	}
}
