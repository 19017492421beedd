package api

import (
	"context"
	"io"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/userdata"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
	"github.com/outfitguru/outfitguru/schemas"
)

func (s *server) registerUserRoutes() {
	const tag = tagUserData
	registerWrite(s, route{id: "erase-user", tag: tag, pattern: "DELETE " + userPath, status: http.StatusNoContent, dedicatedTx: true, summary: "Erase all of the user's data"}, s.eraseUser)

	export := route{id: "export-user", tag: tag, pattern: "GET /export", summary: "Export all of the user's data"}.buildOperation(auth.Read)
	export.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{
		"application/json": s.describeBody(reflect.TypeFor[userdata.Export]()), "text/csv": s.describeBody(reflect.TypeFor[string]()),
	}}}
	registerOperation(s, export, s.exportUser)
}

func (s *server) eraseUser(tx *producers.TxContext, _ *WriteInput) (noContent, error) {
	s.UserData.Erase(tx)
	return noContent{}, nil
}

type exportInput struct {
	ReadInput
	Format string `query:"format" enum:"json,csv" doc:"csv returns only the wardrobe, in a form that can be imported. Accept: text/csv does the same"`
	Accept string `header:"Accept" hidden:"true"`
}

type exportOutput struct {
	StaleProcessors string `header:"Stale-Processors"`
	ContentType     string `header:"Content-Type"`
	Body            func(huma.Context)
}

func (s *server) exportUser(ctx context.Context, in *exportInput) (*exportOutput, error) {
	if in.Format == "csv" || in.Format == "" && in.Accept == "text/csv" {
		return &exportOutput{ContentType: "text/csv; charset=utf-8", Body: s.sendExport(func(writer io.Writer) error {
			return spreadsheet.Write(writer, func(visit func(schemas.Item) error) error {
				return wardrobe.Reader{Pool: s.Reads}.ForEachItem(ctx, in.UserID, visit)
			})
		})}, nil
	}
	staleProcessors, err := s.waitForProcessors(ctx, &in.ReadInput, s.Consistency.Names())
	body := s.sendExport(func(writer io.Writer) error { return s.UserData.Export(ctx, in.UserID, writer) })
	return &exportOutput{staleProcessors, "application/json", body}, err
}

// sendExport runs write when the caller's share of the exports allows, and spools what it writes.
func (s *server) sendExport(write func(io.Writer) error) func(huma.Context) {
	return func(call huma.Context) {
		t := getTicket(call.Context())
		if err := t.acquire(call.Context(), t.exports, 1); err != nil {
			s.writeProblem(call, err)
			return
		}
		s.spoolBody(call, http.StatusOK, write)
	}
}
