package main

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestPeakMemory_RecoverHeavyUser(t *testing.T) {
	t.Parallel()
	fixture := newMemoryFixture(t)
	wearCount := chooseSize(65, 1500) // always more than one page of outbox rows
	t.Run("retried writes", func(t *testing.T) { fixture.forNewUser(t).recoverRetriedWrites(wearCount) })
	t.Run("lost erasure", func(t *testing.T) { fixture.forNewUser(t).recoverLostErasure(wearCount) })
}

// forNewUser returns a copy of the fixture for a subtest, with a new user and no backup.
func (f memoryFixture) forNewUser(t *testing.T) *memoryFixture {
	f.T, f.userID = t, f.generator.generateText(schemas.MaxUserIDBytes/4, false)
	// With wearsBeforeWash 0 no item becomes dirty, so each write has exactly one event.
	f.generator = f.generator.withOverrides(map[string]any{"userId": f.userID, "wearsBeforeWash": 0})
	testutil.Exec(t, f.stack.Pool, `drop schema if exists backup cascade`)
	return &f
}

// recoverRetriedWrites repeats every lost write after the restore with the same key and id, so each is both a retry and a conflict.
func (f *memoryFixture) recoverRetriedWrites(wearCount int) {
	writes := f.generateWearsAndFeedback(f.addItems(itemsPerMaximumWear), wearCount)
	restore := f.stack.BackUp()
	f.sendKeyedWrites(writes)
	f.publishOutbox()
	restore()
	f.sendKeyedWrites(writes)
	writeCount := wearCount + wearCount/wearsPerFeedback
	f.runRecovery(map[string]int{"restored": writeCount, "merged": writeCount, "retried": writeCount})
	f.runRecovery(map[string]int{"disowned": 1}, "--disown-all")
}

// recoverLostErasure checks that the writes which follow the restore survive the repetition of an erasure.
func (f *memoryFixture) recoverLostErasure(wearCount int) {
	f.addItems(1)
	f.publishOutbox()
	restore := f.stack.BackUp()
	testutil.RequireNoError(f, f.sendUntilAdmitted(f.generateRequest("erase-user", nil)).Decode(nil))
	f.publishOutbox()
	restore()
	f.sendKeyedWrites(f.generateWearsAndFeedback(f.addItems(itemsPerMaximumWear), wearCount))
	f.runRecovery(map[string]int{"erased": 1})
	for table, expected := range map[string]int{"wardrobe.items": itemsPerMaximumWear, "wears.wears": wearCount, "feedback.feedback": wearCount / wearsPerFeedback} {
		if actual := testutil.QueryValue[int](f, f.stack.Pool, `select count(*) from `+table+` where user_id = $1`, f.userID); actual != expected {
			f.Errorf("%s has %d rows of the erased user, expected the %d that were written after the restore", table, actual, expected)
		}
	}
}

const itemsPerMaximumWear, wearsPerFeedback = 30, 10

// keyedWrite is a request with a fixed Idempotency-Key.
type keyedWrite struct {
	generatedRequest
	key string
}

// generateWearsAndFeedback returns, for each wear, the request that logs it and, for one in wearsPerFeedback, the one that submits its feedback.
func (f *memoryFixture) generateWearsAndFeedback(itemIDs []schemas.ID, wearCount int) (writes [][]keyedWrite) {
	var sentiments []apptest.Fields
	for _, id := range itemIDs {
		sentiments = append(sentiments, apptest.Fields{"itemId": id, "sentiment": -1})
	}
	for index := range wearCount {
		wearID := schemas.NewID()
		sequence := []keyedWrite{{f.generateRequest("log-wear", map[string]any{"id": wearID, "itemIds": itemIDs}), schemas.NewID().String()}}
		if (index+1)%wearsPerFeedback == 0 {
			sequence = append(sequence, keyedWrite{f.generateRequest("submit-feedback", map[string]any{"wearId": wearID, "items": sentiments}), schemas.NewID().String()})
		}
		writes = append(writes, sequence)
	}
	return writes
}

// sendKeyedWrites sends the sequences concurrently, and the writes of each in order.
func (f *memoryFixture) sendKeyedWrites(sequences [][]keyedWrite) {
	var group errgroup.Group
	group.SetLimit(4)
	for _, sequence := range sequences {
		group.Go(func() (err error) {
			for _, write := range sequence {
				var reply client.Response
				testutil.WaitUntil(f, "the write to be admitted", func() bool {
					reply, err = f.stack.API.Send(f.Context(), write.method, write.path, write.body, http.Header{"Idempotency-Key": {write.key}})
					return err != nil || !isRetryable(reply)
				})
				if err = cmp.Or(err, reply.Decode(nil)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		f.Fatalf("%.500v", err)
	}
}

// publishOutbox runs a relay until no row is pending.
func (f *memoryFixture) publishOutbox() {
	relay := f.startRole(app.RoleRelay)
	countPending := func() int { return testutil.QueryValue[int](f, f.stack.Pool, `select count(*) from outbox.pending`) }
	for pendingCount := countPending(); pendingCount > 0; pendingCount = countPending() {
		testutil.WaitUntil(f, "the relay to publish a row", func() bool { return countPending() < pendingCount })
	}
	relay.stopAndCheck()
}

// runRecovery checks the command's peak memory, and the counts of its JSON result that expectedCounts names.
func (f *memoryFixture) runRecovery(expectedCounts map[string]int, flags ...string) {
	command := f.launcher.startCommand(f.T, commandLimitMiB, append(append([]string{"recover"}, flags...), "--yes", "--json")...)
	command.checkExit()
	for field, expected := range expectedCounts {
		if !regexp.MustCompile(fmt.Sprintf(`"%s": ?%d,`, field, expected)).MatchString(command.readOutput()) {
			f.Fatalf("expected %q to be %d in the output:\n%.3000s", field, expected, command.readOutput())
		}
	}
}
