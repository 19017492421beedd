package preferences

import (
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

func filterStates(subjectStates []*subjectState, predicate func(*subjectState) bool) []*subjectState {
	return slices.DeleteFunc(slices.Clone(subjectStates), func(state *subjectState) bool { return !predicate(state) })
}

func buildSubjectKeyColumns(subjectStates []*subjectState) []any {
	return []any{
		column.Extract(subjectStates, func(state **subjectState) string { return (*state).userID }),
		column.Extract(subjectStates, func(state **subjectState) string { return (*state).target.name }),
	}
}

// parseSums sets the two sums from their decimal text.
func (s *evidenceSums) parseSums(weight, weightedValue string) error {
	_, weightOK := s.weight.SetString(weight, 10)
	if _, weightedValueOK := s.weightedValue.SetString(weightedValue, 10); !weightOK || !weightedValueOK {
		return fmt.Errorf("preferences.tallies has weight %s and leaning %s, expected integers: run outfitguru rebuild preferences", weight, weightedValue)
	}
	return nil
}

// selectSubjectStates returns each subject's sums, newest evidence and announcement. It avoids two costly lookups:
// the newest evidence is read only if the batch added none ($4) that is newer than the stored sums, and a user's
// announcements are counted only once, at their first subject that has none.
const selectSubjectStates = `
	select n, coalesce(t.pieces, 0), coalesce(t.weight, '0'), coalesce(t.leaning, '0'),
		e.worn_at, coalesce(e.type, ''), coalesce(e.colors, ''),
		coalesce(a.version, 0), coalesce(a.score, 0), coalesce(a.confidence, 0),
		coalesce(a.evidence_count, 0), coalesce(a.stated, ''), coalesce(a.strong_dislike, false),
		case when is_unannounced and row_number() over (partition by w.user_id collate "C", is_unannounced) = 1
			then (select count(*) from preferences.announced where user_id = w.user_id) else 0 end
	from unnest($1::text[], $2::text[], $3::text[], $4::timestamptz[]) with ordinality w (user_id, subject, kind, newest_added, n)
	left join lateral (
		select pieces, round(weight)::text weight, round(leaning)::text leaning, newest from preferences.tallies
		where user_id = w.user_id and subject = w.subject limit 1) t on true
	left join lateral (
		select worn_at, type, colors from preferences.evidence
		where user_id = w.user_id and subject = w.subject and (w.newest_added is null or w.newest_added <= t.newest)
		order by worn_at desc, wear_id desc limit 1) e on true
	left join lateral (
		select * from preferences.announced where user_id = w.user_id and kind = w.kind and subject = w.subject limit 1) a on true
	cross join lateral (select a.version is null and w.kind <> '` + KindWarmth + `') flags (is_unannounced)`

// readSubjectStates merges the stored rows into each state, whose sums so far hold only the batch's changes.
// It must be queued after the evidence is written. The next flush fills announcedRowCounts.
func readSubjectStates(db postgres.Pipeline, subjectStates []*subjectState) (announcedRowCounts map[string]int) {
	if len(subjectStates) == 0 {
		return nil
	}
	announcedRowCounts = map[string]int{}
	var n, announcedRowCount int
	var stored evidenceSums
	var weight, weightedValue string
	var newestWornAt pgtype.Timestamptz
	var last announcement
	db.Queue(selectSubjectStates, append(buildSubjectKeyColumns(subjectStates),
		column.Extract(subjectStates, func(state **subjectState) string { return (*state).target.kind }),
		column.Extract(subjectStates, func(state **subjectState) pgtype.Timestamptz {
			if (*state).newestAdded == nil || (*state).needsRecount {
				return pgtype.Timestamptz{}
			}
			return pgtype.Timestamptz{Time: (*state).newestAdded.wornAt, Valid: true}
		}))...,
	).Query(postgres.ForEach([]any{
		&n, &stored.entryCount, &weight, &weightedValue, &newestWornAt, &stored.typeName, &stored.colors,
		&last.version, &last.Score, &last.Confidence, &last.EvidenceCount, &last.Stated, &last.StrongDislike, &announcedRowCount,
	}, func() error {
		state := subjectStates[n-1]
		last.userID, last.Kind, last.Subject = state.userID, state.target.kind, state.target.name
		state.lastAnnouncement = last
		if announcedRowCount > 0 {
			announcedRowCounts[state.userID] = announcedRowCount
		}
		stored.newestWornAt = newestWornAt.Time
		if !newestWornAt.Valid && state.newestAdded != nil {
			stored.newestWornAt, stored.itemAttributes = state.newestAdded.wornAt, state.newestAdded.itemAttributes
		}
		switch {
		case state.needsRecount:
			state.evidenceSums = evidenceSums{newestWornAt: stored.newestWornAt, itemAttributes: stored.itemAttributes}
		case state.hasOwnEvidence():
			if err := stored.parseSums(weight, weightedValue); err != nil {
				return err
			}
			state.mergeSums(&stored)
			state.itemAttributes = stored.itemAttributes
		}
		return nil
	}))
	recountEvidence(db, filterStates(subjectStates, func(state *subjectState) bool { return state.needsRecount }))
	return announcedRowCounts
}

func recountEvidence(db postgres.Pipeline, subjectStates []*subjectState) {
	if len(subjectStates) == 0 {
		return
	}
	var n int
	var value, weight float64
	var wornAt time.Time
	db.Queue(`
		select n, e.* from unnest($1::text[], $2::text[]) with ordinality w (user_id, subject, n),
		lateral (select value, weight, worn_at from preferences.evidence where user_id = w.user_id and subject = w.subject offset 0) e`,
		buildSubjectKeyColumns(subjectStates)...,
	).Query(postgres.ForEach([]any{&n, &value, &weight, &wornAt}, func() error {
		subjectStates[n-1].addEntry(1, value, weight, wornAt)
		return nil
	}))
}

func writeSums(db postgres.Pipeline, subjectStates []*subjectState) {
	if empty := filterStates(subjectStates, func(state *subjectState) bool { return state.hasOwnEvidence() && state.entryCount == 0 }); len(empty) > 0 {
		db.Queue(`
			delete from preferences.tallies where ctid = any(array(
				select t.ctid from unnest($1::text[], $2::text[]) w (user_id, subject),
				lateral (select ctid from preferences.tallies where user_id = w.user_id and subject = w.subject limit 1) t))`,
			buildSubjectKeyColumns(empty)...)
	}
	rows := filterStates(subjectStates, func(state *subjectState) bool { return state.entryCount != 0 })
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		insert into preferences.tallies select * from unnest($1::text[], $2::text[],
			$3::integer[], $4::text[]::numeric[], $5::text[]::numeric[], $6::timestamptz[], $7::text[], $8::text[])
		on conflict (user_id, subject) do update set (pieces, weight, leaning, newest, type, colors) =
			(excluded.pieces, excluded.weight, excluded.leaning, excluded.newest, excluded.type, excluded.colors)`,
		append(buildSubjectKeyColumns(rows),
			column.Extract(rows, func(state **subjectState) int { return (*state).entryCount }),
			column.Extract(rows, func(state **subjectState) string { return (*state).weight.String() }),
			column.Extract(rows, func(state **subjectState) string { return (*state).weightedValue.String() }),
			column.Extract(rows, func(state **subjectState) time.Time { return (*state).newestWornAt }),
			column.Extract(rows, func(state **subjectState) string { return (*state).typeName }),
			column.Extract(rows, func(state **subjectState) string { return (*state).colors }))...)
}
