package gaps

import (
	"bytes"
	"context"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// emptySummaryJSON is not stored, so that a user whose every update was undone has no row.
var emptySummaryJSON = []byte("{}")

// encodedSummary is the JSON columns of a row in gaps.standings. Each is nil if it is null or there is no row.
type encodedSummary struct{ inline, overflowDislikes []byte }

func encodeSummary(s userSummary) (encoded encodedSummary, err error) {
	inline, overflow := splitOverflowDislikes(s)
	encoded.inline, err = json.Marshal(&inline, json.Deterministic(true))
	if err == nil && len(overflow) > 0 {
		encoded.overflowDislikes, err = json.Marshal(overflow, json.Deterministic(true))
	}
	return encoded, err
}

func (e encodedSummary) decodeInto(s *userSummary) error {
	err := json.Unmarshal(e.inline, s, jsonv1.UnmarshalArrayFromAnyLength(true))
	if err != nil || e.overflowDislikes == nil {
		return err
	}
	var overflow map[string]versioned[bool]
	err = json.Unmarshal(e.overflowDislikes, &overflow)
	s.mergeOverflowDislikes(overflow)
	return err
}

func readSummaries(ctx context.Context, db postgres.Pipeline, users []*userState) error {
	if len(users) == 0 {
		return nil
	}
	for _, u := range users {
		u.stored, u.summary = encodedSummary{}, newUserSummary()
	}
	var ordinal int
	var stored encodedSummary
	db.Queue(`
		select n, s.* from unnest($1::text[]) with ordinality w (user_id, n),
		lateral (select standing, overflow_dislikes from gaps.standings where user_id = w.user_id limit 1) s`, getUserIDs(users),
	).Query(postgres.ForEach([]any{&ordinal, &stored.inline, &stored.overflowDislikes}, func() error {
		users[ordinal-1].stored = stored
		return stored.decodeInto(&users[ordinal-1].summary)
	}))
	return db.Flush(ctx)
}

// writeSummaries queues a write only of the columns that have changed.
func writeSummaries(db postgres.Pipeline, users []*userState) error {
	var emptyUserIDs, inlineUserIDs, overflowUserIDs []string
	var inlineValues, overflowValues [][]byte
	for _, u := range users {
		encoded, err := encodeSummary(u.summary)
		if err != nil {
			return err
		}
		if bytes.Equal(encoded.inline, emptySummaryJSON) && encoded.overflowDislikes == nil {
			emptyUserIDs = append(emptyUserIDs, u.id)
			continue
		}
		if !bytes.Equal(encoded.inline, u.stored.inline) {
			inlineUserIDs, inlineValues = append(inlineUserIDs, u.id), append(inlineValues, encoded.inline)
		}
		if !bytes.Equal(encoded.overflowDislikes, u.stored.overflowDislikes) {
			overflowUserIDs, overflowValues = append(overflowUserIDs, u.id), append(overflowValues, encoded.overflowDislikes)
		}
	}
	if len(emptyUserIDs) > 0 {
		db.Queue(`delete from gaps.standings where user_id = any($1)`, emptyUserIDs)
	}
	if len(inlineUserIDs) > 0 {
		db.Queue(`
			insert into gaps.standings (user_id, standing) select * from unnest($1::text[], $2::json[])
			on conflict (user_id) do update set standing = excluded.standing`, inlineUserIDs, inlineValues)
	}
	if len(overflowUserIDs) > 0 { // each row exists by now, so the placeholder is never stored
		db.Queue(`
			insert into gaps.standings (standing, user_id, overflow_dislikes) select '{}', * from unnest($1::text[], $2::json[])
			on conflict (user_id) do update set overflow_dislikes = excluded.overflow_dislikes`, overflowUserIDs, overflowValues)
	}
	return nil
}
