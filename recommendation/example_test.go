package recommendation_test

import (
	"context"
	"fmt"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/recommendation"
)

// memorySources is a wardrobe with one item of each listed type, and no preferences or wears.
type memorySources []string

func (typeNames memorySources) ListItems(context.Context, string) (items []recommendation.Item, _ error) {
	for _, name := range typeNames {
		t, _ := garment.FindType(name)
		items = append(items, recommendation.Item{
			ID: name, Name: name, Type: name, Slot: t.Slot, Formality: t.Formality, Clo: t.Clo, Rain: t.Rain, Usable: true,
		})
	}
	return items, nil
}

func (memorySources) GetPreferences(context.Context, string) (recommendation.PreferenceSet, error) {
	return recommendation.PreferenceSet{}, nil
}

func (memorySources) GetLastWornTimes(context.Context, string) (map[string]time.Time, error) {
	return nil, nil
}

func ExampleService_Recommend() {
	sources := memorySources{"shirt", "jeans", "shorts", "boots", "raincoat"}
	service := recommendation.Service{
		Wardrobe: sources, Preferences: sources, History: sources, Now: time.Now,
		Context: recommendation.ContextService{}, // needs no Profiles if every request has an occasion and weather
	}
	response, err := service.Recommend(context.Background(), "ann", recommendation.Request{
		Occasion: "everyday", Weather: &weather.Conditions{TemperatureC: 15, PrecipitationMm: 2},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, item := range response.Outfits[0].Items {
		fmt.Println(item.Slot, item.Name)
	}
	// Output:
	// top shirt
	// bottom jeans
	// footwear boots
	// outerwear raincoat
}
