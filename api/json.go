package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json/jsontext"
)

// maxTokens bounds the memory of validation, which allocates a few hundred bytes for each JSON token.
const maxTokens = 10_000

// unmarshalStrictly rejects invalid UTF-8 and duplicate names. encoding/json would silently replace the first, and merge
// the values of a duplicate name, of which validation sees only the last.
func unmarshalStrictly(data []byte, target any) error {
	if len(data) <= maxTokens && jsontext.Value(data).IsValid() {
		return json.Unmarshal(data, target)
	}
	decoder := jsontext.NewDecoder(bytes.NewReader(data))
	for range maxTokens + 1 {
		_, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return json.Unmarshal(data, target)
		}
		if err != nil {
			return errors.New(strings.TrimPrefix(err.Error(), "jsontext: "))
		}
	}
	return fmt.Errorf("must have at most %d JSON tokens (names, values and brackets)", maxTokens)
}

// encodeJSON encodes a response body as Huma would.
func encodeJSON(body any) ([]byte, error) {
	var encoded bytes.Buffer
	err := huma.DefaultJSONFormat.Marshal(&encoded, body)
	return encoded.Bytes(), err
}
