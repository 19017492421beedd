package analytics

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/domain/currency"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// maxFutureOffset is how far ahead of UTC a wear's local time can be: it may be logged a day early, at UTC+14.
const maxFutureOffset = (24 + 14) * time.Hour

// futureSuffix names the sum of a figure's periods that have not begun. For days it covers only the last month shown.
const futureSuffix = "_future"

// buildSumsQuery returns a statement over source, a relation of (figure, key, count, amount). Users choose the keys
// of two kinds of figure, so neither kind is truncated by key alone: future periods are summed apart from the others,
// and ISO 4217 codes sort before the invented ones that earlier releases accepted.
func buildSumsQuery(source string) string {
	const selectKeys = `select key, sum(count)::bigint, sum(amount)::text from source where figure = requested.figure`
	const groupKeys = ` group by key having sum(count) <> 0 or sum(amount) <> 0`
	return `
		with source as not materialized (` + source + `)
		select requested.figure, found.* from unnest($1::text[], $2::integer[], $3::text[]) requested (figure, key_limit, last_key),
		lateral (` + selectKeys + ` and key <= last_key` + groupKeys + ` order by key desc limit key_limit) found
		union all
		select requested.figure, found.* from unnest($4::text[]) requested (figure),
		lateral (` + selectKeys + groupKeys + ` order by key in (select unnest($5::text[])) desc, key limit $6) found
		union all
		select requested.figure || '` + futureSuffix + `', '', found.* from unnest($7::text[], $8::text[], $9::text[]) requested (figure, last_key, end_key),
		lateral (
			select sum(count)::bigint, '0' from source where figure = requested.figure and key > last_key and key < end_key
			having sum(count) <> 0) found`
}

var (
	selectUserSums    = buildSumsQuery(`select figure, key, count, amount from analytics.tallies where user_id = $10`)
	selectOverallSums = buildSumsQuery(`select figure, key, count, amount from analytics.overall`)
)

// querySums queues one statement for all the reported figures, so that they agree with each other.
// It reads one key more than each list shows, which reveals that the list is truncated.
func querySums(db postgres.Pipeline, destination reportCounters, sql string, args ...any) {
	const afterEveryKey = "~"
	lastDay := time.Now().UTC().Add(maxFutureOffset).Format(time.DateOnly)
	lastMonth := lastDay[:len("YYYY-MM")]
	lastKeys := map[string]string{}
	for _, figure := range []string{itemsAdded, itemsRetired, outfitsWorn} {
		lastKeys[figure+byDay], lastKeys[figure+byMonth] = lastDay, lastMonth
	}
	figures := slices.Collect(maps.Keys(keyLimitsByFigure))
	args = append([]any{
		figures,
		column.Extract(figures, func(figure *string) int { return keyLimitsByFigure[*figure] + 1 }),
		column.Extract(figures, func(figure *string) string { return cmp.Or(lastKeys[*figure], afterEveryKey) }),
		[]string{valueOwned, costOfWears}, currency.ListCodes(), maxKeys + 1,
		// Only acquiredOn can be in the future.
		[]string{itemsAdded + byDay, itemsAdded + byMonth}, []string{lastDay, lastMonth}, []string{lastMonth + afterEveryKey, afterEveryKey},
	}, args...)

	var figure, key string
	var t counter
	db.Queue(sql, args...).Query(postgres.ForEach([]any{&figure, &key, &t.count, &t.amount}, func() error {
		if destination[figure] == nil {
			destination[figure] = map[string]counter{}
		}
		destination[figure][key] = t
		return nil
	}))
}
