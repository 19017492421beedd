package history

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Reader reads users' histories. The cost of a read depends on its page size, not on the length of the history.
type Reader struct{ Pool *pgxpool.Pool }

// HistoryEntry is a wear with its feedback.
type HistoryEntry struct {
	WearID   schemas.ID         `json:"wearId"`
	WornAt   time.Time          `json:"wornAt"`
	Occasion string             `json:"occasion"`
	Items    []schemas.WornItem `json:"items" nullable:"false" doc:"As they were when the wear was logged"`
	Rating   *int               `json:"rating" doc:"From 1 to 5, or null without feedback"`
	Comment  string             `json:"comment" doc:"Empty without a comment"`
	Weather  *schemas.Weather   `json:"weather,omitempty" doc:"Absent if none was logged"`
}

// Filter narrows a history. A wear must match every field that is set.
type Filter struct {
	// From is inclusive and To is exclusive.
	From, To time.Time
	ItemID   *schemas.ID
	Occasion string
}

// cursor is a position in a history, which is ordered by time and then by id.
type cursor struct {
	wornAt time.Time
	wearID schemas.ID
}

var maxTime = time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)

func (c cursor) String() string { return c.wornAt.Format(time.RFC3339Nano) + " " + c.wearID.String() }

// parsePageStart returns the exclusive upper bound of a page.
func parsePageStart(to time.Time, after string) (cursor, error) {
	if to.IsZero() {
		to = maxTime
	}
	if after == "" {
		return cursor{wornAt: to}, nil
	}
	var parsed cursor
	wornAt, wearID, _ := strings.Cut(after, " ")
	if cmp.Or(parsed.wornAt.UnmarshalText([]byte(wornAt)), parsed.wearID.UnmarshalText([]byte(wearID))) != nil {
		return parsed, apierror.InvalidCursor()
	}
	if !parsed.wornAt.Before(to) {
		return cursor{wornAt: to}, nil
	}
	return parsed, nil
}

// buildOccasionsCTE starts a query over entries, which are indexed by occasion and then by time.
// Its occasions are $2 or, if that is empty, all distinct ones, found with one index probe each.
func buildOccasionsCTE(entries string) string {
	return `
		with recursive entries as not materialized (` + entries + `),
		occasions (name) as (
			select $2::text collate "C"
			union all
			select (select occasion from entries where occasion > name order by occasion limit 1)
			from occasions where $2 = '' and name is not null)`
}

const (
	allEntries  = `select * from history.wears where user_id = $1 and worn_at is not null`
	itemEntries = `select * from history.worn_items where user_id = $1 and item_id = $7`

	selectPage = `
		select page.wear_id, page.worn_at, wear.occasion, wear.items, wear.weather, feedback.rating, coalesce(feedback.comment, '')
		from (
			select newest.* from occasions, lateral (
				select worn_at, wear_id from entries
				where occasion = name and worn_at >= $3 and (worn_at, wear_id) < ($4, $5)
				order by worn_at desc, wear_id desc limit $6) newest
			order by worn_at desc, wear_id desc limit $6) page
		cross join lateral (select * from history.wears where user_id = $1 and wear_id = page.wear_id limit 1) wear
		left join lateral (select * from history.feedback where user_id = $1 and wear_id = page.wear_id limit 1) feedback on true
		order by page.worn_at desc, page.wear_id desc`

	selectLastWorn = `
		select item.id, max(worn_at) from occasions,
		lateral (select worn_at, item_ids from entries where occasion = name and worn_at >= $3 and worn_at < $4 offset 0) wear,
		unnest(item_ids) item (id)
		group by item.id`
)

// List returns a page of the wears that are not retracted, newest first, and the next cursor.
func (r Reader) List(ctx context.Context, userID string, filter Filter, after string, limit int) (page []HistoryEntry, next string, err error) {
	if filter.Occasion != "" {
		if err := occasion.CheckName("occasion", filter.Occasion); err != nil {
			return nil, "", err
		}
	}
	start, err := parsePageStart(filter.To, after)
	if err != nil {
		return nil, "", err
	}
	entries, args := allEntries, []any{userID, filter.Occasion, filter.From, start.wornAt, start.wearID, limit + 1}
	if filter.ItemID != nil {
		entries, args = itemEntries, append(args, *filter.ItemID)
	}

	var hasMore bool
	err = postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
		tx.Queue(buildOccasionsCTE(entries)+selectPage, args...).Query(func(rows pgx.Rows) (err error) {
			page, hasMore, err = postgres.CollectPage(rows, limit, scanEntry)
			return err
		})
		return nil
	})
	if hasMore {
		last := page[len(page)-1]
		next = cursor{last.WornAt, last.WearID}.String()
	}
	return page, next, err
}

func scanEntry(row pgx.CollectableRow) (e HistoryEntry, err error) {
	err = row.Scan(&e.WearID, &e.WornAt, &e.Occasion, &e.Items, &e.Weather, &e.Rating, &e.Comment)
	e.WornAt = e.WornAt.UTC()
	return e, err
}

// GetLastWornTimes returns when each item was last worn in [since, until). It reads every wear in that range.
func (r Reader) GetLastWornTimes(ctx context.Context, userID string, since, until time.Time) (map[schemas.ID]time.Time, error) {
	lastWorn := map[schemas.ID]time.Time{}
	var itemID schemas.ID
	var wornAt time.Time
	err := postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
		tx.Queue(buildOccasionsCTE(allEntries)+selectLastWorn, userID, "", since, until).Query(postgres.ForEach([]any{&itemID, &wornAt}, func() error {
			lastWorn[itemID] = wornAt.UTC()
			return nil
		}))
		return nil
	})
	return lastWorn, err
}
