package preferences_test

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

// readEmittedVersion returns the version of the last announcement about the item since the previous call, or 0.
func readEmittedVersion(h *processortest.Harness, item schemas.WornItem) (version int64) {
	for _, event := range h.Emitted() {
		if preference := event.State().(*schemas.Preference); preference.Subject == item.ID.String() {
			version = event.Meta().AggregateVersion
		}
	}
	return version
}

func TestLostRows_LiveEventAnnouncesAtHigherVersion(t *testing.T) {
	t.Parallel()
	const deleteOneRow = `delete from preferences.announced where subject = $1`
	for name, test := range map[string]struct {
		beforeLoss func(*testing.T, *processortest.Harness)
		nextEvents []schemas.Event
	}{
		"one row":           {nil, []schemas.Event{buildNegativeFeedback(3, 1)}},
		"return to neutral": {nil, []schemas.Event{buildWithdrawal(1), buildWithdrawal(2)}},
		"every table": {func(t *testing.T, h *processortest.Harness) {
			testutil.Exec(t, h.Pool, `truncate preferences.announced, preferences.feedback, preferences.evidence, preferences.tallies`)
		}, []schemas.Event{buildNegativeFeedback(3, 1)}},
		"user who predates the count": {func(t *testing.T, h *processortest.Harness) {
			testutil.Exec(t, h.Pool, `update processing.users set announced_count = null`)
			testutil.RequireNoError(t, h.Runner.Migrator.Migrate(t.Context()))
			if announcedCount := testutil.QueryValue[int](t, h.Pool, `select announced_count from processing.users`); announcedCount != 2 {
				t.Errorf("announced_count is %d, expected 2", announcedCount)
			}
		}, []schemas.Event{buildNegativeFeedback(3, 1)}},
		"rows that a recovery inserted": {func(t *testing.T, h *processortest.Harness) {
			testutil.Exec(t, h.Pool, `update processing.users set announced_count = 0`)
			h.Rebuild([]string{"u"}, []schemas.Event{buildNegativeFeedback(1, 1), buildNegativeFeedback(2, 1)})
		}, []schemas.Event{buildNegativeFeedback(3, 1)}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := processortest.New(t, preferences.Processor)
			h.Apply(buildNegativeFeedback(1, 1))
			h.Apply(buildNegativeFeedback(2, 1))
			if test.beforeLoss != nil {
				test.beforeLoss(t, h)
			}
			published := readEmittedVersion(h, shoes)
			testutil.Exec(t, h.Pool, deleteOneRow, shoes.ID.String())
			h.Apply(test.nextEvents...)
			if actual := readEmittedVersion(h, shoes); published != 2 || actual <= published {
				t.Errorf("announced version %d after version %d", actual, published)
			}
		})
	}
}

func TestNewPreference_StartsAtVersionOne(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, preferences.Processor)
	h.Apply(buildNegativeFeedback(1, 1))
	second := buildNegativeFeedback(2, 1)
	second.Feedback.Reading[1].ItemID = shirt.ID
	h.Apply(second)
	if actual := readEmittedVersion(h, shirt); actual != 1 {
		t.Errorf("a user's later preference starts at version %d", actual)
	}

	afterErasure := buildNegativeFeedback(3, 1)
	afterErasure.Generation = 1
	h.Apply(afterErasure)
	if actual := readEmittedVersion(h, shoes); actual != 1 {
		t.Errorf("after an erasure, a preference starts at version %d", actual)
	}
}

func TestRebuild_RepairsNeutralRowsWithoutLoadingWithdrawnOnes(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, preferences.Processor)
	events := []schemas.Event{buildNegativeFeedback(1, 1)}
	h.Apply(events...)
	published := readEmittedVersion(h, shoes)
	testutil.Exec(t, h.Pool, `update preferences.announced set score = 0, confidence = 0, evidence_count = 0`)
	// These rows exceed the memory budget of a batch, which is enforced when a rebuild has several users.
	testutil.Exec(t, h.Pool, `
		insert into preferences.announced
		select 'u', 'type', repeat('x', 2000) || n, 2, 0, 0, 0, '', false from generate_series(1, 10000) n`)
	h.Rebuild([]string{"u", "other"}, events)
	if actual := readEmittedVersion(h, shoes); actual <= published {
		t.Errorf("announced version %d after version %d", actual, published)
	}
}
