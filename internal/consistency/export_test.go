package consistency

import (
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Progress is the state of a wait after one check.
type Progress string

const (
	Pending          Progress = "pending"
	Current          Progress = "current"
	BehindDeadLetter Progress = "behind a dead letter"
)

var ComputeInterval = computeInterval

// NewProgressChecker returns a function that checks one wait, so that a test sees a pending wait without reaching WaitTimeout.
func NewProgressChecker(pool *pgxpool.Pool, stage Stage, userID string, token int64) func() (Progress, error) {
	wait := newStageWait(stage, userID, token, time.Time{})
	return func() (Progress, error) {
		switch err := checkProgress(pool, []*stageWait{wait}); {
		case len(wait.pending) > 0:
			return Pending, err
		case wait.isBehindDeadLetter:
			return BehindDeadLetter, err
		default:
			return Current, err
		}
	}
}
