package api_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

const userPathPattern = "/v1/users/{userId}"

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// servedRoute is an operation, as the running API describes it.
type servedRoute struct {
	method, path string
	Security     []map[string][]string
	RequestBody  json.RawMessage
}

func listServedRoutes(t *testing.T, s *apptest.Stack) (routes []servedRoute) {
	t.Helper()
	reply, err := s.API.Send(t.Context(), get, "/openapi.json", nil, nil)
	testutil.RequireNoError(t, err)
	var document struct {
		Paths map[string]map[string]servedRoute
	}
	testutil.RequireNoError(t, reply.Decode(&document))
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(document.Paths[path])) {
			route := document.Paths[path][method]
			route.method, route.path = strings.ToUpper(method), path
			routes = append(routes, route)
		}
	}
	if len(routes) < 30 {
		t.Fatalf("the document has only %d routes", len(routes))
	}
	return routes
}

// expectedScope is the scope that the route should require, independently of what it declares.
func (r servedRoute) expectedScope() auth.Scope {
	switch {
	case strings.HasPrefix(r.path, "/v1/ops"):
		return auth.Ops
	case r.method == get || r.path == userPathPattern+"/recommendations":
		return auth.Read
	}
	return auth.Write
}

func createKey(t *testing.T, s *apptest.Stack, userPrefix string, scopes ...auth.Scope) (id string, caller client.Client) {
	t.Helper()
	key, secret, err := s.Keys.Create(t.Context(), "", scopes, userPrefix)
	testutil.RequireNoError(t, err)
	return key.ID, client.Client{URL: s.API.URL, Key: secret}
}

func getStatus(t *testing.T, caller client.Client, path string) int {
	t.Helper()
	reply, err := caller.Send(t.Context(), get, path, nil, nil)
	testutil.RequireNoError(t, err)
	return reply.Status
}

func TestAuthorization_EnforcedOnEveryRoute(t *testing.T) {
	s, _ := startAPIOnly(t)
	revokedID, revoked := createKey(t, s, "", auth.Scopes...)
	testutil.RequireNoError(t, s.Keys.Revoke(t.Context(), revokedID))
	_, restricted := createKey(t, s, "shop:", auth.Read, auth.Write)
	clientWithScope, clientWithoutScope := map[auth.Scope]client.Client{}, map[auth.Scope]client.Client{}
	for i, scope := range auth.Scopes {
		_, clientWithScope[scope] = createKey(t, s, "", scope)
		_, clientWithoutScope[scope] = createKey(t, s, "", slices.Delete(slices.Clone(auth.Scopes), i, i+1)...)
	}

	for _, route := range listServedRoutes(t, s) {
		const admitted = 0
		expect := func(credential string, caller client.Client, user string, header http.Header, expected int) {
			// Nothing has this id and no route has this parameter, so an admitted request goes no further than validation.
			path := pathParameter.ReplaceAllString(strings.Replace(route.path, "{userId}", user, 1), schemas.NewID().String()) + "?unknownParameter=1"
			reply, err := caller.Send(t.Context(), route.method, path, nil, header)
			testutil.RequireNoError(t, err)
			actual := reply.Status
			if actual != http.StatusUnauthorized && actual != http.StatusForbidden && actual < http.StatusInternalServerError {
				actual = admitted
			}
			if actual != expected {
				t.Errorf("%s %s with %s: got %d %s, expected %d", route.method, path, credential, reply.Status, reply.Body, expected)
			}
		}
		if len(route.Security) != 1 || !slices.Equal(route.Security[0]["bearer"], []string{route.expectedScope()}) {
			t.Errorf("%s %s declares %v, expected %s", route.method, route.path, route.Security, route.expectedScope())
		}
		expect("no key", s.API, "ann", http.Header{"Authorization": nil}, http.StatusUnauthorized)
		expect("an unknown key", client.Client{URL: s.API.URL, Key: s.API.Key + "A"}, "ann", nil, http.StatusUnauthorized)
		expect("a revoked key", revoked, "ann", nil, http.StatusUnauthorized)
		expect("every other scope", clientWithoutScope[route.expectedScope()], "ann", nil, http.StatusForbidden)
		expect("its scope", clientWithScope[route.expectedScope()], "ann", nil, admitted)

		isUserRoute, hasNoUserData := strings.HasPrefix(route.path, userPathPattern), route.path == "/v1/vocabulary"
		if isUserRoute || hasNoUserData {
			expect("a key for that prefix", restricted, "shop:ann", nil, admitted)
		}
		for _, otherUserID := range []string{"ann", "shop", "SHOP:ann", "a-shop:ann", "shop%253Aann"} {
			if !hasNoUserData {
				expect("a key for another prefix", restricted, otherUserID, nil, http.StatusForbidden)
			}
		}
	}
}

func TestAuthorization_OtherUsersIDsAndTokensLeakNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann := s.User("home:ann")
	outfit := ann.SubmitNegativeShoeFeedback()
	wear := ann.LogWear("party", 1, outfit...)
	plan := fields{"occasion": "party", "startsAt": "2040-01-01T00:00:00Z"}
	ann.Create("/plans", plan)
	ids := map[string]schemas.ID{
		"wardrobe": outfit[0], "preferences": outfit[3], "wears": wear, "plans": ann.Create("/plans", plan),
		"feedback": ann.Create("/feedback", fields{"wearId": wear, "rating": 3, "comment": "Only for Ann"}),
	}
	ids["gaps"] = apptest.List[struct{ ID schemas.ID }](ann, "/gaps?status=open")[0].ID
	hat, sharedKey := fields{"name": "Only for Ann", "type": "hat"}, http.Header{"Idempotency-Key": {"shared"}}
	annToken := ann.Try(post, items, hat, sharedKey).Header.Get("Consistency-Token")
	getExport := func(user *apptest.User) (export map[string]json.RawMessage) {
		user.Do(get, "/export", nil, &export)
		delete(export, "exportedAt")
		return export
	}
	before := getExport(ann)

	// Bob calls every route under his own user id, with Ann's resource ids, cursors and consistency token.
	_, shop := createKey(t, s, "shop:", auth.Read, auth.Write)
	bob := client.User{Client: shop, ID: "shop:bob"}
	annDataPattern := regexp.MustCompile(`Only for Ann|White shirt|Black oxfords|hated these|home:ann|2040-01-01`)
	sendAndCheckLeak := func(method, path string, body any, header http.Header) client.Response {
		reply, err := bob.Call(t.Context(), method, path, body, header)
		testutil.RequireNoError(t, err)
		leaks := annDataPattern.Match(reply.Body)
		for _, id := range slices.AppendSeq(outfit[:4:4], maps.Values(ids)) {
			leaks = leaks || reply.Status < http.StatusBadRequest && bytes.Contains(reply.Body, []byte(id.String()))
		}
		if leaks || reply.Status >= http.StatusInternalServerError {
			t.Errorf("%s %s gave %d %s", method, path, reply.Status, reply.Body)
		}
		return reply
	}
	bodies := map[string]fields{
		"/wardrobe/laundry": {"itemIds": outfit}, "/wardrobe/items/{id}": {"name": "Bob's now"}, "/recommendations": {"include": outfit[:1]},
		"/wears": {"itemIds": outfit, "occasion": "party"}, "/feedback": {"wearId": wear, "rating": 1},
	}
	cursorCount := 0
	for _, route := range listServedRoutes(t, s) {
		pattern, isUserRoute := strings.CutPrefix(route.path, userPathPattern)
		if !isUserRoute {
			continue
		}
		id := ids[strings.Split(pattern+"/", "/")[1]].String()
		path := strings.NewReplacer("{id}", id, "{subject}", id, "{kind}", "item").Replace(pattern)
		var body any
		if bodyWithAnnIDs, found := bodies[pattern]; found && route.RequestBody != nil {
			body = bodyWithAnnIDs
		}
		reply := sendAndCheckLeak(route.method, path, body, http.Header{"Consistency-Token": {annToken}})
		if usesAnnID := body != nil || path != pattern; usesAnnID && reply.Status < http.StatusBadRequest && !bytes.Contains(reply.Body, []byte(`"items":[]`)) {
			t.Errorf("%s %s accepted Ann's id: %d %s", route.method, path, reply.Status, reply.Body)
		}
		if route.method != get {
			continue
		}
		expectStatus(t, ann.Try(get, path, nil, nil), http.StatusOK)
		var page struct{ NextCursor string }
		if ann.Try(get, path+"?limit=1", nil, nil).Decode(&page) == nil && page.NextCursor != "" {
			sendAndCheckLeak(get, path+"?cursor="+url.QueryEscape(page.NextCursor), nil, nil)
			cursorCount++
		}
	}
	if cursorCount < 5 {
		t.Errorf("only %d lists gave Ann a cursor", cursorCount)
	}

	// Bob may reuse Ann's idempotency key and ids, and what he creates with them does not affect her.
	if reply, err := bob.Call(t.Context(), post, items, hat, sharedKey); err != nil || reply.Status != http.StatusCreated || reply.Header.Get("Idempotent-Replayed") != "" {
		t.Errorf("Ann's idempotency key gave Bob %d %v, %v", reply.Status, reply.Header, err)
	}
	reply, err := bob.Call(t.Context(), post, items, fields{"id": outfit[3], "name": "Bob's boots", "type": "boots"}, nil)
	testutil.RequireNoError(t, err)
	expectStatus(t, reply, http.StatusCreated)
	expectStatus(t, sendAndCheckLeak(remove, items+"/"+outfit[3].String(), nil, nil), http.StatusNoContent)
	reply, err = bob.Call(t.Context(), get, "/export", nil, nil) // waits for every processor
	testutil.RequireNoError(t, err)
	expectStatus(t, reply, http.StatusOK)
	for section, after := range getExport(ann) {
		if !bytes.Equal(before[section], after) {
			t.Errorf("Bob changed Ann's %s from %s to %s", section, before[section], after)
		}
	}
}

func TestRevocation_ReachesEveryProcess(t *testing.T) {
	s, _ := startAPIOnly(t)
	id, first := createKey(t, s, "", auth.Read)
	s.Run(app.RoleAPI)
	processes := []client.Client{first, {URL: s.API.URL, Key: first.Key}}
	for _, process := range processes {
		if status := getStatus(t, process, "/v1/vocabulary"); status != http.StatusOK {
			t.Fatalf("got %d before the revocation", status)
		}
	}
	testutil.RequireNoError(t, s.Keys.Revoke(t.Context(), id))
	for _, process := range processes {
		testutil.WaitUntil(t, "the key to be rejected", func() bool { return getStatus(t, process, "/v1/vocabulary") == http.StatusUnauthorized })
	}
}

func TestRateLimit_AppliesToEachKeySeparately(t *testing.T) {
	t.Parallel()
	s := apptest.New(t, func(config *app.Config) { config.Access.KeyRateLimit = 2 })
	s.Run(app.RoleAPI)
	_, other := createKey(t, s, "", auth.Read)
	testutil.WaitUntil(t, "a 429 with Retry-After", func() bool {
		reply, err := s.API.Send(t.Context(), get, "/v1/vocabulary", nil, nil)
		return err == nil && reply.Status == http.StatusTooManyRequests && reply.Header.Get("Retry-After") == "1"
	})
	if status := getStatus(t, other, "/v1/vocabulary"); status != http.StatusOK {
		t.Errorf("another key got %d", status)
	}
	testutil.WaitUntil(t, "the key to be served again", func() bool { return getStatus(t, s.API, "/v1/vocabulary") == http.StatusOK })
}
