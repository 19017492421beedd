package preferences

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/schemas"
)

// Reader reads preferences. Its list methods take a cursor, empty for the first page, and a positive limit.
// They return the next cursor, which is empty after the last page.
type Reader struct{ Pool *pgxpool.Pool }

// UserPreference is how much a user likes one thing.
type UserPreference struct {
	Kind          string   `json:"kind" enum:"item,color,type,warmth"`
	Subject       string   `json:"subject" doc:"The item's id, the colour, the type, or the word warmth"`
	ItemID        string   `json:"itemId,omitempty" format:"uuid" doc:"The subject, if it is an item"`
	Score         float64  `json:"score" minimum:"-1" maximum:"1" doc:"For warmth, positive means that they want more"`
	Confidence    float64  `json:"confidence" minimum:"0" maximum:"1"`
	EvidenceCount int      `json:"evidenceCount" doc:"The number of evidence entries"`
	Stated        string   `json:"stated,omitempty" enum:"like,dislike" doc:"The profile's stated preference, which overrides the evidence"`
	StrongDislike bool     `json:"strongDislike" doc:"True if the dislike is strong enough to open a gap"`
	OffsetClo     *float64 `json:"offsetClo,omitempty" doc:"For warmth: how much more insulation than most people they want"`
}

// PreferenceEvidence is the evidence from one wear's feedback about one item, or about warmth.
type PreferenceEvidence struct {
	FeedbackID schemas.ID `json:"feedbackId"`
	WearID     schemas.ID `json:"wearId"`
	WornAt     time.Time  `json:"wornAt"`
	ItemID     string     `json:"itemId,omitempty" format:"uuid" doc:"Absent for warmth"`
	Value      float64    `json:"value" minimum:"-1" maximum:"1"`
	Weight     float64    `json:"weight" doc:"Before decay: it halves for every 180 days by which it precedes the newest entry"`
	Source     string     `json:"source" enum:"structured,comment,rating"`
	Words      string     `json:"words,omitempty" doc:"The part of the comment that refers to the item"`
}

// PreferenceSet is all of a user's preferences.
type PreferenceSet struct {
	Items  map[string]Opinion // by item id
	Colors map[string]Opinion // by normalized colour
	Types  map[string]Opinion // by normalized type
	// WarmthClo is how much more insulation than most people the user wants.
	WarmthClo float64
}

// Opinion is the part of a preference that outfit ranking uses.
type Opinion struct {
	Score         float64
	Confidence    float64
	StrongDislike bool
}

// GetAll returns all of a user's preferences, in one round trip.
func (r Reader) GetAll(ctx context.Context, userID string) (PreferenceSet, error) {
	all, err := r.readPreferences(ctx, userID)
	set := PreferenceSet{Items: make(map[string]Opinion, len(all)), Colors: map[string]Opinion{}, Types: map[string]Opinion{}}
	byKind := map[string]map[string]Opinion{KindItem: set.Items, KindColor: set.Colors, KindType: set.Types}
	for _, p := range all {
		if p.Kind == KindWarmth {
			set.WarmthClo = computeWarmthClo(p)
		} else {
			byKind[p.Kind][p.Subject] = Opinion{p.Score, p.Confidence, p.StrongDislike}
		}
	}
	return set, err
}

func (r Reader) readPreferences(ctx context.Context, userID string) ([]schemas.Preference, error) {
	sumsByName, stated := map[string]*evidenceSums{}, statedPreferences{}
	var name, weight, weightedValue string
	var row evidenceSums
	var batch pgx.Batch
	batch.Queue(`
		select subject, pieces, round(weight)::text, round(leaning)::text, newest, type, colors
		from preferences.tallies where user_id = $1`, userID,
	).Query(postgres.ForEach([]any{&name, &row.entryCount, &weight, &weightedValue, &row.newestWornAt, &row.typeName, &row.colors}, func() error {
		sumsByName[name] = &evidenceSums{entryCount: row.entryCount, newestWornAt: row.newestWornAt, itemAttributes: row.itemAttributes}
		return sumsByName[name].parseSums(weight, weightedValue)
	}))
	batch.Queue(`select stated from preferences.profiles where user_id = $1`, userID).
		Query(postgres.ForEach([]any{&stated}, func() error { return nil }))
	if err := r.Pool.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, err
	}
	return computeAllPreferences(sumsByName, stated), nil
}

// List returns a user's preferences of one kind, in the order of their subjects.
func (r Reader) List(ctx context.Context, userID, kind, after string, limit int) (items []UserPreference, next string, err error) {
	if after != "" && (text.CheckString("", after, maxSubjectLength) != nil || kind == KindItem && parseStatedSubject(after).kind != KindItem) {
		return nil, "", apierror.InvalidCursor()
	}
	var found []schemas.Preference
	switch kind {
	case KindItem:
		rows, _ := r.Pool.Query(ctx, `
			select `+preferenceColumns+` from preferences.announced
			where user_id = $1 and kind = 'item' and subject > $2 and (evidence_count > 0 or stated <> '')
			order by subject limit $3`, userID, after, limit+1)
		found, err = pgx.CollectRows(rows, pgx.RowToStructByPos[schemas.Preference])
	case KindColor, KindType, KindWarmth:
		found, err = r.readPreferences(ctx, userID)
		found = slices.DeleteFunc(found, func(p schemas.Preference) bool { return p.Kind != kind || p.Subject <= after })
		slices.SortFunc(found, func(a, b schemas.Preference) int { return strings.Compare(a.Subject, b.Subject) })
	default:
		err = newKindError(kind)
	}
	if len(found) > limit {
		found, next = found[:limit], found[limit-1].Subject
	}
	return column.Extract(found, toUserPreference), next, err
}

// maxSubjectLength, in characters, exceeds the length of any colour or type.
const maxSubjectLength = 200

func newKindError(kind string) error {
	return apierror.Invalid("kind", "must be one of item, color, type, warmth; got %.60q", kind)
}

func toUserPreference(p *schemas.Preference) UserPreference {
	result := UserPreference{
		Kind: p.Kind, Subject: p.Subject, Score: p.Score, Confidence: p.Confidence,
		EvidenceCount: p.EvidenceCount, Stated: p.Stated, StrongDislike: p.StrongDislike,
	}
	switch p.Kind {
	case KindItem:
		result.ItemID = p.Subject
	case KindWarmth:
		result.OffsetClo = new(computeWarmthClo(*p))
	}
	return result
}

// ListEvidence returns the evidence for a preference, newest first. For a colour or a type it is grouped by item.
func (r Reader) ListEvidence(ctx context.Context, userID, kind, subject, after string, limit int) (items []PreferenceEvidence, next string, err error) {
	condition, name, err := buildSubjectFilter(kind, subject)
	if err != nil {
		return nil, "", err
	}
	from := evidenceCursor{subject: "~"} // sorts after every subject
	if after != "" && from.parseCursor(after) != nil {
		return nil, "", apierror.InvalidCursor()
	}
	// Every row of sums has evidence, so the cursor's subject and limit+1 others are enough to fill a page.
	rows, _ := r.Pool.Query(ctx, `
		select feedback_id, wear_id, worn_at, t.subject, value, weight, source, words
		from (select subject from preferences.tallies where user_id = $1 and `+condition+` and subject <= $3 order by subject desc limit $6 + 1) t,
		lateral (
			select * from preferences.evidence
			where user_id = $1 and subject = t.subject
				and (worn_at, wear_id) < (case when t.subject = $3 then $4::timestamptz else 'infinity' end, $5)
			order by worn_at desc, wear_id desc limit $6) e
		order by t.subject desc, worn_at desc, wear_id desc limit $6`, userID, name, from.subject, from.wornAt, from.wearID, limit+1)
	items, hasMore, err := postgres.CollectPage(rows, limit, pgx.RowToStructByPos[PreferenceEvidence])
	if hasMore {
		last := items[len(items)-1]
		next = evidenceCursor{last.ItemID, last.WornAt, last.WearID}.String()
	}
	for i := range items {
		items[i].WornAt = items[i].WornAt.UTC()
		if kind == KindWarmth {
			items[i].ItemID = ""
		}
	}
	return items, next, err
}

// buildSubjectFilter returns the SQL condition, and its parameter $2, that selects a preference's rows in preferences.tallies.
func buildSubjectFilter(kind, subject string) (condition, name string, err error) {
	if err := text.CheckRequired("subject", subject, maxSubjectLength); err != nil {
		return "", "", err
	}
	switch kind {
	case KindItem:
		id, err := schemas.ParseID(subject)
		if err != nil {
			return "", "", apierror.Invalid("subject", "must be an item's id; got %.60q", subject)
		}
		return `subject = $2`, id.String(), nil
	case KindColor:
		return `$2 = any(string_to_array(colors, ' '))`, garment.NormalizeColor(subject), nil
	case KindType:
		if builtIn, known := garment.FindType(subject); known {
			subject = builtIn.Name
		}
		return `type = $2 and subject <> 'warmth'`, garment.NormalizeWord(subject), nil
	case KindWarmth:
		return `subject = $2`, Warmth, nil
	}
	return "", "", newKindError(kind)
}

// evidenceCursor is a position in a list of evidence.
type evidenceCursor struct {
	subject string
	wornAt  time.Time
	wearID  schemas.ID
}

func (k evidenceCursor) String() string {
	return fmt.Sprint(k.subject, " ", k.wornAt.UTC().Format(time.RFC3339Nano), " ", k.wearID)
}

func (k *evidenceCursor) parseCursor(key string) error {
	var wornAt, wearID string
	if _, err := fmt.Sscan(key, &k.subject, &wornAt, &wearID); err != nil {
		return err
	}
	if err := text.CheckString("", key, maxSubjectLength); err != nil {
		return err
	}
	if err := k.wornAt.UnmarshalText([]byte(wornAt)); err != nil {
		return err
	}
	return k.wearID.UnmarshalText([]byte(wearID))
}
