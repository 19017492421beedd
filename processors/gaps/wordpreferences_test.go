package gaps_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func buildWordEvent(word string, version int64, isDisliked bool) schemas.Event {
	event := buildDislikeEvent("color", word)
	event.Meta().AggregateVersion, event.State().(*schemas.Preference).StrongDislike = version, isDisliked
	return event
}

func TestWithdrawnDislikes_DoNotGrowTheSummary(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, gaps.Processor)
	h.Apply(buildWearEvent("wedding", 1))
	const selectSummary = `select standing::text from gaps.standings`
	expected := testutil.QueryValue[string](t, h.Pool, selectSummary)
	for profile := range 4 {
		var added, withdrawn []schemas.Event
		for i := range 500 {
			word := fmt.Sprintf("color_%d_%d", profile, i)
			added, withdrawn = append(added, buildWordEvent(word, 1, true)), append(withdrawn, buildWordEvent(word, 2, false))
		}
		h.Apply(added...)
		h.Apply(withdrawn...)
	}
	h.Apply(buildWordEvent("color_0_0", 1, true)) // an older version, delivered late
	if actual := testutil.QueryValue[string](t, h.Pool, selectSummary); actual != expected {
		t.Errorf("the summary has %d bytes, expected %s", len(actual), expected)
	}
}

func TestV1Summary_IsCompacted(t *testing.T) {
	t.Parallel()
	migration, err := os.ReadFile("migrations/002_dislike_versions.sql")
	testutil.RequireNoError(t, err)
	for name, compact := range map[string]func(*testing.T, *processortest.Harness){
		"by the migration": func(t *testing.T, h *processortest.Harness) { testutil.Exec(t, h.Pool, string(migration)) },
		"by the next event": func(_ *testing.T, h *processortest.Harness) {
			h.Apply(buildWordEvent("red", 1, true), buildWordEvent(`茶"色`, 3, true))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := processortest.New(t, gaps.Processor)
			h.Apply(buildWearEvent("wedding", 1), buildWordEvent("blue", 4, false), buildWordEvent("red", 2, false), buildWordEvent(`茶"色`, 3, true))
			expected := h.Rows()
			testutil.Exec(t, h.Pool, `
				delete from gaps.items;
				update gaps.standings set standing =
					'{"diary":{"wedding":[1800000000]},"dislikes":{"blue":{"version":4},"red":{"version":2},"茶\"色":{"version":3,"value":true}}}'`)
			compact(t, h)
			if actual := h.Rows(); !slices.Equal(actual, expected) {
				t.Errorf("rows are %q, expected %q", actual, expected)
			}
		})
	}
}
