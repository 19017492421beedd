package gaps_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestReader_MarksTruncatedItemIDs(t *testing.T) {
	t.Parallel()
	// The ids ascend with index, so that an item after the 50th leaves itemIds as it is.
	buildDislikedItem := func(index byte, slot string, version int64, retiredAt *time.Time) schemas.Event {
		event := buildFormalItemEvent(fmt.Sprint(index), slot, version, retiredAt)
		item := event.State().(*schemas.Item)
		item.ID, item.Colors = schemas.ID{index}, []string{"red"}
		return event
	}
	h := processortest.New(t, gaps.Processor)
	events := []schemas.Event{buildDislikeEvent("color", "red"), buildWearEvent("interview", 1)}
	for index := range byte(49) {
		events = append(events, buildDislikedItem(index+1, "footwear", 1, nil))
	}
	h.Apply(events...)
	for _, step := range []struct {
		name              string
		event             schemas.Event
		expectedCount     int
		expectedTruncated bool
	}{
		{"a disliked item of another slot", buildDislikedItem(200, "top", 1, nil), 49, false},
		{"the 50th item", buildDislikedItem(50, "footwear", 1, nil), 50, false},
		{"the 51st item", buildDislikedItem(51, "footwear", 1, nil), 50, true},
		{"a retirement", buildDislikedItem(1, "footwear", 2, new(time.Unix(1.8e9, 0))), 50, false},
		{"another 51st item", buildDislikedItem(52, "footwear", 1, nil), 50, true},
		{"a dismissal", buildDismissalEvent(1, "only_disliked"), 50, true},
		{"an item that resolves the gap", buildFormalItemEvent("loafers", "footwear", 1, nil), 50, true},
	} {
		h.Apply(step.event)
		gap, err := gaps.Reader{Pool: h.Pool}.Get(t.Context(), "u", shoeGapID)
		testutil.RequireNoError(t, err)
		if len(gap.ItemIDs) != step.expectedCount || gap.ItemIDsTruncated != step.expectedTruncated {
			t.Errorf("after %s: %d item ids with itemIdsTruncated %v, expected %d and %v",
				step.name, len(gap.ItemIDs), gap.ItemIDsTruncated, step.expectedCount, step.expectedTruncated)
		}
	}
}
