package outboxtest_test

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
)

func Example() {
	var t *testing.T       // the running test
	var pool *pgxpool.Pool // a pool on its empty database

	writer := outboxtest.Setup(t, pool, "test")
	_ = writer // pass it to the code under test, and run that
	if events, _ := outboxtest.EventsAfter(t, pool, 0); len(events) != 1 {
		t.Errorf("%d events, expected 1", len(events))
	}
}
