package gaps

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/schemas"
)

// Reader reads gaps. Its list methods take a cursor, empty for the first page, and a positive limit.
// They return the next cursor, which is empty after the last page.
type Reader struct{ Pool *pgxpool.Pool }

// WardrobeGap is a need that a wardrobe does not meet or, if resolved, did not meet.
type WardrobeGap struct {
	ID               schemas.ID     `json:"id" doc:"Derived from the user and the category, so it never changes"`
	Category         string         `json:"category" example:"formal_footwear"`
	Reason           string         `json:"reason" enum:"missing,only_disliked,no_rain_protection,not_warm_enough"`
	Explanation      string         `json:"explanation" doc:"A sentence to display to the user"`
	Status           string         `json:"status" enum:"open,resolved,dismissed"`
	Priority         string         `json:"priority" enum:"high,medium,low"`
	ItemIDs          []schemas.ID   `json:"itemIds" nullable:"false" doc:"Up to 50 disliked items that would otherwise meet the need"`
	ItemIDsTruncated bool           `json:"itemIdsTruncated" doc:"True if itemIds omits items. A resolved gap keeps no count, so there it is true whenever itemIds has 50"`
	Wanted           schemas.Wanted `json:"wanted" doc:"An item that would resolve the gap. Add a name to use it as the body of a new item"`
	Version          int64          `json:"version"`
	ChangedAt        time.Time      `json:"changedAt"`
}

// GapTransition is one change to a gap, for which one event was published.
type GapTransition struct {
	Version     int64       `json:"version"`
	Change      string      `json:"change" enum:"opened,updated,resolved,dismissed"`
	Status      string      `json:"status" enum:"open,resolved,dismissed"`
	Reason      string      `json:"reason"`
	Priority    string      `json:"priority"`
	Explanation string      `json:"explanation"`
	At          time.Time   `json:"at"`
	CausationID *schemas.ID `json:"causationId,omitempty" doc:"The event that caused the transition; absent if a rebuild caused it"`
}

// selectGaps also returns, for a gap whose itemIds is full, the uses of the disliked items after its last id, and the summary.
// Truncation is derived from those and not stored, because it can change without a transition.
var selectGaps = `
	select state, version, changed_at, coalesce(unlisted.uses, 0), unlisted.standing from gaps.announced
	cross join lateral (select (state -> 'itemIds' ->> ` + strconv.Itoa(maxItemIDs-1) + `)::uuid) listed (last_id)
	left join lateral (
		select bit_or(uses) uses, (select standing from gaps.standings where user_id = $1)
		from gaps.items where user_id = $1 and disliked and id > last_id and last_id is not null
		having count(*) > 0) unlisted on true
	where user_id = $1`

func scanGap(row pgx.CollectableRow) (gap WardrobeGap, err error) {
	var unlistedUses useMask
	var stored encodedSummary
	if err := row.Scan(&gap, &gap.Version, &gap.ChangedAt, (*int32)(&unlistedUses), &stored.inline); err != nil {
		return gap, err
	}
	gap.ChangedAt = gap.ChangedAt.UTC()
	switch index := findCategoryIndex(gap.Category); {
	case gap.Status == Resolved:
		gap.ItemIDsTruncated = len(gap.ItemIDs) == maxItemIDs
	case stored.inline != nil && index >= 0:
		summary := newUserSummary()
		err = stored.decodeInto(&summary)
		gap.ItemIDsTruncated = assessNeeds(&summary)[index].unmet&unlistedUses != 0
	}
	return gap, err
}

// List returns a user's gaps in category order, filtered by status unless that is empty.
func (r Reader) List(ctx context.Context, userID, status, after string, limit int) (items []WardrobeGap, next string, err error) {
	if !slices.Contains([]string{"", Open, Resolved, Dismissed}, status) {
		return nil, "", apierror.Invalid("status", "must be one of open, resolved, dismissed; got %.60q", status)
	}
	if after != "" && findCategoryIndex(after) < 0 {
		return nil, "", apierror.InvalidCursor()
	}
	rows, _ := r.Pool.Query(ctx, selectGaps+` and $2 in ('', state->>'status') and category > $3 order by category limit $4`,
		userID, status, after, limit+1)
	items, err = pgx.CollectRows(rows, scanGap)
	if len(items) > limit {
		items, next = items[:limit], items[limit-1].Category
	}
	return items, next, err
}

// Get returns one gap.
func (r Reader) Get(ctx context.Context, userID string, id schemas.ID) (WardrobeGap, error) {
	rows, _ := r.Pool.Query(ctx, selectGaps+` and state->>'id' = $2`, userID, id.String())
	gap, err := pgx.CollectOneRow(rows, scanGap)
	if errors.Is(err, pgx.ErrNoRows) {
		err = apierror.NotFound("the user has no gap %s", id)
	}
	return gap, err
}

// ListTransitions returns a gap's transitions, newest first.
func (r Reader) ListTransitions(ctx context.Context, userID string, id schemas.ID, after string, limit int) (items []GapTransition, next string, err error) {
	before := int64(math.MaxInt64)
	if after != "" {
		before, err = strconv.ParseInt(after, 10, 64)
		if err != nil {
			return nil, "", apierror.InvalidCursor()
		}
	}
	gap, err := r.Get(ctx, userID, id)
	if err != nil {
		return nil, "", err
	}
	rows, _ := r.Pool.Query(ctx, `
		select version, change, status, reason, priority, explanation, at, causation_id from gaps.log
		where user_id = $1 and category = $2 and version < $3 order by version desc limit $4`, userID, gap.Category, before, limit+1)
	items, err = pgx.CollectRows(rows, pgx.RowToStructByPos[GapTransition])
	if len(items) > limit {
		items, next = items[:limit], strconv.FormatInt(items[limit-1].Version, 10)
	}
	for i := range items {
		items[i].At = items[i].At.UTC()
	}
	return items, next, err
}
