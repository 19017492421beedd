// Package demo runs an example scenario through the API, and prints the events that each step causes.
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/recommendation"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	comment = "The coat worked, but I hated these shoes"
	meeting = "important_meeting"
)

type fields = map[string]any

// Run runs the scenario as a new user. It returns an error if a step has an unexpected result.
func Run(ctx context.Context, api client.Client, out io.Writer) error {
	s := &session{ctx: ctx, out: out, itemNames: map[string]string{}, user: &client.User{Client: api, ID: "demo-" + strings.ToLower(rand.Text()[:6])}}

	s.printStep("%s has a small wardrobe, with one pair of formal shoes.", s.user.ID)
	shirt, trousers := s.addItem("White shirt", "dress_shirt", nil), s.addItem("Grey trousers", "dress_trousers", nil)
	coat, shoes := s.addItem("Navy coat", "coat", fields{"rain": "waterproof"}), s.addItem("Black oxfords", "dress_shoes", nil)
	s.addItem("Trainers", "sneakers", nil)
	outfit := []schemas.ID{shirt, trousers, coat, shoes}
	s.printNewEvents()

	s.printStep("After an important meeting they rate the outfit 2 of 5, and write: %q", comment)
	s.submitNegativeFeedback(outfit, 21)
	s.printNewEvents()
	s.checkCondition(len(s.listOpenGaps()) == 0, "open gaps after one negative rating: expected 0")
	s.printLine("The coat's score rises, the shoes' score falls and the shirt's is unchanged. One rating is not enough to open a gap.")

	s.printStep("They give the same feedback after two more meetings.")
	s.submitNegativeFeedback(outfit, 14)
	s.submitNegativeFeedback(outfit, 7)
	s.printNewEvents()
	gaps := s.listOpenGaps()
	s.checkCondition(len(gaps) == 1, "open gaps after three negative ratings: expected 1")
	for _, gap := range gaps {
		s.printLine("A gap is open: %s", gap.Explanation)
	}

	s.printStep("They do the laundry, and ask what to wear to another such meeting, in heavy rain.")
	s.sendRequest(http.MethodPost, "/wardrobe/laundry", fields{"itemIds": []schemas.ID{shirt, trousers}}, nil)
	s.printNewEvents()
	s.checkCondition(s.isRecommended(shoes), "the only formal shoes were not recommended")

	s.printStep("They buy new formal shoes, and ask again.")
	loafers := s.addItem("Brown loafers", "loafers", nil)
	s.printNewEvents()
	s.checkCondition(len(s.listOpenGaps()) == 0, "the new shoes did not resolve the gap")
	s.checkCondition(s.isRecommended(loafers), "the new shoes were not recommended")
	return s.err
}

func (s *session) addItem(name, itemType string, extraFields fields) schemas.ID {
	draft := fields{"name": name, "type": itemType}
	maps.Copy(draft, extraFields)
	var item schemas.Item
	s.sendRequest(http.MethodPost, "/wardrobe/items", draft, &item)
	s.itemNames[item.ID.String()] = name
	return item.ID
}

func (s *session) submitNegativeFeedback(outfit []schemas.ID, daysAgo int) {
	var wear schemas.Wear
	s.sendRequest(http.MethodPost, "/wears", fields{"itemIds": outfit, "occasion": meeting, "wornAt": time.Now().AddDate(0, 0, -daysAgo)}, &wear)
	s.sendRequest(http.MethodPost, "/feedback", fields{"wearId": wear.ID, "rating": 2, "comment": comment}, nil)
}

func (s *session) listOpenGaps() []schemas.Gap {
	var page struct{ Items []schemas.Gap }
	s.sendRequest(http.MethodGet, "/gaps?status=open", nil, &page)
	return page.Items
}

// isRecommended prints the best outfit, and reports whether it contains itemID.
func (s *session) isRecommended(itemID schemas.ID) (containsItem bool) {
	var response recommendation.Response
	s.sendRequest(http.MethodPost, "/recommendations", fields{"occasion": meeting, "weather": fields{"temperatureC": 9, "precipitationMm": 8, "windMs": 5}}, &response)
	if len(response.Outfits) == 0 {
		return false
	}
	best := response.Outfits[0]
	var itemNames []string
	for _, item := range best.Items {
		itemNames, containsItem = append(itemNames, item.Name), containsItem || item.ID == itemID.String()
	}
	s.printLine("Wear: %s", strings.Join(itemNames, ", "))
	for _, reason := range best.Reasons {
		s.printLine("  + %s", reason)
	}
	for _, tradeoff := range best.Tradeoffs {
		s.printLine("  - %s", tradeoff)
	}
	return containsItem
}

func (s *session) checkCondition(condition bool, message string) {
	if s.err == nil && !condition {
		s.err = errors.New(message)
	}
}
