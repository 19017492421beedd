// Package writetest runs the use cases of write modules through a unit of work, on a real database.
package writetest

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/schemas"
)

// Now is the time of every request.
var Now = time.Date(2026, time.March, 10, 12, 0, 0, 0, time.UTC)

// Fixture is a database and a unit of work, which subtests share by having a [User] each.
type Fixture struct {
	Pool       *pgxpool.Pool
	unitOfWork *producers.UnitOfWork
}

// New returns a fixture with the modules' tables, and marks the test as parallel.
func New(t *testing.T, modules ...producers.WriteModule) Fixture {
	t.Parallel()
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	writer := outboxtest.Setup(t, pool, "test")
	testutil.RequireNoError(t, postgres.Migrate(t.Context(), pool, producers.Module.Name, producers.Module.Migrations))
	for _, module := range modules {
		testutil.RequireNoError(t, postgres.Migrate(t.Context(), pool, module.Name, module.Migrations))
	}
	unitOfWork := producers.Start(pool, writer, func() time.Time { return Now })
	t.Cleanup(unitOfWork.Stop)
	return Fixture{pool, unitOfWork}
}

// User sends requests for one user id.
type User struct {
	Fixture
	ID string
	// loadRoundCount is the number of round trips that loaded rows for the last request.
	loadRoundCount int

	t *testing.T
	// outboxIDBefore and outboxIDAfter bound the outbox ids of the last request.
	outboxIDBefore, outboxIDAfter int64
}

// NewUser returns a user who has not written yet.
func (f Fixture) NewUser(t *testing.T) *User {
	return &User{Fixture: f, ID: schemas.NewID().String(), t: t}
}

// Execute commits a use case, and returns its error.
func (u *User) Execute(useCase func(*producers.TxContext) error) error {
	runCount := 0
	response, err := u.unitOfWork.Do(u.t.Context(), producers.Request{UserID: u.ID, Run: func(tx *producers.TxContext) (producers.Result, error) {
		runCount++
		return producers.Result{}, useCase(tx)
	}})
	// The first run only discovers rows, and each later one follows a load.
	u.loadRoundCount, u.outboxIDBefore, u.outboxIDAfter = runCount-1, u.outboxIDAfter, max(u.outboxIDAfter, response.LastOutboxID)
	return err
}

// MustExecute commits a use case, and returns its result. It fails the test on an error.
func MustExecute[Result any](u *User, useCase func(*producers.TxContext) (Result, error)) (result Result) {
	u.t.Helper()
	testutil.RequireNoError(u.t, u.Execute(func(tx *producers.TxContext) (err error) {
		result, err = useCase(tx)
		return err
	}))
	return result
}

// AssertEvents checks the types of the last request's events, in order.
func (u *User) AssertEvents(expectedTypes ...string) {
	u.t.Helper()
	events, _ := outboxtest.EventsAfter(u.t, u.Pool, u.outboxIDBefore)
	var actualTypes []string
	for _, event := range events {
		if meta := event.Meta(); meta.UserID == u.ID {
			actualTypes = append(actualTypes, meta.EventType)
		}
	}
	if actual, expected := strings.Join(actualTypes, " "), strings.Join(expectedTypes, " "); actual != expected {
		u.t.Errorf("events = [%s], expected [%s]", actual, expected)
	}
}

// AssertLoadRounds checks the number of round trips that loaded rows for the last request.
func (u *User) AssertLoadRounds(expected int) {
	u.t.Helper()
	if u.loadRoundCount != expected {
		u.t.Errorf("the request loaded rows in %d round trips, expected %d", u.loadRoundCount, expected)
	}
}

// AssertRejected checks that a use case fails with code for field, and emits no event.
func (u *User) AssertRejected(code apierror.Code, field string, useCase func(*producers.TxContext) error) {
	u.t.Helper()
	err := u.Execute(useCase)
	if rejection, isRejection := errors.AsType[*apierror.Error](err); !isRejection || rejection.Code != code || rejection.Field != field {
		u.t.Errorf("error = %v, expected code %q for field %q", err, code, field)
	}
	u.AssertEvents()
}

// DiscardResult returns the error of a use case that also has a result.
func DiscardResult[Result any](_ Result, err error) error { return err }
