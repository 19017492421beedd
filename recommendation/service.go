// Package recommendation ranks outfits. Other modules supply its inputs through the interfaces in ports.go.
//
//   - Hard constraints remove items: unusable, excluded, or in conflict with an included one. Everything else only ranks.
//   - Ranking is pure, uses integer costs, and does not depend on the order of its input.
//   - Only the wardrobe is required. Any other source that fails or times out becomes a note in the response.
//
// weights.go has the parameters, scoreditem.go and outfit.go the costs, search.go the search and explain.go the explanations.
package recommendation

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
)

// optionalReadTimeout bounds the read of a source that a recommendation does not require.
const optionalReadTimeout = 500 * time.Millisecond

// Service recommends outfits.
type Service struct {
	Wardrobe    Wardrobe
	Preferences Preferences
	History     History
	Context     Context
	Now         func() time.Time
	Log         *slog.Logger // nil means slog.Default
	// Admit, if set, waits until the user's wardrobe may be loaded. It is called after the wait for a forecast.
	Admit func(ctx context.Context, userID string) error
}

// Recommend ranks outfits from the user's wardrobe. An invalid request returns an *apierror.Error.
func (s Service) Recommend(ctx context.Context, userID string, request Request) (Response, error) {
	limit := cmp.Or(request.Limit, defaultLimit)
	if limit < 1 || limit > maxLimit {
		return Response{}, apierror.Invalid("limit", "must be from 1 to %d; got %d", maxLimit, limit)
	}
	now := s.Now()
	resolved, notes, err := s.Context.Resolve(ctx, userID, request, now)
	if err != nil {
		return Response{}, err
	}

	if s.Admit != nil {
		if err := s.Admit(ctx, userID); err != nil {
			return Response{}, err
		}
	}

	input := rankingInput{at: cmp.Or(request.At, now), weather: resolved.Weather}
	input.occasion, _ = occasion.FindByName(resolved.Occasion)
	var (
		reads                      sync.WaitGroup
		hasPreferences, hasHistory bool
	)
	reads.Go(func() {
		hasPreferences = readOptionalSource(ctx, s.Log, "preferences", func(ctx context.Context) (err error) {
			input.preferences, err = s.Preferences.GetPreferences(ctx, userID)
			return err
		})
	})
	reads.Go(func() {
		hasHistory = readOptionalSource(ctx, s.Log, "history", func(ctx context.Context) (err error) {
			input.lastWorn, err = s.History.GetLastWornTimes(ctx, userID)
			return err
		})
	})
	items, err := s.Wardrobe.ListItems(ctx, userID)
	reads.Wait()
	if err != nil {
		return Response{}, fmt.Errorf("read the wardrobe: %w", err)
	}
	if !hasPreferences {
		input.preferences = PreferenceSet{}
		notes = append(notes, "Your likes and dislikes could not be read just now, so they were left out.")
	}
	if !hasHistory {
		input.lastWorn = nil
		notes = append(notes, "What you wore lately could not be read just now, so an outfit may repeat it.")
	}

	allowed, err := applyConstraints(items, request.Include, request.Exclude)
	if err != nil {
		return Response{}, err
	}
	outfits, missing := rankOutfits(allowed, input, limit)
	return Response{Outfits: outfits, Missing: missing, Context: resolved, Notes: append([]string{}, notes...)}, nil
}

// readOptionalSource runs read, and reports whether it succeeded within optionalReadTimeout.
func readOptionalSource(ctx context.Context, log *slog.Logger, source string, read func(context.Context) error) bool {
	timeoutCtx, cancel := context.WithTimeout(ctx, optionalReadTimeout)
	defer cancel()
	err := read(timeoutCtx)
	if err != nil && ctx.Err() == nil {
		cmp.Or(log, slog.Default()).WarnContext(ctx, "an optional source failed, so the recommendation omits it", "source", source, "error", err)
	}
	return err == nil
}
