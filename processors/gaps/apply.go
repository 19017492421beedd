package gaps

import (
	"context"
	"slices"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// applyUpdates reads less at each step. It stores every user's rows, reads the summary only of users with a relevant
// change, and reads the gaps only of those whose assessment then changed.
func applyUpdates(ctx context.Context, batch *processors.Batch, updates []update) error {
	users, items, outings := groupByUser(updates, slices.Concat(batch.Rebuilt, batch.Refilled, batch.RecountUserIDs))
	readItems(batch, items)
	readOutings(batch, outings)
	if err := batch.Flush(ctx); err != nil {
		return err
	}
	for _, u := range users {
		u.applyRowUpdates()
	}

	users = filterSlice(users, func(u *userState) bool { return u.lastRelevantEventID != nil || u.isRepair })
	if err := readSummaries(ctx, batch, users); err != nil {
		return err
	}
	for _, u := range users {
		u.before = assessNeeds(&u.summary)
		u.applySummaryUpdates()
	}
	readOtherItems(batch, filterSlice(users, (*userState).needsItemRecount), func(row *itemRow) { items = append(items, row) })
	if err := batch.Flush(ctx); err != nil {
		return err
	}

	var stale []userSituation
	for _, u := range users {
		for _, s := range u.updateRecentTimes() {
			stale = append(stale, userSituation{u, s})
		}
		u.updateItemCounts()
	}
	writeItems(batch, filterSlice(items, func(row *itemRow) bool { return row.isDirty }))
	moveTombstones(batch, users)
	writeOutings(batch, filterSlice(outings, func(row *outingRow) bool { return row.isDirty }))
	if err := reloadRecentTimes(ctx, batch, stale, filterSlice(users, func(u *userState) bool { return u.isRepair })); err != nil {
		return err
	}
	if err := writeSummaries(batch, users); err != nil {
		return err
	}

	for _, u := range users {
		u.after = assessNeeds(&u.summary)
	}
	return announceTransitions(ctx, batch, filterSlice(users, func(u *userState) bool {
		return u.isRepair || u.after != u.before || u.descriptionMayChange && u.after != assessment{}
	}))
}

// groupByUser groups the updates by user, and creates an empty row for each item and outing that they refer to.
func groupByUser(updates []update, repairedUserIDs []string) (users []*userState, items []*itemRow, outings []*outingRow) {
	byID := make(map[string]*userState, len(updates))
	getUser := func(id string) *userState {
		if byID[id] == nil {
			byID[id] = &userState{id: id, items: map[schemas.ID]*itemRow{}, outings: map[outingKey]*outingRow{}, dismissalEventIDs: map[string]*schemas.ID{}}
			users = append(users, byID[id])
		}
		return byID[id]
	}
	addItemRow := func(u *userState, id schemas.ID) {
		if u.items[id] == nil {
			u.items[id] = &itemRow{userID: u.id, id: id}
			items = append(items, u.items[id])
		}
	}
	for _, id := range repairedUserIDs {
		getUser(id).isRepair = true
	}
	for _, incoming := range updates {
		u := getUser(incoming.UserID)
		u.updates = append(u.updates, incoming)
		switch payload := incoming.payload.(type) {
		case itemUpdate:
			addItemRow(u, payload.id)
		case itemPreferenceUpdate:
			addItemRow(u, payload.id)
		case wordPreferenceUpdate:
			addItemRow(u, deriveWordID(payload.word))
		case outingUpdate:
			if u.outings[payload.key] == nil {
				u.outings[payload.key] = &outingRow{userID: u.id, outingKey: payload.key}
				outings = append(outings, u.outings[payload.key])
			}
		}
	}
	return users, items, outings
}

func announceTransitions(ctx context.Context, batch *processors.Batch, users []*userState) error {
	if len(users) == 0 || batch.IsPartial {
		return nil
	}
	byID := make(map[string]*userState, len(users))
	for _, u := range users {
		byID[u.id], u.announced = u, map[string]announcement{}
	}
	readAnnouncements(batch, getUserIDs(users), func(a announcement) { byID[a.userID].announced[a.Category] = a })
	readDislikedItems(batch, filterSlice(users, func(u *userState) bool { return u.summary.Disliked != itemCountsByUse{} }))
	if err := batch.Flush(ctx); err != nil {
		return err
	}

	var transitions []transition
	for _, u := range users {
		transitions = append(transitions, u.findTransitions(batch)...)
	}
	for i, t := range transitions {
		if len(batch.Rebuilt) > 0 { // a snapshot's events were never published
			transitions[i].causeID = nil
		}
		event := t.buildEvent(t.change)
		event.Meta().CausationID = transitions[i].causeID
		batch.Emit(event)
	}
	writeTransitions(batch, transitions)
	return nil
}

func filterSlice[T any](elements []T, predicate func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(elements), func(element T) bool { return !predicate(element) })
}

func getUserIDs(users []*userState) []string {
	return column.Extract(users, func(u **userState) string { return (*u).id })
}
