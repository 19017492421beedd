package schemas

import "time"

// Item is a piece of clothing.
type Item struct {
	ID              ID        `avro:"id" json:"id"`
	Name            string    `avro:"name" json:"name"`
	Type            string    `avro:"type" json:"type"`
	Slot            string    `avro:"slot" json:"slot"`
	Colors          []string  `avro:"colors" json:"colors"`
	Formality       Formality `avro:"formality" json:"formality"`
	Clo             float64   `avro:"clo" json:"clo"`
	Rain            string    `avro:"rain" json:"rain"`
	WearsBeforeWash int       `avro:"wearsBeforeWash" json:"wearsBeforeWash"`
	Price           *Money    `avro:"price" json:"price,omitempty"`
	AcquiredOn      *string   `avro:"acquiredOn" json:"acquiredOn,omitempty"`
	ImageURL        *string   `avro:"imageUrl" json:"imageUrl,omitempty"`
	Metadata        *JSON     `avro:"metadata" json:"metadata,omitempty"`
	Laundry         string    `avro:"laundry" json:"laundry"`
	Availability    string    `avro:"availability" json:"availability"`
	AddedAt         time.Time `avro:"addedAt" json:"addedAt"`
	// RetiredAt is set on a tombstone.
	RetiredAt *time.Time `avro:"retiredAt" json:"retiredAt,omitempty"`
}

// Formality is a range from 0, athletic, to 5, black tie.
type Formality struct {
	Min int `avro:"min" json:"min" minimum:"0" maximum:"5"`
	Max int `avro:"max" json:"max" minimum:"0" maximum:"5"`
}

// Money is a decimal amount in one currency.
type Money struct {
	Amount   string `avro:"amount" json:"amount" example:"120.00"`
	Currency string `avro:"currency" json:"currency" example:"EUR"`
}

// JSON is a JSON object. In Avro it is a string.
type JSON string

// MarshalJSON writes the object, not a quoted string.
func (j JSON) MarshalJSON() ([]byte, error) { return []byte(j), nil }

// UnmarshalJSON stores text unchanged.
func (j *JSON) UnmarshalJSON(text []byte) error {
	*j = JSON(text)
	return nil
}

// Wear is one outfit, worn once.
type Wear struct {
	ID        ID         `avro:"id" json:"id"`
	WornAt    time.Time  `avro:"wornAt" json:"wornAt"`
	Occasion  string     `avro:"occasion" json:"occasion"`
	Items     []WornItem `avro:"items" json:"items"`
	Weather   *Weather   `avro:"weather" json:"weather,omitempty"`
	Retracted bool       `avro:"retracted" json:"retracted,omitempty"`
}

// WornItem is an item as it was when its wear was logged.
type WornItem struct {
	ID     ID       `avro:"id" json:"id"`
	Name   string   `avro:"name" json:"name"`
	Type   string   `avro:"type" json:"type"`
	Slot   string   `avro:"slot" json:"slot"`
	Colors []string `avro:"colors" json:"colors"`
}

// Weather holds the conditions during a wear.
type Weather struct {
	TemperatureC    float64 `avro:"temperatureC" json:"temperatureC"`
	PrecipitationMm float64 `avro:"precipitationMm" json:"precipitationMm"`
	WindMs          float64 `avro:"windMs" json:"windMs"`
}

// Feedback is a user's rating of a wear, with a copy of that wear's details.
type Feedback struct {
	ID      ID        `avro:"id" json:"id"`
	WearID  ID        `avro:"wearId" json:"wearId"`
	Rating  int       `avro:"rating" json:"rating"`
	Comment string    `avro:"comment" json:"comment"`
	Reading []Verdict `avro:"reading" json:"reading"`
	// Warmth is -1 if the user was too cold, 1 if too warm, and otherwise 0.
	Warmth    int        `avro:"warmth" json:"warmth"`
	WornAt    time.Time  `avro:"wornAt" json:"wornAt"`
	Occasion  string     `avro:"occasion" json:"occasion"`
	Items     []WornItem `avro:"items" json:"items"`
	Withdrawn bool       `avro:"withdrawn" json:"withdrawn,omitempty"`
}

// Verdict is the user's sentiment toward one worn item.
type Verdict struct {
	ItemID    ID      `avro:"itemId" json:"itemId"`
	Sentiment float64 `avro:"sentiment" json:"sentiment"`
	Text      string  `avro:"text" json:"text"`
	// Source is [FromComment] or [FromStructured].
	Source string `avro:"source" json:"source"`
}

// The values of [Verdict.Source].
const (
	FromComment    = "comment"
	FromStructured = "structured"
)

// Profile holds a user's settings and stated preferences. A like or dislike is an item's id, a colour or a type.
type Profile struct {
	Location       *Location `avro:"location" json:"location,omitempty"`
	TimeZone       string    `avro:"timeZone" json:"timeZone"`
	UsualOccasions []string  `avro:"usualOccasions" json:"usualOccasions"`
	Likes          []string  `avro:"likes" json:"likes"`
	Dislikes       []string  `avro:"dislikes" json:"dislikes"`
}

// Location is a latitude and longitude, in degrees.
type Location struct {
	Latitude  float64 `avro:"latitude" json:"latitude" minimum:"-90" maximum:"90"`
	Longitude float64 `avro:"longitude" json:"longitude" minimum:"-180" maximum:"180"`
}

// Plan is a future occasion.
type Plan struct {
	ID        ID        `avro:"id" json:"id"`
	Occasion  string    `avro:"occasion" json:"occasion"`
	StartsAt  time.Time `avro:"startsAt" json:"startsAt"`
	Cancelled bool      `avro:"cancelled" json:"cancelled,omitempty"`
}

// Dismissal holds the reasons for which a user has dismissed a gap. Reasons is empty if the dismissal was undone.
type Dismissal struct {
	GapID    ID       `avro:"gapId" json:"gapId"`
	Category string   `avro:"category" json:"category"`
	Reasons  []string `avro:"reasons" json:"reasons"`
}

// Preference is a score derived from a user's feedback and profile.
type Preference struct {
	// Kind is "item", "color", "type" or "warmth".
	Kind string `avro:"kind" json:"kind"`
	// Subject is the item's id, the colour or the type.
	Subject       string  `avro:"subject" json:"subject"`
	Score         float64 `avro:"score" json:"score"`
	Confidence    float64 `avro:"confidence" json:"confidence"`
	EvidenceCount int     `avro:"evidenceCount" json:"evidenceCount"`
	// Stated is "like", "dislike" or empty.
	Stated        string `avro:"stated" json:"stated"`
	StrongDislike bool   `avro:"strongDislike" json:"strongDislike"`
}

// Gap is a need that a wardrobe does not, or once did not, meet.
type Gap struct {
	ID          ID     `avro:"id" json:"id"`
	Category    string `avro:"category" json:"category"`
	Reason      string `avro:"reason" json:"reason"`
	Explanation string `avro:"explanation" json:"explanation"`
	Status      string `avro:"status" json:"status"`
	Priority    string `avro:"priority" json:"priority"`
	ItemIDs     []ID   `avro:"itemIds" json:"itemIds"`
	Wanted      Wanted `avro:"wanted" json:"wanted"`
}

// Wanted describes an item that would resolve a gap. With a name added, it is a valid request to create that item.
type Wanted struct {
	Type      string    `avro:"type" json:"type"`
	Slot      string    `avro:"slot" json:"slot"`
	Formality Formality `avro:"formality" json:"formality"`
	Clo       float64   `avro:"clo" json:"clo"`
	Rain      string    `avro:"rain" json:"rain"`
}
