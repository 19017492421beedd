package openmeteo

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

type units struct {
	Time          string `json:"time"`
	Temperature   string `json:"temperature_2m"`
	Precipitation string `json:"precipitation"`
	Wind          string `json:"wind_speed_10m"`
}

var requestedUnits = units{"unixtime", "°C", "mm", "m/s"}

type forecastResponse struct {
	Units  units `json:"hourly_units"`
	Hourly struct {
		Time          []int64    `json:"time"`
		Temperature   []*float64 `json:"temperature_2m"`
		Precipitation []*float64 `json:"precipitation"`
		Wind          []*float64 `json:"wind_speed_10m"`
	} `json:"hourly"`
}

// decodeForecast reads one UTC day from a response. It rejects any units but requestedUnits.
func decodeForecast(body io.Reader, day time.Time) (weather.Forecast, error) {
	var r forecastResponse
	err := json.NewDecoder(body).Decode(&r)
	if r.Units != requestedUnits && r.Units != (units{}) { // the likelier cause, if there is an error too
		return weather.Forecast{}, fmt.Errorf("the response's hourly_units are %.20q, expected %q", r.Units, requestedUnits)
	}
	if err != nil {
		return weather.Forecast{}, fmt.Errorf("decode the response: %w", err)
	}
	h := r.Hourly
	if n := len(h.Time); r.Units != requestedUnits || len(h.Temperature) != n || len(h.Precipitation) != n || len(h.Wind) != n {
		return weather.Forecast{}, fmt.Errorf(
			"the response lacks hourly_units or hourly values: %d times, %d temperatures, %d precipitations and %d wind speeds",
			n, len(h.Temperature), len(h.Precipitation), len(h.Wind))
	}

	forecast := weather.Forecast{Credit: Credit}
	for i := 0; i+1 < len(h.Time); i++ {
		start := time.Unix(h.Time[i], 0).UTC()
		// Rain is reported for the preceding hour, so this hour's is in the next row. Unknown rain is not a dry hour.
		temperature, rain := h.Temperature[i], h.Precipitation[i+1]
		if !start.Truncate(oneDay).Equal(day) || h.Time[i+1]-h.Time[i] != 3600 || temperature == nil || rain == nil {
			continue
		}
		hour := &weather.Conditions{TemperatureC: *temperature, PrecipitationMm: *rain}
		if h.Wind[i] != nil {
			hour.WindMs = *h.Wind[i]
		}
		forecast.Hours[start.Hour()] = hour
	}
	return forecast, nil
}
