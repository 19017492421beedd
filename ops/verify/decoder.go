package verify

import (
	"context"
	"errors"

	"github.com/linkedin/goavro/v2"

	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// goavro allocates whatever a value's block counts specify, up to these limits. No valid event reaches them.
func init() { goavro.MaxBlockCount, goavro.MaxBlockSize = outbox.MaxValueBytes/4, outbox.MaxValueBytes }

// independentDecoder decodes with a different library from the encoder's. It holds a codec for each schema id,
// which is nil if the schema is unknown or invalid.
type independentDecoder map[int]*goavro.Codec

// decodeEventID decodes the whole value. The id is zero if the value is not an event. An error means that source failed.
func (codecs independentDecoder) decodeEventID(ctx context.Context, source schemas.Source, value []byte) (schemas.ID, error) {
	var eventID schemas.ID
	schemaID, body, framingErr := schemas.Unframe(value)
	if _, isCached := codecs[schemaID]; !isCached && framingErr == nil {
		schema, err := source.Schema(ctx, schemaID)
		if err != nil && !errors.Is(err, schemas.ErrNoSuchSchema) {
			return eventID, err
		}
		codecs[schemaID], _ = goavro.NewCodec(schema)
	}
	if codec := codecs[schemaID]; codec != nil && framingErr == nil {
		decoded, remainder, err := codec.NativeFromBinary(body)
		if err == nil && len(remainder) == 0 {
			fields, _ := decoded.(map[string]any)
			text, _ := fields["eventId"].(string)
			eventID, _ = schemas.ParseID(text)
		}
	}
	return eventID, nil
}
