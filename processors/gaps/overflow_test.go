package gaps_test

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxDislikeCount is the most dislikes that a profile accepts.
const maxDislikeCount = 500

// dislikeRandomColors returns count dislikes of custom colours, which do not compress.
func dislikeRandomColors(count int) (events []schemas.Event) {
	for range count {
		events = append(events, buildWordEvent(strings.ToLower(rand.Text()), 1, true))
	}
	return events
}

// measureWearWAL returns the WAL bytes of one wear. It takes the median, since autovacuum also writes WAL.
func measureWearWAL(t *testing.T, dislikes []schemas.Event) int {
	h := processortest.New(t, gaps.Processor)
	h.Apply(dislikes...)
	var byteCounts []int
	for day := range 15 {
		event := buildWearEvent("office", 1)
		state := event.State().(*schemas.Wear)
		state.ID, state.WornAt = schemas.NewID(), state.WornAt.AddDate(0, 0, day)
		start := testutil.QueryValue[string](t, h.Pool, `select pg_current_wal_insert_lsn()::text`)
		h.Apply(event)
		byteCounts = append(byteCounts, testutil.QueryValue[int](t, h.Pool, `select (pg_current_wal_insert_lsn() - $1::text::pg_lsn)::int`, start))
	}
	slices.Sort(byteCounts)
	return byteCounts[len(byteCounts)/2]
}

// This test is not parallel, because all databases of a server share its WAL.
func TestWear_WALDoesNotGrowWithDislikes(t *testing.T) {
	var builtIn []schemas.Event
	for _, color := range garment.Colors {
		builtIn = append(builtIn, buildWordEvent(color.Name, 1, true))
	}
	for _, garmentType := range garment.Types {
		builtIn = append(builtIn, buildDislikeEvent("type", garmentType.Name))
	}
	baseline := measureWearWAL(t, nil)
	for name, dislikes := range map[string][]schemas.Event{
		"custom words":              dislikeRandomColors(maxDislikeCount),
		"built-in and custom words": append(dislikeRandomColors(maxDislikeCount-len(builtIn)), builtIn...),
	} {
		actual := measureWearWAL(t, dislikes)
		t.Logf("%s: %d bytes of WAL for a wear, and %d without dislikes", name, actual, baseline)
		if actual > 3*baseline {
			t.Errorf("%s: a wear writes %d bytes of WAL, expected at most 3 times %d", name, actual, baseline)
		}
	}
}

func TestOverflowDislikes_ApplyUntilWithdrawn(t *testing.T) {
	t.Parallel()
	for name, rewriteSQL := range map[string]string{
		"split row": `select`,
		"row of the previous release": `update gaps.standings
			set standing = standing::jsonb || jsonb_build_object('dislikes', overflow_dislikes), overflow_dislikes = null`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := processortest.New(t, gaps.Processor)
			countOverflowRows := func() int {
				return testutil.QueryValue[int](t, h.Pool, `select count(overflow_dislikes) from gaps.standings`)
			}
			requireShoeGap := func(expectedStatus string, expectedOverflowRows int) {
				t.Helper()
				gap, err := gaps.Reader{Pool: h.Pool}.Get(t.Context(), "u", shoeGapID)
				testutil.RequireNoError(t, err)
				if gap.Status != expectedStatus || gap.Reason != "only_disliked" || countOverflowRows() != expectedOverflowRows {
					t.Fatalf("gap %+v with %d overflow rows, expected %s with %d", gap, countOverflowRows(), expectedStatus, expectedOverflowRows)
				}
			}
			h.Apply(append(dislikeRandomColors(32), buildWordEvent("clogs", 1, true))...)
			testutil.Exec(t, h.Pool, rewriteSQL)
			h.Apply(buildWearEvent("interview", 1))
			h.Apply(buildFormalItemEvent("clogs", "footwear", 1, nil))
			requireShoeGap(gaps.Open, 1)
			h.Apply(buildWordEvent("clogs", 2, false))
			requireShoeGap(gaps.Resolved, 0)
		})
	}
}
