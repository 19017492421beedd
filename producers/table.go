package producers

import (
	"fmt"
	"slices"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/schemas"
)

// Table stores one type of aggregate, in a table with the columns user_id, id, version, live and state.
type Table[State any] struct {
	Name string
	// BuildEvent returns the event for a state at a version. It is used for changes and for snapshots.
	BuildEvent func(state State, version int64) schemas.Event
	// IsTombstone, if set, reports whether a state only records that its aggregate was deleted.
	IsTombstone func(State) bool
	// IsReplacedWhole means that a request replaces the whole state, so a recovery must not merge two states field by field.
	IsReplacedWhole bool
}

// Row is an aggregate. Its version is 0 until it is first saved.
type Row[State any] struct {
	ID      schemas.ID
	Version int64
	State   State
}

// CheckVersion returns an error unless the row is at one of expectedVersions. An empty list matches any version.
func (r Row[State]) CheckVersion(expectedVersions []int64) error {
	if len(expectedVersions) == 0 || slices.Contains(expectedVersions, r.Version) {
		return nil
	}
	return apierror.New(apierror.CodeVersionMismatch, "", "version mismatch for %s: expected %v, current version is %d", r.ID, expectedVersions, r.Version)
}

// Get returns a copy of a row, including this request's own saves. If there is no such row, it returns an empty one
// with that id. A row that is not loaded yet costs a round trip, and may restart the use case.
func (t *Table[State]) Get(tx *TxContext, id schemas.ID) (row Row[State], found bool) {
	stored := tx.getRow(rowKey{t.Name, tx.UserID, id})
	row.ID, row.Version = id, stored.version
	if stored.state == nil {
		return row, false
	}
	if err := decodeState(stored.state, &row.State); err != nil {
		tx.abortOnError(fmt.Errorf("decode row %s of %s: %w", id, t.Name, err))
	}
	return row, true
}

// Prefetch has rows loaded in the same round trip as the next row that [Table.Get] must load, from any table.
// Call it before the first Get. It affects only speed.
func (t *Table[State]) Prefetch(tx *TxContext, ids ...schemas.ID) {
	for _, id := range ids {
		tx.requestRow(rowKey{t.Name, tx.UserID, id})
	}
}

// New returns an empty row with the caller's id, which must be unused, or with a generated one if id is nil.
func (t *Table[State]) New(tx *TxContext, id *schemas.ID) (Row[State], error) {
	if id == nil {
		return Row[State]{ID: schemas.NewID()}, nil
	}
	if id.IsZero() {
		return Row[State]{}, apierror.Invalid("id", "must not be the nil UUID")
	}
	row, found := t.Get(tx, *id)
	if found {
		return row, apierror.New(apierror.CodeConflict, "id", "%s is already in use", id)
	}
	return row, nil
}

// Save increments a row's version, stores it and emits its event. The request fails if another copy of the row
// has been saved since this one was read, because that update would be lost.
func (t *Table[State]) Save(tx *TxContext, row *Row[State]) {
	if saved, isSaved := tx.savedRows[rowKey{t.Name, tx.UserID, row.ID}]; isSaved && saved.version != row.Version {
		tx.abortOnError(fmt.Errorf("row %s of %s is stale: it has version %d, and this request has saved version %d", row.ID, t.Name, row.Version, saved.version))
	}
	row.Version++
	t.SaveWithoutEvent(tx, *row)
	tx.events = append(tx.events, t.buildRowEvent(tx.UserID, *row))
}

// SaveFirst is [Table.Save] for a request's main aggregate: its event precedes those of the rows saved before it.
func (t *Table[State]) SaveFirst(tx *TxContext, row *Row[State]) {
	t.Save(tx, row)
	last := len(tx.events) - 1
	tx.events = slices.Insert(tx.events[:last], 0, tx.events[last])
}

// SaveWithoutEvent stores a change that no event would show, and keeps the row's version.
func (t *Table[State]) SaveWithoutEvent(tx *TxContext, row Row[State]) {
	if tx.savedRows == nil {
		tx.savedRows = map[rowKey]savedRow{}
	}
	isLive := t.IsTombstone == nil || !t.IsTombstone(row.State)
	tx.savedRows[rowKey{t.Name, tx.UserID, row.ID}] = savedRow{row.Version, isLive, row.State}
}

func (t *Table[State]) buildRowEvent(userID string, row Row[State]) schemas.Event {
	event := t.BuildEvent(row.State, row.Version)
	meta := event.Meta()
	meta.UserID, meta.AggregateID, meta.AggregateVersion = userID, row.ID, row.Version
	return event
}

// Versioned adds the version to an aggregate's view.
type Versioned struct {
	Version int64 `json:"version" doc:"Rises with each change, and is also the ETag"`
}

// CurrentVersion returns the version.
func (v Versioned) CurrentVersion() int64 { return v.Version }

// Versioned returns the row's version, for embedding in a view.
func (r Row[State]) Versioned() Versioned { return Versioned{r.Version} }
