package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
)

type importCommand struct {
	File      *os.File `arg:"" help:"A CSV file, or - for standard input."`
	User      string   `required:"" placeholder:"ID" help:"The id of the wardrobe's user."`
	DryRun    bool     `help:"Show how the rows would be parsed, and add nothing."`
	Currency  string   `placeholder:"CODE" help:"The currency of prices that have none."`
	DateOrder string   `placeholder:"dmy|mdy" help:"How to read 01/02/2024."`
	Decimal   string   `placeholder:"point|comma" help:"The decimal separator."`
}

func (c *importCommand) Run(ctx context.Context, g *Globals) error {
	apiClient, err := g.newAPIClient()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(c.File, spreadsheet.MaxBytes+1))
	if err != nil {
		return err
	} else if len(data) > spreadsheet.MaxBytes {
		return fmt.Errorf("the file is larger than the limit of %d MiB: split it", spreadsheet.MaxBytes>>20)
	}
	query := url.Values{"dryRun": {strconv.FormatBool(c.DryRun)}, "currency": {c.Currency}, "dateOrder": {c.DateOrder}, "decimal": {c.Decimal}}
	user := client.User{Client: apiClient, ID: c.User}
	reply, err := user.Call(ctx, http.MethodPost, "/wardrobe/imports?"+query.Encode(), data, http.Header{"Content-Type": {"text/csv"}})
	if err != nil {
		return err
	}
	var report api.ImportReport
	if err := reply.Decode(&report); err != nil {
		return err
	}
	if err := g.printResult(report, func(t table) { printImportReport(t, report) }); err != nil || len(report.Rejected) == 0 {
		return err
	}
	return errors.New("fix the rejected rows and import the file again, which adds only what is new")
}

func printImportReport(t table, report api.ImportReport) {
	verb := "Imported"
	if report.DryRun {
		verb = "Would import"
		t.printRow("NAME", "TYPE", "SLOT", "COLOURS", "PRICE", "ACQUIRED")
	}
	for _, item := range report.Items {
		price, acquired := "", ""
		if item.Price != nil {
			price = item.Price.Amount + " " + item.Price.Currency
		}
		if item.AcquiredOn != nil {
			acquired = *item.AcquiredOn
		}
		t.printRow(item.Name, item.Type, item.Slot, strings.Join(item.Colors, ", "), price, acquired)
	}
	t.printLine("%s: %d. Already present: %d. Rejected: %d.", verb, report.Imported, report.Existing, len(report.Rejected))
	for _, rejection := range report.Rejected {
		t.printLine("Row %d: %s", rejection.Row, rejection.Reason)
	}
	for _, note := range report.Notes {
		t.printLine("Note: %s", note)
	}
}
