package auth

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// Revocations maps the id of each revoked key to the time of its revocation.
type Revocations map[string]time.Time

// revocationSet holds the revocations that a process has seen. It only grows, so a database restore cannot undo one.
type revocationSet struct {
	mutex   sync.RWMutex
	entries Revocations
}

func (s *revocationSet) containsKey(id string) bool {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	_, found := s.entries[id]
	return found
}

// RememberRevocations makes this process reject the keys from now on, regardless of the database.
func (k *Keys) RememberRevocations(revocations Revocations) {
	k.revoked.mutex.Lock()
	defer k.revoked.mutex.Unlock()
	if k.revoked.entries == nil {
		k.revoked.entries = Revocations{}
	}
	maps.Copy(k.revoked.entries, revocations)
}

// ListKnownRevocations returns every revocation that this process has seen.
func (k *Keys) ListKnownRevocations() Revocations {
	k.revoked.mutex.RLock()
	defer k.revoked.mutex.RUnlock()
	return maps.Clone(k.revoked.entries)
}

// ReconcileRevocations remembers the database's revocations, and revokes each key that is active in the database
// although this process has seen it revoked. It returns the ids of those keys, sorted. With dryRun it writes nothing.
func (k *Keys) ReconcileRevocations(ctx context.Context, dryRun bool) (reactivatedIDs []string, err error) {
	known, stored := k.ListKnownRevocations(), Revocations{}
	var id string
	var revokedAt *time.Time
	rows, _ := k.Pool.Query(ctx, `select id, revoked_at from auth.keys where revoked_at is not null or id = any($1) order by id`, slices.Collect(maps.Keys(known)))
	_, err = pgx.ForEachRow(rows, []any{&id, &revokedAt}, func() error {
		if revokedAt == nil {
			reactivatedIDs = append(reactivatedIDs, id)
		} else {
			stored[id] = *revokedAt
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	k.RememberRevocations(stored)
	if dryRun || len(reactivatedIDs) == 0 {
		return reactivatedIDs, nil
	}
	_, err = postgres.Exec(ctx, k.Pool, `
		update auth.keys set revoked_at = known.revoked_at from unnest($1::text[], $2::timestamptz[]) known (id, revoked_at)
		where keys.id = known.id and keys.revoked_at is null`,
		reactivatedIDs, column.Extract(reactivatedIDs, func(id *string) time.Time { return known[*id] }))
	if err != nil {
		return nil, err
	}
	return reactivatedIDs, nil
}
