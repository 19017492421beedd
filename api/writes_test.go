package api_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/feedback"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

type fields = apptest.Fields

const (
	get, post, put, patch, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete

	items = "/wardrobe/items"
)

// startAPIOnly starts only the API role, which is enough for the routes that the write modules serve.
func startAPIOnly(t *testing.T) (*apptest.Stack, *apptest.User) {
	t.Parallel()
	s := apptest.New(t)
	s.Run(app.RoleAPI)
	return s, s.User("a user/of ours?")
}

func expectStatus(t *testing.T, reply client.Response, expected int) {
	t.Helper()
	if reply.Status != expected {
		t.Errorf("got %d %s, expected %d", reply.Status, reply.Body, expected)
	}
}

func getItem(user *apptest.User, id schemas.ID) (item wardrobe.WardrobeItem) {
	user.Do(get, items+"/"+id.String(), nil, &item)
	return item
}

func TestIdempotency_RetryReplaysFirstResponse(t *testing.T) {
	s, user := startAPIOnly(t)
	postWithKey := func(key, body string) client.Response {
		return user.Try(post, items, []byte(body), http.Header{"Idempotency-Key": {key}})
	}
	expectStatus(t, postWithKey("", `{"name": "Hat", "type": "hat"}`), http.StatusBadRequest)
	expectStatus(t, postWithKey("k", `{"name": "Hat", "type": "unknown"}`), http.StatusUnprocessableEntity)

	first, retry := postWithKey("k", `{"name": "Hat", "type": "hat"}`), postWithKey(`"k"`, `{"type":"hat","name":"Hat"}`)
	expectStatus(t, first, http.StatusCreated)
	for _, header := range []string{"Etag", "Location", "Event-Id"} {
		if first.Header.Get(header) == "" || first.Header.Get(header) != retry.Header.Get(header) {
			t.Errorf("%s was %q, and then %q", header, first.Header.Get(header), retry.Header.Get(header))
		}
	}
	if retry.Status != first.Status || !bytes.Equal(retry.Body, first.Body) || retry.Header.Get("Idempotent-Replayed") != "true" {
		t.Errorf("the retry got %+v", retry)
	}
	expectStatus(t, postWithKey("k", `{"name": "Cap", "type": "hat"}`), http.StatusUnprocessableEntity)

	found, err := s.API.Send(t.Context(), get, first.Header.Get("Location"), nil, nil)
	if err != nil || !bytes.Equal(bytes.TrimSpace(found.Body), first.Body) {
		t.Errorf("its Location has %s, %v; expected %s", found.Body, err, first.Body)
	}
}

func TestValidation_NamesFieldAndCommitsNothing(t *testing.T) {
	s, user := startAPIOnly(t)
	hat, unknownID := user.AddItem("Hat", "hat"), schemas.NewID()
	wear := user.LogWear("home", 1, hat)
	item := func(extraFields string) string { return `{"name": "Hat", "type": "hat", ` + extraFields + `}` }
	quote := func(id schemas.ID) string { return `"` + id.String() + `"` }
	before := testutil.QueryValue[int](t, s.Pool, `select (select count(*) from outbox.events) + (select count(*) from writes.replies)`)

	for _, testCase := range [][4]string{
		{post, items, `{"type": "hat"}`, "name"},
		{post, items, `{"name": " ", "type": "hat"}`, "name"},
		{post, items, `{"name": "a\u0000b", "type": "hat"}`, "name"},
		{post, items, `{"name": "Cape", "type": "cape"}`, "type"},
		{post, items, item(`"colour": "red"`), "colour"},
		{post, items, item(`"id": "7"`), "id"},
		{post, items, item(`"formality": {"min": 1.0, "max": 2}`), "formality.min"},
		{post, items, item(`"id": ` + quote(hat)), "id"},
		{post, items, item(`"formality": {"min": 4, "max": 2}`), "formality.max"},
		{post, items, item(`"price": {"amount": 12.5, "currency": "EUR"}`), "price.amount"},
		{post, items, item(`"price": {"amount": "1e9", "currency": "EUR"}`), "price.amount"},
		{post, items, item(`"price": {"amount": "12", "currency": "€"}`), "price.currency"},
		{post, items, item(`"acquiredOn": "2024-02-30"`), "acquiredOn"},
		{post, items, item(`"imageUrl": "javascript:alert(1)"`), "imageUrl"},
		{post, items, item(`"metadata": {"a": "\u0000"}`), "metadata"},
		{post, items, item(`"metadata": {"a": ` + strings.Repeat("[", 20) + strings.Repeat("]", 20) + `}`), "metadata"},
		{patch, items + "/" + hat.String(), `{"name": null}`, "name"},
		{post, "/wears", `{"itemIds": [], "occasion": "home"}`, "itemIds"},
		{post, "/wears", `{"itemIds": [` + quote(hat) + `, ` + quote(unknownID) + `], "occasion": "home"}`, "itemIds[1]"},
		{post, "/wears", `{"itemIds": [` + quote(hat) + `], "occasion": "moon landing"}`, "occasion"},
		{post, "/wears", `{"itemIds": [` + quote(hat) + `], "occasion": "home", "wornAt": "2999-01-01T00:00:00Z"}`, "wornAt"},
		{post, "/feedback", `{"wearId": ` + quote(unknownID) + `, "rating": 3}`, "wearId"},
		{post, "/feedback", `{"wearId": ` + quote(wear) + `, "rating": 6}`, "rating"},
		{post, "/feedback", `{"wearId": ` + quote(wear) + `, "rating": 3, "items": [{"itemId": ` + quote(unknownID) + `, "sentiment": 1}]}`, "items[0].itemId"},
		{put, "/profile", `{"timeZone": "Mars/Olympus"}`, "timeZone"},
		{put, "/profile", `{"likes": ["Gray"], "dislikes": ["grey"]}`, "dislikes[0]"},
		{post, "/plans", `{"occasion": "wedding", "startsAt": "soon"}`, "startsAt"},
		{get, items + "?limit=501", "", "limit"},
		{get, items + "?cursor=AAAA", "", "cursor"},
		{get, "/history?from=yesterday", "", "from"},
	} {
		reply := user.Try(testCase[0], testCase[1], []byte(testCase[2]), nil)
		var problem api.Problem
		_ = json.Unmarshal(reply.Body, &problem)
		if reply.Status/100 != 4 || reply.Header.Get("Content-Type") != "application/problem+json" || len(problem.Errors) == 0 || problem.Errors[0].Field != testCase[3] {
			t.Errorf("%s %s %s: got %d %s, expected it to name %s", testCase[0], testCase[1], testCase[2], reply.Status, reply.Body, testCase[3])
		}
	}
	expectStatus(t, user.Try(post, items, []byte("{\"name\": \"\xff\", \"type\": \"hat\"}"), nil), http.StatusBadRequest)
	if after := testutil.QueryValue[int](t, s.Pool, `select (select count(*) from outbox.events) + (select count(*) from writes.replies)`); after != before {
		t.Errorf("rejected requests left %d rows", after-before)
	}
}

func TestItem_RoundTripsAndEnforcesIfMatch(t *testing.T) {
	_, user := startAPIOnly(t)
	const name = "معطف 👘 <b>\"é\"</b>"
	id := user.Create(items, fields{"name": name, "type": "Trench Coat", "price": fields{"amount": "120.00", "currency": "eur"}, "metadata": json.RawMessage(`{"sku": 12345678901234567890}`)})
	if item := getItem(user, id); item.Name != name || item.Type != "trench" || item.Slot != "outerwear" || !item.Usable ||
		*item.Price != (schemas.Money{Amount: "120.00", Currency: "EUR"}) || *item.Metadata != `{"sku":12345678901234567890}` {
		t.Errorf("got %+v", item)
	}

	path := items + "/" + id.String()
	expectStatus(t, user.Try(patch, path, fields{"availability": "lent", "price": nil}, http.Header{"If-Match": {`"1"`}}), http.StatusOK)
	expectStatus(t, user.Try(patch, path, fields{"name": "Lost update"}, http.Header{"If-Match": {`"1"`}}), http.StatusPreconditionFailed)
	expectStatus(t, user.Try(remove, path, nil, http.Header{"If-Match": {"invalid"}}), http.StatusPreconditionFailed)
	if item := getItem(user, id); item.Name != name || item.Price != nil || item.Usable || item.Version != 2 {
		t.Errorf("got %+v", item)
	}

	user.Do(remove, path, nil, nil)
	expectStatus(t, user.Try(patch, path, fields{"name": "Back"}, nil), http.StatusConflict)
	if listed := apptest.List[schemas.Item](user, items); len(listed) != 0 || getItem(user, id).RetiredAt == nil {
		t.Errorf("after retiring, the list has %+v", listed)
	}
}

func TestLaundry_WearsAfterLastWashMakeItemDirty(t *testing.T) {
	_, user := startAPIOnly(t)
	shirt, shoes := user.AddItem("Shirt", "shirt"), user.AddItem("Shoes", "loafers")
	wash := func(daysAgo int) {
		user.Do(post, "/wardrobe/laundry", fields{"itemIds": []schemas.ID{shirt}, "washedAt": time.Now().AddDate(0, 0, -daysAgo)}, nil)
	}
	var last schemas.ID
	for i, step := range []struct {
		do       func()
		expected string
	}{
		{func() { user.LogWear("office", 9, shirt, shirt, shoes) }, "clean"},
		{func() { user.LogWear("office", 5, shirt, shoes) }, "dirty"},
		{func() { wash(10) }, "dirty"},
		{func() { wash(7) }, "clean"},
		{func() { user.LogWear("office", 8, shirt, shoes) }, "clean"},
		{func() { last = user.LogWear("office", 1, shirt, shoes) }, "dirty"},
		{func() { user.Do(remove, "/wears/"+last.String(), nil, nil) }, "clean"},
		{func() { user.Do(patch, items+"/"+shirt.String(), fields{"laundry": "dirty"}, nil) }, "dirty"},
		{func() { wash(2) }, "dirty"},
		{func() { wash(0) }, "clean"},
	} {
		step.do()
		if getItem(user, shirt).Laundry != step.expected {
			t.Fatalf("after step %d the shirt is not %s", i, step.expected)
		}
		if usable := apptest.List[schemas.Item](user, items+"?usable=true"); (len(usable) == 2) != (step.expected == "clean") {
			t.Fatalf("after step %d the usable items are %+v", i, usable)
		}
	}
}

func TestFeedback_IsReplacedAndDeletedWithItsWear(t *testing.T) {
	_, user := startAPIOnly(t)
	coat, shoes := user.AddItem("Coat", "coat"), user.AddItem("Loafers", "loafers")
	wear := user.LogWear("office", 1, coat, shoes)
	first := user.Create("/feedback", fields{"wearId": wear, "rating": 1})
	var second feedback.GivenFeedback
	user.Do(post, "/feedback", fields{
		"wearId": wear, "rating": 3, "comment": "I hated the coat and I hated the shoes", "items": []fields{{"itemId": coat, "sentiment": 0.5}},
	}, &second)
	if r := second.Reading; len(r) != 2 || r[0].ItemID != coat || r[0].Sentiment != 0.5 || r[1].ItemID != shoes || r[1].Sentiment >= 0 {
		t.Errorf("the reading is %+v", r)
	}
	expectStatus(t, user.Try(get, "/feedback/"+first.String(), nil, nil), http.StatusNotFound)
	expectStatus(t, user.Try(remove, "/feedback/"+first.String(), nil, nil), http.StatusNotFound)
	expectStatus(t, user.Try(get, "/feedback/"+second.ID.String(), nil, nil), http.StatusOK)
	user.Do(remove, "/wears/"+wear.String(), nil, nil)
	expectStatus(t, user.Try(get, "/feedback/"+second.ID.String(), nil, nil), http.StatusNotFound)
}

func TestPagination_ListsEachItemOnce(t *testing.T) {
	_, user := startAPIOnly(t)
	for path, draft := range map[string]fields{
		items:    {"name": "Sock", "type": "socks"},
		"/plans": {"occasion": "party", "startsAt": "2031-05-01T20:00:00+02:00"},
	} {
		var expected, actual []schemas.ID
		for range 5 {
			expected = append(expected, user.Create(path, draft))
		}
		for cursor := new(""); cursor != nil; {
			var page api.Page[struct{ ID schemas.ID }]
			user.Do(get, path+"?limit=2&cursor="+*cursor, nil, &page)
			for _, item := range page.Items {
				actual = append(actual, item.ID)
			}
			cursor = page.NextCursor
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%s: got %v, expected %v", path, actual, expected)
		}
	}
}

func TestImport_IsIdempotentAndAcceptsExport(t *testing.T) {
	s, user := startAPIOnly(t)
	send := func(user *apptest.User, query string, csv []byte) (report api.ImportReport) {
		testutil.RequireNoError(t, user.Try(post, "/wardrobe/imports"+query, csv, http.Header{"Content-Type": {"text/csv"}}).Decode(&report))
		return report
	}
	csv := []byte("Item;Category;Price\n=Tee;T-shirt;12,50 €\nBoots;Shoes;\nThing;;\n")
	report := send(user, "?dryRun=true", csv)
	if len(report.Items) != 2 || len(apptest.List[schemas.Item](user, items)) != 0 {
		t.Errorf("the dry run gave %+v", report)
	}
	report = send(user, "", csv)
	if report.Imported != 2 || len(report.Rejected) != 1 || report.Rejected[0].Row != 4 {
		t.Errorf("the import gave %+v", report)
	}
	report = send(user, "", csv)
	if report.Imported != 0 || report.Existing != 2 {
		t.Errorf("the second import gave %+v", report)
	}
	exported := user.Try(get, "/export?format=csv", nil, nil).Body
	own, other := send(user, "", exported), send(s.User("other"), "", exported)
	if own.Imported != 0 || other.Imported != 2 {
		t.Errorf("the export gave %+v to its owner, and %+v to another user", own, other)
	}
}
