package app_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// revokedKeyFixture is a stack with a key that is revoked in its database and active in its backup.
type revokedKeyFixture struct {
	*apptest.Stack
	t             *testing.T
	keyID, secret string
	backupConfig  app.Config
}

func newRevokedKeyFixture(t *testing.T) *revokedKeyFixture {
	t.Parallel()
	s := apptest.New(t)
	key, secret, err := s.Keys.Create(t.Context(), "leaked", auth.Scopes, "")
	testutil.RequireNoError(t, err)
	f := &revokedKeyFixture{Stack: s, t: t, keyID: key.ID, secret: secret, backupConfig: s.Config}
	f.backupConfig.DatabaseURL = testutil.CreateDatabase(t)
	s.Pool.Reset()
	overwriteDatabase(t, f.backupConfig.DatabaseURL, s.Config.DatabaseURL)
	testutil.RequireNoError(t, s.Keys.Revoke(t.Context(), key.ID))
	return f
}

func (f *revokedKeyFixture) expectReconciled(process *app.App, dryRun bool, expectedIDs ...string) {
	f.t.Helper()
	actualIDs, err := process.Revocations.Reconcile(f.t.Context(), dryRun)
	if err != nil || !slices.Equal(actualIDs, expectedIDs) {
		f.t.Fatalf("Reconcile(dryRun=%t) = %v, %v; expected %v", dryRun, actualIDs, err, expectedIDs)
	}
}

func (f *revokedKeyFixture) getStatusWithKey(secret string) int {
	f.t.Helper()
	reply, err := client.Client{URL: f.API.URL, Key: secret}.Send(f.t.Context(), http.MethodGet, "/v1/vocabulary", nil, nil)
	testutil.RequireNoError(f.t, err)
	return reply.Status
}

// getConsoleStatus requests the console's home page with the session cookie of a sign-in with secret.
func (f *revokedKeyFixture) getConsoleStatus(secret string) int {
	f.t.Helper()
	request, err := http.NewRequestWithContext(f.t.Context(), http.MethodGet, f.API.URL+"/console", nil)
	testutil.RequireNoError(f.t, err)
	hostHash := sha256.Sum256([]byte(request.URL.Host))
	request.AddCookie(&http.Cookie{Name: fmt.Sprintf("outfitguru_%x", hostHash[:4]), Value: secret})
	response, err := http.DefaultTransport.RoundTrip(request)
	testutil.RequireNoError(f.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func (f *revokedKeyFixture) isRevokedIn(process *app.App) bool {
	return testutil.QueryValue[bool](f.t, process.Pool, `select revoked_at is not null from auth.keys where id = $1`, f.keyID)
}

func (f *revokedKeyFixture) waitUntilPublished() {
	testutil.WaitUntil(f.t, "the revocation to be on the topic", func() bool {
		reader := f.NewProcess(f.backupConfig)
		defer reader.Close()
		reactivatedIDs, _ := reader.Revocations.Reconcile(f.t.Context(), true)
		return slices.Contains(reactivatedIDs, f.keyID)
	})
}

func TestReconcile_RevokesRestoredKeyAgain(t *testing.T) {
	f := newRevokedKeyFixture(t)
	f.expectReconciled(f.App, true)
	if records := testutil.ReadRecords(t, f.Config.KafkaBrokers, f.Revocations.Topic); len(records) != 0 {
		t.Fatalf("a dry run published %d records", len(records))
	}
	producer := testutil.NewKafkaClient(t, f.Config.KafkaBrokers, kgo.DefaultProduceTopic(f.Revocations.Topic))
	invalidRecords := []*kgo.Record{{}, kgo.StringRecord("not JSON"), kgo.StringRecord(`{"keyId":"\u0000","revokedAt":"2026-01-01T00:00:00Z"}`)}
	testutil.RequireNoError(t, producer.ProduceSync(t.Context(), invalidRecords...).FirstErr())
	f.expectReconciled(f.App, false)
	f.expectReconciled(f.App, false)
	if records := testutil.ReadRecords(t, f.Config.KafkaBrokers, f.Revocations.Topic); len(records) != len(invalidRecords)+1 {
		t.Errorf("the topic has %d records, expected the invalid ones and 1 revocation", len(records))
	}

	restored := f.NewProcess(f.backupConfig)
	f.expectReconciled(restored, true, f.keyID)
	if f.isRevokedIn(restored) {
		t.Error("a dry run revoked the key")
	}
	f.expectReconciled(restored, false, f.keyID)
	f.expectReconciled(restored, false)
	const selectTimes = `select string_agg(revoked_at::text, ',') from auth.keys`
	if expected, actual := testutil.QueryValue[string](t, f.Pool, selectTimes), testutil.QueryValue[string](t, restored.Pool, selectTimes); actual != expected {
		t.Errorf("revoked_at = %s, expected %s", actual, expected)
	}
}

func TestRevocations_APIOnRestoredDatabaseRejectsRevokedKey(t *testing.T) {
	f := newRevokedKeyFixture(t)
	stopRelay := f.Run(app.RoleRelay)
	f.waitUntilPublished()
	stopRelay()

	// The row lock keeps the key active in the database, so only the topic can be the source of the refusal.
	restored := f.NewProcess(f.backupConfig)
	rowLock := testutil.BeginTransaction(t, restored.Pool, `select from auth.keys for update`)
	process, logs := newLoggedProcess(t, f.backupConfig)
	startedAt := time.Now()
	f.RunIn(process, app.RoleAPI)
	testutil.WaitUntil(t, "status 401", func() bool {
		status := f.getStatusWithKey(f.secret)
		// Only a machine that is too busy to read the topic within the start timeout may accept the key at first.
		if status != http.StatusUnauthorized && time.Since(startedAt) < 2*time.Second {
			t.Fatalf("status = %d before the start timeout, expected 401", status)
		}
		return status == http.StatusUnauthorized
	})
	if revoked, valid := f.getConsoleStatus(f.secret), f.getConsoleStatus(f.API.Key); revoked != http.StatusSeeOther || valid != http.StatusOK {
		t.Errorf("console status = %d with the revoked key and %d with a valid one, expected 303 and 200", revoked, valid)
	}

	testutil.RequireNoError(t, rowLock.Rollback(t.Context()))
	testutil.WaitUntil(t, "the key's id in the log", func() bool { return strings.Contains(logs.String(), f.keyID) })
	if !f.isRevokedIn(restored) {
		t.Error("the key is active in the restored database")
	}
}

func TestRevocations_RunningAPIRepairsLostTopicAndRestoredDatabase(t *testing.T) {
	f := newRevokedKeyFixture(t)
	f.Run(app.RoleAPI)
	f.waitUntilPublished()

	_, err := kadm.NewClient(testutil.NewKafkaClient(t, f.Config.KafkaBrokers)).DeleteTopic(t.Context(), f.Revocations.Topic)
	testutil.RequireNoError(t, err)
	f.Pool.Reset()
	overwriteDatabase(t, f.Config.DatabaseURL, f.backupConfig.DatabaseURL)
	testutil.WaitUntil(t, "the key to be revoked in the database", func() bool { return f.isRevokedIn(f.App) })
	testutil.RequireNoError(t, f.Setup(t.Context()))
	f.waitUntilPublished()
}

func TestRevocations_CachedWithoutBrokers(t *testing.T) {
	f := newRevokedKeyFixture(t)
	config := f.Config
	config.KafkaBrokers = nil
	keys := f.NewProcess(config).Keys
	for _, stage := range []string{"before", "after"} {
		if _, err := keys.Authenticate(t.Context(), f.secret); !errors.Is(err, auth.ErrInvalidCredential) {
			t.Fatalf("%s the restore, Authenticate returned %v", stage, err)
		}
		keys.Pool.Reset()
		overwriteDatabase(t, f.Config.DatabaseURL, f.backupConfig.DatabaseURL)
	}
}
