package ops_test

import (
	"math"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestForeignGeneration_BecomesDeadLetter(t *testing.T) {
	w := newFixture(t, "api", "relay", "history")
	user := w.User("ada")
	coat := user.AddItem("Navy coat", "coat")
	user.LogWear("office", 2, coat)
	writer, err := w.OpenOutbox(t.Context())
	testutil.RequireNoError(t, err)
	generations := []int64{1, time.Now().UnixMilli(), 1 << 62, math.MaxInt64}
	for _, generation := range generations {
		event := apptest.NewWearEvent("ada", "office")
		event.Meta().EventID, event.Meta().OccurredAt, event.Meta().Generation = schemas.NewID(), time.Now(), generation
		value, err := writer.Encoder.Encode(event)
		testutil.RequireNoError(t, err)
		w.produceRecords(&kgo.Record{Topic: w.getTopicName(schemas.WearsTopic), Key: []byte("ada"), Value: value})
	}
	user.LogWear("office", 1, coat)

	wears := apptest.List[struct{}](user, "/history")
	counts := runAction(w.Ops.Repair.Redrive(t.Context(), "history", allDeadLetters)).requireResult(t)
	if len(wears) != 2 || counts.Dead != len(generations) {
		t.Errorf("history has %d wears, and a redrive gave %+v", len(wears), counts)
	}
}

func TestRebuild_LowersInvalidGeneration(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	user := w.User("ada")
	outfit := user.SubmitNegativeShoeFeedback()
	user.Do(http.MethodGet, "/export", nil, nil) // waits for every processor
	// The previous release did this when it consumed another producer's record with this generation.
	testutil.RequireNoError(t, postgres.Transact(t.Context(), w.Pool, func(tx *postgres.Tx) error {
		for _, runner := range w.Runners {
			runner.Eraser.DeleteUserData(tx, map[string]int64{"ada": math.MaxInt64})
		}
		return nil
	}))

	for _, name := range app.ProcessorNames() {
		runAction(w.Ops.Repair.Rebuild(name, repair.RebuildRequest{})).expectJSON(t, `{"users":1,"changed":1,"changedUsers":["ada"]}`)
	}
	user.LogWear("office", 0, outfit...)
	if wears := apptest.List[struct{}](user, "/history"); len(wears) != 4 || !slices.Contains(listOpenGaps(user), "formal_footwear") {
		t.Errorf("history has %d wears, and the open gaps are %v", len(wears), listOpenGaps(user))
	}
	w.expectConsistentState()
}
