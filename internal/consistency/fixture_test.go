package consistency_test

import (
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/consistency"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func createDatabase(t *testing.T) *pgxpool.Pool {
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	outboxtest.Setup(t, pool, schemas.DefaultPrefix)
	testutil.RequireNoError(t, postgres.Migrate(t.Context(), pool, store.ModuleName, store.Migrations))
	return pool
}

var (
	upstreamStage   = consistency.Stage{Name: "upstream", Written: []string{"feedback"}}
	downstreamStage = consistency.Stage{Name: "downstream", Written: []string{"items", "wears"}, Derived: []string{"derived"}, Upstream: []string{"upstream"}}
)

// userFixture writes the outbox rows and the processing state of one user, whose id is the test's name.
type userFixture struct {
	t      *testing.T
	pool   *pgxpool.Pool
	userID string
}

// appendRow returns the new row's id.
func (f userFixture) appendRow(topic string) int64 {
	row := outbox.Row{EventID: schemas.NewID(), CreatedAt: time.Now(), Topic: topic, UserID: f.userID, Value: []byte{0}}
	testutil.RequireNoError(f.t, postgres.Transact(f.t.Context(), f.pool, func(tx *postgres.Tx) error {
		outbox.Append(tx, []outbox.Row{row})
		return nil
	}))
	return testutil.QueryValue[int64](f.t, f.pool, `select id from outbox.events where event_id = $1`, row.EventID)
}

func (f userFixture) recordOutcome(consumer string, outcome store.Outcome, outboxIDs ...int64) {
	testutil.Exec(f.t, f.pool, `
		insert into processing.processed_events (event_id, "offset", partition, consumer, topic, outcome)
		select event_id, id, 0, $1, topic, $2 from outbox.events where id = any($3)`, consumer, string(outcome), outboxIDs)
}

// insertDeadLetters stores the dead letters in the order of outboxIDs.
func (f userFixture) insertDeadLetters(consumer string, outboxIDs ...int64) {
	f.recordOutcome(consumer, store.Dead, outboxIDs...)
	testutil.Exec(f.t, f.pool, `
		insert into processing.dead_letters (consumer, id, event_id, event_type, user_id, topic, partition, "offset", produced_at, header_keys, header_values, error, attempts)
		select $1, event_id, event_id, '', user_id, topic, 0, id, now(), '{}', '{}', 'failed', 3
		from unnest($2::bigint[]) with ordinality given (id, index) join outbox.events using (id) order by index`, consumer, outboxIDs)
}

// expectProgress checks the downstream stage once.
func (f userFixture) expectProgress(token int64, expected consistency.Progress) {
	f.t.Helper()
	actual, err := consistency.NewProgressChecker(f.pool, downstreamStage, f.userID, token)()
	if err != nil || actual != expected {
		f.t.Errorf("token %d: progress is %q with error %v, expected %q", token, actual, err, expected)
	}
}

func (f userFixture) expectStale(token int64, processor string, expected ...string) {
	f.t.Helper()
	waiter := consistency.NewWaiter(f.pool, []consistency.Stage{upstreamStage, downstreamStage})
	actual, err := waiter.Wait(f.t.Context(), f.userID, token, processor)
	if err != nil || !slices.Equal(actual, expected) {
		f.t.Errorf("Wait(%d, %s) = %v, %v; expected %v", token, processor, actual, err, expected)
	}
}
