package ops_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/ops"
)

func FuzzParsePosition(f *testing.F) {
	for _, seed := range []string{"start", "end", "2h", "99999d", "0", "2026-03-05T09:00:00+01:00", "0001-01-01", "0:1", "a.b:999999999:999999999999999999, 1:2"} {
		f.Add(seed)
	}
	now := time.Date(2026, 3, 5, 9, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		position, err := ops.ParsePosition("from", text, now)
		if err != nil {
			if apiErr, ok := errors.AsType[*apierror.Error](err); !ok || apiErr.Field != "from" {
				t.Errorf("%q failed with %v", text, err)
			}
			return
		}
		if isStart := reflect.DeepEqual(position, ops.Position{}); isStart != (text == "start") {
			t.Errorf("%q was read as %+v", text, position)
		}
		for _, offset := range position.Offsets {
			reparsed, err := ops.ParsePosition("from", strings.TrimPrefix(offset.String(), ":"), now)
			if err != nil || offset.Partition < 0 || offset.Offset < 0 || !reflect.DeepEqual(reparsed.Offsets, []ops.Offset{offset}) {
				t.Errorf("%q has the offset %v, which reads as %+v, %v", text, offset, reparsed, err)
			}
		}
	})
}
