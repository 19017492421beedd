package api

import (
	"context"
	"net/http"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/feedback"
	"github.com/outfitguru/outfitguru/producers/wears"
)

func (s *server) registerWearRoutes() {
	const tag = tagWears
	registerWrite(s, route{id: "log-wear", tag: tag, pattern: "POST /wears", status: http.StatusCreated, summary: "Log a wear"}, logWear)
	registerRead(s, route{id: "get-wear", tag: tag, pattern: "GET /wears/{id}", summary: "Get a wear"}, s.getWear)
	registerWrite(s, route{id: "retract-wear", tag: tag, pattern: "DELETE /wears/{id}", status: http.StatusNoContent, summary: "Retract a wear and its feedback"}, retractWear)
}

func logWear(tx *producers.TxContext, in *createInput[wears.WearDraft]) (wears.LoggedWear, error) {
	return wears.LogWear(tx, in.Body)
}

func (s *server) getWear(ctx context.Context, in *getInput) (wears.LoggedWear, error) {
	return wears.Reader{Pool: s.Reads}.Get(ctx, in.UserID, in.ID)
}

func retractWear(tx *producers.TxContext, in *deleteInput) (noContent, error) {
	return noContent{}, feedback.RetractWear(tx, in.ID, in.parseExpectedVersions())
}
