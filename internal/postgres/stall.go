package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/backoff"
)

// stallTimeout is how long a connection in a transaction may make no progress before it is checked for a stall.
var stallTimeout = 5 * time.Second

// errConnectionStalled means that the client and the server were each waiting for the other.
var errConnectionStalled = errors.New("the connection to Postgres has stalled")

// ownTransactionLock is the key of an advisory lock that every [Transact] holds in shared mode. It distinguishes those
// transactions from a backup or an operator's session.
const ownTransactionLock = "1869968486"

// EvictStalled terminates the [Transact] transactions, of any process, whose client has stopped while sending a batch or
// reading rows. Postgres does not count them as idle, so none of its timeouts would release their locks.
// Call it after failing to acquire a lock. It ignores errors, since the caller's next failure calls it again.
func EvictStalled(ctx context.Context, pool *pgxpool.Pool) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_, _ = pool.Exec(ctx, `
		select pg_terminate_backend(pid) from pg_stat_activity
		where datname = current_database() and wait_event_type = 'Client' and state_change < now() - $1::interval
			and pid = any(array(select pid from pg_locks where (locktype, classid, objid) = ('advisory', 0, `+ownTransactionLock+`)))`, 2*stallTimeout)
}

// startStallMonitor returns a context that is cancelled if conn stalls. A timeout cannot distinguish a stall from a slow
// statement, so after each stallTimeout it asks the server, on a new connection, whether the session is active.
func startStallMonitor(ctx context.Context, pool *pgxpool.Pool, conn *pgx.Conn) (monitoredCtx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	pid, monitorDone := conn.PgConn().PID(), make(chan struct{})
	monitor := time.AfterFunc(stallTimeout, func() {
		defer close(monitorDone)
		for !isConnectionStalled(ctx, pool, pid) {
			if backoff.Sleep(ctx, stallTimeout) != nil {
				return
			}
		}
		pool.Reset() // the other connections use the same network path
		cancel(errConnectionStalled)
	})
	return ctx, func() {
		cancel(nil)
		if !monitor.Stop() {
			<-monitorDone
		}
	}
}

// isConnectionStalled returns false if it cannot tell, as behind a pooler, which reports synthetic process ids.
func isConnectionStalled(ctx context.Context, pool *pgxpool.Pool, pid uint32) (isStalled bool) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return false
	}
	defer conn.Close(ctx)
	err = conn.QueryRow(ctx, `
		select pg_backend_pid() = $1 and not exists (
			select from pg_stat_activity
			where pid = $2 and (wait_event = 'ClientRead' and state_change < now() - $3::interval) is not true)`,
		pgx.QueryExecModeExec, conn.PgConn().PID(), pid, stallTimeout*4/5).Scan(&isStalled)
	return err == nil && isStalled
}
