package api

import (
	"context"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
)

func (s *server) registerVocabularyRoutes() {
	registerOperation(s, route{
		id: "get-vocabulary", tag: tagWardrobe, pattern: "GET /v1/vocabulary", summary: "List types, slots, colours and occasions", hasNoUserData: true,
	}.buildOperation(auth.Read), getVocabulary)
}

// Vocabulary lists the predefined values of the API's fields.
type Vocabulary struct {
	Types     []garment.Type      `json:"types"`
	Slots     []string            `json:"slots"`
	Colors    []garment.Color     `json:"colors" doc:"Items may also have other colours"`
	Occasions []occasion.Occasion `json:"occasions"`
	Formality []string            `json:"formality" doc:"The name of each level, indexed from 0"`
}

func getVocabulary(context.Context, *struct{}) (*bodyOnly[Vocabulary], error) {
	return &bodyOnly[Vocabulary]{Vocabulary{garment.Types, garment.Slots, garment.Colors, occasion.All, garment.FormalityNames}}, nil
}
