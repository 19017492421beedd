package api

import (
	"runtime"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/admission"
	"github.com/outfitguru/outfitguru/internal/auth"
)

// Quotas, in bytes, for what requests hold from their first byte to their last. Each is separate, so none can exhaust another.
const (
	writeQuotaBytes    = 64 << 20
	readQuotaBytes     = 48 << 20
	operatorQuotaBytes = 16 << 20
	// waitQuotaBytes is for reads that wait on a Consistency-Token.
	waitQuotaBytes = 32 << 20
	// spoolQuotaBytes is disk space, for responses that their clients have yet to read. docker-compose.yml provides as much.
	spoolQuotaBytes = 512 << 20
)

// pacedBytesPerCore is the rate of one user's bodies while another user is active.
const pacedBytesPerCore = 4 << 20

// Weights, in bytes, of work that loads rows.
const (
	// queryBytes covers a page, its decoded rows and its JSON.
	queryBytes = 4 << 20
	// maxSmallWorkBytes separates the two queues, so that a query never waits behind an import.
	maxSmallWorkBytes = 6 << 20
	largeWorkBytes    = 192 << 20
	// maxBulkConcurrency bounds the connections of large work, of exports and of operators' listings, each.
	maxBulkConcurrency = 4
)

// capacity is what one process takes on at once.
type capacity struct {
	quotas                                       map[auth.Scope]*admission.Quota
	waits, spools                                *admission.Quota
	smallWork, largeWork, exports, operatorLists *admission.Queue
	pacer                                        *admission.Pacer
}

func newCapacity(pool *pgxpool.Pool) capacity {
	return capacity{
		quotas: map[auth.Scope]*admission.Quota{
			auth.Write: admission.NewQuota(writeQuotaBytes), auth.Read: admission.NewQuota(readQuotaBytes), auth.Ops: admission.NewQuota(operatorQuotaBytes),
		},
		waits: admission.NewQuota(waitQuotaBytes), spools: admission.NewQuota(spoolQuotaBytes),
		smallWork: admission.NewQueue(getQueryConcurrency(pool) * queryBytes), largeWork: admission.NewQueue(largeWorkBytes),
		exports: admission.NewQueue(maxBulkConcurrency), operatorLists: admission.NewQueue(maxBulkConcurrency),
		pacer: admission.NewPacer(pacedBytesPerCore * runtime.GOMAXPROCS(0)),
	}
}

// getQueryConcurrency leaves most of the pool's connections to writes, operators, health checks and other roles.
func getQueryConcurrency(pool *pgxpool.Pool) int64 {
	const minimum, maximum = 4, 16
	if pool == nil {
		return minimum // the routes are only being described
	}
	return min(max(minimum, int64(pool.Stat().MaxConns())*2/5), maximum)
}
