package consistency_test

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/consistency"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// runUserCases runs the cases in parallel on one database, each with its own user.
func runUserCases(t *testing.T, cases map[string]func(userFixture)) {
	t.Parallel()
	pool := createDatabase(t)
	for name, runCase := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runCase(userFixture{t, pool, name})
		})
	}
}

func TestCheckProgress_Rows(t *testing.T) {
	runUserCases(t, map[string]func(userFixture){
		"a user without rows is current": func(f userFixture) {
			otherUser := userFixture{f.t, f.pool, "another user"}
			f.expectProgress(otherUser.appendRow("items"), consistency.Current)
		},
		"each topic is awaited": func(f userFixture) {
			item, wear := f.appendRow("items"), f.appendRow("wears")
			f.recordOutcome("downstream", store.Applied, wear)
			f.recordOutcome("upstream", store.Applied, item)
			f.expectProgress(wear, consistency.Pending)
			f.recordOutcome("downstream", store.Skipped, item)
			f.expectProgress(wear, consistency.Current)
		},
		"later rows and other topics are ignored": func(f userFixture) {
			f.appendRow("feedback")
			first, second := f.appendRow("items"), f.appendRow("items")
			f.recordOutcome("downstream", store.Applied, first)
			f.expectProgress(first, consistency.Current)
			f.expectProgress(second, consistency.Pending)
		},
		"a republished copy is ignored": func(f userFixture) {
			first, second := f.appendRow("items"), f.appendRow("items")
			f.recordOutcome("downstream", store.Applied, first)
			testutil.RequireNoError(f.t, postgres.Transact(f.t.Context(), f.pool, func(tx *postgres.Tx) error {
				outbox.Resend(tx, []int64{first}, new(int64))
				return nil
			}))
			token := f.appendRow("feedback")
			f.expectProgress(token, consistency.Pending)
			f.recordOutcome("downstream", store.Applied, second)
			f.expectProgress(token, consistency.Current)
		},
		"only derived rows that exist at the first check are awaited": func(f userFixture) {
			token, derived := f.appendRow("feedback"), f.appendRow("derived")
			check := consistency.NewProgressChecker(f.pool, downstreamStage, f.userID, token)
			before, err := check()
			testutil.RequireNoError(f.t, err)
			f.appendRow("derived")
			f.recordOutcome("downstream", store.Applied, derived)
			after, err := check()
			if err != nil || before != consistency.Pending || after != consistency.Current {
				f.t.Errorf("progress was %q and then %q, with error %v", before, after, err)
			}
		},
		"a rebuild covers the rows before it": func(f userFixture) {
			covered := f.appendRow("items")
			lastIDs, err := outbox.LoadLastIDs(f.t.Context(), f.pool, []string{f.userID}, downstreamStage.Written)
			testutil.RequireNoError(f.t, err)
			later := f.appendRow("items")
			testutil.Exec(f.t, f.pool, `insert into processing.users (consumer, user_id) values ('downstream', $1)`, f.userID)
			testutil.RequireNoError(f.t, postgres.Transact(f.t.Context(), f.pool, func(tx *postgres.Tx) error {
				store.QueueSetRebuiltThrough(tx, "downstream", lastIDs)
				return nil
			}))
			f.expectProgress(covered, consistency.Current)
			f.expectProgress(later, consistency.Pending)
		},
	})
}

func TestCheckProgress_DeadLetters(t *testing.T) {
	runUserCases(t, map[string]func(userFixture){
		"only tokens that cover it are stale": func(f userFixture) {
			before, dead, after := f.appendRow("items"), f.appendRow("items"), f.appendRow("items")
			f.recordOutcome("downstream", store.Applied, before, after)
			f.insertDeadLetters("downstream", dead)
			f.expectProgress(before, consistency.Current)
			f.expectProgress(dead, consistency.BehindDeadLetter)
			f.expectProgress(after, consistency.BehindDeadLetter)
		},
		"a derived event counts against every token": func(f userFixture) {
			token := f.appendRow("feedback")
			f.insertDeadLetters("downstream", f.appendRow("derived"))
			f.expectProgress(token, consistency.BehindDeadLetter)
		},
		"a pruned event counts against every token": func(f userFixture) {
			dead := f.appendRow("items")
			f.insertDeadLetters("downstream", dead)
			testutil.Exec(f.t, f.pool, `delete from outbox.events where id = $1`, dead)
			f.expectProgress(0, consistency.BehindDeadLetter)
		},
		"an invalid envelope is ignored": func(f userFixture) {
			dead := f.appendRow("items")
			f.insertDeadLetters("downstream", dead)
			testutil.Exec(f.t, f.pool, `update processing.dead_letters set invalid_envelope = true where user_id = $1`, f.userID)
			f.expectProgress(dead, consistency.Current)
		},
		"one covered event among many later ones is found": func(f userFixture) {
			covered := f.appendRow("items")
			testutil.Exec(f.t, f.pool, `
				insert into outbox.events (event_id, created_at, topic, user_id, type, correlation_id, traceparent, value)
				select gen_random_uuid(), now(), 'items', $1, '', '', '', '' from generate_series(1, 200)`, f.userID)
			later := testutil.QueryValue[[]int64](f.t, f.pool, `select array(select id from outbox.events where user_id = $1 and id > $2)`, f.userID, covered)
			f.insertDeadLetters("downstream", later[:100]...)
			f.insertDeadLetters("downstream", covered)
			f.insertDeadLetters("downstream", later[100:]...)
			f.expectProgress(covered-1, consistency.Current)
			f.expectProgress(covered, consistency.BehindDeadLetter)
		},
	})
}

func TestWait_Stages(t *testing.T) {
	runUserCases(t, map[string]func(userFixture){
		"a stale upstream processor makes its dependents stale": func(f userFixture) {
			dead := f.appendRow("feedback")
			f.insertDeadLetters("upstream", dead)
			f.expectStale(dead, "downstream", "upstream", "downstream")
		},
		"a downstream processor is not awaited": func(f userFixture) {
			f.appendRow("items")
			feedback := f.appendRow("feedback")
			f.recordOutcome("upstream", store.Applied, feedback)
			f.expectStale(feedback, "upstream")
		},
	})
}
