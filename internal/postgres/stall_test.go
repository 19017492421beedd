package postgres_test

import (
	"context"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func TestTransact_EvictsStalledLockHolder(t *testing.T) {
	t.Parallel()
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	testutil.Exec(t, pool, `create table users as select 1 as id`)
	operator := testutil.BeginTransaction(t, pool, `select pg_advisory_xact_lock(7)`)
	testutil.FreezeBackend(t, pool, `select from users for update`)

	testutil.WaitUntil(t, "the lock", func() bool {
		return postgres.Transact(t.Context(), pool, func(tx *postgres.Tx) error {
			tx.Queue(`select from users for update nowait`)
			return nil
		}) == nil
	})
	if err := operator.Commit(t.Context()); err != nil {
		t.Errorf("the operator's session was terminated too: %v", err)
	}
}

func TestTransact_AllowsSlowStatementAndAbortsStalledConnection(t *testing.T) {
	t.Parallel()
	config, err := pgxpool.ParseConfig(testutil.CreateDatabase(t))
	testutil.RequireNoError(t, err)
	// Only the first connection goes through the proxy.
	proxy := testutil.NewProxy(t, host.LoopbackAddress(int(config.ConnConfig.Port)))
	var dialled atomic.Bool
	config.ConnConfig.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if !dialled.Swap(true) {
			address = proxy.Addr()
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	testutil.RequireNoError(t, err)
	defer pool.Close()
	defer proxy.Cut()

	err = postgres.Transact(t.Context(), pool, func(tx *postgres.Tx) error {
		tx.Queue(`select pg_sleep($1)`, 2*postgres.StallTimeout.Seconds())
		if err := tx.Flush(t.Context()); err != nil {
			t.Errorf("slow statement: %v", err)
		}
		proxy.SetDelay(time.Hour)
		return nil
	})
	if !postgres.IsOutage(err) {
		t.Errorf("a stalled connection returned %v, expected an outage", err)
	}
}
