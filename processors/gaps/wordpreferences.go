package gaps

import (
	"crypto/sha256"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// deriveWordID returns the id of the row in gaps.items whose taste_version is the highest version of the preference for
// a colour or type. That row has no uses, so no rule counts it. It is the tombstone of a withdrawn dislike, which keeps
// the summary from growing with history; and the previous release clears it on erasure, as it would not a new table.
// Migration 2 computes the same id.
func deriveWordID(word string) schemas.ID {
	digest := sha256.Sum256([]byte("word:" + word))
	return schemas.ID(digest[:16])
}

// applyWordPreference keeps a word in the summary only while it is disliked.
func (u *userState) applyWordPreference(incoming update, payload wordPreferenceUpdate) {
	s, row := &u.summary, u.items[deriveWordID(payload.word)]
	if !incoming.isAtLeastVersion(max(row.preferenceVersion, s.Dislikes[payload.word].Version)) {
		return
	}
	if payload.disliked != s.dislikesWord(payload.word) {
		u.dislikeChangeEventID, u.descriptionMayChange = &incoming.EventID, true
	}
	row.preferenceVersion, row.isDirty = incoming.AggregateVersion, true
	if payload.disliked {
		s.Dislikes[payload.word] = versioned[bool]{incoming.AggregateVersion, true}
	} else {
		delete(s.Dislikes, payload.word)
	}
}

// moveTombstones moves to gaps.items the withdrawn dislikes that the previous release has written to summaries
// since migration 2, during a rolling upgrade or after a rollback.
func moveTombstones(db postgres.Pipeline, users []*userState) {
	var userIDs []string
	var wordIDs [][16]byte
	var versions []int64
	for _, u := range users {
		for word, dislike := range u.summary.Dislikes {
			if !dislike.Value {
				userIDs, wordIDs, versions = append(userIDs, u.id), append(wordIDs, deriveWordID(word)), append(versions, dislike.Version)
				delete(u.summary.Dislikes, word)
			}
		}
	}
	if len(userIDs) > 0 {
		db.Queue(`
			insert into gaps.items as stored
			select user_id, id, 0, version, 0, false, '', '' from unnest($1::text[], $2::uuid[], $3::bigint[]) word (user_id, id, version)
			on conflict (user_id, id) do update set taste_version = greatest(stored.taste_version, excluded.taste_version)`,
			userIDs, wordIDs, versions)
	}
}
