package recommendation

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

// planWindow is how far from a time a plan may start and still be the plan for that time.
const planWindow = 3 * time.Hour

// ContextService resolves the occasion and the weather. A value in the request takes precedence, and is not looked up.
type ContextService struct {
	Profiles Profiles
	Weather  Forecasts    // nil when no provider is configured
	Log      *slog.Logger // nil means slog.Default
}

// Resolve implements Context.
func (s ContextService) Resolve(ctx context.Context, userID string, request Request, now time.Time) (RecommendationContext, []string, error) {
	resolved := RecommendationContext{
		Occasion: request.Occasion, OccasionSource: FromRequest,
		Weather: request.Weather, WeatherSource: FromRequest,
	}
	if _, known := occasion.FindByName(resolved.Occasion); !known && resolved.Occasion != "" {
		return resolved, nil, apierror.Invalid("occasion", "unknown occasion %q; use one of: %s", resolved.Occasion, strings.Join(occasion.ListNames(), ", "))
	}

	var (
		notes   []string
		profile Profile
		plans   []Plan
	)
	at := cmp.Or(request.At, now)
	if resolved.Occasion == "" || resolved.Weather == nil && s.Weather != nil {
		isRead := readOptionalSource(ctx, s.Log, "profile", func(ctx context.Context) (err error) {
			profile, err = s.Profiles.GetProfile(ctx, userID)
			if err != nil || resolved.Occasion != "" {
				return err
			}
			plans, err = s.Profiles.ListPlans(ctx, userID, at.Add(-planWindow), computePlanSearchEnd(at, request.At.IsZero(), profile))
			return err
		})
		if !isRead {
			notes = append(notes, "Your profile and plans could not be read just now.")
		}
	}

	if resolved.Occasion == "" {
		resolved.Occasion, resolved.OccasionSource, at = inferOccasion(at, plans, profile)
	}
	if resolved.Weather == nil {
		report, unavailableReason := s.getForecast(ctx, profile.Location, at)
		if unavailableReason != "" {
			resolved.WeatherSource = FromNone
			return resolved, append(notes, "The weather was not taken into account: "+unavailableReason+"."), nil
		}
		resolved.Weather, resolved.WeatherSource, resolved.WeatherCredit = &report.Conditions, FromForecast, report.Credit
	}
	return resolved, notes, nil
}

// computePlanSearchEnd returns the latest start of a plan that applies. A request without a time covers the rest of the local day.
func computePlanSearchEnd(at time.Time, restOfDay bool, profile Profile) time.Time {
	windowEnd := at.Add(planWindow)
	local := at.In(cmp.Or(profile.TimeZone, time.UTC))
	dayEnd := time.Date(local.Year(), local.Month(), local.Day(), 23, 59, 59, 0, local.Location())
	if restOfDay && dayEnd.After(windowEnd) {
		return dayEnd
	}
	return windowEnd
}

// inferOccasion also returns when the outfit will be worn, which for a future plan is its start.
func inferOccasion(at time.Time, plans []Plan, profile Profile) (name, source string, wornAt time.Time) {
	switch {
	case len(plans) > 0:
		nearest := slices.MinFunc(plans, func(a, b Plan) int {
			return cmp.Or(
				cmp.Compare(a.StartsAt.Sub(at).Abs(), b.StartsAt.Sub(at).Abs()),
				b.StartsAt.Compare(a.StartsAt),
				cmp.Compare(getImportance(b.Occasion), getImportance(a.Occasion)),
				cmp.Compare(a.Occasion, b.Occasion))
		})
		if nearest.StartsAt.After(at) {
			at = nearest.StartsAt
		}
		return nearest.Occasion, FromPlan, at
	case len(profile.UsualOccasions) > 0:
		return profile.UsualOccasions[0], FromUsual, at
	default:
		return occasion.Everyday, FromDefault, at
	}
}

func getImportance(name string) float64 {
	named, _ := occasion.FindByName(name)
	return named.Importance
}

func (s ContextService) getForecast(ctx context.Context, place *weather.Place, at time.Time) (_ weather.Report, unavailableReason string) {
	switch {
	case s.Weather == nil:
		return weather.Report{}, "none was given and no forecast service is set up"
	case place == nil:
		return weather.Report{}, "none was given and your location is not known"
	}
	report, err := s.Weather.At(ctx, *place, at)
	switch {
	case errors.Is(err, weather.ErrNoForecast):
		return report, "there is no forecast for that time"
	case err != nil:
		return report, "the forecast is unavailable just now"
	}
	return report, ""
}
