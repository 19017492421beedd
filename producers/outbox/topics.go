package outbox

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// LoadTopicIDs returns the stored Kafka id of each topic.
func LoadTopicIDs(ctx context.Context, pool *pgxpool.Pool) (map[string]schemas.ID, error) {
	topicIDs := map[string]schemas.ID{}
	var name string
	var id schemas.ID
	rows, _ := pool.Query(ctx, `select name, id from outbox.topics`)
	return topicIDs, postgres.ForEach([]any{&name, &id}, func() error {
		topicIDs[name] = id
		return nil
	})(rows)
}

// ReplaceTopicIDs queues an upsert of the topics' Kafka ids. Unlike [RegisterTopicIDs], it overwrites stored ids.
func ReplaceTopicIDs(db postgres.Queuer, topicIDs map[string]schemas.ID) {
	names := slices.Sorted(maps.Keys(topicIDs))
	db.Queue(`insert into outbox.topics select * from unnest($1::text[], $2::uuid[]) on conflict (name) do update set id = excluded.id`,
		names, column.Extract(names, func(name *string) [16]byte { return topicIDs[*name] }))
}
