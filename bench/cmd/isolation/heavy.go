package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/schemas"
)

// The heavy caller's users: one has 1,000 items with 8 KB of metadata, and the other 1,500 wears of 30 items with long text.
const (
	largeItemsUser = "large-items"
	largeWearsUser = "large-wears"
)

// heavyCaller runs the scenarios, with a key of its own.
type heavyCaller struct {
	API   client.Client
	Scale float64

	WashBody, ImportBody []byte
	wearBody             fields
	Token                string
}

func (h *heavyCaller) scaleCount(count int) int { return max(1, int(float64(count)*h.Scale)) }

// generateText returns text that compresses poorly.
func generateText(length int) string {
	var text strings.Builder
	for text.Len() < length {
		text.WriteString(rand.Text())
	}
	return text.String()[:length]
}

func (h *heavyCaller) createItems(ctx context.Context, userID string, count int, draft fields) (ids []schemas.ID, err error) {
	for i := 0; i < count && err == nil; i++ {
		ids = append(ids, schemas.NewID())
		draft["id"], draft["type"], draft["name"] = ids[i], "scarf", generateText(200)
		_, err = callUser(ctx, client.User{Client: h.API, ID: userID}, "/wardrobe/items", draft)
	}
	return ids, err
}

func (h *heavyCaller) seedData(ctx context.Context) error {
	washedIDs, err := h.createItems(ctx, largeItemsUser, h.scaleCount(1000), fields{"metadata": fields{"note": generateText(8000)}})
	if err != nil {
		return err
	}
	if h.WashBody, err = json.Marshal(fields{"itemIds": washedIDs}); err != nil {
		return err
	}
	var colors, headings []string
	for range 10 {
		colors = append(colors, generateText(60))
	}
	wornIDs, err := h.createItems(ctx, largeWearsUser, 30, fields{"colors": colors})
	h.wearBody = fields{"itemIds": wornIDs, "occasion": "office"}
	for i := 0; i < h.scaleCount(1500) && err == nil; i++ {
		err = h.logWear(ctx)
	}

	for range 75 {
		headings = append(headings, generateText(90))
	}
	h.ImportBody = []byte("Name,Type," + strings.Join(headings, ",") + "\n")
	for row := range h.scaleCount(20_000) {
		h.ImportBody = fmt.Appendf(h.ImportBody, "Hat %d,hat%s\n", row, strings.Repeat(",x", len(headings)))
	}
	return err
}

// logWear also stores the write's token.
func (h *heavyCaller) logWear(ctx context.Context) (err error) {
	h.Token, err = callUser(ctx, client.User{Client: h.API, ID: largeWearsUser}, "/wears", h.wearBody)
	return err
}

// runAction starts an operator action, and waits for its end.
func (h *heavyCaller) runAction(ctx context.Context, path string, body fields) error {
	started, err := h.API.Send(ctx, http.MethodPost, "/v1/ops"+path, body, nil)
	if err = cmp.Or(err, started.Decode(nil)); err != nil {
		return err
	}
	return harness.WaitUntil(ctx, func() (bool, error) {
		var action action.Record
		reply, err := h.API.Send(ctx, http.MethodGet, started.Header.Get("Location"), nil, nil)
		if err = cmp.Or(err, reply.Decode(&action)); err == nil && action.Error != "" {
			err = errors.New(action.Error)
		}
		return action.State == "done", err
	})
}

// startScenario has each of the scenario's clients repeat its request until stop is called. After a failure a client waits a second.
func (h *heavyCaller) startScenario(ctx context.Context, s scenario) (stop func() *outcomeCounts) {
	ctx, cancel := context.WithCancel(ctx)
	outcomes := &outcomeCounts{}
	var clients sync.WaitGroup
	for range min(s.clientCount, max(2, h.scaleCount(s.clientCount))) {
		clients.Go(func() {
			for ctx.Err() == nil {
				status, err := s.send(h, ctx)
				if ctx.Err() != nil {
					outcomes.addOutcome("open at the end")
					return
				}
				outcomes.addOutcome(describeOutcome(status, err))
				if err != nil || status >= http.StatusBadRequest {
					_ = backoff.Sleep(ctx, time.Second)
				}
			}
		})
	}
	return func() *outcomeCounts {
		cancel()
		clients.Wait()
		return outcomes
	}
}
