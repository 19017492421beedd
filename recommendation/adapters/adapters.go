// Package adapters connects the recommender's ports to the readers of the modules that own the data.
package adapters

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/producers/profile"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/recommendation"
)

// recentWindow is how far from now a wear may be and still add a cost to wearing its items again.
const recentWindow = 8 * 24 * time.Hour

// NewService returns a recommender that reads from Postgres. forecasts is nil if there is no weather provider.
func NewService(pool *pgxpool.Pool, forecasts recommendation.Forecasts, now func() time.Time, log *slog.Logger) recommendation.Service {
	sources := postgresSources{pool, now}
	return recommendation.Service{
		Wardrobe: sources, Preferences: sources, History: sources, Now: now, Log: log,
		Context: recommendation.ContextService{Profiles: sources, Weather: forecasts, Log: log},
	}
}

type postgresSources struct {
	pool *pgxpool.Pool
	now  func() time.Time
}

func (s postgresSources) ListItems(ctx context.Context, userID string) ([]recommendation.Item, error) {
	items, err := wardrobe.Reader{Pool: s.pool}.ListWearables(ctx, userID)
	return column.Extract(items, func(i *wardrobe.Wearable) recommendation.Item {
		return recommendation.Item{
			ID: i.ID.String(), Name: i.Name, Type: garment.NormalizeWord(i.Type), Slot: i.Slot, Colors: i.Colors,
			Formality: i.Formality, Clo: i.Clo, Rain: i.Rain, Usable: i.IsUsable(),
		}
	}), err
}

func (s postgresSources) GetPreferences(ctx context.Context, userID string) (recommendation.PreferenceSet, error) {
	set, err := preferences.Reader{Pool: s.pool}.GetAll(ctx, userID)
	return recommendation.PreferenceSet{Items: convertOpinions(set.Items), Colors: convertOpinions(set.Colors), Types: convertOpinions(set.Types), WarmthClo: set.WarmthClo}, err
}

func convertOpinions(opinions map[string]preferences.Opinion) map[string]recommendation.Opinion {
	converted := make(map[string]recommendation.Opinion, len(opinions))
	for subject, opinion := range opinions {
		converted[subject] = recommendation.Opinion(opinion)
	}
	return converted
}

func (s postgresSources) GetLastWornTimes(ctx context.Context, userID string) (map[string]time.Time, error) {
	recent, err := history.Reader{Pool: s.pool}.GetLastWornTimes(ctx, userID, s.now().Add(-recentWindow), s.now().Add(recentWindow))
	lastWorn := make(map[string]time.Time, len(recent))
	for id, at := range recent {
		lastWorn[id.String()] = at
	}
	return lastWorn, err
}

func (s postgresSources) GetProfile(ctx context.Context, userID string) (recommendation.Profile, error) {
	user, err := profile.Reader{Pool: s.pool}.Get(ctx, userID)
	return recommendation.Profile{Location: (*weather.Place)(user.Location), TimeZone: user.Zone(), UsualOccasions: user.UsualOccasions}, err
}

func (s postgresSources) ListPlans(ctx context.Context, userID string, from, to time.Time) (plans []recommendation.Plan, err error) {
	const maxPlanCount = 100 // far more than a user plans for one day
	next, _, err := profile.Reader{Pool: s.pool}.ListPlans(ctx, userID, from, "", maxPlanCount)
	for _, plan := range next {
		if !plan.StartsAt.After(to) {
			plans = append(plans, recommendation.Plan{Occasion: plan.Occasion, StartsAt: plan.StartsAt})
		}
	}
	return plans, err
}
