package processors

import (
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// A few bytes of events can make a handler load or derive far more, such as all of a user's rows. So each transaction
// has a budget for that, and one that exceeds it is rolled back and bisected, like a failed one.
const maxReservedBytes = 16 << 20

var errBatchTooLarge = fmt.Errorf("the batch needs more than %d bytes of memory", maxReservedBytes)

// memoryBudget counts what one handler call has reserved.
type memoryBudget struct {
	// isEnforced is false for a batch that cannot be split.
	isEnforced    bool
	reservedBytes int
}

func (b *memoryBudget) reserve(byteCount int) error {
	b.reservedBytes += byteCount
	return b.checkLimit()
}

func (b *memoryBudget) checkLimit() error {
	if b.isEnforced && b.reservedBytes > maxReservedBytes {
		return errBatchTooLarge
	}
	return nil
}

// Reserve declares memory that the handler is about to allocate, where that can far exceed the size of its events.
// The handler returns the error, and is then called with fewer events. Rows that it queries are reserved automatically.
func (b *Batch) Reserve(byteCount int) error { return b.budget.reserve(byteCount) }

// budgetedResults charges the rows of a query to a budget.
type budgetedResults struct {
	pgx.BatchResults
	budget *memoryBudget
}

// Query implements [pgx.BatchResults].
func (r budgetedResults) Query() (pgx.Rows, error) {
	rows, err := r.BatchResults.Query()
	return budgetedRows{rows, r.budget}, err
}

type budgetedRows struct {
	pgx.Rows
	budget *memoryBudget
}

// Next implements [pgx.Rows]. It returns false once the budget is exceeded.
func (r budgetedRows) Next() bool {
	return r.Rows.Next() && r.budget.reserve(postgres.GetRowSize(r.Rows)) == nil
}

// Err implements [pgx.Rows].
func (r budgetedRows) Err() error {
	if err := r.Rows.Err(); err != nil {
		return err
	}
	return r.budget.checkLimit()
}
