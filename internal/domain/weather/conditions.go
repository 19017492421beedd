// Package weather reports the conditions outside, and how warmly people dress for them.
package weather

import "math"

// Conditions is the weather at one place and hour.
type Conditions struct {
	TemperatureC    float64 `json:"temperatureC" minimum:"-90" maximum:"60"`
	PrecipitationMm float64 `json:"precipitationMm" required:"false" minimum:"0" maximum:"500" doc:"In the hour"`
	WindMs          float64 `json:"windMs" required:"false" minimum:"0" maximum:"120"`
}

// The precipitation thresholds for rain and heavy rain, in millimetres an hour.
const (
	RainMm      = 0.5
	HeavyRainMm = 4.0
)

// IsRainy reports whether the precipitation is at least RainMm.
func (c Conditions) IsRainy() bool { return c.PrecipitationMm >= RainMm }

// OutdoorClo is the insulation that people wear outdoors at this temperature, by the UTCI clothing model.
func (c Conditions) OutdoorClo() float64 {
	t := math.Max(c.TemperatureC, -30) // the model is fitted down to -30 °C
	return math.Max(0.3, 1.372-0.01866*t-0.0004849*t*t-0.000009333*t*t*t)
}
