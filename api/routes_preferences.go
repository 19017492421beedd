package api

import (
	"context"

	"github.com/outfitguru/outfitguru/processors/preferences"
)

func (s *server) registerPreferenceRoutes() {
	const tag = tagPreferences
	waitFor := []string{preferences.Processor.Name}
	registerRead(s, route{id: "list-preferences", tag: tag, pattern: "GET /preferences", waitFor: waitFor, summary: "List stated and learned preferences"}, s.listPreferences)
	registerRead(s, route{id: "list-evidence", tag: tag, pattern: "GET /preferences/{kind}/{subject}/evidence", waitFor: waitFor, summary: "List the feedback that a preference is derived from"}, s.listEvidence)
}

type listPreferencesInput struct {
	ReadInput
	PageInput
	Kind string `query:"kind" enum:"item,color,type,warmth" default:"item"`
}

func (s *server) listPreferences(ctx context.Context, in *listPreferencesInput) (Page[preferences.UserPreference], error) {
	if in.Kind != preferences.KindItem { // the other kinds are derived from the totals of every item
		if err := s.acquireWardrobeWork(ctx, in.UserID); err != nil {
			return Page[preferences.UserPreference]{}, err
		}
	}
	return listPage(in.PageInput, func(after string, limit int) ([]preferences.UserPreference, string, error) {
		return preferences.Reader{Pool: s.Reads}.List(ctx, in.UserID, in.Kind, after, limit)
	})
}

type listEvidenceInput struct {
	ReadInput
	PageInput
	Kind    string `path:"kind" enum:"item,color,type,warmth"`
	Subject string `path:"subject" doc:"Depending on kind: an item id, a colour, a type, or the literal warmth"`
}

func (s *server) listEvidence(ctx context.Context, in *listEvidenceInput) (Page[preferences.PreferenceEvidence], error) {
	return listPage(in.PageInput, func(after string, limit int) ([]preferences.PreferenceEvidence, string, error) {
		return preferences.Reader{Pool: s.Reads}.ListEvidence(ctx, in.UserID, in.Kind, in.Subject, after, limit)
	})
}
