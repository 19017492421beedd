package ops_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/ops"
)

func TestParsePosition(t *testing.T) {
	t.Parallel()
	now := time.Date(2026, 3, 5, 12, 0, 0, 0, time.FixedZone("", -5*3600))
	for text, expected := range map[string]ops.Position{
		"start":                  {},
		"end":                    {End: true},
		"2h":                     {Time: now.Add(-2 * time.Hour)},
		"3d":                     {Time: now.Add(-72 * time.Hour)},
		"2026-03-05T17:00:00.5Z": {Time: now.Add(time.Second / 2)},
		"2026-03-05 12:00:00":    {Time: now},
		"2026-03-05":             {Time: now.Add(-12 * time.Hour)},
		"0:12, og.dlq.gaps:3:0":  {Offsets: []ops.Offset{{Offset: 12}, {Topic: "og.dlq.gaps", Partition: 3}}},
	} {
		actual, err := ops.ParsePosition("from", text, now)
		if err != nil || actual.End != expected.End || !actual.Time.Equal(expected.Time) || !reflect.DeepEqual(actual.Offsets, expected.Offsets) {
			t.Errorf("%q gave %+v, %v; expected %+v", text, actual, err, expected)
		}
	}
	for _, text := range []string{"", "0", "12", "-2h", "0:-1", "0:1,", "a:b", "0:99999999999999999999", "4294967296:0", "yesterday", "2026-13-01"} {
		if actual, err := ops.ParsePosition("from", text, now); err == nil || !strings.HasPrefix(err.Error(), "from: ") {
			t.Errorf("%q gave %+v, %v", text, actual, err)
		}
	}
}
