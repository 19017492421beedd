package preferences

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// feedbackRow is a row of preferences.feedback: the version of a wear's feedback, and the keys of its evidence.
type feedbackRow struct {
	userID   string
	wearID   schemas.ID
	version  int64
	wornAt   time.Time
	subjects []string
}

type profileRow struct {
	userID  string
	version int64
	stated  statedPreferences
}

type evidenceRow struct {
	*subjectState
	wornAt             time.Time
	wearID, feedbackID schemas.ID
	evidenceEntry
}

func (r *evidenceRow) isNewerThan(other *evidenceRow) bool {
	return cmp.Or(r.wornAt.Compare(other.wornAt), r.wearID.Compare(other.wearID)) > 0
}

type subjectKey struct {
	userID string
	target subject
}

// subjectState is the working state of one preference that the batch may change.
type subjectState struct {
	subjectKey
	causeID *schemas.ID
	evidenceSums
	// needsRecount is set during a repair, when the stored sums are not trusted.
	needsRecount     bool
	lastAnnouncement announcement
	// newestAdded is the newest evidence that the batch adds, by wear time and then wear id, or nil.
	newestAdded *evidenceRow
}

// hasOwnEvidence reports whether evidence is stored under this subject. Colours and types derive theirs from items.
func (s *subjectState) hasOwnEvidence() bool {
	return s.target.kind == KindItem || s.target.kind == KindWarmth
}

// The estimated memory of a subjectState with its announcement, and of an evidence row. A 4 KB profile can change 2,000 subjects.
const (
	subjectStateBytes = 1000
	evidenceBytes     = 300
)

// batchState is the working state of one batch.
type batchState struct {
	subjectStates []*subjectState
	byKey         map[subjectKey]*subjectState
	profiles      map[string]*profileRow
	// announcedRowCounts is by user id. It has only the users who have a subject without an announcement.
	announcedRowCounts map[string]int

	newProfiles                    []*profileRow
	newFeedback                    []feedbackRow
	addedEvidence, removedEvidence []evidenceRow
}

func applyUpdates(ctx context.Context, batch *processors.Batch, updates []update) error {
	updates = keepLatestVersions(updates)
	recountUserIDs := slices.Concat(batch.RecountUserIDs, batch.Refilled)
	userIDs := append(column.Extract(updates, func(incoming *update) string { return incoming.UserID }), recountUserIDs...)
	state := &batchState{byKey: make(map[subjectKey]*subjectState, len(updates)), profiles: readProfiles(batch, userIDs)}
	stored := readFeedback(batch, updates)
	if repairedUserIDs := slices.Concat(batch.Rebuilt, recountUserIDs); len(repairedUserIDs) > 0 {
		readNonNeutralAnnouncements(batch, repairedUserIDs, func(a announcement) { state.getSubjectState(a.userID, subject{a.Kind, a.Subject}, nil) })
		readSubjects(batch, recountUserIDs, func(userID, name string) {
			state.getSubjectState(userID, parseEvidenceSubject(name), nil).needsRecount = true
		})
	}
	if err := batch.Flush(ctx); err != nil {
		return err
	}

	for _, userID := range recountUserIDs {
		for word := range state.profiles[userID].stated {
			state.getSubjectState(userID, parseStatedSubject(word), nil)
		}
	}
	reservedBytes := 0
	for i, incoming := range updates {
		if incoming.feedback != nil {
			state.applyFeedback(incoming, stored[i])
		} else {
			state.applyProfile(incoming)
		}
		usedBytes := len(state.subjectStates)*subjectStateBytes + (len(state.addedEvidence)+len(state.removedEvidence))*evidenceBytes
		if err := batch.Reserve(usedBytes - reservedBytes); err != nil {
			return err
		}
		reservedBytes = usedBytes
	}
	writeProfiles(batch, state.newProfiles)
	writeFeedback(batch, state.newFeedback)
	removeEvidence(batch, state.removedEvidence)
	addEvidence(batch, state.addedEvidence)
	state.announcedRowCounts = readSubjectStates(batch, state.subjectStates)
	if err := batch.Flush(ctx); err != nil {
		return err
	}

	writeSums(batch, state.subjectStates)
	if !batch.IsPartial {
		writeAnnouncements(batch, state.emitChanges(batch))
	}
	return nil
}

// keepLatestVersions keeps the highest version of each aggregate.
func keepLatestVersions(updates []update) (kept []update) {
	type aggregate struct {
		userID string
		wearID schemas.ID
		isWear bool
	}
	indexes := make(map[aggregate]int, len(updates))
	for _, incoming := range updates {
		key := aggregate{userID: incoming.UserID}
		if incoming.feedback != nil {
			key.wearID, key.isWear = incoming.AggregateID, true
		}
		if i, seen := indexes[key]; !seen {
			indexes[key], kept = len(kept), append(kept, incoming)
		} else if incoming.AggregateVersion >= kept[i].AggregateVersion {
			kept[i] = incoming
		}
	}
	return kept
}

func (b *batchState) getSubjectState(userID string, target subject, causeID *schemas.ID) *subjectState {
	key := subjectKey{userID, target}
	state := b.byKey[key]
	if state == nil {
		state = &subjectState{subjectKey: key, lastAnnouncement: announcement{userID, 0, schemas.Preference{Kind: target.kind, Subject: target.name}}}
		b.byKey[key], b.subjectStates = state, append(b.subjectStates, state)
	}
	state.causeID = causeID
	return state
}

func (b *batchState) applyFeedback(incoming update, old feedbackRow) {
	if incoming.AggregateVersion < old.version {
		return
	}
	getState := func(name string) *subjectState {
		return b.getSubjectState(incoming.UserID, parseEvidenceSubject(name), &incoming.EventID)
	}
	for _, name := range old.subjects {
		b.removedEvidence = append(b.removedEvidence, evidenceRow{subjectState: getState(name), wornAt: old.wornAt, wearID: incoming.AggregateID})
	}
	row := feedbackRow{userID: incoming.UserID, wearID: incoming.AggregateID, version: incoming.AggregateVersion, wornAt: incoming.feedback.WornAt}
	for _, entry := range extractEvidence(incoming.feedback) {
		state := getState(entry.subject)
		state.addEntry(1, entry.value, entry.weight, row.wornAt)
		row.subjects = append(row.subjects, entry.subject)
		added := evidenceRow{state, row.wornAt, row.wearID, incoming.feedback.ID, entry}
		b.addedEvidence = append(b.addedEvidence, added)
		if state.newestAdded == nil || added.isNewerThan(state.newestAdded) {
			state.newestAdded = &added
		}
	}
	b.newFeedback = append(b.newFeedback, row)
}

func (b *batchState) applyProfile(incoming update) {
	profile := b.profiles[incoming.UserID]
	if incoming.AggregateVersion < profile.version {
		return
	}
	next := extractStatedPreferences(incoming.profile)
	for _, stated := range []statedPreferences{profile.stated, next} {
		for word := range stated {
			if profile.stated[word] != next[word] || incoming.AggregateVersion == profile.version {
				b.getSubjectState(incoming.UserID, parseStatedSubject(word), &incoming.EventID)
			}
		}
	}
	profile.version, profile.stated = incoming.AggregateVersion, next
	b.newProfiles = append(b.newProfiles, profile)
}

// emitChanges emits the preferences that differ from their last announcement.
func (b *batchState) emitChanges(batch *processors.Batch) (announcements []announcement) {
	for _, state := range b.subjectStates {
		var stated string
		if profile := b.profiles[state.userID]; profile != nil {
			stated = profile.stated.getForSubject(state.target)
		}
		current := computePreference(state.target, &state.evidenceSums, stated)
		// A neutral preference is normally not announced, but subscribers may hold another value from a lost row.
		mayBeLost := state.lastAnnouncement.version == 0 && batch.HasLostAnnouncements(state.userID, b.announcedRowCounts[state.userID])
		if state.target.kind == KindWarmth || current == state.lastAnnouncement.Preference && !mayBeLost {
			continue
		}
		next := announcement{state.userID, batch.NextVersion(state.userID, state.lastAnnouncement.version, b.announcedRowCounts[state.userID]), current}
		event := next.buildEvent()
		event.CausationID = state.causeID
		batch.Emit(event)
		announcements = append(announcements, next)
	}
	return announcements
}
