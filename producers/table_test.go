package producers_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/schemas"
)

func deriveNoteID(index int) schemas.ID { return schemas.DeriveID("note", fmt.Sprint(index)) }

// executeUseCase runs useCase for one user, and returns the JSON of its result.
func executeUseCase(t *testing.T, u *producers.UnitOfWork, useCase func(*producers.TxContext) any) (string, error) {
	response, err := u.Do(t.Context(), producers.Request{UserID: "ann", Run: func(tx *producers.TxContext) (producers.Result, error) {
		return producers.Result{Body: useCase(tx)}, nil
	}})
	return string(response.Body), err
}

// insertNotes stores noteCount notes whose text is "x".
func insertNotes(t *testing.T, u *producers.UnitOfWork, noteCount int) {
	_, err := executeUseCase(t, u, func(tx *producers.TxContext) any {
		for index := range noteCount {
			notes.SaveWithoutEvent(tx, producers.Row[string]{ID: deriveNoteID(index), State: "x"})
		}
		return nil
	})
	testutil.RequireNoError(t, err)
}

func TestTableGet_ReadsRowsSequentially(t *testing.T) {
	for _, noteCount := range []int{1, 3, 9, 300} {
		t.Run(fmt.Sprint(noteCount), func(t *testing.T) {
			u := newFixture(t).startUnitOfWork()
			insertNotes(t, u, noteCount)
			var falseMissCount atomic.Int64
			actual, err := executeUseCase(t, u, func(tx *producers.TxContext) any {
				text := ""
				for index := range noteCount {
					row, found := notes.Get(tx, deriveNoteID(index))
					if !found {
						falseMissCount.Add(1)
						return nil
					}
					text += row.State
				}
				return text
			})
			if expected := `"` + strings.Repeat("x", noteCount) + `"`; err != nil || actual != expected {
				t.Errorf("result = %s, %v; expected %s", actual, err, expected)
			}
			if falseMissCount.Load() > 0 {
				t.Errorf("Get reported a stored row as not found %d times", falseMissCount.Load())
			}
		})
	}
}

func TestTableGet_ReadsOwnWrites(t *testing.T) {
	f := newFixture(t)
	u := f.startUnitOfWork()
	insertNotes(t, u, 1)
	for index, expected := range []string{"xab", "ab"} { // a stored row, and a new one
		_, err := executeUseCase(t, u, func(tx *producers.TxContext) any {
			for _, suffix := range []string{"a", "b"} {
				row, _ := notes.Get(tx, deriveNoteID(index))
				row.State += suffix
				notes.Save(tx, &row)
			}
			return nil
		})
		testutil.RequireNoError(t, err)
		if actual := testutil.QueryValue[string](t, f.pool, `select state #>> '{}' from notes where id = $1`, deriveNoteID(index)); actual != expected {
			t.Errorf("note %d = %q, expected %q", index, actual, expected)
		}
	}
	events, _ := outboxtest.EventsAfter(t, f.pool, 0)
	var summaries []string
	for _, event := range events {
		summaries = append(summaries, fmt.Sprint(event.State().(*schemas.Profile).TimeZone, event.Meta().AggregateVersion))
	}
	if actual, expected := strings.Join(summaries, " "), "xa1 xab2 a1 ab2"; actual != expected {
		t.Errorf("events = %q, expected %q", actual, expected)
	}
}

func TestTableSave_RejectsStaleCopy(t *testing.T) {
	f := newFixture(t)
	_, err := executeUseCase(t, f.startUnitOfWork(), func(tx *producers.TxContext) any {
		first, _ := notes.Get(tx, deriveNoteID(0))
		second := first
		notes.Save(tx, &first)
		notes.Save(tx, &second)
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "stale") || f.countRows("notes") != 0 {
		t.Errorf("error = %v with %d rows stored; expected a stale row error and no row", err, f.countRows("notes"))
	}
}

func TestTableGet_UseCaseThatRecoversPanicsIsRunAgain(t *testing.T) {
	u := newFixture(t).startUnitOfWork()
	insertNotes(t, u, 2)
	actual, err := executeUseCase(t, u, func(tx *producers.TxContext) (text any) {
		defer func() { _ = recover() }()
		first, _ := notes.Get(tx, deriveNoteID(0))
		second, _ := notes.Get(tx, deriveNoteID(1))
		return first.State + second.State
	})
	if err != nil || actual != `"xx"` {
		t.Errorf(`result = %s, %v; expected "xx"`, actual, err)
	}
}

func TestTableGet_FailedLoadStoresNothing(t *testing.T) {
	f := newFixture(t)
	missingTable := &producers.Table[string]{Name: "missing_table"}
	_, err := executeUseCase(t, f.startUnitOfWork(), func(tx *producers.TxContext) any {
		row, _ := notes.Get(tx, deriveNoteID(0))
		notes.Save(tx, &row)
		_, found := missingTable.Get(tx, row.ID)
		t.Errorf("Get returned found = %t after a failed load", found)
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "missing_table") || f.countRows("notes") != 0 {
		t.Errorf("error = %v with %d rows stored; expected one that names missing_table, and no row", err, f.countRows("notes"))
	}
}
