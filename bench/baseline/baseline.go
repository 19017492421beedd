// Package baseline is the conventional Go stack, named "usual" in results: a transaction per request, Watermill's SQL outbox
// and forwarder, and Watermill consumers with a transaction per event.
//
// It runs OutfitGuru's own routes, rules and SQL, so that only the infrastructure differs.
package baseline

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/producers/outbox"
)

// Stack holds the dependencies that the baseline's roles share.
type Stack struct {
	Pool    *pgxpool.Pool
	Brokers []string
	Writer  outbox.Writer
	// Pipelined sends together the statements that do not depend on each other. By default each is a round trip.
	Pipelined bool
}

// PlannerSettings are the planner settings that OutfitGuru's SQL is written for. As connection parameters they need no SET statement.
const PlannerSettings = "&plan_cache_mode=force_generic_plan&enable_seqscan=off&jit=off"

// transaction implements postgres.Pipeline. Unless pipelined is set, it sends one statement per round trip.
type transaction struct {
	conn      *pgx.Conn
	pipelined bool
	queued    pgx.Batch
}

// Queue waits for a user's lock where a group commit would skip it: a transaction per request has no other request to execute.
func (t *transaction) Queue(sql string, args ...any) *pgx.QueuedQuery {
	return t.queued.Queue(strings.Replace(sql, " skip locked", "", 1), args...)
}

func (t *transaction) Flush(ctx context.Context) error {
	queued := t.queued.QueuedQueries
	t.queued = pgx.Batch{}
	for len(queued) > 0 {
		size := 1
		if t.pipelined {
			size = len(queued)
		}
		if err := t.conn.SendBatch(ctx, &pgx.Batch{QueuedQueries: queued[:size]}).Close(); err != nil {
			return err
		}
		queued = queued[size:]
	}
	return nil
}

func (s Stack) runTransaction(ctx context.Context, work func(*transaction) error) error {
	return s.Pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) (err error) {
		tx := &transaction{conn: conn.Conn(), pipelined: s.Pipelined}
		tx.Queue("begin")
		if err = work(tx); err == nil {
			tx.Queue("commit")
			err = tx.Flush(ctx)
		}
		if err != nil {
			_, _ = conn.Exec(ctx, "rollback")
		}
		return err
	})
}
