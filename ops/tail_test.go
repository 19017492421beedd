package ops_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/schemas"
)

func (f fixture) readTail(query inspect.RecordQuery) (records []inspect.TopicRecord, deletedRanges []ops.OffsetRange) {
	f.t.Helper()
	tail, err := f.Ops.Inspector.OpenTail(f.t.Context(), query)
	testutil.RequireNoError(f.t, err)
	testutil.RequireNoError(f.t, tail.Read(f.t.Context(), false, func(batch []inspect.TopicRecord) error {
		records = append(records, batch...)
		return nil
	}))
	return records, tail.Expired
}

func TestTail_DecodesAndFiltersRecords(t *testing.T) {
	f := newFixture(t, app.RoleAPI, app.RoleRelay, "analytics")
	for _, user := range []string{"ada", "bo", "cy", "ada"} {
		f.addItem(user)
	}
	f.produceRecords(&kgo.Record{Topic: f.getTopicName(schemas.WardrobeTopic), Key: []byte("bo"), Value: []byte("malformed, not Avro")})
	f.waitUntilConsumed("analytics")

	for query, expected := range map[inspect.RecordQuery]int{
		{Topic: "wardrobe", From: "start"}:                         5,
		{Topic: f.getTopicName(schemas.WardrobeTopic), From: "1h"}: 5,
		{Topic: "wardrobe", From: "1900-01-01"}:                    5,
		{Topic: "wardrobe", From: "end"}:                           0,
		{Topic: "wardrobe", From: "2999-01-01"}:                    0,
		{Topic: "wardrobe", From: "1h", UserID: "ada"}:             2,
		{Topic: "wardrobe", From: "1h", Type: "ClothingItemAdded"}: 4,
		{Topic: "wears", From: "start"}:                            0,
	} {
		if actual, deletedRanges := f.readTail(query); len(actual) != expected || deletedRanges != nil {
			t.Errorf("%+v returned %d records and the deleted ranges %v; expected %d", query, len(actual), deletedRanges, expected)
		}
	}
	deadLetters, _ := f.readTail(inspect.RecordQuery{Topic: "dlq.analytics", From: "start"})
	if len(deadLetters) != 1 || deadLetters[0].Event != nil || !strings.Contains(deadLetters[0].Error, "magic byte") || deadLetters[0].Headers["dlq.topic"] == "" {
		t.Errorf("the dead letters are %s", toJSON(deadLetters))
	}
	for query, expected := range map[inspect.RecordQuery]string{
		{Topic: "hats", From: "start"}:                    "no topic",
		{Topic: "wardrobe", From: "start", Type: "Added"}: "no event type",
		{Topic: "wardrobe", From: "7:0"}:                  "no partition 7",
		{Topic: "wardrobe", From: "0:99"}:                 "ends at offset",
		{Topic: "wardrobe", From: "0:0,wardrobe:0:0"}:     "twice",
		{Topic: "wardrobe", From: "wears:0:0"}:            "the topic is one of",
	} {
		if _, err := f.Ops.Inspector.OpenTail(t.Context(), query); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%+v returned %v, expected %q", query, err, expected)
		}
	}

	tail, err := f.Ops.Inspector.OpenTail(t.Context(), inspect.RecordQuery{Topic: "wardrobe", From: "end"})
	testutil.RequireNoError(t, err)
	id := f.addItem("di")
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	err = tail.Read(ctx, true, func(records []inspect.TopicRecord) error {
		stop()
		if len(records) != 1 || records[0].Event.(schemas.Event).Meta().EventID != id {
			t.Errorf("Read with follow returned %s", toJSON(records))
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Read with follow ended with %v", err)
	}
}

func TestTail_EndsAtTransactionMarkersAndReportsDeletedRanges(t *testing.T) {
	f := newFixture(t)
	topic := f.getTopicName(schemas.DeadLetterTopic("gaps"))
	producer := testutil.NewKafkaClient(t, f.Config.KafkaBrokers, kgo.TransactionalID(topic))
	for _, end := range []kgo.TransactionEndTry{kgo.TryCommit, kgo.TryCommit, kgo.TryAbort} {
		testutil.RequireNoError(t, producer.BeginTransaction())
		testutil.RequireNoError(t, producer.ProduceSync(t.Context(), &kgo.Record{Topic: topic}).FirstErr())
		testutil.RequireNoError(t, producer.EndTransaction(t.Context(), end))
	}
	f.waitForStatus("the last marker", func(report status.SystemStatus) bool {
		return slices.ContainsFunc(report.Topics, func(s status.TopicStatus) bool { return s.Name == topic && s.Produced == 6 })
	})

	for _, testCase := range []struct {
		expireBefore  int64
		from          string
		records       int
		deletedRanges string
	}{
		{0, "start", 2, ""}, {2, "start", 1, ""}, {2, "0:2", 1, ""}, {2, "0:1", 1, "1 to 1"}, {2, "1h", 1, "0 to 1"}, {6, "start", 0, ""}, {6, "0:3", 0, "3 to 5"},
	} {
		f.deleteRecordsBefore(ops.Offset{Topic: topic, Offset: testCase.expireBefore})
		records, deletedRanges := f.readTail(inspect.RecordQuery{Topic: topic, From: testCase.from})
		if len(records) != testCase.records || (deletedRanges == nil) != (testCase.deletedRanges == "") || !strings.Contains(fmt.Sprint(deletedRanges), testCase.deletedRanges) {
			t.Errorf("%+v returned %d records and the deleted ranges %v", testCase, len(records), deletedRanges)
		}
	}
}

func TestBrowse_ReturnsEachRecordOnceInOrder(t *testing.T) {
	f := newFixture(t, app.RoleAPI)
	random, startTime := rand.New(rand.NewPCG(1, 2)), time.Now().Add(-time.Minute)
	records := make([]*kgo.Record, 30_000)
	var retractionTimes []int64
	for i := range records {
		records[i] = &kgo.Record{Topic: f.getTopicName(schemas.WearsTopic), Key: []byte{byte('a' + random.IntN(5))}, Timestamp: startTime.Add(time.Duration(i) * time.Millisecond)}
		if i%2500 == 0 {
			records[i].Headers = []kgo.RecordHeader{{Key: "type", Value: []byte("WearRetracted")}}
			retractionTimes = append(retractionTimes, records[i].Timestamp.UnixMilli())
		}
	}
	f.produceRecords(records...)
	listTimes := func(records []*kgo.Record) (times []int64) {
		for _, record := range records {
			times = append(times, record.Timestamp.UnixMilli())
		}
		return times
	}
	reverseTimes := func(times []int64) []int64 {
		times = slices.Clone(times)
		slices.Reverse(times)
		return times
	}

	const pageCount = 6
	for query, expected := range map[string][]int64{
		"limit=7":                                 reverseTimes(listTimes(records[len(records)-7*pageCount:])),
		"limit=7&from=start":                      listTimes(records[:7*pageCount]),
		"limit=5&type=WearRetracted":              reverseTimes(retractionTimes),
		"limit=50&type=WearRetracted&from=1h":     retractionTimes,
		"limit=5&type=WearRetracted&user=unknown": nil,
	} {
		var actual []int64
		for cursor, pageIndex := new(""), 0; cursor != nil && pageIndex < pageCount; pageIndex++ {
			var page struct {
				Items      []inspect.TopicRecord
				NextCursor *string
			}
			if statusCode := f.getOpsRoute("/topics/wears/records?"+query+"&cursor="+*cursor, &page); statusCode != http.StatusOK {
				t.Fatalf("%s: status %d", query, statusCode)
			}
			for _, record := range page.Items {
				actual = append(actual, record.Time.UnixMilli())
			}
			cursor = page.NextCursor
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%s gave\n%v, expected\n%v", query, actual, expected)
		}
	}
	if statusCode := f.getOpsRoute("/topics/wears/records?cursor=ZW5k", new(any)); statusCode != http.StatusUnprocessableEntity {
		t.Errorf("an invalid cursor returned status %d", statusCode)
	}
}
