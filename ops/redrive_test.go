package ops_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

var allDeadLetters = repair.DeadLetterSelection{All: true}

func (c counterFixture) addDeadLetters(records []*kgo.Record) {
	c.t.Helper()
	c.produceRecords(records...)
	_, err := c.runner.Applier.Apply(c.t.Context(), records, processors.Options{DeadLetterAllFailures: true})
	testutil.RequireNoError(c.t, err)
}

func TestRedrive_KeepsOneCopyOfFailingRecord(t *testing.T) {
	c := newCounterFixture(t)
	original := c.newWearRecords(1, "poison")[0]
	original.Headers = []kgo.RecordHeader{{Key: "x", Value: []byte{0, 255}}, {Key: "x"}, {Key: "x", Value: []byte{}}}
	c.addDeadLetters([]*kgo.Record{original})
	for range 20 {
		runAction(c.Ops.Repair.Redrive(t.Context(), "counter", allDeadLetters)).expectJSON(t, `{"applied":0,"skipped":0,"dead":1}`)
	}
	c.expectCounts(0, 1)

	deadLetter, err := c.Ops.Inspector.GetDeadLetter(t.Context(), "counter", c.listDeadLetters(ops.DeadLetterFilter{})[0].ID)
	testutil.RequireNoError(t, err)
	if !bytes.Equal(deadLetter.Value, original.Value) || deadLetter.Attempts != 21 || deadLetter.Record.Type != "OutfitWorn" {
		t.Errorf("got %s", toJSON(deadLetter))
	}
	copies := testutil.ReadRecords(t, c.Config.KafkaBrokers, c.runner.DeadLetterTopic())
	if len(copies) != 1 || len(copies[0].Headers) != 9 || fmt.Sprintf("%#v", copies[0].Headers[:3]) != fmt.Sprintf("%#v", original.Headers) {
		t.Errorf("the dead-letter topic has %+v", copies)
	}
}

func TestRedrive_ResumesAfterCancellation(t *testing.T) {
	c := newCounterFixture(t)
	c.addDeadLetters(slices.Concat(c.newWearRecords(299, "poison"), c.newWearRecords(1, "venom")))
	c.FixCounter("poison")
	c.FixCounter("venom")

	lock := testutil.BeginTransaction(t, c.Pool, `select from processing.users where user_id = 'venom0' for update`)
	action, err := c.Ops.Repair.Redrive(t.Context(), "counter", allDeadLetters)
	testutil.RequireNoError(t, err)
	kill := testutil.RunInBackground(t, func(ctx context.Context) { _, _ = action.Run(ctx, "test", nil) })
	testutil.WaitUntil(t, "the first page of dead letters", func() bool { return c.GetCountedTotal() >= 200 })
	kill()
	appliedCount := c.GetCountedTotal() // on a slow machine, the locked page is applied in smaller batches
	c.expectCounts(min(appliedCount, 299), 300-appliedCount)
	testutil.RequireNoError(t, lock.Rollback(t.Context()))

	runAction(c.Ops.Repair.Redrive(t.Context(), "counter", allDeadLetters)).expectJSON(t, fmt.Sprintf(`{"applied":%d,"skipped":0,"dead":0}`, 300-appliedCount))
	c.expectCounts(300, 0)
	if records := testutil.ReadRecords(t, c.Config.KafkaBrokers, c.getTopicName(schemas.WearsTopic)); len(records) != 300 {
		t.Errorf("other groups would see %d records", len(records))
	}
}

func TestDeadLetters_FilterGroupAndDiscard(t *testing.T) {
	c := newCounterFixture(t)
	c.addDeadLetters(slices.Concat(c.newWearRecords(3, "poison"), c.newWearRecords(2, "venom"), []*kgo.Record{{Topic: c.getTopicName(schemas.WearsTopic), Value: []byte("junk")}}))
	for expected, filter := range map[int]ops.DeadLetterFilter{
		0: {Topic: "gaps"}, 1: {UserID: "venom1"}, 2: {Error: `"venom"`}, 3: {Error: "poison", Topic: "wears"}, 5: {Type: "OutfitWorn"}, 6: {},
	} {
		if actual := len(c.listDeadLetters(filter)); actual != expected {
			t.Errorf("%+v matched %d", filter, actual)
		}
	}
	groups, err := c.Ops.Inspector.GroupDeadLetters(t.Context(), "counter", ops.DeadLetterFilter{})
	testutil.RequireNoError(t, err)
	if len(groups) != 3 || groups[0].Count != 3 || groups[1].Users != 2 {
		t.Errorf("got %s", toJSON(groups))
	}
	for _, selection := range []repair.DeadLetterSelection{{}, {DeadLetterFilter: ops.DeadLetterFilter{IDs: []schemas.ID{schemas.NewID()}}}, {DeadLetterFilter: ops.DeadLetterFilter{Error: "\x00"}}} {
		if _, err := c.Ops.Repair.Discard(t.Context(), "counter", selection); err == nil {
			t.Errorf("%+v was accepted", selection)
		}
	}

	runAction(c.Ops.Repair.Discard(t.Context(), "counter", repair.DeadLetterSelection{DeadLetterFilter: ops.DeadLetterFilter{Error: "venom"}})).expectJSON(t, `{"discarded":2}`)
	c.FixCounter("poison")
	c.FixCounter("venom")
	runAction(c.Ops.Repair.Replay(t.Context(), "counter", repair.ReplayRequest{From: "start"})).expectJSON(t, `{"applied":3,"skipped":2,"dead":1,"cut":[]}`)
	c.expectCounts(3, 1)
}

func TestRedrive_ReplacesDeadLetterOfRecordThatNowDecodes(t *testing.T) {
	c := newCounterFixture(t)
	records := slices.Concat(c.newWearRecords(1, "work"), c.newWearRecords(1, "poison"))
	for _, record := range records {
		copy(record.Value[1:], []byte{0, 0, 0, 7})
	}
	c.addDeadLetters(records)
	c.expectCounts(0, 2)
	c.execSQL(`insert into outbox.schemas select 7, 'late', 1, schema from outbox.schemas where type = 'OutfitWorn'`)
	runAction(c.Ops.Repair.Redrive(t.Context(), "counter", allDeadLetters)).expectJSON(t, `{"applied":1,"skipped":0,"dead":1}`)
	c.expectCounts(1, 1)
	if len(c.listDeadLetters(ops.DeadLetterFilter{Error: "poison"})) != 1 {
		t.Error("the remaining dead letter has its old error")
	}
}

func TestDeadLetters_MissingTopicBlocksOffsetCommit(t *testing.T) {
	c := newCounterFixture(t)
	_, err := kadm.NewClient(c.kafka).DeleteTopic(t.Context(), c.runner.DeadLetterTopic())
	testutil.RequireNoError(t, err)
	c.produceRecords(c.newWearRecords(4, "poison")...)
	testutil.RunInBackground(t, c.runner.Run)
	c.waitForProcessorError("outfitguru setup")
	offsets, err := kadm.NewClient(c.kafka).FetchOffsets(t.Context(), c.runner.Group())
	testutil.RequireNoError(t, err)
	offsets.Each(func(offset kadm.OffsetResponse) {
		if offset.At > 0 {
			t.Fatalf("partition %d was committed at offset %d", offset.Partition, offset.At)
		}
	})

	testutil.RequireNoError(t, c.runner.Setup(t.Context())) // with one partition, where the source has two
	// The lag cannot be used here: the stored positions already make it 0.
	testutil.WaitUntil(t, "the dead letters to be copied", func() bool {
		return testutil.QueryValue[int](t, c.Pool, `select count(*) from processing.dead_letters where copied`) == 4
	})
	if copies := testutil.ReadRecords(t, c.Config.KafkaBrokers, c.runner.DeadLetterTopic()); len(copies) != 4 {
		t.Errorf("the dead-letter topic has %d records", len(copies))
	}
}

func (w fixture) waitForProcessorError(text string) {
	w.t.Helper()
	testutil.WaitUntil(w.t, "the processor error "+text, func() bool {
		return testutil.QueryValue[bool](w.t, w.Pool, `select exists (select from processing.consumers where strpos(trouble, $1) > 0)`, text)
	})
}
