package console_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// emptyPages maps each page that does not need Kafka to its text before anything is written.
var emptyPages = map[string]string{
	"/console":                                     "Nothing has been written yet",
	"/console/trace":                               "Paste one here",
	"/console/dead-letters":                        "has no dead letters",
	"/console/repairs":                             "No actions yet",
	"/console/schemas":                             "WardrobeGapOpened",
	"/console/users":                               "Start as a new user",
	"/console/user?user=ada":                       "This wardrobe is empty",
	"/console/user/analytics?user=ada":             "No data yet",
	"/console/dead-letters/discard?processor=gaps": "Nothing is left",
}

func TestConsole_PagesWithoutData(t *testing.T) {
	t.Parallel()
	stack := apptest.NewDurable(t)
	stack.Run(app.RoleAll)
	client := newSignedInClient(t, stack, stack.API.Key)
	for path, text := range emptyPages {
		if policy := client.getPage(path).expectContent(http.StatusOK, text).header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
	client.waitForText("/console", "Healthy")
	client.getPage("/console/events").expectContent(http.StatusOK, "no records yet", ">ClothingItemAdded<", ">UserErased<").expectAbsent("OutfitWorn")
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		client.getPage("/console/schemas/"+eventType.Name).expectContent(http.StatusOK, "<code>causationId</code>", "null or uuid, default null")
	}
	client.getPage("/console/schemas/FeedbackSubmitted").expectContent(http.StatusOK, "feedback.reading[].sentiment", "array of Verdict", ">preferences<")

	unknownID := schemas.NewID().String()
	for _, path := range []string{
		"/nowhere", "/remedies/content", "/remedies/Other", "/assets/", "/assets/vendor", "/schemas/OutfitWorn?version=99", "/events?topic=other", "/trace?id=" + unknownID, "/actions/" + unknownID,
		"/dead-letters?processor=other", "/dead-letters/gaps/" + unknownID, "/user/gaps/" + unknownID + "?user=ada", "/user/evidence/" + unknownID + "?user=ada",
	} {
		client.getPage("/console" + path).expectContent(http.StatusNotFound)
	}
	client.getPage("/console/events?from=soon").expectContent(http.StatusUnprocessableEntity, `value="soon"`, "from:")
}

func TestConsole_PagesWithoutKafka(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	proxy := testutil.NewProxy(t, stack.Config.KafkaBrokers[0])
	proxy.Cut()
	stack.RunIn(stack.NewProcess(stack.Config, testutil.DialThroughProxy(proxy)...), app.RoleAPI)
	client := newSignedInClient(t, stack, stack.API.Key)
	for path, text := range emptyPages {
		client.getPage(path).expectContent(http.StatusOK, text)
	}

	savedPage := client.postForm("/console/user/items?user=ada", "name", "Navy coat", "type", "coat").expectContent(http.StatusOK, "Navy coat", "have not caught up")
	client.getPage("/console").expectContent(http.StatusOK, "Kafka cannot be read", "Lag unknown", "1 pending", `href="/console/remedies/ServiceUnreachable"`)
	client.getPage("/console/remedies/ServiceUnreachable").expectContent(http.StatusOK, "Kafka cannot be read: ", "check that the brokers")
	client.getPage("/console/remedies/LagGrowing?processor=gaps%3Breboot").expectContent(http.StatusOK, "is not active", "outfitguru run PROCESSOR<")
	client.getPage("/console/trace?id="+savedPage.url.Query().Get("event")).expectContent(http.StatusOK, "ClothingItemAdded", `data-state="pending"`)
	client.getPage("/console/events").expectContent(http.StatusServiceUnavailable, `name="from"`, "Stop following", "cannot be read from Kafka")
	client.runAction("/console/repairs/rebuild", "processor", "analytics")
	client.getPage("/console/user/analytics?user=ada").expectContent(http.StatusOK, "<dt>Items</dt><dd>1</dd>")
}

var linkPattern = regexp.MustCompile(`href="(/console[^"]*)`)

func TestConsole_EscapesUserTextOnEveryPage(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror='f("&")'>`
	const userID = "shop/../名前 100%?#" + markup
	stack := apptest.Start(t)
	user := stack.User(userID)
	outfit := user.SubmitNegativeShoeFeedback()
	user.Do(http.MethodPatch, "/wardrobe/items/"+outfit[3].String(), apptest.Fields{"name": markup}, nil)
	user.Create("/feedback", apptest.Fields{"wearId": user.LogWear("office", 0, outfit...), "rating": 1, "comment": "I hated these shoes " + markup})
	user.Do(http.MethodGet, "/export", nil, nil)
	createDeadLetter(t, stack, userID, "<img src=x>")
	undecodable := &kgo.Record{
		Topic: schemas.WearsTopic.WithPrefix(stack.Config.TopicPrefix), Key: []byte(markup), Value: []byte(markup),
		Headers: []kgo.RecordHeader{{Key: "type", Value: []byte(markup)}, {Key: markup, Value: []byte{0xff}}},
	}
	testutil.RequireNoError(t, testutil.NewKafkaClient(t, stack.Config.KafkaBrokers).ProduceSync(t.Context(), undecodable).FirstErr())
	client := newSignedInClient(t, stack, stack.API.Key)
	deadLetterPath := regexp.MustCompile(`/console/dead-letters/gaps/[^"]+`).FindString(client.waitForText("/console/dead-letters?processor=gaps", "by error").html)
	client.getPage(deadLetterPath).expectContent(http.StatusOK, "The value cannot be decoded", "3c 69 6d 67").expectAbsent("<img src=x")
	client.getPage("/console/events?topic=wears").expectContent(http.StatusOK, "undecodable")
	client.runAction("/console/repairs/rebuild?dryRun=1", "processor", "gaps", "userId", userID)

	start := "/console/user?user=" + url.QueryEscape(userID)
	client.getPage(start).expectContent(http.StatusOK, html.EscapeString(userID), "Formal footwear")
	// One page of each shape is enough: the same path and parameters, but for ids and names.
	shape := regexp.MustCompile(`[0-9a-f-]{36}|schemas/\w+|(user|from|type)=[^&]*`)
	seen := map[string]bool{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		found := client.getPage(queue[0]).expectContent(http.StatusOK)
		found.expectAbsent("<img src=x")
		found.expectAbsent("ZgotmplZ")
		for _, match := range linkPattern.FindAllStringSubmatch(found.html, -1) {
			linkURL := html.UnescapeString(match[1])
			if key := shape.ReplaceAllString(linkURL, "$1"); !seen[key] && !strings.Contains(key, "paused") {
				seen[key], queue = true, append(queue, linkURL)
			}
		}
	}
	for _, key := range []string{"/console/user/evidence/?user", "/console/user/gaps/?user", "/console/trace?id=", "/console/dead-letters/history/", "/console/actions/"} {
		if !seen[key] {
			t.Errorf("no link leads to %s", key)
		}
	}
}

func TestConsole_PaginationListsEveryItem(t *testing.T) {
	t.Parallel()
	const items = 230
	stack := apptest.Start(t)
	csv := []byte("name,type\n")
	for i := range items {
		csv = fmt.Appendf(csv, "Shirt %d,shirt\n", i)
	}
	user := stack.User("ada")
	testutil.RequireNoError(t, user.Try(http.MethodPost, "/wardrobe/imports", csv, http.Header{"Content-Type": {"text/csv"}}).Decode(nil))
	user.Do(http.MethodGet, "/analytics", nil, nil)

	client := newSignedInClient(t, stack, stack.API.Key)
	next, shirts := regexp.MustCompile(`href="([^"]*)" rel="next"`), regexp.MustCompile(`Shirt \d+`)
	for start, expectedPageCount := range map[string]int{"/console/user?user=ada": 2, "/console/events?user=ada": 5, "/console/events?from=start": 5} {
		seen, pages := map[string]bool{}, 0
		for link := []string{"", start}; link != nil; pages++ {
			found := client.getPage(html.UnescapeString(link[1])).expectContent(http.StatusOK)
			for _, name := range shirts.FindAllString(found.html, -1) {
				seen[name] = true
			}
			link = next.FindStringSubmatch(found.html)
		}
		if len(seen) != items || pages != expectedPageCount {
			t.Errorf("%s shows %d items on %d pages", start, len(seen), pages)
		}
	}
}

func TestEventFilter_SkipsPagesWithoutMatches(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	stack.Run(app.RoleAPI)
	records := make([]*kgo.Record, 30_000)
	for i := range records {
		records[i] = &kgo.Record{Topic: schemas.WearsTopic.WithPrefix(stack.Config.TopicPrefix), Key: []byte("ada")}
	}
	records[len(records)-1].Headers = []kgo.RecordHeader{{Key: "type", Value: []byte("WearRetracted")}}
	testutil.RequireNoError(t, testutil.NewKafkaClient(t, stack.Config.KafkaBrokers).ProduceSync(t.Context(), records...).FirstErr())
	newSignedInClient(t, stack, stack.API.Key).getPage("/console/events?topic=wears&from=start&type=WearRetracted").expectContent(http.StatusOK, ":29999<")
}

func TestConsole_FormsUseAPIValidation(t *testing.T) {
	t.Parallel()
	stack := apptest.Start(t)
	client := newSignedInClient(t, stack, stack.API.Key)
	for _, userID := range []string{"a/b", "..", "a%2Fb", "İ 名"} {
		path := "/console/user/items?user=" + url.QueryEscape(userID)
		for range 2 {
			client.postForm(path, "idempotencyKey", "twice", "name", "Navy coat", "type", "coat", "color", "navy").expectContent(http.StatusOK, "Navy coat", "Saved")
		}
		items, _, err := wardrobe.Reader{Pool: stack.Pool}.List(t.Context(), userID, wardrobe.Filter{}, "", 10)
		testutil.RequireNoError(t, err)
		if len(items) != 1 {
			t.Errorf("%q has %d items", userID, len(items))
		}
	}

	const add = "/console/user/items?user=ada"
	client.postForm(add, "name", strings.Repeat("n", 201), "type", "coat").expectContent(http.StatusUnprocessableEntity, "name:")
	client.postForm(add, "name", "Coat", "type", "coat", "clo", "NaN").expectContent(http.StatusUnprocessableEntity, "clo:")
	client.postForm(add, "name", "\xff", "type", "coat").expectContent(http.StatusBadRequest, "UTF-8")
	client.postForm(add, "name", strings.Repeat("n", 300<<10)).expectContent(http.StatusBadRequest, "too large")
	client.sendRequest(http.MethodPost, add, "name=Coat&type=coat", nil).expectContent(http.StatusBadRequest, "Idempotency-Key")
	client.getPage("/console/user").expectContent(http.StatusUnprocessableEntity, "user is required")
	client.getPage("/console/user?user=ada").expectContent(http.StatusOK, "This wardrobe is empty")

	response := client.sendRequest(http.MethodPost, "/console/user/wears?user=ada", "idempotencyKey=1&wornFor=office", http.Header{"Hx-Request": {"true"}})
	response.expectContent(http.StatusUnprocessableEntity, "itemIds:").expectAbsent("<main")
	if response.header.Get("Hx-Retarget") != "#error-toast" {
		t.Error("an error response would replace the page, and its forms")
	}
}

func TestConsole_RepairForms(t *testing.T) {
	t.Parallel()
	stack := apptest.NewDurable(t)
	stack.Run(app.RoleAll)
	client := newSignedInClient(t, stack, stack.API.Key)
	redriven, discarded := createDeadLetter(t, stack, "ada", "first_fault"), createDeadLetter(t, stack, "bo", "second_fault")
	createDeadLetter(t, stack, "cy", "third_fault")
	client.getPage("/console").expectContent(http.StatusOK, "history has dead letters: 3", `href="/console/dead-letters?processor=history">View dead letters`)
	client.getPage("/console/dead-letters").expectContent(http.StatusOK, "3 dead letters, by error", "first_fault", "second_fault")

	client.runAction("/console/dead-letters/redrive", "processor", "history", "id", redriven.ID.String()).expectContent(http.StatusOK, "<dt>Applied</dt><dd>1</dd>")
	client.getPage("/console/user?user=ada").expectContent(http.StatusOK, "<h3>Party</h3>")
	group := "/console/dead-letters/discard?processor=history&error=" + url.QueryEscape(discarded.Error)
	client.getPage(group).expectContent(http.StatusOK, "Discard 1 dead letter?").expectAbsent("third_fault")
	client.runAction(group).expectContent(http.StatusOK, "<dt>Discarded</dt><dd>1</dd>")
	client.postForm("/console/dead-letters/discard", "processor", "history", "id", "").expectContent(http.StatusUnprocessableEntity)
	client.postForm("/console/dead-letters/discard", "processor", "history", "error", "").expectContent(http.StatusUnprocessableEntity)
	client.runAction("/console/dead-letters/redrive", "processor", "history", "all", "1").expectContent(http.StatusOK, "<dt>Applied</dt><dd>1</dd>")

	client.runAction("/console/repairs/replay?dryRun=1", "processor", "history", "from", "1h", "userId", "ada", "reapply", "on").
		expectContent(http.StatusOK, "Replay history (dry run)", "/console/repairs/replay?from=1h&amp;processor=history&amp;reapply=1&amp;userId=ada")
	client.postForm("/console/repairs/replay", "processor", "history", "from", "soon").expectContent(http.StatusUnprocessableEntity, "from:")
	client.runAction("/console/repairs/pause", "processor", "gaps")
	client.getPage("/console").expectContent(http.StatusOK, "gaps is paused", "repairs?processor=gaps#pause")
	client.runAction("/console/repairs/resume", "processor", "gaps")
	client.runAction("/console/repairs/verify").expectContent(http.StatusOK, "accounted for")
	client.waitForText("/console", "Healthy")
}

func TestDeadLetterGroup_MatchesExactError(t *testing.T) {
	t.Parallel()
	stack := apptest.Start(t)
	client := newSignedInClient(t, stack, stack.API.Key)
	short, long := createDeadLetter(t, stack, "ada", "short"), createDeadLetter(t, stack, "bo", "long")
	const failure = "too slow:\n\tgave up "
	for _, testCase := range []struct{ route, count string }{{"discard", "Discarded"}, {"redrive", "Applied"}} {
		testutil.Exec(t, stack.Pool, `update processing.dead_letters set error = $1 || case id when $2 then '' else 'twice' end`, failure, short.ID)
		group := "?processor=history&error=" + url.QueryEscape(failure)
		client.getPage("/console/dead-letters"+group).expectContent(http.StatusOK, "1 dead letter with this error", short.ID.String()).expectAbsent(long.ID.String())
		client.getPage("/console/dead-letters/discard"+group).expectContent(http.StatusOK, "Discard 1 dead letter?").expectAbsent("twice")
		client.runAction("/console/dead-letters/"+testCase.route+group).expectContent(http.StatusOK, "<dt>"+testCase.count+"</dt><dd>1</dd>")
		client.getPage("/console/dead-letters/history/" + long.ID.String()).expectContent(http.StatusOK)
		short = createDeadLetter(t, stack, "cy", testCase.route)
	}
}
