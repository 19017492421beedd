package apptest

import (
	"context"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// NewCountingRunner sets up a processor named "counter" that only counts wears, so a lost or duplicated event changes the count.
// It rejects the occasions "poison" and "venom" until [Stack.FixCounter].
func (s *Stack) NewCountingRunner() *processors.Runner {
	s.t.Helper()
	testutil.Exec(s.t, s.Pool, `create table counted (user_id text, occasion text,
		constraint poison check (occasion <> 'poison'), constraint venom check (occasion <> 'venom'))`)
	selectWear := func(event schemas.Event) (*schemas.OutfitWorn, bool) {
		worn, isWorn := event.(*schemas.OutfitWorn)
		return worn, isWorn && !worn.Snapshot
	}
	apply := func(ctx context.Context, batch *processors.Batch, wears []*schemas.OutfitWorn) error {
		for _, worn := range wears {
			batch.Queue(`insert into counted values ($1, $2)`, worn.UserID, worn.Wear.Occasion)
		}
		err := batch.Flush(ctx)
		if postgres.Code(err) == checkViolation {
			return processors.Permanent(err)
		}
		return err
	}
	runner, err := processors.New(
		processors.Processor{Name: "counter", Topics: []schemas.Topic{schemas.WearsTopic}, Tables: []string{"counted"}, Handler: processors.Handle(selectWear, apply)},
		processors.Config{DB: s.Pool, Kafka: s.Kafka, Schemas: s.Decoder, Prefix: s.Config.TopicPrefix, Logger: s.Logger})
	testutil.RequireNoError(s.t, err)
	testutil.RequireNoError(s.t, runner.Setup(s.t.Context()))
	return runner
}

const checkViolation = "23514"

// FixCounter makes the counter accept an occasion that it rejected.
func (s *Stack) FixCounter(occasion string) {
	s.t.Helper()
	testutil.Exec(s.t, s.Pool, `alter table counted drop constraint `+occasion)
}

// GetCountedTotal returns the number of wears that the counter has applied.
func (s *Stack) GetCountedTotal() int {
	s.t.Helper()
	return testutil.QueryValue[int](s.t, s.Pool, `select count(*) from counted`)
}

// NewWearEvent returns an event for the counter.
func NewWearEvent(userID, occasion string) schemas.Event {
	return &schemas.OutfitWorn{WearEvent: schemas.WearEvent{Envelope: schemas.Envelope{UserID: userID}, Wear: schemas.Wear{Occasion: occasion}}}
}
