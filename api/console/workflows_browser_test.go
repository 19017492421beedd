//go:build browser

package console_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/action"
)

func TestBrowser_Tutorial(t *testing.T) {
	b := openBrowser(t)
	history, err := chromedp.Run(b.ctx, chromedp.NavigationEntries())
	testutil.RequireNoError(t, err)
	for _, entry := range history.Entries {
		if strings.Contains(entry.URL, b.stack.API.Key) {
			t.Error("the key is in the tab's history")
		}
	}
	b.waitUntil(`document.cookie === ""`)

	b.clickText("nav a", "Users")
	b.clickText("a", "Start as a new user")
	b.waitForText("#wardrobe", "This wardrobe is empty")
	b.checkPage("user-empty")
	b.clickText("button", "Add the sample wardrobe")
	for _, item := range []string{"White shirt", "Grey trousers", "Navy coat", "Black oxfords"} {
		b.clickText(".items label", item)
	}
	b.typeKeys("#add [name=name]", "Half a na")
	for meeting := 1; meeting <= 3; meeting++ {
		b.clickText("button", "Log wear")
		b.clickText(".rating label", "2")
		if meeting == 2 {
			b.waitForText("#gaps", "No gaps")
			b.checkPage("user-rating")
		}
		b.clickText("#history button", "Send")
		b.waitUntil(`document.querySelectorAll("#history .badge").length === %d`, meeting)
	}
	b.waitForText("#gaps", "only disliked, high priority")
	b.waitUntil(`document.querySelector("#add [name=name]").value === "Half a na"`)

	b.clickText("button", "Wash")
	b.waitUntil(`!document.querySelector("#wash")`)
	b.typeKeys("#recommendation-form select", "important")
	b.typeKeys("#recommendation-form [name=precipitationMm]", "8\r")
	b.waitUntil(`document.activeElement.matches("[name=temperatureC]:invalid")`)
	b.waitUntil(`(document.querySelector("#recommendation-form").noValidate = true)`) // so that the API rejects it
	b.clickText("button", "Recommend")
	b.waitForText("#error-toast", "temperatureC")
	b.waitUntil(`!location.search.includes("precipitationMm")`)
	b.typeKeys("#recommendation-form [name=temperatureC]", "9")
	b.clickText("button", "Recommend")
	b.waitUntil(`location.search.includes("temperatureC=9")`)
	b.waitForText("#recommendation h3", "Best for important meeting")
	b.waitForText("#recommendation .entry:first-of-type .outfit-items", "Navy coat")
	b.waitForText("#recommendation .entry:first-of-type .reasons .error", "Black oxfords")
	b.checkPage("user")

	b.typeKeys("#gaps button[type=button]", "\r")
	b.waitForText("#gaps button", "Undo")
	b.waitUntil(`document.activeElement.closest("#gaps")`) // though the button that had the focus has gone
	b.clickText("#gaps button", "Undo")
	b.clickText("#gaps button", "Add it")
	b.waitForText("#gaps", "resolved")
	b.waitForText("#recommendation .entry:first-of-type .outfit-items", "New ")
	b.clickText("#add button", "Add")
	b.waitForText(".items", "Half a na")
	b.waitUntil(`document.querySelector("#add [name=name]").value === ""`)

	b.clickText("#preferences tr:last-child a", "3 observations")
	b.waitForText("main", "I hated these shoes")
	b.checkPage("evidence")
	b.clickText(".tabs a", "Analytics")
	b.waitForText("main", "Most worn")
	b.checkPage("analytics")
	b.clickText(".tabs a", "Wardrobe")
	b.clickText("#gaps a", "Log")
	b.waitForText("td", "opened")
	b.waitUntil(`!document.querySelector("tbody tr").innerText.includes("priority")`) // it has been resolved
	b.checkPage("gap")
	b.clickText("tr:last-child a", "Trace")
	b.clickText("a", "Causing event")
	b.waitForText(".timeline", "FeedbackSubmitted")
	b.waitForText(".timeline ol ol", "WardrobeGapOpened")
	b.checkPage("trace")
	b.clickText("nav a", "Users")
	b.waitForText("h2", "Across 1 user")
	b.checkPage("users")
}

func TestBrowser_RepairForms(t *testing.T) {
	b := openBrowser(t)
	b.checkPage("overview-empty")
	b.waitUntil(`(document.querySelector("a.node").focus(), true)`)
	createDeadLetter(t, b.stack, "ada", "a_fault")
	b.waitForText(".notice", "history has dead letters")
	b.waitUntil(`document.activeElement.matches("a.node")`)
	b.checkPage("overview-alert")

	b.clickText("a", "View dead letters")
	b.waitForText("main", "a_fault")
	b.checkPage("dead-letters")
	b.clickText("td a", "OutfitWorn")
	b.waitForText("pre", "Red dress")
	b.checkPage("dead-letter")
	b.clickText("a", "Discard it")
	b.waitForText("h1", "Discard 1 dead letter?")
	b.checkPage("discard")
	b.clickText("a", "Go back")
	b.clickText("button", "Redrive all")
	b.waitForText("#state", "done")
	b.waitForText("#counts", "Applied\n1")

	testutil.Exec(t, b.stack.Pool, `update history.wears set occasion = 'wrong'`)
	b.clickText("nav a", "Repairs")
	b.typeKeys("#replay [name=to]", "soon")
	b.clickText("#replay button", "Dry run")
	b.waitForText("#error-toast", "to:")
	b.typeKeys("#rebuild select", "history")
	verify, _, err := b.stack.Ops.Verifier.Verify().Start(t.Context(), action.Attempt{Actor: "an operator"})
	testutil.RequireNoError(t, err)
	b.waitForText("#action-"+verify.ID.String(), "done")
	b.waitForText("#error-toast", "to:")
	b.waitUntil(`document.querySelector("#replay [name=to]").value === "soon"`)
	b.checkPage("repairs")
	b.clickText("#rebuild button", "Dry run")
	b.waitForText("main", "nothing has changed")
	b.waitForText("#counts", "Changed\n1")
	b.checkPage("action")
	expectOccasion := func(expected string) {
		if actual := testutil.QueryValue[string](t, b.stack.Pool, `select occasion from history.wears`); actual != expected {
			t.Errorf("the wear's occasion is %q, not %q", actual, expected)
		}
	}
	expectOccasion("wrong")
	b.clickText("button", "Confirm and run")
	b.waitUntil(`document.querySelector("h1").innerText === "Rebuild history" && document.querySelector("#state").innerText === "done"`)
	expectOccasion("party")

	b.clickText("nav a", "Events")
	b.typeKeys("[name=user]", "half typ")
	b.stack.User("bo").AddItem("Green scarf", "scarf")
	b.waitForText(".record", "bo")
	b.waitUntil(`document.activeElement.value === "half typ"`)
	b.clickText("summary", "Payload")
	b.waitForText("pre", "Green scarf")
	b.checkPage("events")
	b.clickText("nav a", "Schemas")
	b.waitForText("h1", "Schemas")
	b.checkPage("schemas")
	b.clickText("td a", "OutfitWorn")
	b.waitForText("td", "wear.items[].name")
	b.checkPage("schema")

	b.clickText("button", "Sign out")
	b.waitForText("h1", "Sign in")
	b.checkPage("sign-in")
}
