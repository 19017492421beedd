//go:build browser

package console_test

import "testing"

func TestBrowser_APIReferenceSendsRequests(t *testing.T) {
	b := openBrowser(t)
	b.clickText("nav a", "API")
	b.clickText("button", "Authorize")
	b.typeKeys(".modal-ux input", b.stack.API.Key)
	b.clickText(".modal-ux button", "Authorize")
	b.clickText(".modal-ux button", "Close")

	const addItem, getAnalytics = "[id$=-add-item]", "[id$=-get-analytics]"
	b.clickText(addItem+" button", "Add an item")
	b.clickText(addItem+" button", "Execute")
	b.waitForText(addItem+" .live-responses-table .response-col_status", "201")
	b.clickText(addItem+" button", "Execute")
	b.waitForText(addItem+" .live-responses-table", "idempotent-replayed: true")
	b.clickText(getAnalytics+" button", "/analytics")
	b.clickText(getAnalytics+" button", "Execute")
	b.waitForText(getAnalytics+" .curl-command", "Consistency-Token")
	b.waitForText(getAnalytics+" .live-responses-table", `"itemCount": 1`)
	b.checkLayout("docs")

	// The other kinds of control: a select, a CSV body and a schema. None may load what the Content-Security-Policy blocks.
	b.clickText("[id$=-list-items] button", "List items")
	b.waitForText("[id$=-list-items] select", "outerwear")
	b.clickText("[id$=-import-wardrobe] button", "Import a spreadsheet")
	b.waitForText("[id$=-import-wardrobe]", "Execute")
	b.clickText(".models button", "Schemas")
	b.clickText(".models button", "ActionRecord")
	b.waitForText(".models", "startedAt")
	b.waitUntil(`performance.getEntriesByType("resource").every(entry => entry.name.startsWith(location.origin + "/"))`)
	b.waitUntil(`localStorage.length + sessionStorage.length === 0`)

	b.clickText("nav a", "Console")
	b.waitForText("h1", "Overview")
}
