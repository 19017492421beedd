// Package check verifies a fault run once it is idle, by comparing the clients' responses with the contents of Postgres and
// Kafka. It imports nothing of the product: it has its own SQL, reads Kafka itself and decodes with goavro.
package check

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	// Counter names the processor that only counts.
	Counter = "counter"
	// Poison is the name of an item that the counter fails on, and of the header that numbers an injected record.
	Poison = "poison"
	// Prefix starts the name of every topic and group.
	Prefix = "outfitguru."
	// UserErased is the type of an erasure's events.
	UserErased = "UserErased"
)

// Write is a request, and the final response that its client received.
type Write struct {
	// ID was its correlation id, and Key its idempotency key. They are equal, unless it reuses a key on purpose.
	ID, Key string
	User    string
	// Event is the type of event of which it should cause exactly one, if there is such a type.
	Event string
	// MustFail means that it was designed to be rejected.
	MustFail bool
	// AggregateID names the aggregate that it changes, if the client knew one. Feedback has its wear's id.
	AggregateID string
	// Value is what it sets: an item's name, feedback's rating and comment, or a profile's latitude times 100.
	Value string
	// References lists the ids that must exist for it to be accepted.
	References []string

	// SentAt and RespondedAt are those of the attempt that got the response.
	SentAt, RespondedAt time.Time
	Replayed            bool
	Status              int
	// EventID, CreatedID and Version come from the response, and are zero if it had none.
	EventID, CreatedID string
	Version            int64
}

func (w *Write) isAcknowledged() bool { return w.Status/100 == 2 }

// Input is everything that the checker needs.
type Input struct {
	DB          *pgxpool.Pool
	Kafka       []kgo.Opt
	RegistryURL string
	// Subscriptions holds each processor's topics.
	Subscriptions map[string][]string
	// Writes lists each user's writes in request order.
	Writes []Write
	// InjectedCount is how many malformed records Kafka acknowledged.
	InjectedCount int
	// Rollbacks lists the faults in which Postgres was allowed to lose commits. A synchronous failover is not one.
	Rollbacks []Rollback
	// Recompute counts the users for whom a processor's state differs from a rebuild.
	Recompute func(ctx context.Context, processor string) (changed int, err error)
}

// Property is one guarantee, and its violations.
type Property struct {
	Description string
	Violations  int
	// Examples has the first violation of each kind.
	Examples []string

	seenFormats map[string]bool
}

func (p *Property) addViolation(format string, args ...any) {
	if p.seenFormats == nil {
		p.seenFormats = map[string]bool{}
	}
	p.Violations++
	if !p.seenFormats[format] {
		p.seenFormats[format], p.Examples = true, append(p.Examples, fmt.Sprintf(format, args...))
	}
}

// Result is the outcome of a check.
type Result struct {
	Properties []*Property

	Acknowledged, Rejected, Users, Erasures int
	// Events counts distinct events in Kafka, and Duplicates their redeliveries.
	Events, Duplicates int
	DeadLetters        int
	RolledBack         RollbackCounts
}

// Passed reports whether no property was violated.
func (v Result) Passed() bool {
	for _, p := range v.Properties {
		if p.Violations > 0 {
			return false
		}
	}
	return true
}

// Run checks a finished run. An error means that the check could not be completed, not that a property was violated.
func Run(ctx context.Context, input Input) (Result, error) {
	e := newObservations(input)
	if err := e.load(ctx); err != nil {
		return Result{}, err
	}
	writes := &Property{Description: "Every acknowledged write exists exactly once, and no rejected one does"}
	delivery := &Property{Description: "Kafka holds every committed event and no other, first deliveries in order per user"}
	state := &Property{Description: "Each processor's state equals a fresh computation from the owners' data"}
	deadLetters := &Property{Description: "The dead letters are exactly the poison that was injected"}
	e.classifyWrites()
	e.checkWrites(writes)
	e.checkOwners(writes)
	e.checkEffects(writes)
	e.checkDelivery(delivery)
	e.checkCounts(state)
	e.checkDeadLetters(deadLetters)
	if err := e.checkState(ctx, state); err != nil {
		return Result{}, err
	}

	result := Result{
		Properties: []*Property{writes, delivery, state, deadLetters},
		Users:      len(e.generations), Events: len(e.firstDeliveries), Duplicates: len(e.records) - len(e.firstDeliveries), DeadLetters: len(e.deadLetters),
		RolledBack: e.countRolledBack(),
	}
	for _, w := range input.Writes {
		if w.Event == UserErased {
			result.Erasures++
		}
		if w.isAcknowledged() {
			result.Acknowledged++
		} else {
			result.Rejected++
		}
	}
	return result, nil
}
