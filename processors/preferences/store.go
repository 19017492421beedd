package preferences

import (
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Each lookup is a lateral subquery with a limit or an offset, which forces the planner to use one index probe per row.

func readProfiles(db postgres.Pipeline, userIDs []string) map[string]*profileRow {
	userIDs = slices.Compact(slices.Sorted(slices.Values(userIDs)))
	profiles := make(map[string]*profileRow, len(userIDs))
	for _, userID := range userIDs {
		profiles[userID] = &profileRow{userID: userID}
	}
	var row profileRow
	db.Queue(`select user_id, version, nullif(stated, '{}') from preferences.profiles where user_id = any($1)`, userIDs).
		Query(postgres.ForEach([]any{&row.userID, &row.version, &row.stated}, func() error {
			*profiles[row.userID], row.stated = row, nil
			return nil
		}))
	return profiles
}

func writeProfiles(db postgres.Pipeline, rows []*profileRow) {
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		insert into preferences.profiles select * from unnest($1::text[], $2::bigint[], $3::jsonb[])
		on conflict (user_id) do update set version = excluded.version, stated = excluded.stated`,
		column.Extract(rows, func(r **profileRow) string { return (*r).userID }),
		column.Extract(rows, func(r **profileRow) int64 { return (*r).version }),
		column.Extract(rows, func(r **profileRow) statedPreferences { return (*r).stated }))
}

// readFeedback returns a slice that the next flush fills with each update's stored row, or leaves zero.
func readFeedback(db postgres.Pipeline, updates []update) []feedbackRow {
	stored := make([]feedbackRow, len(updates))
	var n int
	var row feedbackRow
	var subjects string
	db.Queue(`
		select n, f.* from unnest($1::text[], $2::uuid[]) with ordinality w (user_id, wear_id, n),
		lateral (select version, worn_at, subjects from preferences.feedback where user_id = w.user_id and wear_id = w.wear_id limit 1) f`,
		column.Extract(updates, func(u *update) string { return u.UserID }),
		column.Extract(updates, func(u *update) [16]byte { return u.AggregateID }),
	).Query(postgres.ForEach([]any{&n, &row.version, &row.wornAt, &subjects}, func() error {
		row.subjects = strings.Fields(subjects)
		stored[n-1] = row
		return nil
	}))
	return stored
}

func writeFeedback(db postgres.Pipeline, rows []feedbackRow) {
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		insert into preferences.feedback select * from unnest($1::text[], $2::uuid[], $3::bigint[], $4::timestamptz[], $5::text[])
		on conflict (user_id, wear_id) do update set version = excluded.version, worn_at = excluded.worn_at, subjects = excluded.subjects`,
		column.Extract(rows, func(r *feedbackRow) string { return r.userID }),
		column.Extract(rows, func(r *feedbackRow) [16]byte { return r.wearID }),
		column.Extract(rows, func(r *feedbackRow) int64 { return r.version }),
		column.Extract(rows, func(r *feedbackRow) time.Time { return r.wornAt }),
		column.Extract(rows, func(r *feedbackRow) string { return strings.Join(r.subjects, " ") }))
}

func buildEvidenceKeyColumns(rows []evidenceRow) []any {
	return []any{
		column.Extract(rows, func(r *evidenceRow) string { return r.userID }),
		column.Extract(rows, func(r *evidenceRow) string { return r.target.name }),
		column.Extract(rows, func(r *evidenceRow) time.Time { return r.wornAt }),
		column.Extract(rows, func(r *evidenceRow) [16]byte { return r.wearID }),
	}
}

// removeEvidence deletes evidence rows, and subtracts each from its subject's sums.
func removeEvidence(db postgres.Pipeline, rows []evidenceRow) {
	if len(rows) == 0 {
		return
	}
	var n int
	var value, weight float64
	db.Queue(`
		with found as (
			select n, e.* from unnest($1::text[], $2::text[], $3::timestamptz[], $4::uuid[]) with ordinality w (user_id, subject, worn_at, wear_id, n),
			lateral (
				select ctid, value, weight from preferences.evidence
				where (user_id, subject, worn_at, wear_id) = (w.user_id, w.subject, w.worn_at, w.wear_id) limit 1) e),
		deleted as (delete from preferences.evidence where ctid = any(array(select ctid from found)))
		select n, value, weight from found`, buildEvidenceKeyColumns(rows)...,
	).Query(postgres.ForEach([]any{&n, &value, &weight}, func() error {
		rows[n-1].addEntry(-1, value, weight, rows[n-1].wornAt)
		return nil
	}))
}

func addEvidence(db postgres.Pipeline, rows []evidenceRow) {
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		insert into preferences.evidence select * from unnest($1::text[], $2::text[], $3::timestamptz[], $4::uuid[],
			$5::uuid[], $6::float8[], $7::float8[], $8::text[], $9::text[], $10::text[], $11::text[])`,
		append(buildEvidenceKeyColumns(rows),
			column.Extract(rows, func(r *evidenceRow) [16]byte { return r.feedbackID }),
			column.Extract(rows, func(r *evidenceRow) float64 { return r.value }),
			column.Extract(rows, func(r *evidenceRow) float64 { return r.weight }),
			column.Extract(rows, func(r *evidenceRow) string { return r.source }),
			column.Extract(rows, func(r *evidenceRow) string { return r.excerpt }),
			column.Extract(rows, func(r *evidenceRow) string { return r.typeName }),
			column.Extract(rows, func(r *evidenceRow) string { return r.colors }))...)
}

// readSubjects visits each subject for which the users have evidence or sums.
func readSubjects(db postgres.Pipeline, userIDs []string, visit func(userID, subject string)) {
	if len(userIDs) == 0 {
		return
	}
	var userID, subject string
	db.Queue(`
		select user_id, subject from preferences.evidence where user_id = any($1)
		union select user_id, subject from preferences.tallies where user_id = any($1)`, userIDs,
	).Query(postgres.ForEach([]any{&userID, &subject}, func() error {
		visit(userID, subject)
		return nil
	}))
}

const preferenceColumns = `kind, subject, score, confidence, evidence_count, stated, strong_dislike`

func preferenceFields(p *schemas.Preference) []any {
	return []any{&p.Kind, &p.Subject, &p.Score, &p.Confidence, &p.EvidenceCount, &p.Stated, &p.StrongDislike}
}

const selectAnnouncements = `select ` + preferenceColumns + `, user_id, version from preferences.announced where user_id = any($1)`

// listFields returns the scan targets for selectAnnouncements.
func (a *announcement) listFields() []any {
	return append(preferenceFields(&a.Preference), &a.userID, &a.version)
}

// readNonNeutralAnnouncements omits neutral rows, of which a user has one for each like or dislike ever withdrawn.
// If such a row is wrong, its subject has evidence or is stated, so a repair finds it anyway.
func readNonNeutralAnnouncements(db postgres.Pipeline, userIDs []string, visit func(announcement)) {
	var a announcement
	db.Queue(selectAnnouncements+` and (score, confidence, evidence_count, stated, strong_dislike) <> (0, 0, 0, '', false)`, userIDs).
		Query(postgres.ForEach(a.listFields(), func() error {
			visit(a)
			return nil
		}))
}

func writeAnnouncements(db postgres.Pipeline, rows []announcement) {
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		insert into preferences.announced select * from unnest($1::text[], $2::text[], $3::text[],
			$4::bigint[], $5::float8[], $6::float8[], $7::integer[], $8::text[], $9::boolean[])
		on conflict (user_id, kind, subject) do update set (version, score, confidence, evidence_count, stated, strong_dislike) =
			(excluded.version, excluded.score, excluded.confidence, excluded.evidence_count, excluded.stated, excluded.strong_dislike)`,
		column.Extract(rows, func(a *announcement) string { return a.userID }),
		column.Extract(rows, func(a *announcement) string { return a.Kind }),
		column.Extract(rows, func(a *announcement) string { return a.Subject }),
		column.Extract(rows, func(a *announcement) int64 { return a.version }),
		column.Extract(rows, func(a *announcement) float64 { return a.Score }),
		column.Extract(rows, func(a *announcement) float64 { return a.Confidence }),
		column.Extract(rows, func(a *announcement) int { return a.EvidenceCount }),
		column.Extract(rows, func(a *announcement) string { return a.Stated }),
		column.Extract(rows, func(a *announcement) bool { return a.StrongDislike }))
}
