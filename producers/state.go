package producers

import (
	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// encodeState returns the value of a state column. The options give the output of encoding/json, which existing rows
// have: a nil slice stays nil, and embedded raw JSON keeps its escapes, so that a state equals itself after a round trip.
func encodeState(state any) ([]byte, error) { return json.Marshal(state, jsonv1.DefaultOptionsV1()) }

func decodeState(data []byte, state any) error { return json.Unmarshal(data, state) }

func encodeRow(row savedRow) (storedRow, error) {
	state, err := encodeState(row.state)
	return storedRow{row.version, row.isLive, state}, err
}

func encodeRows(savedRows map[rowKey]savedRow) ([]keyedRow, error) {
	rows := make([]keyedRow, 0, len(savedRows))
	for key, saved := range savedRows {
		row, err := encodeRow(saved)
		if err != nil {
			return nil, err
		}
		rows = append(rows, keyedRow{key, row})
	}
	return rows, nil
}
