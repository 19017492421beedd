package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"slices"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
)

func (s *server) registerImportRoutes() {
	registerPreparedWrite(s, route{
		id: "import-wardrobe", tag: tagWardrobe, pattern: "POST /wardrobe/imports", status: http.StatusOK, summary: "Import a spreadsheet",
		dedicatedTx: true, estimateWork: estimateImportBytes, bodyLimitBytes: spreadsheet.MaxBytes,
	}, prepareImport)
	// The spreadsheet parser has its own error for an empty file, so Huma must accept one. The document still requires a body.
	body := s.api.OpenAPI().Paths[userPath+"/wardrobe/imports"].Post.RequestBody
	body.Required, body.Extensions = false, map[string]any{"required": true}
}

type importInput struct {
	WriteInput
	DryRun    bool   `query:"dryRun" doc:"Report the outcome without storing anything"`
	Currency  string `query:"currency" pattern:"^[A-Za-z]{3}$" doc:"The currency of prices that do not specify one"`
	DateOrder string `query:"dateOrder" enum:"dmy,mdy" doc:"The order of day and month in an ambiguous date, such as 01/02/2024"`
	Decimal   string `query:"decimal" enum:"point,comma" doc:"The decimal separator"`
	RawBody   []byte `contentType:"text/csv"`
}

func (in *importInput) isDryRun() bool { return in.DryRun }

// prepareImport parses the file outside the transaction.
func prepareImport(_ context.Context, in *importInput) (useCase[ImportReport], error) {
	sheet, err := spreadsheet.Read(in.RawBody, spreadsheet.Options{Currency: in.Currency, DateOrder: in.DateOrder, Decimal: in.Decimal})
	drafts := column.Extract(sheet.Entries, func(entry *spreadsheet.Entry) wardrobe.ItemDraft { return entry.Draft })
	return func(tx *producers.TxContext) (ImportReport, error) {
		results, err := wardrobe.ImportItems(tx, drafts)
		return newImportReport(sheet, results, in.DryRun), err
	}, err
}

// ImportReport is the outcome of a spreadsheet import.
type ImportReport struct {
	Imported int                     `json:"imported"`
	Existing int                     `json:"existing" doc:"The number of rows that an earlier import already added"`
	Rejected []spreadsheet.Rejection `json:"rejected"`
	Notes    []string                `json:"notes"`
	DryRun   bool                    `json:"dryRun"`
	// Items lets a person check how rows were parsed before anything is added.
	Items []wardrobe.WardrobeItem `json:"items,omitempty" doc:"In a dry run, the items that would be added"`
}

// importSummary has the part of a report that depends on what the wardrobe held before. The file determines the rejections.
type importSummary struct {
	Imported *int      `json:"imported"`
	Existing *int      `json:"existing"`
	Notes    *[]string `json:"notes"`
}

// Summarize implements [producers.Summarizer].
func (r ImportReport) Summarize() any { return importSummary{&r.Imported, &r.Existing, &r.Notes} }

func (r *ImportReport) applySummary(data []byte) error {
	return json.Unmarshal(data, &importSummary{&r.Imported, &r.Existing, &r.Notes})
}

// estimateImportBytes returns the memory of a file's rows as drafts, items, events and stored states.
func estimateImportBytes(body net.Buffers) int64 {
	const bytesPerRow, copyCount = 4 << 10, 5
	rowCount, textBytes := spreadsheet.EstimateSize(body)
	return int64(rowCount*bytesPerRow + copyCount*textBytes)
}

func newImportReport(sheet spreadsheet.Sheet, results []wardrobe.ImportResult, dryRun bool) ImportReport {
	report := ImportReport{Rejected: append([]spreadsheet.Rejection{}, sheet.Rejected...), Notes: sheet.Notes(results), DryRun: dryRun}
	for index, result := range results {
		switch {
		case result.Err != nil:
			report.Rejected = append(report.Rejected, spreadsheet.Rejection{Row: sheet.Entries[index].Row, Reason: result.Err.Error()})
		case result.Existed:
			report.Existing++
		default:
			report.Imported++
			if dryRun {
				report.Items = append(report.Items, result.Item)
			}
		}
	}
	slices.SortFunc(report.Rejected, func(a, b spreadsheet.Rejection) int { return cmp.Compare(a.Row, b.Row) })
	return report
}
