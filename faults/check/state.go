package check

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// ownerDataCTE presents the owners' data as plain rows.
const ownerDataCTE = `
	with items as (
		select user_id, id, version, live, state ->> 'name' as name from wardrobe.items
	), wears as (
		select user_id, id, version, (state ->> 'wornAt')::timestamptz as worn_at, state ->> 'occasion' as occasion, state -> 'items' as items
		from wears.wears where live
	), worn as (
		select user_id, id as wear_id, (item ->> 'id')::uuid as item_id from wears, json_array_elements(items) item
	), feedback as (
		select user_id, id as wear_id, version, (state ->> 'rating')::integer as rating, state::jsonb as state from feedback.feedback where live
	), figures (user_id, figure, count, amount) as (
		select user_id, 'added', count(*), 0 from items group by 1 union all
		select user_id, 'retired', count(*), 0 from items where not live group by 1 union all
		select user_id, 'worn', count(*), 0 from wears group by 1 union all
		select user_id, 'ratings', count(*), sum(rating) from feedback group by 1
	)`

// selectScoreMismatches computes preferences from their definition, decaying each piece of evidence relative to the newest.
// The processor keeps running sums that never decay, so the two share the result and not the method.
const selectScoreMismatches = `
	with mentions as (
		select user_id, item ->> 'id' as subject, extract(epoch from (state ->> 'wornAt')::timestamptz)::float8 as at, (rating - 3) / 2::float8 as rating_sentiment,
			jsonb_path_query_first(state, '$.reading[*] ? (@.itemId == $id)', item) as item_reading, state
		from feedback, jsonb_array_elements(state -> 'items') item
	), evidence as (
		select user_id, subject, coalesce((item_reading ->> 'sentiment')::float8, rating_sentiment) as value,
			case item_reading ->> 'source' when 'structured' then 1 when 'comment' then 0.8 else 0.25 end
				* power(0.5, (max(at) over (partition by user_id, subject) - at) / (180 * 86400)) as weight
		from mentions where item_reading is not null or not (
			state ->> 'warmth' <> '0' and rating_sentiment <= 0 or
			exists (select from jsonb_array_elements(state -> 'reading') other where rating_sentiment = 0 or (other ->> 'sentiment')::float8 * rating_sentiment > 0))
	), expected as (
		select user_id, subject, count(*) as entry_count, sum(weight * value) / (sum(weight) + 2) as score, sum(weight) / (sum(weight) + 2) as confidence
		from evidence group by 1, 2
	)
	select user_id, subject, expected.score, stored.score as stored
	from expected full join (select * from preferences.announced where kind = 'item' and evidence_count > 0) stored using (user_id, subject)
	where (entry_count = evidence_count and abs(expected.score - stored.score) < 0.0001 and abs(expected.confidence - stored.confidence) < 0.0001) is not true`

const checkedFiguresFilter = `figure in ('added', 'retired', 'worn', 'ratings')`

// mismatchQueries selects, for each piece of state, the rows that differ from their expected values.
var mismatchQueries = map[string]string{
	"history's wears": buildDifferenceQuery(
		`select user_id, id, version, worn_at, occasion from wears`,
		`select user_id, wear_id, version, worn_at, occasion from history.wears where worn_at is not null`),
	"history's worn items": buildDifferenceQuery(
		`select user_id, wear_id, item_id from worn`,
		`select user_id, wear_id, item_id from history.worn_items`),
	"history's feedback": buildDifferenceQuery(
		`select user_id, wear_id, version, rating, state ->> 'comment' from feedback`,
		`select user_id, wear_id, version, rating, comment from history.feedback where rating is not null`),
	"analytics' items": buildDifferenceQuery(
		`select user_id, id, version, name, live, coalesce(times, 0)
		from items left join (select user_id, item_id as id, count(*) as times from worn group by 1, 2) use using (user_id, id)`,
		`select user_id, item_id, version, name, retired_at is null, wears from analytics.items`),
	"analytics' figures for each user": buildDifferenceQuery(
		`select * from figures`,
		`select user_id, figure, sum(count), sum(amount) from analytics.tallies where `+checkedFiguresFilter+` group by 1, 2`),
	"analytics' overall figures": buildDifferenceQuery(
		`select figure, sum(count), sum(amount) from figures group by 1`,
		`select figure, sum(count), sum(amount) from analytics.overall where `+checkedFiguresFilter+` group by 1 having sum(count) <> 0`),
	"preferences' scores": selectScoreMismatches,
}

func buildDifferenceQuery(expected, stored string) string {
	return `with expected as (` + expected + `), stored as (` + stored + `)
		select 'missing', * from (table expected except all table stored) missing union all
		select 'stored', * from (table stored except all table expected) extra`
}

// selectUnprocessedEvents selects the events on the topics $2 that the processor $1 has no record of.
const selectUnprocessedEvents = `
	select type, event_id from outbox.events e
	where topic = any($2) and not exists (select from processing.processed_events where consumer = $1 and event_id = e.event_id)`

// checkState compares the processors' tables with the owners'. State that is too complex to reimplement, mainly
// the gaps, is compared with a rebuild.
func (e *observations) checkState(ctx context.Context, p *Property) error {
	type mismatch struct {
		subject, example string
		count            int
	}
	mismatches := make(chan mismatch, len(mismatchQueries)+2*len(e.Subscriptions))
	checks, ctx := errgroup.WithContext(ctx)
	checks.SetLimit(3)
	query := func(subject, sql string, args ...any) {
		checks.Go(func() error {
			m := mismatch{subject: subject}
			err := e.DB.QueryRow(ctx, ownerDataCTE+`select count(*), coalesce(', such as ' || min(mismatch::text), '') from (`+sql+`) mismatch`, args...).Scan(&m.count, &m.example)
			mismatches <- m
			if err != nil {
				return fmt.Errorf("check %s: %w", subject, err)
			}
			return nil
		})
	}
	for processor, topics := range e.Subscriptions {
		query("the events that "+processor+" has processed", selectUnprocessedEvents, processor, topics)
		if processor != Counter {
			checks.Go(func() error {
				changed, err := e.Recompute(ctx, processor)
				mismatches <- mismatch{"users of " + processor + ", by a rebuild", "", changed}
				return err
			})
		}
	}
	for subject, sql := range mismatchQueries {
		query(subject, sql)
	}
	err := checks.Wait()
	close(mismatches)
	for m := range mismatches {
		if m.count > 0 {
			p.Violations += m.count
			p.Examples = append(p.Examples, fmt.Sprintf("%d differences in %s%s", m.count, m.subject, m.example))
		}
	}
	return err
}
