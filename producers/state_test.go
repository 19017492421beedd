package producers

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/schemas"
)

// Earlier releases wrote states with encoding/json.
func TestEncodeState_MatchesEncodingJSON(t *testing.T) {
	t.Parallel()
	at := time.Date(2026, time.March, 10, 12, 0, 0, 1000, time.UTC)
	for _, state := range []any{
		&schemas.Item{ID: schemas.NewID(), Name: "<é & \u2028>", Clo: 0.08, AddedAt: at, RetiredAt: &at, Metadata: new(schemas.JSON(`{"a":"\u003c","b":1.50}`))},
		&schemas.Wear{Items: []schemas.WornItem{{Colors: []string{}}, {}}},
		&schemas.Profile{Location: &schemas.Location{Latitude: 1e-7}},
		new(3),
	} {
		expected, _ := json.Marshal(state)
		if actual, err := encodeState(state); err != nil || string(actual) != string(expected) {
			t.Errorf("encodeState = %s, %v; expected %s", actual, err, expected)
		}
		decoded := reflect.New(reflect.TypeOf(state).Elem()).Interface()
		if err := decodeState(expected, decoded); err != nil || !reflect.DeepEqual(decoded, state) {
			t.Errorf("decodeState = %+v, %v; expected %+v", decoded, err, state)
		}
	}
}
