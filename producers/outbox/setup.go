package outbox

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// RegisterTopicIDs stores Kafka's id for each topic that has none yet. A stored id stays, so that the relay detects
// a topic that was deleted and recreated. A zero id, from a broker without topic ids, is replaced.
func RegisterTopicIDs(ctx context.Context, pool *pgxpool.Pool, topicIDs map[string]schemas.ID) error {
	for name, id := range topicIDs {
		_, err := postgres.Exec(ctx, pool, `
			insert into outbox.topics as t values ($1, $2) on conflict (name) do update set id = excluded.id where t.id = $3`, name, id, [16]byte{})
		if err != nil {
			return err
		}
	}
	return nil
}

// ExpireLease ends the relay's lease, whoever holds it. It is for a caller who knows that no relay is running.
func ExpireLease(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := postgres.Exec(ctx, pool, `update outbox.relay set expires_at = now()`)
	return err
}
