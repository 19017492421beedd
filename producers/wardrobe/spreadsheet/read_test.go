package spreadsheet_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	header = "Item,Category,Colour,Brand,Price,Bought\n"
	coat   = "Navy coat,Outerwear,\"Navy, Grey\",Aldér,1250.50,2024-02-01\n"
	heels  = "3\" heels,Shoes,Red,,80.00,2023-11-25\n"
	sample = header + coat + heels
)

func mustRead(t testing.TB, file string, options spreadsheet.Options) spreadsheet.Sheet {
	t.Helper()
	actual, err := spreadsheet.Read([]byte(file), options)
	if err != nil {
		t.Fatal(err)
	}
	return actual
}

// readDrafts reads a file, and fails the test if a row is rejected.
func readDrafts(t testing.TB, file string) (all []wardrobe.ItemDraft) {
	t.Helper()
	actual := mustRead(t, file, spreadsheet.Options{})
	if len(actual.Rejected) > 0 {
		t.Fatalf("rejected %v of %q", actual.Rejected, file)
	}
	for _, entry := range actual.Entries {
		all = append(all, entry.Draft)
	}
	return all
}

func TestRead_ParsesRow(t *testing.T) {
	t.Parallel()
	// The id is a literal, because changing its derivation would duplicate every re-imported item.
	id, _ := schemas.ParseID("03a46b10-55f0-5c41-abff-dd675833656f")
	expected := wardrobe.ItemDraft{ID: &id, Name: "Navy coat", Type: "coat", ItemDetails: wardrobe.ItemDetails{
		Slot: "outerwear", Colors: []string{"Navy", "Grey"}, Price: &schemas.Money{Amount: "1250.50", Currency: "XXX"},
		AcquiredOn: new("2024-02-01"), Metadata: new(schemas.JSON(`{"Brand":"Aldér"}`)),
	}}
	if actual := readDrafts(t, sample)[0]; !reflect.DeepEqual(actual, expected) {
		t.Errorf("got %+v, expected %+v", actual, expected)
	}
}

func TestRead_IgnoresFileFormat(t *testing.T) {
	t.Parallel()
	semicolons := "Item;Category;Colour;Brand;Price;Bought\nNavy coat;Outerwear;Navy, Grey;Aldér;1.250,50;01.02.2024\n3\" heels;Shoes;Red;;80,00;25.11.2023\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for name, file := range map[string]string{
		"semicolons":       semicolons,
		"tabs":             strings.ReplaceAll(semicolons, ";", "\t"),
		"sep line":         "sep=;\r\n" + semicolons,
		"byte-order mark":  "\ufeff" + sample,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"no last newline":  strings.TrimSpace(sample),
		"titles":           "My wardrobe; 2024\nName:,Mine\n\n" + sample,
		"empty rows":       header + "\n,,,,,\n" + coat + " \n" + heels + ",,,,,,,,,\n",
		"empty columns":    "," + strings.ReplaceAll(sample, "\n", ",,\n,"),
		"repeated header":  header + coat + "\ufeff" + header + heels,
		"totals":           sample + "Total,2 items,,,1330.50,\n,Shoes subtotal,,,80.00,\n",
		"other headings":   "ITEM NAME, category ,Colour(s),Brand,purchase_price,Date bought (optional)\n" + coat + heels,
		"spaces":           header + "Navy coat , Outerwear, \"Navy, Grey\", Aldér, 1250.50, 2024-02-01\n" + heels,
		"placeholder":      strings.Replace(sample, "Red,,", "Red,N/A,", 1),
		"colour separator": strings.Replace(sample, `"Navy, Grey"`, "Navy / Grey", 1),
	} {
		if actual, expected := readDrafts(t, file), readDrafts(t, sample); !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s: got %+v, expected %+v", name, actual, expected)
		}
	}
}

func TestRead_NumbersRowsLikeSpreadsheet(t *testing.T) {
	t.Parallel()
	actual := mustRead(t, "sep=,\nTitle\n\nName,Notes\nCoat,\"two\r\nlines\"\n\nThing,\nHat,red,wool\nScarf,warm,\nShoes\nTotal,5\nBelt\n", spreadsheet.Options{})
	if len(actual.Entries) != 2 || actual.Entries[0].Row != 4 || actual.Entries[1].Row != 11 {
		t.Errorf("entries: %+v", actual.Entries)
	}
	expected := []string{
		`6 Name: "Thing" is not a known kind of garment`, `7 has 3 cells and the header has 2: quote any value that contains ',' (column 3: "wool")`,
		"8 has 3 cells", `9 Name: "Shoes" names a group`,
	}
	if !slices.EqualFunc(actual.Rejected, expected, func(r spreadsheet.Rejection, start string) bool {
		return strings.HasPrefix(fmt.Sprint(r.Row, " ", r.Reason), start)
	}) {
		t.Errorf("rejected %v, expected %q", actual.Rejected, expected)
	}
	if notes := getNotesForNewItems(actual); !slices.Contains(notes, "Skipped as titles or totals: rows 1, 10.") {
		t.Errorf("notes: %q", notes)
	}
}

func TestRead_RejectsInvalidRow(t *testing.T) {
	t.Parallel()
	id := schemas.DeriveID("coat").String()
	for file, expected := range map[string]string{
		"Name,Type,Colour\n\"Best\" coat,coat,\"red\"":             `double the marks inside (column 1: "Best\" coat,coat,\"red")`,
		"Name,Colour\n,red":                                        "has no name, type or category: fill in the column Name",
		"id,Name\n" + id + ",Coat\n" + id + ",Hat":                 "also the id of row 2",
		"id,Name\n" + id + ",Coat\n7,Hat":                          "not a UUID",
		"Name,clo\nCoat,1\nHat,NaN1":                               "not a number",
		"Name,wearsBeforeWash\nCoat,1.5":                           "not a whole number",
		"Name,formalityMin\nCoat,1":                                `formalityMin: "1" is one end of a formality range: give both`,
		"Name,metadata\nCoat,{":                                    "not a JSON object",
		"Name,metadata,a\nCoat,\"{\"\"a\"\":1}\",2":                "also a column",
		"Name,Notes\nCoat," + strings.Repeat("x", 9000):            `Notes: "` + strings.Repeat("x", 60) + `" is the longest value of a row whose metadata has more than 8192 bytes`,
		"Name,Price,Currency\nCoat,€5,USD":                         "not the currency of the price",
		"Name,Price,Currency\nCoat,5,shells":                       "not a currency code",
		"Name,Type\nSilk kimono,Kimono\nWool coat,\nHat,Headpiece": `Type: "Kimono"`,
	} {
		if actual := mustRead(t, file, spreadsheet.Options{}).Rejected; len(actual) != 1 || !strings.Contains(actual[0].Reason, expected) {
			t.Errorf("%.60q: rejected %v, expected one with %q", file, actual, expected)
		}
	}
}

func TestRead_RejectsInvalidFile(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file     string
		options  spreadsheet.Options
		expected string
	}{
		{file: "", expected: "the file is empty"},
		{file: "\ufeff \r\n", expected: "the file is empty"},
		{file: coat + heels, expected: "no header found"},
		{file: "Name\nCaf\xe9 tee\n", expected: "not UTF-8"},
		{file: "N\x00a\x00m\x00e\x00", expected: "not UTF-8"},
		{file: "PK\x03\x04\x14\x00", expected: "xlsx"},
		{file: header + "\"Hat,Accessory\nBelt,Accessory\n", expected: "row 2: a quotation mark"},
		{file: header + heels + "\"Hat,Accessory\n" + coat, expected: "row 3: a quotation mark"},
		{file: header + "\"Hat,Accessory,,,,\nHeels 3\",Shoes,,,,\n", expected: "row 2: a quotation mark"},
		{file: sample + "Brand,Item,Price\n", expected: "row 4 is a second header"},
		{file: "Name\n" + strings.Repeat("Hat\n", spreadsheet.MaxRows+1), expected: "more than 20000 rows"},
		{file: "Name" + strings.Repeat(",x", spreadsheet.MaxColumns), expected: "more than 200 columns"},
		{file: "Name\nHat\nCoat" + strings.Repeat(" ", 2<<20), expected: "row 3: longer than 1 MiB"},
		{file: strings.Repeat("\n", spreadsheet.MaxBytes+1), expected: "larger than 16 MiB"},
		{file: "Name\n" + strings.Repeat("Hat \ufdfa\ufdfa\ufdfa\ufdfa\n", 10_000), expected: "grows by more than 1 MiB"},
		{sample, spreadsheet.Options{Currency: "euro"}, "currency: must be"},
		{sample, spreadsheet.Options{DateOrder: "ymd"}, "dateOrder: must be"},
		{sample, spreadsheet.Options{Decimal: "."}, "decimal: must be"},
	} {
		_, err := spreadsheet.Read([]byte(c.file), c.options)
		if apiError, ok := errors.AsType[*apierror.Error](err); !ok || !strings.Contains(apiError.Error(), c.expected) {
			t.Errorf("%.60q: got %v, expected an API error with %q", c.file, err, c.expected)
		}
	}
}

func TestDerivedID_DependsOnItemAttributes(t *testing.T) {
	t.Parallel()
	ids := func(file string) (all []schemas.ID) {
		for _, entry := range mustRead(t, file, spreadsheet.Options{Currency: "EUR"}).Entries {
			all = append(all, *entry.Draft.ID)
		}
		return all
	}
	first := ids("Name,Colour,Brand,Price\nCafé tee,Gray/Red,A,5\nCafé tee,Gray/Red,A,5\nCafé tee,Gray/Red,B,5\n")
	if first[0] == first[1] || first[0] == first[2] || first[1] == first[2] {
		t.Fatalf("three items share ids: %v", first)
	}
	later := ids("ID;Brand;Item;Color;Worn\n1;C;Café tee;Gray/Red;0\n2;b;CAFE\u0301  TEE;red, grey;1\n3;A;Café-tee;Gray/Red;2\n4;A;Café tee;Gray/Red;3\n")
	if expected := []schemas.ID{first[2], first[0], first[1]}; !slices.Equal(later[1:], expected) || slices.Contains(first, later[0]) {
		t.Errorf("after editing: %v, expected a new id and then %v", later, expected)
	}
	if actual := ids("Name,Colour,Brand,Price\nCafé tee,Gray/Red,A,-5\nCafé tee,Gray/Red,A,5\n"); !slices.Equal(actual, first[1:2]) {
		t.Errorf("after a rejected duplicate: %v, expected %v", actual, first[1])
	}
	numbered := ids("Name,Size\nHat 1-10,7.5\n")
	for row, same := range map[string]bool{`hat 1/10,"7,5"`: true, "Hat 11-0,7.5": false, "Hat 1-10,75": false} {
		if actual := slices.Equal(ids("Name,Size\n"+row), numbered); actual != same {
			t.Errorf("%s has the id of Hat 1-10 in size 7.5: %t, expected %t", row, actual, same)
		}
	}
}

func TestRead_KeepsUnknownColumnsInMetadata(t *testing.T) {
	t.Parallel()
	for file, expected := range map[string]string{
		"Name,Cost,Bought,Price\nHat,cheap,Second-hand,5":      `{"Bought":"Second-hand","Cost":"cheap"}`,
		"Name,Price,Bought\nHat,gift,March 2021\nHat,5,2020":   `{"Bought":"March 2021","Price":"gift"}`,
		"Name,Note,Note,,Laundry\nHat,a,b,c,dry clean":         `{"(column 4)":"c","Laundry":"dry clean","Note":"a","Note (column 3)":"b"}`,
		"Item,Description,Price (per wear)\n1,Hat,0.50":        `{"Item":"1","Price (per wear)":"0.50"}`,
		"Name,Type,metadata,Room\nHat,Fancy,{\"n\":1.10},hall": `{"Room":"hall","Type":"Fancy","n":1.10}`,
	} {
		if actual := readDrafts(t, file)[0].Metadata; actual == nil || string(*actual) != expected {
			t.Errorf("%q: got %v, expected %s", file, actual, expected)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{sample, "sep=;\nName;Price (€)\n\"a\nhat\";1.234\r'=x;\"", "Type\tBought\nTops\t1/2/03"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		actual, err := spreadsheet.Read(data, spreadsheet.Options{})
		if _, apiError := errors.AsType[*apierror.Error](err); err != nil && !apiError {
			t.Fatalf("not an API error: %v", err)
		}
		ids, row := map[schemas.ID]bool{}, 0
		for _, entry := range actual.Entries {
			if ids[*entry.Draft.ID] || entry.Row <= row || entry.Draft.Slot == "" || entry.Draft.Type == "" {
				t.Fatalf("invalid entry %+v", entry)
			}
			ids[*entry.Draft.ID], row = true, entry.Row
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			file := header + strings.Repeat(coat+heels, rows/2)
			b.ReportAllocs()
			for b.Loop() {
				if actual := mustRead(b, file, spreadsheet.Options{}); len(actual.Entries) != rows {
					b.Fatalf("read %d rows", len(actual.Entries))
				}
			}
		})
	}
}
