package console_test

import (
	"crypto/rand"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/inspect"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// testClient is an HTTP client with cookies, like a browser without JavaScript.
type testClient struct {
	t          *testing.T
	baseURL    string
	httpClient *http.Client
}

type testPage struct {
	t      *testing.T
	status int
	header http.Header
	url    *url.URL
	html   string
}

func newAnonymousClient(t *testing.T, stack *apptest.Stack) testClient {
	jar, _ := cookiejar.New(nil)
	return testClient{t, stack.API.URL, &http.Client{Jar: jar}}
}

func newSignedInClient(t *testing.T, stack *apptest.Stack, key string) testClient {
	t.Helper()
	client := newAnonymousClient(t, stack)
	client.postForm("/console/sign-in?next=/console/schemas", "key", key).expectContent(http.StatusOK, "Sign out")
	return client
}

func createKey(t *testing.T, stack *apptest.Stack, userPrefix string, scopes ...auth.Scope) (id, secret string) {
	t.Helper()
	key, secret, err := stack.Keys.Create(t.Context(), "visitor", scopes, userPrefix)
	testutil.RequireNoError(t, err)
	return key.ID, secret
}

func (client testClient) sendRequest(method, path, form string, header http.Header) testPage {
	client.t.Helper()
	request, err := http.NewRequestWithContext(client.t.Context(), method, client.baseURL+path, strings.NewReader(form))
	testutil.RequireNoError(client.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	maps.Copy(request.Header, header)
	response, err := client.httpClient.Do(request)
	testutil.RequireNoError(client.t, err)
	defer response.Body.Close()
	html, err := io.ReadAll(response.Body)
	testutil.RequireNoError(client.t, err)
	return testPage{client.t, response.StatusCode, response.Header, response.Request.URL, string(html)}
}

func (client testClient) getPage(path string) testPage {
	client.t.Helper()
	return client.sendRequest(http.MethodGet, path, "", nil)
}

// postForm sends pairs of names and values, with a fresh idempotency key unless they have one.
func (client testClient) postForm(path string, pairs ...string) testPage {
	client.t.Helper()
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	form.Add("idempotencyKey", rand.Text())
	return client.sendRequest(http.MethodPost, path, form.Encode(), nil)
}

// waitForText loads a page until it has some text.
func (client testClient) waitForText(path, text string) (found testPage) {
	client.t.Helper()
	testutil.WaitUntil(client.t, path+" to show "+text, func() bool {
		found = client.getPage(path)
		return strings.Contains(found.html, text)
	})
	return found
}

// runAction starts an action, and returns its page once it is done.
func (client testClient) runAction(path string, pairs ...string) testPage {
	client.t.Helper()
	return client.waitForText(client.postForm(path, pairs...).expectContent(http.StatusOK, "All actions").url.Path, `data-state="done"`)
}

func (p testPage) expectContent(status int, texts ...string) testPage {
	p.t.Helper()
	if p.status != status {
		p.t.Fatalf("%s returned status %d, expected %d:\n%s", p.url, p.status, status, p.html)
	}
	for _, text := range texts {
		if !strings.Contains(p.html, text) {
			p.t.Fatalf("%s lacks %q:\n%s", p.url, text, p.html)
		}
	}
	return p
}

func (p testPage) expectAbsent(text string) {
	p.t.Helper()
	if strings.Contains(p.html, text) {
		p.t.Errorf("%s has %q", p.url, text)
	}
}

// createDeadLetter makes the history processor fail on one wear of a user, and then removes the cause. It returns the dead letter.
func createDeadLetter(t *testing.T, stack *apptest.Stack, userID, constraint string) (deadLetter inspect.DeadLetterSummary) {
	t.Helper()
	testutil.Exec(t, stack.Pool, `alter table history.wears add constraint "`+constraint+`" check (occasion <> 'party') not valid`)
	user := stack.User(userID)
	user.LogWear("party", 1, user.AddItem("Red dress", "dress"))
	testutil.WaitUntil(t, "a dead letter", func() bool {
		deadLetters, _, err := stack.Ops.Inspector.ListDeadLetters(t.Context(), "history", ops.DeadLetterFilter{Error: constraint}, "", 1)
		testutil.RequireNoError(t, err)
		if len(deadLetters) > 0 {
			deadLetter = deadLetters[0]
		}
		return len(deadLetters) > 0
	})
	testutil.Exec(t, stack.Pool, `alter table history.wears drop constraint "`+constraint+`"`)
	return deadLetter
}
