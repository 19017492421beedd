package retention_test

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/retention"
	"github.com/outfitguru/outfitguru/producers/relay"
)

func TestPruning_IsNotBlockedByMarkersOrAZeroTopicID(t *testing.T) {
	f := newPruneFixture(t)
	committed, aborted := relay.NewRecord(f.appendEvent("work")), relay.NewRecord(f.appendEvent("work"))
	testutil.ProduceTransaction(t, f.Config.KafkaBrokers, kgo.TryCommit, committed)
	testutil.ProduceTransaction(t, f.Config.KafkaBrokers, kgo.TryAbort, aborted)
	f.consumeThrough(&kgo.Record{Offset: 3}) // the abort marker
	f.deleteRecordsThrough(committed)
	f.execSQL(`delete from outbox.pending`)
	f.execSQL(`update processing.positions set topic_id = $1`, [16]byte{}) // as stored before the broker had topic ids
	f.ageAndPrune("every record has been read", retention.PrunedCounts{Outbox: 2, Processed: 1})
}
