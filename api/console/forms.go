package console

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
)

// requestBody is the JSON body of an API request, built from a form. The console validates nothing: the API does, and names the field.
type requestBody map[string]any

// addStrings copies the form fields that are not empty.
func (b requestBody) addStrings(rc *requestContext, names ...string) requestBody {
	for _, name := range names {
		if value := rc.Form.Get(name); value != "" {
			b[name] = value
		}
	}
	return b
}

// addNumbers is [requestBody.addStrings] for numbers. A value that is not a number stays a string, which the API rejects.
func (b requestBody) addNumbers(rc *requestContext, names ...string) requestBody {
	b.addStrings(rc, names...)
	for _, name := range names {
		if number, err := strconv.ParseFloat(rc.Form.Get(name), 64); err == nil {
			if encoded, err := json.Marshal(number); err == nil {
				b[name] = json.RawMessage(encoded)
			}
		}
	}
	return b
}

func (b requestBody) addWeather(rc *requestContext) requestBody {
	if weather := (requestBody{}).addNumbers(rc, "temperatureC", "precipitationMm", "windMs"); len(weather) > 0 {
		b["weather"] = weather
	}
	return b
}

// handleUserWrite serves a form on a user's page. It redirects to that page, which waits until the processors have caught up with the write.
func (c *console) handleUserWrite(method, route string, body func(*requestContext) any) http.HandlerFunc {
	return c.handleAuthenticated(func(rc *requestContext) {
		responseHeader, err := rc.callAPI(method, rc.buildUserPath(strings.Replace(route, "{id}", rc.escapedPathParam("id"), 1)), body(rc), nil)
		if err != nil {
			rc.renderError(err)
			return
		}
		pageURL := mergeQuery(basePath+"/user", rc.URL.Query(), "token", responseHeader.Get("Consistency-Token"), "event", responseHeader.Get("Event-Id"))
		http.Redirect(rc.writer, rc.Request, pageURL, http.StatusSeeOther)
	})
}

func buildNoBody(*requestContext) any { return nil }

func buildItemBody(rc *requestContext) any {
	item := requestBody{}.addStrings(rc, "name", "type", "slot", "rain").addNumbers(rc, "clo")
	if color := rc.Form.Get("color"); color != "" {
		item["colors"] = []string{color}
	}
	if formality := (requestBody{}).addNumbers(rc, "min", "max"); len(formality) > 0 {
		item["formality"] = formality
	}
	return item
}

// buildSampleBody returns the tutorial's wardrobe as CSV, so that it is a single write.
func buildSampleBody(*requestContext) any {
	return []byte(`name,type,colors,rain
White shirt,dress_shirt,white,
Grey trousers,dress_trousers,grey,
Navy coat,coat,navy,waterproof
Black oxfords,dress_shoes,black,
Trainers,sneakers,white,
`)
}

func buildLaundryBody(rc *requestContext) any {
	return requestBody{"itemIds": append([]string{}, rc.PostForm["item"]...)}
}

func buildWearBody(rc *requestContext) any {
	wear := requestBody{"itemIds": append([]string{}, rc.PostForm["item"]...), "occasion": rc.Form.Get("wornFor")}
	if minute := rc.Form.Get("wornAt"); minute != "" {
		wear["wornAt"] = minute + ":00Z"
	}
	return wear
}

func buildFeedbackBody(rc *requestContext) any {
	return requestBody{}.addStrings(rc, "wearId", "comment").addNumbers(rc, "rating")
}

func newShortID() string { return strings.ToLower(rand.Text()[:6]) }
