package recommendation

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

// Every port is called concurrently, returns once its context ends, and returns zero values for an unknown user.

// Wardrobe reports what a user owns.
type Wardrobe interface {
	// ListItems lists every item that is not retired, usable or not, in any order.
	ListItems(ctx context.Context, userID string) ([]Item, error)
}

// Preferences reports what a user likes.
type Preferences interface {
	GetPreferences(ctx context.Context, userID string) (PreferenceSet, error)
}

// History reports what a user has worn.
type History interface {
	// GetLastWornTimes gives the time of each item's latest wear, by item id.
	GetLastWornTimes(ctx context.Context, userID string) (map[string]time.Time, error)
}

// Context resolves the occasion and the weather. ContextService implements it.
type Context interface {
	// Resolve fails only on an invalid request. Its notes name the inputs that were unavailable.
	Resolve(ctx context.Context, userID string, request Request, now time.Time) (_ RecommendationContext, notes []string, _ error)
}

// Profiles reports where a user lives and what they have planned.
type Profiles interface {
	GetProfile(ctx context.Context, userID string) (Profile, error)
	// ListPlans lists the plans that start between the two times, both included, in any order.
	ListPlans(ctx context.Context, userID string, from, to time.Time) ([]Plan, error)
}

// Forecasts reports the weather. weather.Service implements it.
type Forecasts interface {
	At(ctx context.Context, place weather.Place, at time.Time) (weather.Report, error)
}

// Item is a clothing item.
type Item struct {
	ID        string // a UUID in lower case
	Name      string
	Type      string // a built-in type's own name, never a synonym, or a custom one
	Slot      garment.Slot
	Colors    []string // the main colour first
	Formality garment.Formality
	Clo       float64
	Rain      garment.Rain
	Usable    bool
}

// PreferenceSet is a user's stated and learned preferences. Its maps may be nil.
type PreferenceSet struct {
	Items  map[string]Opinion // by item id
	Colors map[string]Opinion // by normalized colour
	Types  map[string]Opinion // by Item.Type
	// WarmthClo is how much more insulation than most people the user wants.
	WarmthClo float64
}

// Opinion is how much a user likes something.
type Opinion struct {
	Score         float64 // -1 to 1
	Confidence    float64 // 0 to 1
	StrongDislike bool
}

// Profile is the part of a user's profile that recommendations use.
type Profile struct {
	Location       *weather.Place // nil when unknown
	TimeZone       *time.Location // nil means UTC
	UsualOccasions []string       // the most usual first
}

// Plan is an occasion that a user has scheduled.
type Plan struct {
	Occasion string
	StartsAt time.Time
}
