package processors_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMember_IsolatesPoisonMessagesWithinBatch(t *testing.T) {
	f := newFixture(t)
	records := f.newWearRecords(500)
	for i, occasion := range map[int]string{7: "violation", 250: "deferred", 499: "panic"} {
		records[i] = f.newRecord(newWearEvent(occasion), "user-1", 0)
	}
	f.produceRecords(records...)
	runner := f.newRunner(newCounter("counter"))
	testutil.RunInBackground(t, runner.Run)

	f.waitForCommitted(runner, 500)
	f.expectCounts("counter", 497, 3)
	if copies := testutil.ReadRecords(t, f.brokers, runner.DeadLetterTopic()); len(copies) != 3 {
		t.Errorf("the dead-letter topic has %d records", len(copies))
	}
}

func TestMember_MalformedRecordBecomesDeadLetter(t *testing.T) {
	f := newFixture(t)
	validValue := f.newWearRecords(1)[0].Value
	headers := []kgo.RecordHeader{{Key: "x", Value: []byte{0, 255}}, {Key: "x"}, {Key: "x", Value: []byte{}}}
	var records []*kgo.Record
	for _, value := range [][]byte{
		append([]byte{1}, validValue[1:]...),
		{0, 0},
		nil,
		binary.AppendVarint(slices.Clone(validValue[:len(validValue)-3]), 1<<40), // the count of items
		append([]byte{0, 0, 0, 0, 9}, validValue[5:]...),
	} {
		records = append(records, &kgo.Record{Topic: f.topic, Key: []byte{0xff, 0}, Value: value, Headers: headers})
	}
	f.produceRecords(append(f.newWearRecords(10), records...)...)
	runner := f.newRunner(newCounter("counter"))
	testutil.RunInBackground(t, runner.Run)

	f.waitForCommitted(runner, 15)
	f.expectCounts("counter", 10, 5)
	copies := testutil.ReadRecords(t, f.brokers, runner.DeadLetterTopic())
	for i, original := range records {
		actual := copies[i]
		if !bytes.Equal(actual.Key, original.Key) || !bytes.Equal(actual.Value, original.Value) || (actual.Value == nil) != (original.Value == nil) ||
			fmt.Sprintf("%#v", actual.Headers[:3]) != fmt.Sprintf("%#v", headers) ||
			!slices.ContainsFunc(actual.Headers, func(h kgo.RecordHeader) bool {
				return h.Key == "dlq.offset" && string(h.Value) == fmt.Sprint(original.Offset)
			}) {
			t.Errorf("dead letter %d is %+v, from %+v", i, actual, original)
		}
	}
}

func TestMember_FailuresForManyUsersHoldOffsets(t *testing.T) {
	f := newFixture(t)
	for i := range 40 {
		userID := fmt.Sprint("user-", i)
		f.produceRecords(f.newRecord(newWearEvent("violation"), userID, 0), f.newRecord(&schemas.WearRetracted{}, userID, 0))
	}
	runner := f.newRunner(newCounter("counter"))
	testutil.RunInBackground(t, runner.Run)

	f.waitForLastError("fails for many users")
	f.expectCounts("counter", 0, 0)
	if f.sumCommittedOffsets(runner) != 0 {
		t.Fatal("offsets were committed")
	}
	if processedCount := testutil.QueryValue[int](t, f.pool, `select count(*) from processing.processed_events`); processedCount > 0 {
		t.Fatalf("%d events were processed before their users' failing ones", processedCount)
	}
	testutil.Exec(t, f.pool, `alter table constraint_checks alter n drop not null`)
	f.waitForCommitted(runner, 80)
	f.expectCounts("counter", 40, 0)
}

func TestApply_RetriesUnlessDeadLetterAllFailures(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner(newCounter("counter"))
	for deadLetterAll, expected := range map[bool]int{false: 3, true: 1} {
		userID := fmt.Sprint(deadLetterAll)
		_, err := runner.Applier.Apply(t.Context(), []*kgo.Record{f.newRecord(newWearEvent("violation"), userID, 0)}, processors.Options{DeadLetterAllFailures: deadLetterAll})
		testutil.RequireNoError(t, err)
		if actual := testutil.QueryValue[int](t, f.pool, `select attempts from processing.dead_letters where user_id = $1`, userID); actual != expected {
			t.Errorf("DeadLetterAllFailures %v: %d attempts, expected %d", deadLetterAll, actual, expected)
		}
	}
}

func TestApply_SuccessDeletesDeadLetter(t *testing.T) {
	f := newFixture(t)
	runner, records := f.newRunner(newCounter("counter")), []*kgo.Record{f.newRecord(newWearEvent("violation"), "user", 0)}
	applyAndExpect := func(expected processors.OutcomeCounts) {
		t.Helper()
		actual, err := runner.Applier.Apply(t.Context(), records, processors.Options{})
		if err != nil || actual != expected {
			t.Fatalf("Apply returned %+v, %v; expected %+v", actual, err, expected)
		}
	}
	applyAndExpect(processors.OutcomeCounts{Dead: 1})
	applyAndExpect(processors.OutcomeCounts{Dead: 1})
	f.expectCounts("counter", 0, 1)
	testutil.Exec(t, f.pool, `alter table constraint_checks alter n drop not null`)
	applyAndExpect(processors.OutcomeCounts{Applied: 1})
	applyAndExpect(processors.OutcomeCounts{Skipped: 1})
	f.expectCounts("counter", 1, 0)
}

func TestApply_SplitsBatchThatTimesOut(t *testing.T) {
	f := newFixture(t)
	slow := newCounter("counter")
	slow.Handler = func(ctx context.Context, batch *processors.Batch, events []schemas.Event) error {
		if len(events) > 10 {
			return context.DeadlineExceeded
		}
		return newCounter("counter").Handler(ctx, batch, events)
	}
	_, err := f.newRunner(slow).Applier.Apply(t.Context(), f.newWearRecords(50), processors.Options{})
	testutil.RequireNoError(t, err)
	f.expectCounts("counter", 50, 0)
}

func TestApply_SkipsMalformedRecordFromBeforeErasure(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner(newCounter("counter"))
	newMalformedRecord := func(userID string, age time.Duration) *kgo.Record {
		return &kgo.Record{Topic: f.topic, Key: []byte(userID), Value: fmt.Append(nil, userID, age), Timestamp: time.Now().Add(-age)}
	}
	testutil.RequireNoError(t, postgres.Transact(t.Context(), f.pool, func(tx *postgres.Tx) error {
		runner.Eraser.DeleteUserData(tx, map[string]int64{"ada": 1})
		return nil
	}))
	counts, err := runner.Applier.Apply(t.Context(), []*kgo.Record{
		newMalformedRecord("ada", time.Hour), newMalformedRecord("ada", -time.Minute),
		newMalformedRecord("bob", time.Hour), f.newRecord(&schemas.UserErased{}, "bob", 1), newMalformedRecord("bob", -time.Minute),
		newMalformedRecord("cat", time.Hour),
	}, processors.Options{})
	testutil.RequireNoError(t, err)
	deadLetterValues := testutil.QueryValue[string](t, f.pool, `select string_agg(encode(value, 'escape'), ' ' order by value) from processing.dead_letters`)
	processedCount := testutil.QueryValue[int](t, f.pool, `select count(*) from processing.processed_events`)
	if deadLetterValues != "ada-1m0s bob-1m0s cat1h0m0s" || processedCount != 6 || counts != (processors.OutcomeCounts{Skipped: 3, Dead: 3}) {
		t.Errorf("the dead letters are %q, with %d processed events and the counts %+v", deadLetterValues, processedCount, counts)
	}
}

func TestMember_IgnoresCircuitBreakerOfReplay(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner(newCounter("counter"))
	var err error
	replay := processors.Options{DryRun: true, CircuitBreaker: new(processors.CircuitBreaker)}
	for i := range 10 {
		_, err = runner.Applier.Apply(t.Context(), []*kgo.Record{f.newRecord(newWearEvent("violation"), fmt.Sprint("user-", i), 0)}, replay)
	}
	if err == nil {
		t.Fatal("the replay did not open its circuit breaker")
	}
	f.produceRecords(f.newRecord(newWearEvent("violation"), "another", 0))
	testutil.RunInBackground(t, runner.Run)
	f.waitForCommitted(runner, 1)
	f.expectCounts("counter", 0, 1)
}
