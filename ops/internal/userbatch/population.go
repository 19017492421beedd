package userbatch

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
)

// Source returns a page of user ids, in byte order. Only the last page may be shorter than its limit.
type Source func(context.Context, *pgxpool.Pool, postgres.UserPage) ([]string, error)

// Population is the union of its sources' users.
type Population []Source

// Writers are the users who have ever written.
var Writers = Population{producers.ListUserIDs}

// WithProcessorUsers adds the users of whom processor has processed an event, or has rows.
func (p Population) WithProcessorUsers(processor processors.Processor) Population {
	population := append(slices.Clone(p), func(ctx context.Context, pool *pgxpool.Pool, page postgres.UserPage) ([]string, error) {
		return store.ListUserIDs(ctx, pool, processor.Name, page)
	})
	for _, table := range slices.Concat(processor.Tables, processor.PreservedTables) {
		population = append(population, func(ctx context.Context, pool *pgxpool.Pool, page postgres.UserPage) ([]string, error) {
			return postgres.ListUserIDs(ctx, pool, page, table)
		})
	}
	return population
}

// NewListSource returns a source of userIDs, which must be sorted and distinct.
func NewListSource(userIDs []string) Source {
	return func(_ context.Context, _ *pgxpool.Pool, page postgres.UserPage) ([]string, error) {
		matches := slices.DeleteFunc(slices.Clone(userIDs), func(id string) bool {
			return id <= page.AfterID || page.OnlyID != "" && id != page.OnlyID
		})
		return matches[:min(len(matches), page.Limit)], nil
	}
}

// listUserIDs merges one page of each source. The first page.Limit ids of the union are all among those.
func (p Population) listUserIDs(ctx context.Context, pool *pgxpool.Pool, page postgres.UserPage) ([]string, error) {
	var merged []string
	for _, source := range p {
		userIDs, err := source(ctx, pool, page)
		if err != nil {
			return nil, err
		}
		merged = append(merged, userIDs...)
	}
	slices.Sort(merged)
	merged = slices.Compact(merged)
	return merged[:min(len(merged), page.Limit)], nil
}
