package analytics

import "github.com/outfitguru/outfitguru/schemas"

// WardrobeFigures are the figures that the per-user and overall reports share.
type WardrobeFigures struct {
	ItemCount      int64             `json:"itemCount" doc:"Items that are not retired"`
	RetiredCount   int64             `json:"retiredCount"`
	NeverWornCount int64             `json:"neverWornCount" doc:"Items that are not retired and have no wear"`
	WearCount      int64             `json:"wearCount" doc:"Wears that are not retracted"`
	Growth         []GrowthPeriod    `json:"growth" nullable:"false" doc:"The latest 90 days on which anything happened, oldest first"`
	MonthlyGrowth  []GrowthPeriod    `json:"monthlyGrowth" nullable:"false" doc:"The latest 60 months in which anything happened, oldest first"`
	Value          []CurrencyValue   `json:"value" nullable:"false" doc:"By currency"`
	CostPerWear    []CurrencyCost    `json:"costPerWear" nullable:"false" doc:"By currency"`
	Ratings        []OccasionRatings `json:"ratingsByOccasion" nullable:"false"`
	Gaps           GapCounts         `json:"gaps"`
	Truncated      []string          `json:"truncated" nullable:"false" doc:"The names of the lists that omit entries, because of their length limit or because a period is in the future"`
}

// UserAnalytics are one user's figures.
type UserAnalytics struct {
	WardrobeFigures
	TimeZone  string      `json:"timeZone" doc:"The time zone in which days are counted"`
	MostWorn  []ItemUsage `json:"mostWorn" nullable:"false" doc:"Up to 10 items that are not retired"`
	LeastWorn []ItemUsage `json:"leastWorn" nullable:"false" doc:"Up to 10 items that are not retired, and were worn at least once"`
	NeverWorn []ItemUsage `json:"neverWorn" nullable:"false" doc:"Up to 10 of the items in neverWornCount"`
}

// OverallAnalytics are the figures of all users together.
type OverallAnalytics struct {
	UserCount int64 `json:"userCount" doc:"Users who have added an item"`
	WardrobeFigures
	MostWornTypes []TypeUsage `json:"mostWornTypes" nullable:"false" doc:"Up to 10"`
}

// GrowthPeriod is a day or a month in the user's time zone.
type GrowthPeriod struct {
	Period    string `json:"period" example:"2026-03-14" doc:"YYYY-MM-DD, or YYYY-MM for a month"`
	Added     int64  `json:"added" doc:"Items acquired then or, without acquiredOn, added then"`
	Retired   int64  `json:"retired"`
	Wears     int64  `json:"wears"`
	ItemCount int64  `json:"itemCount" doc:"Items owned at its end"`
}

// CurrencyValue is the total price of the items in one currency, excluding retired items.
type CurrencyValue struct {
	Currency  string `json:"currency" example:"EUR" doc:"XXX where none was given"`
	Amount    string `json:"amount" example:"1240.50"`
	ItemCount int64  `json:"itemCount"`
}

// CurrencyCost is the cost per wear of the items priced in one currency, retired ones included.
type CurrencyCost struct {
	Currency  string  `json:"currency" example:"EUR" doc:"XXX where none was given"`
	Spent     string  `json:"spent" example:"1240.50"`
	ItemWears int64   `json:"itemWears" doc:"An outfit counts once for each such item in it"`
	Amount    *string `json:"amount" example:"3.25" doc:"spent divided by itemWears, or null without a wear"`
}

// OccasionRatings summarizes the feedback on one occasion.
type OccasionRatings struct {
	Occasion string  `json:"occasion"`
	Count    int64   `json:"count"`
	Average  float64 `json:"average" doc:"From 1 to 5"`
}

// GapCounts counts gaps by their present status.
type GapCounts struct {
	Opened    int64 `json:"opened" doc:"Distinct gaps that have ever opened"`
	Open      int64 `json:"open"`
	Resolved  int64 `json:"resolved"`
	Dismissed int64 `json:"dismissed"`
}

// ItemUsage is an item's wear count and cost per wear.
type ItemUsage struct {
	ItemID      schemas.ID     `json:"itemId"`
	Name        string         `json:"name"`
	Type        string         `json:"type"`
	Retired     bool           `json:"retired"`
	Wears       int64          `json:"wears"`
	Price       *schemas.Money `json:"price,omitempty"`
	CostPerWear *schemas.Money `json:"costPerWear,omitempty" doc:"Absent without a price or a wear"`
}

// TypeUsage is how often items of one type were worn.
type TypeUsage struct {
	Type  string `json:"type" doc:"A built-in type, or other"`
	Wears int64  `json:"wears"`
}
