//go:build kafka

package debezium_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/demo"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/ops/verify"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestConnector_InKafkaConnect(t *testing.T) {
	w := startWorker(t)
	t.Run("together", func(t *testing.T) {
		for name, test := range map[string]func(*fixture){
			"the demo passes":                     checkDemoPasses,
			"records are the same as the relay's": checkRecordsMatchRelay,
			"switching keeps every row in order":  checkPublisherSwitchKeepsOrder,
			"a dropped slot loses no rows":        checkDroppedSlotLosesNoRows,
			"a missing event is republished":      checkMissingEventIsRepublished,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(newFixture(t, w))
			})
		}
	})
	// These run alone, since an open transaction, the size of the log and the end of the worker all reach other databases.
	t.Run("a stale slot loses no rows", func(t *testing.T) { checkStaleSlotLosesNoRows(newFixture(t, w)) })
	t.Run("a recovery restores writes", func(t *testing.T) { checkRecoveryRestoresWrites(newFixture(t, w)) })
	t.Run("an idle outbox retains no WAL", func(t *testing.T) { checkIdleOutboxRetainsNoWAL(newFixture(t, w)) })
	t.Run("a killed worker resumes", func(t *testing.T) { checkKilledWorkerResumes(newFixture(t, w)) })
}

func checkDemoPasses(f *fixture) {
	f.createConnector()
	f.Run(app.RoleAll)
	f.waitForStreaming()
	var output strings.Builder
	if err := demo.Run(f.t.Context(), f.API, &output); err != nil || !strings.Contains(output.String(), "WardrobeGapResolved") {
		f.t.Fatalf("%v, after\n%s", err, &output)
	}
	f.waitForStatus("a healthy status", func(s status.SystemStatus) bool { return s.Healthy && s.Outbox.Pending == 0 })

	user := f.User("ann")
	added := user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Navy coat", "type": "coat"}, nil)
	var userAnalytics analytics.UserAnalytics
	if user.Do(http.MethodGet, "/analytics", nil, &userAnalytics); userAnalytics.ItemCount != 1 {
		f.t.Errorf("a read with the write's token sees %d items", userAnalytics.ItemCount)
	}
	f.waitForPendingCount(0)
	if event, audit := f.traceFirstEvent(added), f.runVerify(); event.State != inspect.EventPublished || audit.InKafka == 0 || audit.MissingRangeCount > 0 {
		f.t.Errorf("the event is %+v, and the verification is %+v", event, audit)
	}
}

func checkRecoveryRestoresWrites(f *fixture) {
	f.createConnector()
	f.Run(app.RoleAll)
	user := f.User("ann")
	user.AddItem("Coat", "coat")
	f.waitForPendingCount(0)
	restore := f.BackUp()
	addHat := func() client.Response {
		return user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Hat", "type": "hat"}, http.Header{"Idempotency-Key": {"hat"}})
	}
	firstReply := addHat()
	f.waitForPendingCount(0)

	f.callConnector(http.MethodPut, "/stop")
	f.waitForSlotDrop()
	restore()
	user.AddItem("Scarf", "scarf")
	_, err := f.Ops.Recovery.Recover(recovery.RecoverRequest{}).Run(f.t.Context(), "test", nil)
	testutil.RequireNoError(f.t, err)
	f.callConnector(http.MethodPut, "/resume")
	f.waitForPendingCount(0)

	var userAnalytics analytics.UserAnalytics
	retryReply := addHat()
	user.Do(http.MethodGet, "/analytics", nil, &userAnalytics)
	if audit := f.runVerify(); userAnalytics.ItemCount != 3 || audit.MissingRangeCount > 0 || string(retryReply.Body) != string(firstReply.Body) {
		f.t.Errorf("itemCount = %d, the verification is %+v, and a retry actual %s, expected %s", userAnalytics.ItemCount, audit, retryReply.Body, firstReply.Body)
	}
}

// Half of the rows reach Debezium by its snapshot, and half by the log.
func checkRecordsMatchRelay(f *fixture) {
	relayed, random := newFixture(f.t, f.worker), rand.NewChaCha8([32]byte{})
	commitToBoth := func() {
		rows := make([]outbox.Row, 5000)
		for i := range rows {
			rows[i] = outbox.Row{
				EventID: schemas.NewID(), CreatedAt: time.Now().UTC(), UserID: fmt.Sprint(`ü "用户" `, i%97), Type: schemas.DefaultCatalog.EventTypes()[i%7].Name,
				Traceparent: strings.Repeat("00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01", i%2),
				Idempotency: strings.Repeat("request", i%3), Value: make([]byte, 1+i%300),
			}
		}
		rows[0].Value = make([]byte, outbox.MaxValueBytes)
		for _, row := range rows {
			_, _ = random.Read(row.Value)
		}
		for _, side := range []*fixture{f, relayed} {
			for i := range rows {
				rows[i].Topic = schemas.DefaultCatalog.Topics()[i%len(schemas.DefaultCatalog.Topics())].WithPrefix(side.Config.TopicPrefix)
			}
			testutil.RequireNoError(f.t, side.commitRows(rows))
		}
	}
	commitToBoth()
	f.createConnector()
	f.Run(app.RoleRelay)
	relayed.runRelay()
	f.waitForPendingCount(0)
	commitToBoth()
	f.waitForPendingCount(0)
	relayed.waitForPendingCount(0)

	actual, expected := f.describeRecords(), relayed.describeRecords()
	if len(actual) != 10_000 || len(expected) != 10_000 {
		f.t.Fatalf("Debezium sent %d records and the relay %d", len(actual), len(expected))
	}
	for i := range expected {
		if actual[i] != expected[i] {
			f.t.Fatalf("Debezium sent\n%.2000s\nand the relay\n%.2000s", actual[i], expected[i])
		}
	}
}

func checkPublisherSwitchKeepsOrder(f *fixture) {
	for range 2 { // the second time, Connect still has the offsets of the first
		stopRelay := f.runRelay()
		f.writeRows()
		f.assertAllDeliveredInOrder()

		var stopObserver func()
		f.runWhileWriting(func() {
			stopRelay()
			stopObserver = f.Run(app.RoleRelay)
			f.createConnector()
			f.waitForStreaming()
		})
		f.assertAllDeliveredInOrder()

		f.runWhileWriting(func() {
			f.callConnector(http.MethodDelete, "")
			f.waitForSlotDrop()
			stopObserver()
		})
	}
	f.runRelay()
	f.assertAllDeliveredInOrder()
}

// The slot is left from some earlier connector, and rows are pending from both before and after it was made.
// One more is written before the snapshot, and commits after it.
func checkStaleSlotLosesNoRows(f *fixture) {
	testutil.Exec(f.t, f.Pool, `create publication outfitguru_outbox for table outbox.events`)
	f.writeRows()
	testutil.Exec(f.t, f.Pool, `select pg_create_logical_replication_slot($1, 'pgoutput')`, f.connector.Config["slot.name"])
	f.Run(app.RoleRelay)
	testutil.RequireNoError(f.t, postgres.Transact(f.t.Context(), f.Pool, func(tx *postgres.Tx) error {
		tx.Queue(`set local idle_in_transaction_session_timeout = 0`)
		outbox.Append(tx, []outbox.Row{f.newNextRow("slow")})
		testutil.RequireNoError(f.t, tx.Flush(f.t.Context()))
		f.runWhileWriting(func() {
			f.createConnector()
			f.waitForStreaming()
		})
		f.waitForPendingCount(0)
		return nil
	}))
	f.assertAllDeliveredInOrder()
}

func checkIdleOutboxRetainsNoWAL(f *fixture) {
	f.createConnector()
	f.waitForStreaming()
	const unrelatedWALBytes = 32 << 20
	other := testutil.OpenPool(f.t, testutil.CreateDurableDatabase(f.t))
	f.callConnector(http.MethodPut, "/pause")
	testutil.Exec(f.t, other, `select pg_logical_emit_message(true, 'noise', repeat('x', $1))`, unrelatedWALBytes)
	f.waitForStatus("the WAL to be reported", func(s status.SystemStatus) bool { return s.Slots[0].RetainedBytes > unrelatedWALBytes })

	f.callConnector(http.MethodPut, "/resume")
	f.waitForStatus("the WAL to be released", func(s status.SystemStatus) bool {
		testutil.Exec(f.t, other, `checkpoint`) // a slot advances only to such a record, which a busy server logs every 15 s
		return s.Slots[0].Active && s.Slots[0].RetainedBytes < unrelatedWALBytes/8
	})
	if sent := f.describeRecords(); len(sent) > 0 {
		f.t.Errorf("heartbeats reached the event topics: %.200s", slices.Min(sent))
	}
}

func checkKilledWorkerResumes(f *fixture) {
	f.createConnector()
	f.Run(app.RoleRelay)
	f.writeRows()
	f.waitForStreaming()
	f.runWhileWriting(func() {
		f.waitForStatus("some rows to be streamed", func(s status.SystemStatus) bool { return s.Outbox.LastID-s.Outbox.Pending > 500 })
		f.worker.Kill()
		f.worker.start(f.t)
		f.createConnector()
		f.waitForStreaming()
	})
	f.assertAllDeliveredInOrder()
}

// This connector has only the privileges that the docs list.
func checkDroppedSlotLosesNoRows(f *fixture) {
	role := f.Config.TopicPrefix
	testutil.Exec(f.t, f.Pool, fmt.Sprintf(`
		create role %[1]s login replication password 'least';
		grant usage on schema outbox to %[1]s;
		grant select on outbox.events, outbox.pending to %[1]s;
		create publication outfitguru_outbox for table outbox.events`, role))
	maps.Copy(f.connector.Config, map[string]string{"database.user": role, "database.password": "least", "publication.autocreate.mode": "disabled"})
	f.createConnector()
	f.Run(app.RoleAPI, app.RoleRelay)
	user := f.User("ann")
	user.AddItem("Before", "coat")
	f.waitForPendingCount(0)

	f.callConnector(http.MethodPut, "/stop")
	f.waitForSlotDrop()
	added := user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Meanwhile", "type": "coat"}, nil)
	if audit, state := f.runVerify(), f.traceFirstEvent(added).State; audit.InKafka != 1 || audit.InFlight != 1 || state != inspect.EventPending {
		f.t.Fatalf("with the connector stopped, the event is %s and the verification is %+v", state, audit)
	}

	f.callConnector(http.MethodPut, "/resume")
	f.waitForPendingCount(0)
	if audit, state := f.runVerify(), f.traceFirstEvent(added).State; audit.InKafka != 2 || audit.MissingRangeCount != 0 || state != inspect.EventPublished {
		f.t.Errorf("after its restart, the event is %s and the verification is %+v", state, audit)
	}
}

// Rows that are written while the table is out of the publication are the same to Debezium as WAL that it has lost.
func checkMissingEventIsRepublished(f *fixture) {
	f.createConnector()
	f.Run(app.RoleRelay)
	monthAgo := time.Now().UTC().Add(-30 * 24 * time.Hour)
	writer, err := f.OpenOutbox(f.t.Context())
	testutil.RequireNoError(f.t, err)
	write := func() {
		rows, err := writer.Encode(nil, &schemas.OutfitWorn{WearEvent: schemas.WearEvent{Envelope: schemas.Envelope{UserID: "ann"}}}, outbox.Origin{At: monthAgo})
		testutil.RequireNoError(f.t, errors.Join(err, f.commitRows(rows)))
	}
	write()
	f.waitForPendingCount(0)
	f.waitForStreaming()
	testutil.Exec(f.t, f.Pool, `alter publication outfitguru_outbox drop table outbox.events`)
	write()
	testutil.Exec(f.t, f.Pool, `alter publication outfitguru_outbox add table outbox.events`)
	write()
	f.waitForPendingCount(1)

	if audit := f.runVerify(); audit.Lost != 1 || len(audit.MissingRanges) != 1 || audit.MissingRanges[0].Kind != verify.KindOvertaken {
		f.t.Fatalf("the verification is %+v", audit)
	}
	_, err = f.NewPruner().PruneOnce(f.t.Context())
	testutil.RequireNoError(f.t, err)
	if kept := testutil.QueryValue[[]int64](f.t, f.Pool, `select array(select id from outbox.events)`); !slices.Equal(kept, []int64{2}) {
		f.t.Fatalf("pruning left the rows %v, and not just the unpublished one", kept)
	}
	republish, err := f.Ops.Repair.Republish(f.t.Context(), repair.RepublishRequest{From: "start"})
	testutil.RequireNoError(f.t, err)
	_, err = republish.Run(f.t.Context(), "test", nil)
	testutil.RequireNoError(f.t, err)
	f.waitForPendingCount(0)
	if audit := f.runVerify(); audit.Lost != 0 || audit.MissingRangeCount != 0 || audit.InKafka == 0 {
		f.t.Errorf("after republishing, the verification is %+v", audit)
	}
}
