package schemas_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/outfitguru/outfitguru/schemas"
)

func TestNewCatalog_RejectsInvalidDefinitions(t *testing.T) {
	t.Parallel()
	order := schemas.Define[OrderPlaced]("orders")
	for _, test := range []struct {
		fileName, schema string
		definitions      []schemas.Definition
		expectedError    string
	}{
		{"OrderPlaced.v2.avsc", orderPlacedSchema, []schemas.Definition{order}, "avro/OrderPlaced.v1.avsc"},
		{"OrderPlaced.v1.avsc", "{", []schemas.Definition{order}, "parse schema version 1"},
		{"OrderPlaced.v1.avsc", strings.Replace(orderPlacedSchema, "OrderPlaced", "Order", 1), []schemas.Definition{order}, `record name "Order"`},
		{"OrderPlaced.v1.avsc", orderPlacedSchema, []schemas.Definition{order, order}, "defined twice"},
		{"OrderPlaced.v1.avsc", orderPlacedSchema, []schemas.Definition{schemas.DefineBroadcast[OrderPlaced]()}, "no topic"},
	} {
		_, err := schemas.NewCatalog(fstest.MapFS{"avro/" + test.fileName: {Data: []byte(test.schema)}}, test.definitions...)
		if err == nil || !strings.Contains(err.Error(), test.expectedError) {
			t.Errorf("error = %v, expected one that contains %q", err, test.expectedError)
		}
	}
}

func TestNewCatalog_BroadcastIncludesTopicsDefinedLater(t *testing.T) {
	t.Parallel()
	catalog := schemas.MustNewCatalog(schemas.Files,
		schemas.DefineBroadcast[schemas.UserErased](), schemas.Define[schemas.OutfitWorn]("b"),
		schemas.Define[schemas.PlanCancelled]("a"), schemas.Define[schemas.WearRetracted]("b"))
	if actual := catalog.TypeByName("UserErased").Topics; !slices.Equal(actual, []schemas.Topic{"b", "a"}) {
		t.Errorf("topics of UserErased = %v, expected [b a]", actual)
	}
}

func TestCatalog_ExcludesTypesOfOtherCatalogs(t *testing.T) {
	t.Parallel()
	orders := schemas.MustNewCatalog(orderFiles, schemas.Define[OrderPlaced]("orders"))
	encoder, source := newEncoderAndSource()
	event := newFilledEvent(schemas.DefaultCatalog.TypeByName("OutfitWorn"))
	if orders.CheckPublishable(event) == nil || schemas.DefaultCatalog.CheckPublishable(&OrderPlaced{}) == nil {
		t.Error("CheckPublishable accepted an event of another catalog")
	}
	decoded, err := schemas.NewDecoder(orders, source).Decode(t.Context(), mustEncode(t, encoder, event))
	if unknown, ok := decoded.(*schemas.Unknown); err != nil || !ok || unknown.EventID != event.Meta().EventID {
		t.Errorf("Decode = %+v, %v; expected Unknown with the event's envelope", decoded, err)
	}
}
