package spreadsheet

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/outfitguru/outfitguru/schemas"
)

// exportHeader starts with the byte-order mark that Excel needs to read UTF-8.
var exportHeader = []string{
	"\ufeffid", "name", "type", "slot", "colors", "formalityMin", "formalityMax", "clo", "rain", "wearsBeforeWash",
	"price", "currency", "acquiredOn", "imageUrl", "laundry", "availability", "metadata",
}

// Write streams the items that forEachItem visits as CSV, which [Read] parses back to the same items. It omits
// retired ones, which would be imported as owned. If forEachItem fails before its first item, nothing is written.
func Write(w io.Writer, forEachItem func(visit func(schemas.Item) error) error) error {
	out := csv.NewWriter(w)
	if err := out.Write(exportHeader); err != nil {
		return err
	}
	err := forEachItem(func(item schemas.Item) error {
		if item.RetiredAt != nil {
			return nil
		}
		return out.Write(buildExportRow(item))
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

func buildExportRow(i schemas.Item) []string {
	var price schemas.Money
	if i.Price != nil {
		price = *i.Price
		if candidates := parseAmountCandidates(price.Amount); candidates[1] != "" && candidates[1] != candidates[0] {
			price.Amount = "'" + price.Amount // 1.234 is not a thousand
		}
	}
	return []string{
		i.ID.String(), encodeCell(i.Name), encodeCell(i.Type), i.Slot, encodeCell(joinColors(i.Colors)),
		strconv.Itoa(i.Formality.Min), strconv.Itoa(i.Formality.Max), strconv.FormatFloat(i.Clo, 'f', -1, 64), i.Rain, strconv.Itoa(i.WearsBeforeWash),
		price.Amount, encodeCell(price.Currency), valueOrEmpty(i.AcquiredOn), encodeCell(valueOrEmpty(i.ImageURL)), i.Laundry, i.Availability, encodeCell(valueOrEmpty(i.Metadata)),
	}
}

func valueOrEmpty[T ~string](text *T) string {
	if text == nil {
		return ""
	}
	return string(*text)
}
