package gaps_test

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestLostRows_LiveEventAnnouncesAtHigherVersion(t *testing.T) {
	t.Parallel()
	for expectedStatus, nextEvent := range map[string]schemas.Event{
		gaps.Dismissed: buildDismissalEvent(1, "missing"),
		gaps.Resolved:  buildFormalItemEvent("loafers", "footwear", 1, nil),
	} {
		t.Run(expectedStatus, func(t *testing.T) {
			t.Parallel()
			h := processortest.New(t, gaps.Processor)
			readShoeGap := func() (version int64, status string) {
				for _, event := range h.Emitted() {
					if event.Meta().AggregateID == shoeGapID {
						version, status = event.Meta().AggregateVersion, event.State().(*schemas.Gap).Status
					}
				}
				return version, status
			}
			h.Apply(buildFormalItemEvent("dress_shirt", "top", 1, nil), buildFormalItemEvent("dress_trousers", "bottom", 1, nil), buildWearEvent("interview", 1))
			if version, status := readShoeGap(); version != 1 || status != gaps.Open {
				t.Fatalf("the new gap is %q at version %d", status, version)
			}
			testutil.Exec(t, h.Pool, `delete from gaps.announced`)
			h.Apply(nextEvent)
			if version, status := readShoeGap(); version <= 1 || status != expectedStatus {
				t.Errorf("after the loss the gap is %q at version %d", status, version)
			}
		})
	}
}
