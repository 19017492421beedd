package recommendation

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

// Limits of a request. The tags below repeat them for the API's schema.
const (
	defaultLimit = 3
	maxLimit     = 10
	maxInclude   = 12
)

// Request is short for RecommendationRequest, whose full name is that of its schema in the API.
type Request = RecommendationRequest

// Response is short for RecommendationResponse.
type Response = RecommendationResponse

// RecommendationRequest is a request for outfits. Every field is optional.
type RecommendationRequest struct {
	Occasion string              `json:"occasion,omitempty" maxLength:"64" doc:"Default: the plan for that time, then the first usual occasion, then everyday"`
	At       time.Time           `json:"at,omitzero" required:"false" doc:"When the outfit will be worn. Default: now"`
	Weather  *weather.Conditions `json:"weather,omitempty" doc:"Default: the forecast for the profile's location"`
	Include  []string            `json:"include,omitempty" maxItems:"12" format:"uuid" doc:"Items that every outfit must have"`
	Exclude  []string            `json:"exclude,omitempty" maxItems:"2000" format:"uuid" doc:"Items that no outfit may have"`
	Limit    int                 `json:"limit,omitempty" minimum:"1" maximum:"10" doc:"The most outfits to return. Default: 3"`
}

// RecommendationResponse is the ranked outfits, with their context.
type RecommendationResponse struct {
	Outfits []RecommendedOutfit   `json:"outfits" nullable:"false" doc:"Best first"`
	Missing []garment.Slot        `json:"missing" nullable:"false" doc:"Slots that nothing usable can fill; the outfits are then partial"`
	Context RecommendationContext `json:"context"`
	Notes   []string              `json:"notes" nullable:"false" doc:"Sentences to display about inputs that were unavailable"`
}

// RecommendedOutfit is one ranked outfit.
type RecommendedOutfit struct {
	Items     []RecommendedItem `json:"items" nullable:"false"`
	Score     float64           `json:"score" minimum:"0" maximum:"1" doc:"Higher is better; compare only within one response"`
	Reasons   []string          `json:"reasons" nullable:"false" doc:"Its advantages, as sentences to display"`
	Tradeoffs []string          `json:"tradeoffs" nullable:"false" doc:"Its disadvantages, as sentences to display"`
}

// RecommendedItem is an item of an outfit.
type RecommendedItem struct {
	ID   string       `json:"id" format:"uuid"`
	Name string       `json:"name"`
	Slot garment.Slot `json:"slot" doc:"The slot that it fills in this outfit: top, for a sweater worn on its own"`
}

// RecommendationContext is what the outfits were chosen for.
type RecommendationContext struct {
	Occasion       string              `json:"occasion"`
	OccasionSource string              `json:"occasionSource" enum:"request,plan,usual,default"`
	Weather        *weather.Conditions `json:"weather,omitempty" doc:"Absent when unknown. Pass it on with the wear"`
	WeatherSource  string              `json:"weatherSource" enum:"request,forecast,none"`
	WeatherCredit  string              `json:"weatherCredit,omitempty" doc:"Must be shown wherever the forecast is"`
}

// The sources of an occasion or of the weather.
const (
	FromRequest  = "request"
	FromPlan     = "plan"
	FromUsual    = "usual"
	FromDefault  = "default"
	FromForecast = "forecast"
	FromNone     = "none"
)
