package retention_test

import (
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestPruning_ContinuesAfterOneProcessorFails(t *testing.T) {
	f := newPruneFixture(t)
	record := f.publishRow(f.appendEvent("work"))
	f.consumeThrough(record)
	f.deleteRecordsThrough(record)
	f.execSQL(`delete from outbox.pending; delete from outbox.events; update processing.processed_events set processed_at = '2001-01-01'`)
	_, err := kadm.NewClient(f.client).DeleteTopic(t.Context(), schemas.FeedbackTopic.WithPrefix(f.Config.TopicPrefix))
	testutil.RequireNoError(t, err)

	f.pruner.Runners = []*processors.Runner{f.Runners[0], f.counter}
	pruned, err := f.pruner.PruneOnce(t.Context())
	if err == nil || !strings.Contains(err.Error(), "preferences") || pruned.Processed != 1 {
		t.Errorf("pruned %+v with error %v; expected the counter's row and an error for preferences", pruned, err)
	}
}
