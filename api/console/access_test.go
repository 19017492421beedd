package console_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api/console"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

// forEachRoute visits every route that needs a key, so that a new one is tested without being listed.
func forEachRoute(t *testing.T, visit func(method, path string)) {
	router := chi.NewRouter()
	console.Mount(router, console.Config{})
	id := schemas.NewID().String()
	replacer := strings.NewReplacer("{id}", id, "{processor}", "history", "{name}", "OutfitWorn", "{alert}", "OutboxStuck")
	testutil.RequireNoError(t, chi.Walk(router, func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if !slices.Contains([]string{"/docs", "/console/assets/*", "/console/sign-in", "/console/sign-out"}, route) {
			visit(method, replacer.Replace(route)+"?user=ada&processor=history&id="+id)
		}
		return nil
	}))
}

func TestConsole_AccessControl(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	stack.Run(app.RoleAPI)

	t.Run("an anonymous client is redirected to sign in", func(t *testing.T) {
		client := newAnonymousClient(t, stack)
		forEachRoute(t, func(method, path string) {
			client.sendRequest(method, path, "", nil).expectContent(http.StatusOK, `id="sign-in"`)
			if location := client.sendRequest(method, path, "", http.Header{"Hx-Request": {"true"}}).header.Get("Hx-Redirect"); location != "/console/sign-in" {
				t.Errorf("%s %s sends an open page to %q", method, path, location)
			}
		})
		client.postForm("/console/sign-in", "key", "og_wrong").expectContent(http.StatusUnauthorized, "unknown or revoked").expectAbsent("og_wrong")
		client.getPage("/docs").expectContent(http.StatusOK, "swagger-ui")
	})

	t.Run("scopes and user prefixes are enforced", func(t *testing.T) {
		_, readOnly := createKey(t, stack, "", auth.Read)
		_, opsOnly := createKey(t, stack, "", auth.Ops)
		_, restrictedKey := createKey(t, stack, "shop/", auth.Read, auth.Write)
		reader, operator, tenant := newSignedInClient(t, stack, readOnly), newSignedInClient(t, stack, opsOnly), newSignedInClient(t, stack, restrictedKey)
		forEachRoute(t, func(method, path string) {
			route, _, _ := strings.Cut(strings.TrimPrefix(path, "/console"), "?")
			if route == "/" || route == "/users" || strings.HasPrefix(route, "/schemas") {
				tenant.getPage(path).expectContent(http.StatusOK).expectAbsent("Dead letters")
				return
			}
			isUserRoute := strings.HasPrefix(route, "/user")
			tenant.sendRequest(method, path, "", nil).expectContent(http.StatusForbidden)
			if isUserRoute {
				operator.sendRequest(method, path, "", nil).expectContent(http.StatusForbidden)
			}
			if !isUserRoute || method == http.MethodPost {
				reader.sendRequest(method, path, "", nil).expectContent(http.StatusForbidden)
			}
		})
		tenant.getPage("/console/user?user=shop/ada").expectContent(http.StatusOK, "Add the sample wardrobe")
		reader.getPage("/console/user?user=ada").expectContent(http.StatusOK).expectAbsent("Add the sample wardrobe")
	})

	t.Run("another origin can change nothing", func(t *testing.T) {
		client := newSignedInClient(t, stack, stack.API.Key)
		for _, crossOriginHeader := range []http.Header{{"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}, {"Origin": {"http://127.0.0.1:1"}}} {
			forEachRoute(t, func(method, path string) {
				if method != http.MethodGet {
					client.sendRequest(method, path, "idempotencyKey=1", crossOriginHeader).expectContent(http.StatusForbidden, "cross-origin")
				}
			})
			client.sendRequest(http.MethodPost, "/console/sign-in", "key="+stack.API.Key, crossOriginHeader).expectContent(http.StatusForbidden)
			client.sendRequest(http.MethodPost, "/console/sign-out", "", crossOriginHeader).expectContent(http.StatusForbidden)
		}
	})

	t.Run("signing in redirects only to the console", func(t *testing.T) {
		for next, expected := range map[string]string{
			"/console/user?user=a.b": "/console/user?user=a.b", "//127.0.0.1:1": "/console", "http://127.0.0.1:1/console/": "/console",
			`/console/../\127.0.0.1:1`: "/console", "": "/console",
		} {
			client := newAnonymousClient(t, stack)
			actual := client.sendRequest(http.MethodPost, "/console/sign-in?next="+url.QueryEscape(next), "key="+stack.API.Key, http.Header{"Hx-Request": {"true"}})
			if location := actual.header.Get("Hx-Redirect"); location != expected {
				t.Errorf("%q leads to %q", next, location)
			}
		}
	})

	t.Run("a link has no key, and signs in once", func(t *testing.T) {
		link := console.SignInLink(stack.API.URL, stack.API.Key)
		_, ticket, _ := strings.Cut(link, "#ticket=")
		if strings.Contains(link, auth.SecretPrefix) {
			t.Errorf("%s has a key", link)
		}
		first, second := newAnonymousClient(t, stack), newAnonymousClient(t, stack)
		second.postForm("/console/sign-in", "key", ticket).expectContent(http.StatusUnauthorized)
		for range 2 { // the second time, by its session
			first.postForm("/console/sign-in?next=/console/schemas", "ticket", ticket).expectContent(http.StatusOK, "Sign out")
		}
		second.postForm("/console/sign-in", "ticket", ticket).expectContent(http.StatusUnauthorized, "only once")
		first.postForm("/console/sign-out")
		first.postForm("/console/sign-in", "ticket", ticket).expectContent(http.StatusUnauthorized, "only once")
	})

	t.Run("a session ends with its key, or on signing out", func(t *testing.T) {
		id, secret := createKey(t, stack, "", auth.Read)
		signedOutClient, otherClient := newSignedInClient(t, stack, secret), newSignedInClient(t, stack, secret)
		signedOutClient.postForm("/console/sign-out")
		signedOutClient.getPage("/console/schemas").expectContent(http.StatusOK, `id="sign-in"`)
		otherClient.getPage("/console/schemas").expectContent(http.StatusOK, "OutfitWorn").expectAbsent(secret)
		testutil.RequireNoError(t, stack.Keys.Revoke(t.Context(), id))
		otherClient.waitForText("/console/schemas", `id="sign-in"`)
	})
}

func TestConsole_RateLimitSetsRetryAfter(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t, func(config *app.Config) { config.Access.KeyRateLimit = 2 })
	stack.Run(app.RoleAPI)
	client := newSignedInClient(t, stack, stack.API.Key)
	for name, sendRequest := range map[string]func() testPage{
		"a page":    func() testPage { return client.getPage("/console/schemas") },
		"its reads": func() testPage { return client.getPage("/console/user?user=ada") },
		"a poll": func() testPage {
			return client.sendRequest(http.MethodGet, "/console", "", http.Header{"Hx-Request": {"true"}})
		},
		"signing in": func() testPage {
			return client.postForm("/console/sign-in?next=/console/schemas", "key", stack.API.Key)
		},
	} {
		var response testPage
		testutil.WaitUntil(t, name+" to be rejected", func() bool { response = sendRequest(); return response.status != http.StatusOK })
		if response.expectContent(http.StatusTooManyRequests, "requests per second").header.Get("Retry-After") != "1" {
			t.Errorf("%s has no Retry-After: 1", name)
		}
	}
}

func TestSessionCookie_WorksAcrossProcessesAndStacks(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	signIn := func(header http.Header) (testClient, *http.Cookie) {
		stack.Run(app.RoleAPI)
		client := newAnonymousClient(t, stack)
		header.Set("Hx-Request", "true")
		cookie, err := http.ParseSetCookie(client.sendRequest(http.MethodPost, "/console/sign-in", "key="+stack.API.Key, header).header.Get("Set-Cookie"))
		testutil.RequireNoError(t, err)
		return client, cookie
	}
	first, httpCookie := signIn(http.Header{})
	second, httpsCookie := signIn(http.Header{"X-Forwarded-Proto": {"https"}})
	if !httpCookie.HttpOnly || httpCookie.SameSite != http.SameSiteLaxMode || httpCookie.Secure || !httpsCookie.Secure || httpCookie.Name == httpsCookie.Name {
		t.Errorf("the cookies are %+v and %+v", httpCookie, httpsCookie)
	}

	// A load balancer sends a request for the first address to the second process.
	balancer, _ := url.Parse(second.baseURL)
	transport := &http.Transport{Proxy: http.ProxyURL(balancer)}
	defer transport.CloseIdleConnections()
	first.httpClient.Transport = transport
	first.getPage("/console/schemas").expectContent(http.StatusOK, "Sign out")
}
