package api_test

import (
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
	"github.com/outfitguru/outfitguru/schemas"
)

func expectProblem(t *testing.T, reply client.Response, status int, expectedDetail string) {
	t.Helper()
	var problem api.Problem
	if json.Unmarshal(reply.Body, &problem) != nil || reply.Status != status || !strings.Contains(problem.Detail, expectedDetail) ||
		reply.Header.Get("Content-Type") != "application/problem+json" || len(reply.Body) > 10_000 {
		t.Errorf("got %d %.300s, expected a short %d whose detail contains %q", reply.Status, reply.Body, status, expectedDetail)
	}
}

func TestValidation_NamesExceededLimit(t *testing.T) {
	s, user := startAPIOnly(t)
	id := `"` + user.AddItem("Hat", "hat").String() + `"`
	buildArray := func(n int, element string) string { return "[" + strings.Repeat(element+",", n-1) + element + "]" }
	buildString := func(n int) string { return `"` + strings.Repeat("語", n) + `"` }
	buildNestedObject := func(n int) string { return strings.Repeat(`{"a":`, n) + "1" + strings.Repeat("}", n) }
	buildHat := func(extraFields string) string { return `{"name": "Hat", "type": "hat", ` + extraFields + `}` }
	buildWear := func(extraFields string) string {
		return `{"itemIds": [` + id + `], "occasion": "office", ` + extraFields + `}`
	}

	for _, c := range []struct {
		path, body string
		status     int
		detail     string
	}{
		{items, hat + strings.Repeat(" ", 1<<20), 413, "1 MiB"},
		{items, `{"type": "hat", "name": ` + buildString(201) + `}`, 422, "name: expected length <= 200"},
		{items, buildHat(`"colors": [` + buildString(61) + `]`), 422, "colors[0]: must be at most 60"},
		{items, buildHat(`"colors": ` + buildArray(11, `"red"`)), 422, "colors: expected array length <= 10"},
		{items, buildHat(`"colors": ` + buildArray(500_000, `0`)), 400, "at most 10000 JSON tokens"},
		{items, buildHat(`"metadata": {"a": ` + buildString(3000) + `}`), 422, "metadata: must be at most 8192 bytes"},
		{items, buildHat(`"metadata": ` + buildNestedObject(11)), 422, "nested at most 10"},
		{items, buildHat(`"metadata": ` + buildNestedObject(100_000)), 400, "at most 10000"},
		{items, buildHat(buildString(100_000) + `: 1`), 422, "unexpected property"},
		{items, buildHat(`"clo": 1e999`), 400, "1e999"},
		{items, buildHat(`"clo": 1` + strings.Repeat("0", 100_000)), 400, "number"},
		{items, buildHat(`"wearsBeforeWash": 18446744073709551617`), 422, "wearsBeforeWash"},
		{items, `{"name": "\ud800", "type": "hat"}`, 400, "surrogate"},
		{items, "{\"name\": \"\xff\", \"type\": \"hat\"}", 400, "UTF-8"},
		{"/wears", buildWear(`"weather": {"temperatureC": 1, "windMs": 1e300}, "weather": {"temperatureC": 1}`), 400, `duplicate object member name "weather"`},
		{"/wears", `{"occasion": "office", "itemIds": ` + buildArray(31, id) + `}`, 422, "itemIds: expected array length <= 30"},
		{"/wardrobe/laundry", `{"itemIds": ` + buildArray(1001, id) + `}`, 422, "itemIds: expected array length <= 1000"},
		{"/feedback", `{"wearId": ` + id + `, "rating": 3, "comment": ` + buildString(4001) + `}`, 422, "comment: expected length <= 4000"},
		{"/recommendations", `{"exclude": ` + buildArray(2001, id) + `}`, 422, "exclude: expected array length <= 2000"},
		{"/wardrobe/imports", "", 422, "the file is empty"},
		{"/wardrobe/imports", strings.Repeat("x", spreadsheet.MaxBytes+1), 413, "16 MiB"},
		{"/wardrobe/imports", "name,type\n" + strings.Repeat("Hat,hat\n", spreadsheet.MaxRows+1), 413, "20000 rows"},
		{"/wardrobe/imports", "name,type" + strings.Repeat(",x", spreadsheet.MaxColumns) + "\nHat,hat\n", 413, "200 columns"},
	} {
		expectProblem(t, user.Try(post, c.path, []byte(c.body), nil), c.status, c.detail)
	}
	expectProblem(t, s.User(strings.Repeat("u", schemas.MaxUserIDBytes+1)).Try(post, items, []byte(hat), nil), 422, "256 bytes")
	expectProblem(t, user.Try(post, items, []byte(hat), http.Header{"Idempotency-Key": {strings.Repeat("k", 256)}}), 400, "at most 255")
	testutil.Exec(t, s.Pool, `update wardrobe.sizes set state = $1`, strconv.Itoa(wardrobe.MaxItems))
	expectProblem(t, user.Try(post, items, []byte(hat), nil), 422, "at most 20000 items")

	// No request within the limits above makes so large an event, so the test enlarges the item in SQL.
	testutil.Exec(t, s.Pool, `update wardrobe.items set state = state::jsonb || jsonb_build_object('name', repeat('x', $1))`, outbox.MaxValueBytes)
	expectProblem(t, user.Try(remove, items+"/"+strings.Trim(id, `"`), nil, nil), 413, "the limit is 262144")

	if !testutil.QueryValue[bool](t, s.Pool, `
		select (select count(*) from outbox.events) = 1 and (select count(*) from writes.replies) = 1 and (select bool_and(live) from wardrobe.items)`) {
		t.Error("a rejected request stored something")
	}
}

func TestRouting_InvalidPathOrMethodReturnsProblem(t *testing.T) {
	s, user := startAPIOnly(t)
	response := user.Try(put, items, nil, nil)
	expectProblem(t, response, http.StatusMethodNotAllowed, "Allow")
	if response.Header.Get("Allow") != "GET, POST" {
		t.Errorf("expected Allow: GET, POST, actual %q", response.Header.Get("Allow"))
	}
	expectProblem(t, user.Try("BREW", items, nil, nil), http.StatusMethodNotAllowed, "")
	for path, status := range map[string]int{
		"/v1/users/ann/wardrobe/items/": 404, "/v1/users/ann/../bob/profile": 404, "//v1/vocabulary": 404,
		"/v1/users//profile": 422, "/v1/users/%00/profile": 422, "/v1/users/%ff/profile": 422, "/v1/users/ann/wears/%00": 422,
		"/v1/users/ann/preferences/color/%00/evidence": 422, "/v1/users/ann/preferences/color/%ff/evidence": 422,
		"/v1/users/ann/wardrobe/items?type=%ff": 422, "/v1/users/ann/wardrobe/items?limit=99999999999999999999": 422,
		"/v1/ops/trace?id=%00": 422, "/v1/ops/trace?id=%ff": 422, "/v1/ops/topics/%ff/records": 404,
	} {
		reply, err := s.API.Send(t.Context(), get, path, nil, nil)
		testutil.RequireNoError(t, err)
		t.Run(path, func(t *testing.T) { expectProblem(t, reply, status, "") })
	}
}

func TestValidation_BoundaryTimesCauseNoServerError(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	user := s.User("ann")
	user.Do(put, "/profile", fields{"timeZone": "Pacific/Kiritimati"}, nil)
	outfit := []schemas.ID{user.AddItem("Shirt", "dress_shirt"), user.AddItem("Jeans", "jeans"), user.AddItem("Shoes", "dress_shoes")}
	for _, at := range []string{
		"0000-01-01T00:00:00+23:59", "0001-01-01T00:00:00Z", "1900-01-01T00:00:00+23:59", "1969-12-31T23:59:59.999999999Z", "2016-12-31T23:59:60Z",
		"2024-02-30T00:00:00Z", "2024-01-01T00:00:00+24:00", "2024-01-01T00:00:00-24:60", "2200-12-31T23:59:59-23:59", "9999-12-31T23:59:59-23:59", "0000-01-01", "9999-12-31",
	} {
		query := url.QueryEscape(at)
		for path, body := range map[string]any{
			"/wears":               fields{"itemIds": outfit, "occasion": "office", "wornAt": at},
			"/wardrobe/laundry":    fields{"itemIds": outfit, "washedAt": at},
			"/plans":               fields{"occasion": "wedding", "startsAt": at},
			"/recommendations":     fields{"at": at},
			items:                  fields{"name": "Hat", "type": "hat", "acquiredOn": at},
			"/plans?from=" + query: nil, "/history?from=" + query: nil, "/history?to=" + query: nil,
		} {
			method := map[bool]string{true: get, false: post}[body == nil]
			reply, err := s.API.Send(t.Context(), method, "/v1/users/ann"+path, body, http.Header{"Idempotency-Key": {path + at}})
			if err != nil || reply.Status >= http.StatusInternalServerError || !json.Valid(reply.Body) {
				t.Errorf("%s at %s: %d %s, %v", path, at, reply.Status, reply.Body, err)
			}
		}
	}
	user.AddItem("Hat", "hat")
	for _, path := range []string{"/export", "/history", "/analytics", "/plans", "/gaps"} {
		user.Do(get, path, nil, new(any))
	}
}

func TestEvents_MaximumSizeIsPublishedAndApplied(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	buildWideString := func(n, seed int) string { return strings.Repeat(string(rune(0x20000+seed)), n) } // four bytes each
	user := s.User(buildWideString(schemas.MaxUserIDBytes/4, 0))
	var outfit []schemas.ID
	for n := range 30 {
		var colors []string
		for c := range 10 {
			colors = append(colors, buildWideString(60, 10*n+c))
		}
		outfit = append(outfit, user.Create(items, fields{
			"name": buildWideString(200, n), "type": buildWideString(60, n), "slot": "top", "colors": colors,
			"imageUrl": "https://example.com/" + buildWideString(1980, n), "metadata": fields{"a": buildWideString(2040, n)},
		}))
	}
	user.Create("/feedback", fields{"wearId": user.LogWear("office", 1, outfit...), "rating": 1, "comment": "I hated everything " + buildWideString(3981, 0)})
	user.Do(get, "/export", nil, nil) // no processor is behind, so none has stored a dead letter
	if largest := testutil.QueryValue[int](t, s.Pool, `select max(length(value)) from outbox.events`); largest < 100<<10 {
		t.Errorf("the largest event has only %d bytes", largest)
	}
}

func TestText_RoundTripsInAnyScript(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	texts := []string{
		"紺色のコート", "معطف أزرق \u202eלבן", "नीला कोट", "เสื้อคลุม", "e\u0301 and \u00e9, İıſß", "👩\u200d👩\u200d👧🧥 𝒳", "a\u2028b\ufeffc\ufffd\u00a0d",
		`<b>&amp; "it's" \u0041 %41, $1`,
	}
	for _, text := range texts {
		user := s.User(text)
		top := user.Create(items, fields{"name": text, "type": text, "slot": "top", "colors": []string{text}, "metadata": fields{text: text}})
		wear := user.LogWear("everyday", 1, top)
		feedbackID := user.Create("/feedback", fields{"wearId": wear, "rating": 5, "comment": text})
		user.Do(patch, items+"/"+top.String(), fields{"laundry": "clean"}, nil)
		user.AddItem("Jeans", "jeans")
		user.AddItem("Shoes", "sneakers")

		quoted, _ := json.Marshal(text)
		expectText := func(source string, value any, names ...string) {
			t.Helper()
			canonical, err := json.Marshal(value)
			testutil.RequireNoError(t, err)
			for _, name := range names {
				if !bytes.Contains(canonical, fmt.Appendf(nil, strings.ReplaceAll(name, "'", `"`), quoted)) {
					t.Errorf("%s lacks %s for %q: %.600s", source, name, text, canonical)
				}
			}
		}
		const name, garmentType, color, metadata, comment, userID = "'name':%s", "'type':%s", "'colors':[%s]", "{%[1]s:%[1]s}", "'comment':%s", "'userId':%s"
		for path, names := range map[string][]string{
			items: {name, garmentType, color, metadata}, items + "/" + top.String(): {name, garmentType, color, metadata}, items + "?type=" + url.QueryEscape(text): {name},
			"/wears/" + wear.String(): {name, garmentType, color}, "/feedback/" + feedbackID.String(): {name, comment},
			"/history": {name}, "/analytics/items": {name}, "/export": {name, garmentType, color, metadata, comment, userID},
		} {
			var body any
			user.Do(get, path, nil, &body)
			expectText(path, body, names...)
		}
		var recommendation any
		user.Do(post, "/recommendations", fields{"include": []schemas.ID{top}}, &recommendation)
		expectText("a recommendation", recommendation, name)
		expectText("the wardrobe's topic", s.ReadEvents(schemas.WardrobeTopic), name, garmentType, color, metadata, userID)
		expectText("the feedback topic", s.ReadEvents(schemas.FeedbackTopic), name, comment, userID)

		rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(user.Try(get, "/export?format=csv", nil, nil).Body, []byte("\ufeff")))).ReadAll()
		if err != nil || !slices.Contains(slices.Concat(rows...), text) {
			t.Errorf("the CSV export lacks %q: %q, %v", text, rows, err)
		}
	}
}

func FuzzIfMatch(f *testing.F) {
	for _, seed := range []string{`"3"`, `W/"3", "4"`, "*", `"`, ",", `"99999999999999999999"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, header string) {
		versions := api.Precondition{IfMatch: header}.ExpectedVersions()
		if matchesAny := header == "" || header == "*"; matchesAny != (len(versions) == 0) {
			t.Errorf("%q expects %v", header, versions)
		}
		for _, version := range versions {
			if version >= 0 && !strings.Contains(header, strconv.FormatInt(version, 10)) {
				t.Errorf("%q does not name version %d", header, version)
			}
		}
	})
}

// Each list parses its own cursors, and passes their values to Postgres.
func FuzzCursor(f *testing.F) {
	d := newDirect(f)
	id := schemas.NewID().String()
	for _, seed := range []string{id, "1", "-9223372036854775808", "1 " + id, "9223372036854775807 " + id, "0000-01-01T00:00:00+23:59 " + id, "NaN red", "\x00"} {
		f.Add(seed)
	}
	lists := []string{items, "/plans", "/history", "/analytics/items", "/preferences", "/preferences/color/red/evidence", "/gaps", "/gaps/" + id + "/log"}
	f.Fuzz(func(t *testing.T, key string) {
		for _, list := range lists {
			reply := d.send(get, "ann"+list+"?cursor="+base64.RawURLEncoding.EncodeToString([]byte(key)), "", "")
			if reply.Status >= http.StatusInternalServerError {
				t.Errorf("%s: %d %s", list, reply.Status, reply.Body)
			}
		}
	})
}
