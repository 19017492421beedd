package analytics

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/processors"
)

// addOverallDifference reads the users' rows and the overall figures in one snapshot, and adds their difference like any
// other writer. A live batch changes both equally, so the difference stays valid whatever commits meanwhile, without locks.
const addOverallDifference = `
	with sides (figure, key, count, amount) as (
		select figure, key, count, amount from analytics.tallies
		union all select 'users', '', count(*), 0 from analytics.tallies where figure = 'added'
		union all select 'type_wears', known_type, wears, 0 from analytics.items where version > 0
		union all select figure, key, -count, -amount from analytics.overall
	), difference as (
		select (figure, key, sum(count), sum(amount))::analytics.change change from sides
		group by figure, key having sum(count) <> 0 or sum(amount) <> 0
	)
	select count(*) > 0, analytics.add_to_overall(array_agg(change)) from difference`

// reconcileOverall repairs the overall figures after a change that fired no trigger: a TRUNCATE, or an edit of their table.
func reconcileOverall(ctx context.Context, db processors.Pipeline) (differed bool, err error) {
	db.Queue(`set local enable_seqscan = on`)
	db.Queue(addOverallDifference).QueryRow(func(row pgx.Row) error { return row.Scan(&differed, nil) })
	err = db.Flush(ctx)
	return differed, err
}
