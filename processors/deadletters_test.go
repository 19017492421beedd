package processors_test

import (
	"slices"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
)

func TestCopyToTopic_BoundsPageByUncompressedBytes(t *testing.T) {
	f := newFixture(t)
	const recordCount, recordBytes, maxPageBytes = 20, 512 << 10, 4 << 20
	// Zeros are malformed as a value, and compress to almost nothing in Postgres.
	half := make([]byte, recordBytes/2)
	var records []*kgo.Record
	for offset := range int64(recordCount) {
		records = append(records, &kgo.Record{Topic: f.topic, Offset: offset, Value: half, Headers: []kgo.RecordHeader{{Key: "padding", Value: half}}})
	}
	runner := f.newRunner(newCounter("counter"))
	_, err := runner.Applier.Apply(t.Context(), records, processors.Options{})
	testutil.RequireNoError(t, err)
	f.expectCounts("counter", 0, recordCount)

	testutil.RequireNoError(t, runner.DeadLetters.CopyToTopic(t.Context()))

	// Each page is marked as copied by its own transaction, so the rows of a page share their xmin.
	pageSizes := testutil.QueryValue[[]int](t, f.pool, `
		select array(select count(*) from processing.dead_letters where copied group by xmin::text order by min("offset"))`)
	const fullPage = maxPageBytes / recordBytes
	if expected := []int{fullPage, fullPage, recordCount - 2*fullPage}; !slices.Equal(pageSizes, expected) {
		t.Errorf("the dead letters were loaded in pages of %v, expected %v", pageSizes, expected)
	}
	if copies := testutil.ReadRecords(t, f.brokers, runner.DeadLetterTopic()); len(copies) != recordCount {
		t.Errorf("the dead-letter topic has %d records, expected %d", len(copies), recordCount)
	}
}
