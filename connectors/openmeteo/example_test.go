package openmeteo_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/outfitguru/outfitguru/connectors/openmeteo"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

func ExampleClient_Forecast() {
	today := time.Now().UTC().Truncate(24 * time.Hour)
	// A local server replaces Open-Meteo, which reports an hour's precipitation in the next row.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{
			"hourly_units": {"time": "unixtime", "temperature_2m": "°C", "precipitation": "mm", "wind_speed_10m": "m/s"},
			"hourly": {"time": [%d, %d], "temperature_2m": [7.5, 7], "precipitation": [0, 1.2], "wind_speed_10m": [4, 5]}}`,
			today.Unix(), today.Add(time.Hour).Unix())
	}))
	defer server.Close()

	client, err := openmeteo.New(openmeteo.Config{URL: server.URL})
	if err != nil {
		fmt.Println(err)
		return
	}
	forecast, err := client.Forecast(context.Background(), weather.Place{Latitude: 43.7, Longitude: -79.4}, today)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%+v\n", *forecast.Hours[0])
	// Output: {TemperatureC:7.5 PrecipitationMm:1.2 WindMs:4}
}
