package processors

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// ErrDiverged means that the database's positions do not match Kafka's logs or offsets, so consuming could give wrong results.
var ErrDiverged = errors.New("Kafka and the database disagree") //nolint:staticcheck // Kafka is a name

// NewDivergenceError wraps [ErrDiverged] with reason and the command that resolves it.
func NewDivergenceError(reason string) error {
	return fmt.Errorf("%w: %s; run `outfitguru recover`", ErrDiverged, reason)
}

var (
	errPaused        = errors.New("paused")
	errRollback      = errors.New("rollback requested")
	errCircuitOpen   = errors.New("the handler fails for many users, so offsets are held")
	errServerChanged = errors.New("the Postgres server restarted or failed over")
)

type (
	transientError struct{ error }
	permanentError struct{ error }
)

func (e transientError) Unwrap() error { return e.error }
func (e permanentError) Unwrap() error { return e.error }

// handlerError is a handler's non-transient error. It has no Unwrap, so that nothing classifies the cause by its Go type:
// a [net/url.Error] or an [io.ErrUnexpectedEOF] from a handler says nothing about Postgres.
type handlerError struct{ cause error }

func (e handlerError) Error() string { return e.cause.Error() }

// Transient marks a handler's error as not caused by the events, which are retried indefinitely. It returns nil for nil.
func Transient(err error) error {
	if err == nil {
		return nil
	}
	return transientError{err}
}

// Permanent marks a handler's error as final: the failing event becomes a dead letter without a retry. It returns nil for nil.
func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return permanentError{err}
}

func isMarkedPermanent(err error) bool {
	failure, ok := errors.AsType[handlerError](err)
	return ok && errors.As(failure.cause, new(permanentError))
}

func isMarkedTransient(err error) bool {
	return errors.As(err, new(transientError)) && !errors.As(err, new(permanentError))
}

func isTransient(err error) bool {
	return isMarkedTransient(err) || postgres.IsOutage(err) || outbox.IsIDCollision(err)
}

// isEncodingError reports whether pgx could not encode a statement's arguments. It names that step only in its message.
func isEncodingError(err error) bool {
	failure, ok := errors.AsType[pgx.ErrPreprocessingBatch](err)
	return ok && strings.HasPrefix(failure.Error(), "error preprocessing batch (build)")
}
