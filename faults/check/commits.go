package check

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"time"

	"github.com/jackc/pgx/v5"
)

// Baseline is a point in a database's history. It bounds what ReadCommits reads.
type Baseline struct {
	at       time.Time
	outboxID int64
}

// ReadBaseline returns the current point.
func ReadBaseline(ctx context.Context, databaseURL string) (baseline Baseline, err error) {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return baseline, err
	}
	defer conn.Close(ctx)
	err = conn.QueryRow(ctx, `select now(), coalesce(max(id), 0) from outbox.events`).Scan(&baseline.at, &baseline.outboxID)
	return baseline, err
}

// keyHash is how an idempotency key is stored.
type keyHash [16]byte

func hashKey(key string) keyHash {
	sum := sha256.Sum256([]byte(key))
	return keyHash(sum[:16])
}

// Commits is the requests and events that one server has committed.
type Commits struct {
	// firstEventIDs has an entry for each request. It is empty if the request had no event, or its user was erased.
	firstEventIDs map[keyHash]string
	eventIDs      map[string]bool
}

// ReadCommits returns what a server has committed since baseline.
func ReadCommits(ctx context.Context, databaseURL string, baseline Baseline) (Commits, error) {
	commits := Commits{firstEventIDs: map[keyHash]string{}, eventIDs: map[string]bool{}}
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return commits, err
	}
	defer conn.Close(ctx)
	var key [16]byte
	var eventID string
	rows, _ := conn.Query(ctx, `select key, coalesce(event_id::text, '') from writes.replies where created_at >= $1`, baseline.at)
	_, err = pgx.ForEachRow(rows, []any{&key, &eventID}, func() error {
		commits.firstEventIDs[key] = eventID
		return nil
	})
	if err != nil {
		return commits, fmt.Errorf("read writes.replies: %w", err)
	}
	rows, _ = conn.Query(ctx, `select event_id::text from outbox.events where id > $1 and not resent`, baseline.outboxID)
	_, err = pgx.ForEachRow(rows, []any{&eventID}, func() error {
		commits.eventIDs[eventID] = true
		return nil
	})
	if err != nil {
		return commits, fmt.Errorf("read outbox.events: %w", err)
	}
	return commits, nil
}

// Subtract removes the requests and events that other has too.
func (c Commits) Subtract(other Commits) {
	for key := range other.firstEventIDs {
		delete(c.firstEventIDs, key)
	}
	maps.DeleteFunc(c.eventIDs, func(id string, _ bool) bool { return other.eventIDs[id] })
}
