package spreadsheet_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
	"github.com/outfitguru/outfitguru/schemas"
)

var edgeCaseTexts = []string{
	"coat", "Sweaters", "Workout", "N/A", "none", "Total", "name", "sep=;", "007", "1/2", "TRUE", "'90s", "羽織", "قميص", "e\u0301", "👗",
	"=", "+", "-", "@", "'", `"`, `\`, ",", ";", "|", "/", " and ", "[", `["a"]`, "{", " ", "\t", "\n", "\r", "\r\n", "\u00a0", "\ufeff", "\x1a",
}

func pickRandom[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func randomText(random *rand.Rand) (text string) {
	for strings.TrimSpace(text) == "" || random.IntN(2) == 0 {
		text += pickRandom(random, edgeCaseTexts...)
	}
	return text
}

func randomItem(random *rand.Rand) schemas.Item {
	item := schemas.Item{
		Name: randomText(random), Type: pickRandom(random, randomText(random), pickRandom(random, garment.Types...).Name), Slot: pickRandom(random, garment.Slots...),
		Formality: schemas.Formality{Min: random.IntN(3), Max: 2 + random.IntN(4)}, Clo: pickRandom(random, 0, 1.234, 5*random.Float64()),
		Rain: pickRandom(random, garment.RainRatings...), WearsBeforeWash: random.IntN(101),
		Laundry: pickRandom(random, wardrobe.Clean, wardrobe.Dirty), Availability: pickRandom(random, wardrobe.Availabilities...),
		AcquiredOn: pickRandom(random, nil, new("2024-02-01"), new("1900-12-31")), ImageURL: pickRandom(random, nil, new("https://example.com/a,b;=c")),
		Price: pickRandom(random, nil, &schemas.Money{
			Amount: pickRandom(random, "0", "120.00", "1.234", "999.000", "0.125", "999999999999.9999"), Currency: pickRandom(random, "EUR", "XXX", "TBD", "ABC"),
		}),
	}
	for n := range item.ID {
		item.ID[n] = byte(random.Uint32())
	}
	for range random.IntN(4) {
		item.Colors = append(item.Colors, randomText(random))
	}
	object, _ := json.Marshal(map[string]any{randomText(random): []any{randomText(random), json.Number("1.10")}})
	item.Metadata = pickRandom(random, nil, new(schemas.JSON("{}")), new(schemas.JSON(object)))
	return item
}

func exportItems(t *testing.T, items ...schemas.Item) string {
	t.Helper()
	var file strings.Builder
	if err := spreadsheet.Write(&file, func(visit func(schemas.Item) error) (err error) {
		for _, item := range items {
			err = errors.Join(err, visit(item))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestWrite_StreamsItems(t *testing.T) {
	t.Parallel()
	var file strings.Builder
	errConnectionLost := errors.New("the connection is lost")
	if err := spreadsheet.Write(&file, func(func(schemas.Item) error) error { return errConnectionLost }); !errors.Is(err, errConnectionLost) || file.Len() > 0 {
		t.Errorf("a failure before the first item gave %v, and wrote %q", err, file.String())
	}
	err := spreadsheet.Write(&file, func(visit func(schemas.Item) error) (err error) {
		for range 1000 {
			err = errors.Join(err, visit(schemas.Item{Name: "Hat"}))
		}
		if rows := strings.Count(file.String(), "Hat"); rows < 500 {
			t.Errorf("only %d of 1000 rows were written before the end", rows)
		}
		return err
	})
	if err != nil || !strings.HasPrefix(file.String(), "\ufeffid,name,") {
		t.Errorf("got %v, and a file that starts %.20q", err, file.String())
	}
}

func TestWrite_RoundTripsExactly(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		items := make([]schemas.Item, random.IntN(6))
		for n := range items {
			items[n] = randomItem(random)
		}
		file := exportItems(t, items...)
		options := pickRandom(random, spreadsheet.Options{}, spreadsheet.Options{Currency: "GBP", DateOrder: "mdy", Decimal: "comma"})
		actual := mustRead(t, file, options)
		if len(actual.Entries) != len(items) || len(getNotesForNewItems(actual)) > 0 {
			t.Fatalf("%q: rejected %v, with notes %q", file, actual.Rejected, getNotesForNewItems(actual))
		}
		for n, i := range items {
			expected := wardrobe.ItemDraft{ID: &i.ID, Name: i.Name, Type: i.Type, ItemDetails: wardrobe.ItemDetails{
				Slot: i.Slot, Colors: i.Colors, Formality: &i.Formality, Clo: &i.Clo, Rain: i.Rain, WearsBeforeWash: &i.WearsBeforeWash, Price: i.Price,
				AcquiredOn: i.AcquiredOn, ImageURL: i.ImageURL, Metadata: i.Metadata, Laundry: i.Laundry, Availability: i.Availability,
			}}
			if !reflect.DeepEqual(actual.Entries[n].Draft, expected) {
				t.Fatalf("%q:\n got %#v\nexpected %#v", file, actual.Entries[n].Draft, expected)
			}
		}
	}
}

func TestWrite_EscapesFormulas(t *testing.T) {
	t.Parallel()
	random, formula := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`^(\s*[-=+@]|[\t\r])`)
	for range 1000 {
		file := exportItems(t, randomItem(random))
		// A spreadsheet splits at its own locale's separator, whichever the file has.
		for _, separator := range ",;\t" {
			records := csv.NewReader(strings.NewReader(file))
			records.Comma, records.LazyQuotes, records.FieldsPerRecord = separator, true, -1
			rows, err := records.ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			for _, row := range rows {
				for _, cell := range row {
					if formula.MatchString(cell) {
						t.Fatalf("%q, split at %q, has the formula %q", file, separator, cell)
					}
				}
			}
		}
	}
}

func TestWrite_OmitsRetiredItems(t *testing.T) {
	t.Parallel()
	if actual, expected := exportItems(t, schemas.Item{Name: "Old coat", RetiredAt: &time.Time{}}), exportItems(t); actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestRead_KeepsLiteralApostrophe(t *testing.T) {
	t.Parallel()
	if actual := readDrafts(t, "Name\n'90s jacket")[0].Name; actual != "'90s jacket" {
		t.Errorf("got %q", actual)
	}
}
