package processors_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMember_AppliesEventOncePerConsumer(t *testing.T) {
	f := newFixture(t)
	records := f.newWearRecords(20)
	for _, record := range records {
		records = append(records, &kgo.Record{Topic: f.topic, Key: record.Key, Value: record.Value})
	}
	f.produceRecords(append(records, f.newRecord(&schemas.WearRetracted{}, "user-1", 0))...)
	for _, name := range []string{"first", "second"} {
		runner := f.newRunner(newCounter(name))
		testutil.RunInBackground(t, runner.Run)
		f.waitForCommitted(runner, 41)
		f.expectCounts(name, 20, 0)
	}
	outcomes := testutil.QueryValue[string](t, f.pool, `
		select string_agg(outcome || n, ' ' order by outcome) from (select outcome, count(*) n from processing.processed_events group by 1) t`)
	if outcomes != "applied40 skipped2" {
		t.Errorf("processed_events has %s", outcomes)
	}
}

func TestMember_OutageHoldsOffsetsWithoutDeadLetters(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner(newCounter("counter"))
	f.registryProxy.Cut()
	f.produceRecords(f.newWearRecords(100)...)
	testutil.RunInBackground(t, runner.Run)
	f.waitForLastError("from the registry")
	f.expectCounts("counter", 0, 0)
	if f.sumCommittedOffsets(runner) != 0 {
		t.Fatal("offsets were committed without the registry")
	}
	f.registryProxy.Restore()
	f.waitForCommitted(runner, 100)

	// Postgres becomes unreachable in the middle of a transaction.
	lock := testutil.BeginTransaction(t, f.pool, `lock table counts`)
	f.produceRecords(f.newWearRecords(100)...)
	testutil.WaitUntil(t, "a batch to start", func() bool {
		return testutil.QueryValue[bool](t, f.pool, `select exists (select from pg_stat_activity where datname = current_database() and wait_event = 'relation')`)
	})
	f.postgresProxy.Cut()
	f.waitForEmptyGroup(runner)
	if f.sumCommittedOffsets(runner) == 200 {
		t.Fatal("offsets were committed without Postgres")
	}
	testutil.RequireNoError(t, lock.Rollback(t.Context()))
	f.postgresProxy.Restore()
	f.waitForCommitted(runner, 200)
	f.expectCounts("counter", 200, 0)
}

func TestMember_AbortsBatchWhenServerChanges(t *testing.T) {
	f := newFixture(t)
	// With this, every transaction seems to reach a server that has only just started.
	testutil.Exec(t, f.pool, `
		create function public.pg_postmaster_start_time() returns timestamptz return clock_timestamp();
		do 'begin execute format(''alter database %I set search_path = public, pg_catalog'', current_database()); end'`)
	f.config.DB.Reset()
	runner := f.newRunner(newCounter("counter"))
	f.produceRecords(f.newWearRecords(10)...)
	testutil.RunInBackground(t, runner.Run)
	f.waitForLastError("restarted or failed over")
	if f.sumCommittedOffsets(runner) != 0 {
		t.Fatal("offsets were committed")
	}
	testutil.Exec(t, f.pool, `drop function public.pg_postmaster_start_time`)
	f.waitForCommitted(runner, 10)
	f.expectCounts("counter", 10, 0)
}

func TestMember_ExactlyOnceAcrossRebalancesAndDisconnection(t *testing.T) {
	f := newFixture(t)
	processor := newCounter("counter")
	observer := f.newRunner(processor)

	// The first member is cut off from Kafka between its database commit and its offset commit, and so exceeds
	// the session timeout. It reconnects after its partitions have been reassigned.
	disconnected, disconnect := processor, sync.OnceFunc(f.kafkaProxy.Cut)
	disconnected.Handler = func(ctx context.Context, batch *processors.Batch, events []schemas.Event) error {
		disconnect()
		return processor.Handler(ctx, batch, events)
	}
	testutil.RunInBackground(t, f.newRunner(disconnected).Run)
	f.produceRecords(f.newWearRecords(500)...)
	testutil.WaitUntil(t, "a batch to commit", func() bool { return testutil.QueryValue[bool](t, f.pool, `select exists (select from counts)`) })
	if f.sumCommittedOffsets(observer) != 0 {
		t.Fatal("the offsets were committed although Kafka was unreachable")
	}

	f.config.Kafka = []kgo.Opt{kgo.SeedBrokers(f.brokers...)}
	stop := testutil.RunInBackground(t, f.newRunner(processor).Run)
	f.waitForCommitted(observer, 500)
	f.kafkaProxy.Restore()
	for range 3 {
		f.produceRecords(f.newWearRecords(500)...)
		next := testutil.RunInBackground(t, f.newRunner(processor).Run)
		f.produceRecords(f.newWearRecords(500)...)
		stop()
		stop = next
	}
	f.waitForCommitted(observer, 3500)
	f.expectCounts("counter", 3500, 0)
}

func TestApply_DropsOldGenerationInAnyOrder(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner(newCounter("counter"))
	for _, batch := range [][]*kgo.Record{
		{f.newRecord(newWearEvent(""), "user", 0), f.newRecord(newWearEvent("panic"), "user", 0)},
		{f.newRecord(newWearEvent(""), "user", 1)},
		{f.newRecord(newWearEvent(""), "user", 0), f.newRecord(newWearEvent("panic"), "user", 0), f.newRecord(&schemas.UserErased{}, "user", 1)},
	} {
		_, err := runner.Applier.Apply(t.Context(), batch, processors.Options{})
		testutil.RequireNoError(t, err)
	}
	f.expectCounts("counter", 1, 0)
}

func TestApply_ReapplyRequiresConverges(t *testing.T) {
	f := newFixture(t)
	_, err := f.newRunner(newCounter("counter")).Applier.Apply(t.Context(), f.newWearRecords(1), processors.Options{Reapply: true})
	if err == nil {
		t.Error("Apply accepted Reapply for a processor without Converges")
	}
}

func TestApply_RecountsEachUserOncePerRepair(t *testing.T) {
	f := newFixture(t)
	var recounted []string
	runner := f.newRunner(processors.Processor{
		Name: "summing", Topics: []schemas.Topic{schemas.WearsTopic}, Converges: true,
		Handler: func(_ context.Context, batch *processors.Batch, _ []schemas.Event) error {
			recounted = append(recounted, strings.Join(slices.Sorted(slices.Values(batch.RecountUserIDs)), ""))
			return nil
		},
	})
	repair, otherRepair := processors.Options{Reapply: true, RepairID: schemas.NewID()}, processors.Options{Reapply: true}
	for _, options := range []processors.Options{{}, repair, repair, otherRepair} {
		records := []*kgo.Record{f.newRecord(newWearEvent(""), "a", 0), f.newRecord(newWearEvent(""), "a", 0), f.newRecord(newWearEvent(""), fmt.Sprint(len(recounted)), 0)}
		_, err := runner.Applier.Apply(t.Context(), records, options)
		testutil.RequireNoError(t, err)
	}
	if expected := []string{"", "1a", "2", "3a"}; !slices.Equal(recounted, expected) {
		t.Errorf("RecountUserIDs of the batches are %q, expected %q", recounted, expected)
	}
}
