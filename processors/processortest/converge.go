package processortest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// Converges checks, on seeded histories, that any shuffling, duplication and batching of a set of events leaves
// the same rows and the same view, and that neither reapplying nor rebuilding then changes or emits anything.
// view returns what the processor's readers would show of the [Users].
func Converges(t *testing.T, processor processors.Processor, view func(*Harness) any) {
	const seedCount, permutationCount, eventCount = 4, 2, 150
	for seed := range uint64(seedCount) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			events := History(random, Users, eventCount)
			inOrder := New(t, processor)
			for _, event := range events {
				inOrder.Apply(event)
			}
			expectedRows, expectedView := inOrder.Rows(), view(inOrder)
			if len(expectedRows) == 0 {
				t.Fatal("the history left no rows")
			}
			requireExpectedState := func(stage string, h *Harness) {
				t.Helper()
				if rows := h.Rows(); !slices.Equal(rows, expectedRows) {
					t.Fatalf("%s, these rows are extra:\n%q\nand these missing:\n%q", stage, subtractRows(rows, expectedRows), subtractRows(expectedRows, rows))
				}
				if actual := view(h); !reflect.DeepEqual(actual, expectedView) {
					t.Fatalf("%s, readers see\n%+v\nexpected\n%+v", stage, actual, expectedView)
				}
			}

			for range permutationCount {
				h := New(t, processor)
				for _, batch := range shuffleIntoBatches(random, events) {
					h.Apply(batch...)
				}
				requireExpectedState("out of order", h)
				h.Emitted() // discards the events so far
				h.Reapply(10, slices.Concat(shuffleIntoBatches(random, events)...)...)
				requireExpectedState("after reapplying", h)
				changed := h.Rebuild(Users, events)
				if len(changed) > 0 {
					t.Fatalf("a rebuild changed %v", changed)
				}
				changed = h.RebuildInPages(Users, events, 7)
				if len(changed) > 0 {
					t.Fatalf("a rebuild in pages changed %v", changed)
				}
				emitted := h.Emitted()
				if len(emitted) > 0 {
					t.Fatalf("nothing changed, but the processor emitted %+v", emitted[0])
				}
			}

			fromEmpty := New(t, processor)
			fromEmpty.Rebuild(Users, events)
			requireExpectedState("after rebuilding from empty tables", fromEmpty)

			paged := New(t, processor)
			paged.RebuildInPages(Users, events, 7)
			requireExpectedState("after rebuilding from empty tables in pages", paged)
			actual, expected := listStates(paged.Emitted()), listStates(fromEmpty.Emitted())
			if !reflect.DeepEqual(actual, expected) {
				t.Fatalf("a rebuild in pages emitted\n%+v\nexpected\n%+v", actual, expected)
			}
		})
	}
}

// listStates returns the states that the events carry, by aggregate.
func listStates(events []schemas.Event) map[schemas.ID][]any {
	states := map[schemas.ID][]any{}
	for _, event := range events {
		states[event.Meta().AggregateID] = append(states[event.Meta().AggregateID], event.State())
	}
	return states
}

func shuffleIntoBatches(random *rand.Rand, events []schemas.Event) (batches [][]schemas.Event) {
	shuffled := slices.Clone(events)
	for range len(events) / 3 {
		shuffled = append(shuffled, pickRandom(random, events))
	}
	random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	for len(shuffled) > 0 {
		size := min(len(shuffled), 1+random.IntN(pickRandom(random, []int{2, 10, 60})))
		batches, shuffled = append(batches, shuffled[:size]), shuffled[size:]
	}
	return batches
}

func subtractRows(rows, others []string) []string {
	return slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return slices.Contains(others, row) })
}

// buildSnapshot returns what a snapshot would hold: the last event of each aggregate in its user's last generation.
func buildSnapshot(events []schemas.Event) (snapshot []schemas.Event) {
	generations, seen := map[string]int64{}, map[string]bool{}
	for _, event := range slices.Backward(events) {
		meta := event.Meta()
		generations[meta.UserID] = max(generations[meta.UserID], meta.Generation)
		key := fmt.Sprintf("%s %T %s", meta.UserID, event.State(), meta.AggregateID)
		if !seen[key] && event.State() != nil && meta.Generation == generations[meta.UserID] {
			snapshot, seen[key] = append(snapshot, event), true
		}
	}
	return snapshot
}
