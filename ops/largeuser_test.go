package ops_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	largeItemCount = 30
	largeWearCount = 250
	// largeWearBytes is a lower bound.
	largeWearBytes = 40_000
)

// addLargeWears gives the user 10 MB of wears.
func addLargeWears(user *apptest.User) {
	var colors []string
	for index := range 10 {
		colors = append(colors, fmt.Sprint(index, strings.Repeat("色", 30)))
	}
	var itemIDs []schemas.ID
	for range largeItemCount {
		itemIDs = append(itemIDs, user.Create("/wardrobe/items", apptest.Fields{"name": strings.Repeat("衣", 200), "type": "coat", "colors": colors}))
	}
	for index := range largeWearCount {
		user.LogWear("everyday", index, itemIDs...)
	}
}

func TestRepairs_ProcessLargeUserInPages(t *testing.T) {
	w := newFixture(t, "all")
	w.User("small").SubmitNegativeShoeFeedback()
	addLargeWears(w.User("large"))
	w.expectConsistentState()

	observed := history.Processor
	observed.Handler = func(ctx context.Context, batch *processors.Batch, events []schemas.Event) error {
		if byteCount := len(events) * largeWearBytes; byteCount > 6<<20 {
			t.Errorf("the handler got %d events, over %d bytes", len(events), byteCount)
		}
		if batch.IsPartial && testutil.QueryValue[int](t, w.Pool, `select count(*) from history.wears where user_id = 'large'`) != 1 {
			t.Error("a reader saw an uncommitted page of the rebuild")
		}
		return history.Processor.Handler(ctx, batch, events)
	}
	runner, err := processors.New(observed, processors.Config{DB: w.Pool, Schemas: w.Decoder, Prefix: w.Config.TopicPrefix})
	testutil.RequireNoError(t, err)
	config := w.Ops.Config
	config.Runners = []*processors.Runner{runner}
	service := services.New(config)
	defer service.Close()
	w.execSQL(`delete from history.wears where user_id = 'large' and wear_id <> (select wear_id from history.wears where user_id = 'large' limit 1)`)
	runAction(service.Repair.Rebuild("history", repair.RebuildRequest{})).expectJSON(t, `{"users":2,"changed":1,"changedUsers":["large"]}`)

	runAction(w.Ops.Repair.Backfill(repair.BackfillRequest{Topic: w.getTopicName(schemas.WearsTopic), UserID: "large"})).expectJSON(t, fmt.Sprintf(`{"events":%d}`, largeWearCount))
	w.waitUntilConsumed(app.ProcessorNames()...)

	seenOffsets := map[int64]bool{}
	for cursor := ""; ; {
		page, next, err := w.Ops.Inspector.Browse(t.Context(), inspect.RecordQuery{Topic: w.getTopicName(schemas.WearsTopic), UserID: "large"}, cursor, 500)
		testutil.RequireNoError(t, err)
		if byteCount := len(page) * largeWearBytes; byteCount > 4<<20 {
			t.Errorf("a page of Browse has %d records, over %d bytes", len(page), byteCount)
		}
		for _, record := range page {
			seenOffsets[record.Offset] = true
		}
		cursor = next
		if next == "" {
			break
		}
	}
	if len(seenOffsets) != 2*largeWearCount {
		t.Errorf("Browse returned %d records, expected %d", len(seenOffsets), 2*largeWearCount)
	}

	// Half of the wears come from the snapshot, and half from retained rows.
	w.execSQL(`delete from outbox.events where id in (select id from outbox.events where user_id = 'large' and type = 'OutfitWorn' order by id limit $1)`, largeWearCount/2)
	w.execSQL(`update outbox.settings set pruned_through = now() at time zone 'UTC'`)
	w.runRecovery(recovery.RecoverRequest{DisownAll: true})
	republishedCount := testutil.QueryValue[int](t, w.Pool, `
		select count(*) from outbox.events where user_id = 'large' and type = 'OutfitWorn' and correlation_id like 'rollback-%'`)
	if republishedCount != largeWearCount {
		t.Errorf("the rollback published %d wears, expected %d", republishedCount, largeWearCount)
	}
}

func TestRecover_RestoresLargeUserInPages(t *testing.T) {
	w := newFixture(t, "api", "relay")
	restore := w.BackUp()
	addLargeWears(w.User("large"))
	w.WaitUntilPublished()
	aggregates := w.readOwnedAggregates()

	restore()
	if result := w.runRecovery(recovery.RecoverRequest{}); result.Restored < largeItemCount+largeWearCount || result.Merged+result.Rejected > 0 {
		t.Errorf("result = %s", toJSON(result))
	}
	expectEqualMaps(t, "the owners' aggregates", w.readOwnedAggregates(), aggregates)
}
