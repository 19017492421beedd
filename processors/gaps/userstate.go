package gaps

import (
	"cmp"
	"slices"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// userState is one user's working state during a batch.
type userState struct {
	id      string
	updates []update
	items   map[schemas.ID]*itemRow
	outings map[outingKey]*outingRow

	// lastRelevantEventID is the last event that may affect the summary. If it is nil, the summary is not read.
	lastRelevantEventID *schemas.ID
	// isRepair is set during a rebuild or a recount, when no derived value is trusted.
	isRepair bool
	// dislikeChangeEventID is the event that changed the disliked colours and types, so that every item is re-evaluated.
	dislikeChangeEventID *schemas.ID
	// descriptionMayChange is set when a gap's details may change although its unmet needs do not.
	descriptionMayChange bool

	stored            encodedSummary // the summary as it was read
	summary           userSummary
	before, after     assessment
	effects           []effect
	dismissalEventIDs map[string]*schemas.ID // by category

	disliked  []dislikedItem
	announced map[string]announcement // by category
}

type itemRow struct {
	userID                     string
	id                         schemas.ID
	version, preferenceVersion int64
	itemState
	stored  itemState
	causeID *schemas.ID
	isDirty bool
}

type outingKey struct {
	isPlan bool
	id     schemas.ID
}

type outingRow struct {
	userID string
	outingKey
	version int64
	outing
	stored  outing
	causeID *schemas.ID
	isDirty bool
}

// effect records the needs that an event made easier to meet, and those that it made harder.
type effect struct {
	causeID            *schemas.ID
	improved, worsened useMask
}

// isAtLeastVersion reports whether the update may overwrite a row at the stored version.
func (u update) isAtLeastVersion(version int64) bool { return u.AggregateVersion >= version }

// applyRowUpdates applies the item and outing updates to their rows.
func (u *userState) applyRowUpdates() {
	for _, incoming := range u.updates {
		switch payload := incoming.payload.(type) {
		case itemUpdate:
			if row := u.items[payload.id]; incoming.isAtLeastVersion(row.version) {
				row.version = incoming.AggregateVersion
				u.changeItem(incoming, row, itemState{payload.uses, payload.words, row.preference, row.disliked})
			}
		case itemPreferenceUpdate:
			if row := u.items[payload.id]; incoming.isAtLeastVersion(row.preferenceVersion) {
				row.preferenceVersion = incoming.AggregateVersion
				u.changeItem(incoming, row, itemState{row.uses, row.words, payload.preference, row.disliked})
			}
		case outingUpdate:
			if row := u.outings[payload.key]; incoming.isAtLeastVersion(row.version) {
				row.version, row.outing, row.isDirty = incoming.AggregateVersion, payload.outing, true
				row.causeID, u.lastRelevantEventID = &incoming.EventID, &incoming.EventID
			}
		default:
			u.lastRelevantEventID = &incoming.EventID
		}
	}
}

func (u *userState) changeItem(incoming update, row *itemRow, updated itemState) {
	if updated != row.itemState && updated.uses|row.uses != 0 {
		row.causeID, u.lastRelevantEventID = &incoming.EventID, &incoming.EventID
	}
	row.itemState, row.isDirty = updated, true
}

// applySummaryUpdates applies the updates that are stored in the summary.
func (u *userState) applySummaryUpdates() {
	s := &u.summary
	for _, incoming := range u.updates {
		switch payload := incoming.payload.(type) {
		case usualOccasionsUpdate:
			if incoming.isAtLeastVersion(s.UsualOccasions.Version) {
				before, after := collectNeeds(s.UsualOccasions.Value...), collectNeeds(payload...)
				u.effects = append(u.effects, effect{&incoming.EventID, before &^ after, after &^ before})
				s.UsualOccasions = versioned[[]string]{incoming.AggregateVersion, payload}
			}
		case wordPreferenceUpdate:
			u.applyWordPreference(incoming, payload)
		case dismissalUpdate:
			if incoming.isAtLeastVersion(s.Dismissals[payload.Category].Version) {
				s.Dismissals[payload.Category] = versioned[[]string]{incoming.AggregateVersion, payload.Reasons}
				u.dismissalEventIDs[payload.Category], u.descriptionMayChange = &incoming.EventID, true
			}
		}
	}
}

// needsItemRecount reports whether the item counts are recomputed, which requires all of the user's items.
func (u *userState) needsItemRecount() bool { return u.isRepair || u.dislikeChangeEventID != nil }

// updateRecentTimes adds the new outings. It returns the situations that lost one, whose times must be reloaded.
func (u *userState) updateRecentTimes() (stale []situation) {
	for _, row := range u.outings {
		if row.outing == row.stored {
			continue
		}
		u.summary.RecentTimes.addOuting(row.outing)
		u.effects = append(u.effects, effect{row.causeID, collectNeeds(row.stored.situation), collectNeeds(row.situation)})
		if row.stored.situation != "" && !slices.Contains(stale, row.stored.situation) {
			stale = append(stale, row.stored.situation)
		}
	}
	return stale
}

func (u *userState) updateItemCounts() {
	s := &u.summary
	if u.needsItemRecount() {
		s.Acceptable, s.Disliked = itemCountsByUse{}, itemCountsByUse{}
	}
	for _, row := range u.items {
		row.disliked = row.isDisliked(s)
		s.countItem(1, row.itemState)
		if !u.needsItemRecount() {
			s.countItem(-1, row.stored)
		}
		if row.itemState == row.stored {
			continue
		}
		row.isDirty, u.descriptionMayChange = true, u.descriptionMayChange || row.disliked || row.stored.disliked
		before, after := row.stored.acceptableUses(), row.acceptableUses()
		worsened := before&^after | row.stored.uses&^row.uses
		u.effects = append(u.effects, effect{cmp.Or(row.causeID, u.dislikeChangeEventID), after &^ before, worsened})
	}
}

// transition is a change to a gap, to be announced and logged.
type transition struct {
	announcement
	change  string
	causeID *schemas.ID
}

// findTransitions compares the assessment with the last announcements.
func (u *userState) findTransitions(batch *processors.Batch) (found []transition) {
	for categoryIndex, needs := range u.after {
		last := u.announced[categories[categoryIndex].name]
		if needs.unmet == 0 && last.version == 0 {
			if u.before[categoryIndex].unmet == 0 || !batch.HasLostAnnouncements(u.id, len(u.announced)) {
				continue
			}
			last.Gap = buildGap(u.id, categoryIndex, u.before[categoryIndex], &u.summary, u.disliked) // subscribers still hold it as open
		}
		current := resolveGap(last.Gap)
		if needs.unmet != 0 {
			current = buildGap(u.id, categoryIndex, needs, &u.summary, u.disliked)
		}
		if change := classifyTransition(last.Gap, current); change != "" {
			version := batch.NextVersion(u.id, last.version, len(u.announced))
			found = append(found, transition{announcement{u.id, version, current}, change, u.findCause(categoryIndex, last.Gap, current)})
		}
	}
	return found
}

// findCause picks the event that best explains a transition. Item changes are last in effects, and so take precedence.
func (u *userState) findCause(categoryIndex int, before, after schemas.Gap) *schemas.ID {
	if id := u.dismissalEventIDs[after.Category]; id != nil && after.Status != Resolved && (before.Status == Dismissed) != (after.Status == Dismissed) {
		return id
	}
	unmetBefore, unmetAfter := u.before[categoryIndex].unmet, u.after[categoryIndex].unmet
	for _, e := range slices.Backward(u.effects) {
		if e.improved&unmetBefore&^unmetAfter != 0 || e.worsened&unmetAfter != 0 {
			return e.causeID
		}
	}
	return u.lastRelevantEventID
}
