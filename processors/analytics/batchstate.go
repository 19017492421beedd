package analytics

import (
	"cmp"
	"slices"
)

// itemState is a row of analytics.items. Until the item's own event arrives, only wears is set.
type itemState struct {
	itemDescription
	version, wears int64
}

// itemEntry is an item before and after the batch's updates.
type itemEntry struct {
	stored, current itemState
	address         rowAddress
}

// batchState holds the stored rows that a batch has loaded, and its changes to them.
type batchState struct {
	items        map[aggregateKey]*itemEntry
	facts        map[aggregateKey]fact
	changedFacts map[aggregateKey]fact
	deltas       counterDeltas
	// isRecount is set if deltas starts from the negation of every stored counter.
	isRecount bool
}

func newBatchState(updates int) *batchState {
	return &batchState{
		items: make(map[aggregateKey]*itemEntry, updates), facts: make(map[aggregateKey]fact, updates),
		changedFacts: map[aggregateKey]fact{}, deltas: counterDeltas{},
	}
}

func (state *batchState) getItem(key aggregateKey) *itemEntry {
	entry := state.items[key]
	if entry == nil {
		entry = &itemEntry{}
		state.items[key] = entry
	}
	return entry
}

func (state *batchState) getTimeZone(userID string) string {
	return cmp.Or(state.facts[newProfileKey(userID)].label, defaultZone)
}

func (state *batchState) getVersion(key aggregateKey) int64 {
	if key.kind == itemKind {
		return state.getItem(key).current.version
	}
	return state.facts[key].version
}

// partitionUpdates separates, by user, the updates of the users who must be recounted.
func (state *batchState) partitionUpdates(updates []update, recountUserIDs []string) (incrementalUpdates []update, recountUpdates map[string][]update) {
	recountUpdates = map[string][]update{}
	for _, userID := range recountUserIDs {
		recountUpdates[userID] = nil
	}
	for _, u := range updates {
		if state.needsRecount(u) {
			recountUpdates[u.userID] = nil
		}
	}
	return slices.DeleteFunc(updates, func(u update) bool {
		userUpdates, found := recountUpdates[u.userID]
		if found {
			recountUpdates[u.userID] = append(userUpdates, u)
		}
		return found
	}), recountUpdates
}

func (state *batchState) needsRecount(u update) bool {
	switch stored := state.getVersion(u.aggregateKey); {
	case u.version < stored:
		return false
	case u.kind == profileKind:
		return u.label != state.getTimeZone(u.userID)
	default:
		// Only the items that the update names were loaded.
		return u.kind == wearKind && stored > 0 && !slices.Equal(u.itemIDs, state.facts[u.aggregateKey].itemIDs)
	}
}

// storeUpdate stores an update unless it is older than, or equal to, the stored fact, and returns the fact that it replaced.
func (state *batchState) storeUpdate(u update) (replaced fact, isStored bool) {
	if u.version < state.getVersion(u.aggregateKey) {
		return fact{}, false
	}
	if u.kind == itemKind {
		current := &state.getItem(u.aggregateKey).current
		current.itemDescription, current.version = *u.description, u.version
		return fact{}, true
	}
	replaced = state.facts[u.aggregateKey]
	if replaced.isEqual(u.fact) {
		return fact{}, false
	}
	state.facts[u.aggregateKey], state.changedFacts[u.aggregateKey] = u.fact, u.fact
	return replaced, true
}

func (state *batchState) countFact(key aggregateKey, f fact, sign int64) {
	state.deltas.countFact(key, f, state.getTimeZone(key.userID), sign)
	if !f.wornAt.IsZero() {
		for _, id := range f.itemIDs {
			state.getItem(aggregateKey{key.userID, itemKind, id}).current.wears += sign
		}
	}
}

// countItem subtracts an item's previous contribution, and adds its current one.
func (state *batchState) countItem(userID string, before, current itemState) error {
	descriptionChanged := before.itemDescription != current.itemDescription
	if descriptionChanged || before.wears != current.wears {
		state.deltas.countItemWears(userID, before, -1)
		state.deltas.countItemWears(userID, current, 1)
	}
	if !descriptionChanged {
		return nil
	}
	zone := state.getTimeZone(userID)
	return cmp.Or(
		state.deltas.countDescription(userID, before.itemDescription, zone, -1),
		state.deltas.countDescription(userID, current.itemDescription, zone, 1))
}

// applyIncrementally applies updates to a state that holds the rows that they refer to.
func (state *batchState) applyIncrementally(updates []update) (err error) {
	for _, u := range updates {
		replaced, isStored := state.storeUpdate(u)
		if isStored && u.kind != itemKind {
			state.countFact(u.aggregateKey, replaced, -1)
			state.countFact(u.aggregateKey, u.fact, 1)
		}
	}
	for key, entry := range state.items {
		err = cmp.Or(err, state.countItem(key.userID, entry.stored, entry.current))
	}
	return err
}

// beginRecount applies updates to a state that holds all of their users' items, their profiles and the facts that the
// updates refer to, and counts those facts. The caller counts the users' other facts, and then calls finishRecount.
func (state *batchState) beginRecount(updates []update) {
	for _, u := range updates {
		state.storeUpdate(u)
	}
	for _, entry := range state.items {
		entry.current.wears = 0
	}
	for key, f := range state.facts {
		state.countFact(key, f, 1)
	}
}

// finishRecount counts the items, whose wears are complete once every fact is counted.
func (state *batchState) finishRecount() (err error) {
	for key, entry := range state.items {
		err = cmp.Or(err, state.countItem(key.userID, itemState{}, entry.current))
	}
	return err
}
