package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestCurrency_NewValuesMustBeISOCodes(t *testing.T) {
	s, user := startAPIOnly(t)
	buildPrice := func(code string) fields { return fields{"amount": "5", "currency": code} }
	expectStatus(t, user.Try(post, items, fields{"name": "Hat", "type": "hat", "price": buildPrice("ZZZ")}, nil), http.StatusUnprocessableEntity)
	csv := []byte("Name,Type,Price,Currency\nCap,hat,5,ZZZ\nBeret,hat,5 ZWG,\n")
	report := string(user.Try(post, "/wardrobe/imports", csv, http.Header{"Content-Type": {"text/csv"}}).Body)
	if imported := testutil.QueryValue[string](t, s.Pool, `select string_agg(state -> 'price' ->> 'currency', ' ') from wardrobe.items`); imported != "ZWG" ||
		!strings.Contains(report, "ISO 4217") {
		t.Errorf("imported the currencies %q, with the report %s", imported, report)
	}

	id := user.Create(items, fields{"name": "Hat", "type": "hat", "price": buildPrice("VES")})
	testutil.Exec(t, s.Pool, `update wardrobe.items set state = replace(state::text, 'VES', 'ZZZ')::json`) // as an earlier release could store
	path := items + "/" + id.String()
	expectStatus(t, user.Try(patch, path, fields{"name": "Old hat"}, nil), http.StatusOK)
	expectStatus(t, user.Try(patch, path, fields{"price": buildPrice("ZZZ")}, nil), http.StatusOK)
	expectStatus(t, user.Try(patch, path, fields{"price": buildPrice("ZZY")}, nil), http.StatusUnprocessableEntity)
	stored := getItem(user, id).Item
	event := &schemas.ClothingItemUpdated{ItemEvent: schemas.ItemEvent{Envelope: schemas.Envelope{AggregateID: id}, Item: stored}}
	if err := wardrobe.Restorer.Check(event); err != nil || stored.Price.Currency != "ZZZ" {
		t.Errorf("recovery's validation of an item priced in %s: %v", stored.Price.Currency, err)
	}
}
