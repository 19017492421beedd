package api

import (
	"context"
	"net/http"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/profile"
)

func (s *server) registerProfileRoutes() {
	const tag = tagProfile
	registerRead(s, route{id: "get-profile", tag: tag, pattern: "GET /profile", summary: "Get the profile"}, s.getProfile)
	registerWrite(s, route{id: "set-profile", tag: tag, pattern: "PUT /profile", status: http.StatusOK, summary: "Replace the profile"}, setProfile)
}

func (s *server) getProfile(ctx context.Context, in *ReadInput) (profile.UserProfile, error) {
	return profile.Reader{Pool: s.Reads}.Get(ctx, in.UserID)
}

type setProfileInput struct {
	WriteInput
	Precondition
	Body profile.ProfileDraft
}

func setProfile(tx *producers.TxContext, in *setProfileInput) (profile.UserProfile, error) {
	return profile.SetProfile(tx, in.Body, in.parseExpectedVersions())
}
