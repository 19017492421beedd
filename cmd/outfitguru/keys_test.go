package main

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestKeysRevoke_PublishesAndSucceedsWithoutKafka(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	key, _, err := s.Keys.Create(t.Context(), "leaked", auth.Scopes, "")
	testutil.RequireNoError(t, err)

	unreachableBroker := testutil.NewProxy(t, s.Config.KafkaBrokers[0])
	unreachableBroker.Cut()
	startProcess(t, buildEnvironment(s, "OUTFITGURU_KAFKA_BROKERS="+unreachableBroker.Addr()), "keys", "revoke", key.ID).expectExit(true, "not published to Kafka")
	if count := countRows(t, s, `auth.keys where revoked_at is not null`); count != 1 {
		t.Fatalf("revoked key count = %d, expected 1", count)
	}

	// On a busy machine the command's timeout may expire, and it is safe to repeat.
	testutil.WaitUntil(t, "the revocation to be published", func() bool {
		startProcess(t, buildEnvironment(s), "keys", "revoke", key.ID).expectExit(true, "Revoked")
		records := testutil.ReadRecords(t, s.Config.KafkaBrokers, s.Config.TopicPrefix+".revocations")
		return len(records) > 0 && string(records[0].Key) == key.ID
	})
}
