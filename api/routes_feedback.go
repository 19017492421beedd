package api

import (
	"context"
	"net/http"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/feedback"
)

func (s *server) registerFeedbackRoutes() {
	const tag = tagWears
	registerWrite(s, route{id: "submit-feedback", tag: tag, pattern: "POST /feedback", status: http.StatusCreated, summary: "Submit feedback on a wear, replacing any earlier feedback"}, submitFeedback)
	registerRead(s, route{id: "get-feedback", tag: tag, pattern: "GET /feedback/{id}", summary: "Get feedback"}, s.getFeedback)
	registerWrite(s, route{id: "withdraw-feedback", tag: tag, pattern: "DELETE /feedback/{id}", status: http.StatusNoContent, summary: "Withdraw feedback"}, withdrawFeedback)
}

func submitFeedback(tx *producers.TxContext, in *createInput[feedback.FeedbackDraft]) (feedback.GivenFeedback, error) {
	return feedback.SubmitFeedback(tx, in.Body)
}

func (s *server) getFeedback(ctx context.Context, in *getInput) (feedback.GivenFeedback, error) {
	return feedback.Reader{Pool: s.Reads}.Get(ctx, in.UserID, in.ID)
}

func withdrawFeedback(tx *producers.TxContext, in *deleteInput) (noContent, error) {
	return noContent{}, feedback.WithdrawFeedback(tx, in.ID, in.parseExpectedVersions())
}
