package api

import (
	"context"
	"net/http"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/profile"
	"github.com/outfitguru/outfitguru/schemas"
)

func (s *server) registerGapRoutes() {
	const tag = tagPreferences
	waitFor := []string{gaps.Processor.Name}
	registerRead(s, route{id: "list-gaps", tag: tag, pattern: "GET /gaps", waitFor: waitFor, summary: "List the wardrobe's gaps"}, s.listGaps)
	registerRead(s, route{id: "get-gap", tag: tag, pattern: "GET /gaps/{id}", waitFor: waitFor, summary: "Get a gap"}, s.getGap)
	registerRead(s, route{id: "list-gap-log", tag: tag, pattern: "GET /gaps/{id}/log", waitFor: waitFor, summary: "List a gap's state transitions"}, s.listGapLog)
	registerPreparedWrite(s, route{id: "dismiss-gap", tag: tag, pattern: "PUT /gaps/{id}/dismissal", status: http.StatusNoContent, summary: "Dismiss a gap while it has its current reason"}, s.withGap(dismissGap))
	registerPreparedWrite(s, route{id: "undismiss-gap", tag: tag, pattern: "DELETE /gaps/{id}/dismissal", status: http.StatusNoContent, summary: "Undo a gap's dismissals"}, s.withGap(undismissGap))
}

type listGapsInput struct {
	ReadInput
	PageInput
	Status string `query:"status" enum:"open,resolved,dismissed" doc:"Default: any status"`
}

func (s *server) listGaps(ctx context.Context, in *listGapsInput) (Page[gaps.WardrobeGap], error) {
	return listPage(in.PageInput, func(after string, limit int) ([]gaps.WardrobeGap, string, error) {
		return gaps.Reader{Pool: s.Reads}.List(ctx, in.UserID, in.Status, after, limit)
	})
}

func (s *server) getGap(ctx context.Context, in *getInput) (gaps.WardrobeGap, error) {
	return gaps.Reader{Pool: s.Reads}.Get(ctx, in.UserID, in.ID)
}

type listGapLogInput struct {
	ReadInput
	PageInput
	ID schemas.ID `path:"id"`
}

func (s *server) listGapLog(ctx context.Context, in *listGapLogInput) (Page[gaps.GapTransition], error) {
	return listPage(in.PageInput, func(after string, limit int) ([]gaps.GapTransition, string, error) {
		return gaps.Reader{Pool: s.Reads}.ListTransitions(ctx, in.UserID, in.ID, after, limit)
	})
}

func dismissGap(tx *producers.TxContext, gap gaps.WardrobeGap) error {
	if gap.Status == "resolved" {
		return apierror.New(apierror.CodeConflict, "", "gap %s is resolved, so it cannot be dismissed", gap.ID)
	}
	profile.DismissGap(tx, gap.ID, gap.Category, gap.Reason)
	return nil
}

func undismissGap(tx *producers.TxContext, gap gaps.WardrobeGap) error {
	profile.UndismissGap(tx, gap.ID)
	return nil
}

type dismissalInput struct {
	WriteInput
	ID schemas.ID `path:"id"`
}

// withGap reads the gap outside the transaction, and passes it to run. A dismissal is user input, so the profile module
// owns it, but its category and reason come from the gaps processor.
func (s *server) withGap(run func(*producers.TxContext, gaps.WardrobeGap) error) func(context.Context, *dismissalInput) (useCase[noContent], error) {
	return func(ctx context.Context, in *dismissalInput) (useCase[noContent], error) {
		t := getTicket(ctx)
		if err := t.acquireWork(ctx, queryBytes); err != nil {
			return nil, err
		}
		defer t.releaseWork()
		generation, err := producers.LoadGeneration(ctx, s.Reads, in.UserID)
		if err != nil {
			return nil, err
		}
		gap, err := gaps.Reader{Pool: s.Reads}.Get(ctx, in.UserID, in.ID)
		return func(tx *producers.TxContext) (noContent, error) {
			if tx.Generation != generation {
				return noContent{}, apierror.NotFound("gap %s no longer exists: the user was erased", in.ID)
			}
			return noContent{}, run(tx, gap)
		}, err
	}
}
