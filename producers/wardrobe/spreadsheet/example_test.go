package spreadsheet_test

import (
	"fmt"

	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
)

func ExampleRead() {
	const file = `Item;Category;Price
Navy coat;Outerwear;1.250,50
Linen shirt;Tops;about 40
`
	sheet, err := spreadsheet.Read([]byte(file), spreadsheet.Options{Currency: "EUR"})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, entry := range sheet.Entries {
		fmt.Printf("row %d: %s, %s %s\n", entry.Row, entry.Draft.Type, entry.Draft.Price.Amount, entry.Draft.Price.Currency)
	}
	for _, rejection := range sheet.Rejected {
		fmt.Printf("row %d: %s\n", rejection.Row, rejection.Reason)
	}
	// Output:
	// row 2: coat, 1250.50 EUR
	// row 3: Price: "about 40" is not an amount such as 12.50: correct it or leave it empty
}
