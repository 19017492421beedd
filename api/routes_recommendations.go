package api

import (
	"cmp"
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/recommendation"
	"github.com/outfitguru/outfitguru/recommendation/adapters"
)

func (s *server) registerRecommendationRoutes() {
	forecasts := s.Forecasts
	if forecasts != nil {
		forecasts = workReleasingForecasts{forecasts}
	}
	s.recommender = adapters.NewService(s.Reads, forecasts, s.Now, s.Logger)
	s.recommender.Admit = s.acquireWardrobeWork
	registerRead(s, route{
		id: "recommend", tag: tagRecommendations, pattern: "POST /recommendations", summary: "Recommend outfits; nothing is stored",
		waitFor: []string{preferences.Processor.Name, history.Processor.Name},
	}, s.recommendOutfits)
}

type recommendInput struct {
	ReadInput
	Body *recommendation.Request
}

func (s *server) recommendOutfits(ctx context.Context, in *recommendInput) (recommendation.Response, error) {
	return s.recommender.Recommend(ctx, in.UserID, *cmp.Or(in.Body, &recommendation.Request{}))
}

// workReleasingForecasts releases the request's query weight before it waits for a forecast, so that a slow weather
// provider does not occupy the queue. acquireWardrobeWork acquires weight again afterwards.
type workReleasingForecasts struct{ recommendation.Forecasts }

func (f workReleasingForecasts) At(ctx context.Context, place weather.Place, at time.Time) (weather.Report, error) {
	getTicket(ctx).releaseWork()
	return f.Forecasts.At(ctx, place, at)
}

// acquireWardrobeWork waits for the memory of a read that loads data for each of the user's items.
func (s *server) acquireWardrobeWork(ctx context.Context, userID string) error {
	const bytesPerItem = 4 << 10 // an item's name, type and colours at their maximum size
	t := getTicket(ctx)
	if err := t.acquireWork(ctx, maxSmallWorkBytes); err != nil {
		return err
	}
	itemCount, err := wardrobe.Reader{Pool: s.Reads}.Count(ctx, userID)
	if err != nil || itemCount*bytesPerItem <= maxSmallWorkBytes {
		return err
	}
	return t.acquireWork(ctx, 2*itemCount*bytesPerItem) // the items, and the preferences for them
}
