package check

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// event holds the fields that the checker needs, from an outbox row or a Kafka record.
type event struct {
	id, eventType, user, correlationID string
	topic                              string
	aggregateID                        string
	generation, version                int64
	occurredAt                         int64
	snapshot                           bool
	// poisoned means that it carries an item which the counter fails on.
	poisoned bool
	digest   [sha256.Size]byte
}

// isDerived reports whether a processor emitted the event, and not a request.
func (e *event) isDerived() bool {
	return e.eventType != UserErased && (e.topic == Prefix+"preferences" || e.topic == Prefix+"gaps")
}

// isFromRecovery reports whether `recover` wrote the event, and not a request or a processor.
func (e *event) isFromRecovery() bool {
	return !e.isDerived() && (e.snapshot || strings.HasPrefix(e.correlationID, "recover-") || strings.HasPrefix(e.correlationID, "rollback-"))
}

type position struct {
	topic     string
	partition int32
	offset    int64
}

func (p position) String() string { return fmt.Sprintf("%s:%d:%d", p.topic, p.partition, p.offset) }

// record is one delivery of an event.
type record struct {
	*event
	at  position
	key string
}

type deadLetter struct {
	processor string
	at        position
}

type aggregate struct{ topic, user, id string }

// observations holds everything read from Postgres and Kafka, indexed for the rules.
type observations struct {
	Input
	// writeIndexes maps a Write.ID to its index in Input.Writes.
	writeIndexes map[string]int
	classification

	// From Postgres.
	outbox            []*event // in id order
	storedVersions    map[aggregate]int64
	liveValues        map[aggregate]string // each live aggregate's Write.Value
	storedGenerations map[string]int64
	counts            map[string]int64
	deadLetters       map[deadLetter]bool

	// From Kafka.
	records           []record // in offset order within each partition
	firstDeliveries   map[string]position
	injected          map[position]string
	undecodable       map[position]error
	deadLetterRecords map[deadLetter]bool
}

func newObservations(input Input) *observations {
	e := &observations{
		Input: input, writeIndexes: map[string]int{}, liveValues: map[aggregate]string{}, storedGenerations: map[string]int64{},
		storedVersions: map[aggregate]int64{}, counts: map[string]int64{}, deadLetters: map[deadLetter]bool{},
		firstDeliveries: map[string]position{}, injected: map[position]string{}, undecodable: map[position]error{}, deadLetterRecords: map[deadLetter]bool{},
	}
	for i, w := range input.Writes {
		e.writeIndexes[w.ID] = i
	}
	return e
}

func (e *observations) isErased(ev *event) bool { return ev.generation < e.generations[ev.user] }

func (e *observations) addDelivery(r record) {
	e.records = append(e.records, r)
	if _, isRedelivery := e.firstDeliveries[r.id]; !isRedelivery {
		e.firstDeliveries[r.id] = r.at
	}
}

const selectStoredVersions = `
	select 'wardrobe', user_id, id::text, version from wardrobe.items union all
	select 'wears', user_id, id::text, version from wears.wears union all
	select 'feedback', user_id, id::text, version from feedback.feedback union all
	select 'profiles', user_id, id::text, version from profile.profiles union all
	select 'profiles', user_id, id::text, version from profile.plans`

func (e *observations) load(ctx context.Context) error {
	decoder := newDecoder(e.RegistryURL)
	var (
		topic, user, id, text string
		value                 []byte
		number                int64
		entry                 deadLetter
	)
	for _, read := range []struct {
		sql       string
		scans     []any
		handleRow func() error
	}{
		{`select topic, value from outbox.events where not resent order by id`, []any{&topic, &value}, func() error {
			ev, err := decoder.decode(ctx, topic, value)
			e.outbox = append(e.outbox, ev)
			return err
		}},
		{selectStoredVersions, []any{&topic, &user, &id, &number}, func() error {
			e.storedVersions[aggregate{Prefix + topic, user, id}] = number
			return nil
		}},
		{selectLiveValues, []any{&topic, &user, &id, &text}, func() error {
			e.liveValues[aggregate{Prefix + topic, user, id}] = text
			return nil
		}},
		{`select user_id, generation from writes.users`, []any{&user, &number}, func() error {
			e.storedGenerations[user] = number
			return nil
		}},
		{`select user_id, events from counter.counts`, []any{&user, &number}, func() error {
			e.counts[user] = number
			return nil
		}},
		{
			`select consumer, topic, partition, "offset" from processing.dead_letters`,
			[]any{&entry.processor, &entry.at.topic, &entry.at.partition, &entry.at.offset},
			func() error {
				e.deadLetters[entry] = true
				return nil
			},
		},
	} {
		rows, _ := e.DB.Query(ctx, read.sql)
		if _, err := pgx.ForEachRow(rows, read.scans, read.handleRow); err != nil {
			return fmt.Errorf("%s: %w", read.sql, err)
		}
	}
	e.outbox = slices.DeleteFunc(e.outbox, e.isErasureBeforeGenerationReset)
	return e.readKafka(ctx, decoder)
}

// minClockGeneration is above any generation that erasures reach, and below those that a recovery takes from the clock.
const minClockGeneration = 1_000_000_000_000

// isErasureBeforeGenerationReset matches the only rows of an earlier generation that remain in the outbox after `recover`
// resets a user's generation from the clock. They hold no user data.
func (e *observations) isErasureBeforeGenerationReset(ev *event) bool {
	storedGeneration := e.storedGenerations[ev.user]
	return ev.eventType == UserErased && ev.generation < storedGeneration && storedGeneration >= minClockGeneration
}
