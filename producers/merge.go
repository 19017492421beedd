package producers

import (
	"bytes"
	"cmp"
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/outfitguru/outfitguru/schemas"
)

// aggregateProgress is the progress of a [Restoration] on one aggregate.
type aggregateProgress struct {
	hasLostEvents bool
	// firstLostVersion is that of the first lost change, or 0 if the lost events are all restatements.
	firstLostVersion int64
	// appliedVersion is that of the last lost event that was applied, or 0.
	appliedVersion int64
	conflict       *conflict
}

// conflict is an aggregate whose versions after the restore repeat those of lost events. A restoration holds all of a
// user's conflicts at once, so a conflict holds no whole state.
type conflict struct {
	// laterFields were changed after the restore, and so override the lost events. One that was removed is nil.
	laterFields stateFields
	// largeLaterFieldNames are those whose value exceeds maxHeldFieldBytes. The row keeps its stored value for each.
	largeLaterFieldNames []string
	saveMerged           func(*TxContext) error
}

// maxHeldFieldBytes exceeds every field that a restorer derives, such as an item's laundry state. So only a lost event
// of the aggregate itself could overwrite a larger one.
const maxHeldFieldBytes = 128

type stateFields map[string]jsontext.Value

// Restore returns a row with a lost event's state, for the caller to [Table.SaveWithoutEvent], unless it is at a later version already.
// Fields that events do not show stay as they are. So do those that a write changed after the restore, since that write is more recent.
func (t *Table[State]) Restore(tx *TxContext, lost LostEvent) (row Row[State], applies bool) {
	meta := lost.Event.Meta()
	row, _ = t.Get(tx, meta.AggregateID)
	progress := tx.restoration.getProgress(lost.Event)
	previousStates := tx.restoration.previousStates[rowKey{t.Name, tx.UserID, row.ID}]
	if lost.IsRestatement && progress.appliedVersion == 0 && len(previousStates) > 0 && previousStates[0].version < meta.AggregateVersion {
		// It restates a change that the backup lacks, of a row that has been changed since the restore.
		progress.firstLostVersion = previousStates[0].version + 1
	}
	isConflict := progress.appliedVersion == 0 && progress.firstLostVersion > 0 && progress.firstLostVersion <= row.Version
	if isConflict && meta.AggregateVersion >= progress.firstLostVersion {
		progress.conflict = t.newConflict(tx, row, lost.Event, findState(previousStates, progress.firstLostVersion-1))
	} else if meta.AggregateVersion <= cmp.Or(progress.appliedVersion, row.Version) {
		return row, false
	}

	row.Version = max(row.Version, meta.AggregateVersion)
	if progress.conflict != nil && t.IsReplacedWhole {
		return row, true // the later state replaces the lost one
	}

	fields, storedFields := splitState(tx, row.State), t.splitPublishedState(tx, row.State)
	for name := range storedFields {
		delete(fields, name)
	}
	maps.Copy(fields, splitState(tx, lost.Event.State()))
	if progress.conflict != nil {
		maps.Copy(fields, progress.conflict.laterFields)
		for _, name := range progress.conflict.largeLaterFieldNames {
			fields[name] = storedFields[name]
		}
		maps.DeleteFunc(fields, func(_ string, value jsontext.Value) bool { return value == nil })
	}
	row.State = *new(State)
	convertJSON(tx, fields, &row.State)
	return row, true
}

// RestoreAndSave implements [Restorer.Restore] for an aggregate from which its module derives nothing.
func (t *Table[State]) RestoreAndSave(tx *TxContext, lost LostEvent) error {
	if row, applies := t.Restore(tx, lost); applies {
		t.SaveWithoutEvent(tx, row)
	}
	return nil
}

func (t *Table[State]) newConflict(tx *TxContext, row Row[State], firstLost schemas.Event, baseState []byte) *conflict {
	id := row.ID // the closure must not capture row
	result := &conflict{laterFields: stateFields{}, saveMerged: func(tx *TxContext) error {
		merged, _ := t.Get(tx, id)
		t.Save(tx, &merged)
		return nil
	}}
	if t.IsReplacedWhole {
		return result
	}

	// An aggregate that both histories created has no common state. The first lost state is used as the base.
	base := splitState(tx, firstLost.State())
	if baseState != nil {
		var state State
		convertJSON(tx, jsontext.Value(baseState), &state)
		base = t.splitPublishedState(tx, state)
	}
	storedFields := t.splitPublishedState(tx, row.State)
	for name := range base {
		if storedFields[name] == nil {
			result.laterFields[name] = nil
		}
	}
	for name, value := range storedFields {
		switch {
		case bytes.Equal(value, base[name]):
		case len(value) > maxHeldFieldBytes:
			result.largeLaterFieldNames = append(result.largeLaterFieldNames, name)
		default:
			result.laterFields[name] = value
		}
	}
	return result
}

func (t *Table[State]) splitPublishedState(tx *TxContext, state State) stateFields {
	return splitState(tx, t.BuildEvent(state, 0).State())
}

func splitState(tx *TxContext, state any) (fields stateFields) {
	convertJSON(tx, state, &fields)
	return fields
}

// convertJSON turns nil slices, which Avro gives for empty arrays, into empty ones, as requests store them.
func convertJSON(tx *TxContext, from, into any) {
	data, err := json.Marshal(from, jsonv1.OmitEmptyWithLegacySemantics(true))
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	tx.abortOnError(err)
}
