package console

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/verify"
	"github.com/outfitguru/outfitguru/processors"
)

// handleAction serves a form that starts an action, and redirects to the action's page.
// A route that does not begin with /v1 is under the form's processor.
func (c *console) handleAction(route string, body func(*requestContext) any) http.HandlerFunc {
	return c.handleAuthenticated(func(rc *requestContext) {
		path := route
		if !strings.HasPrefix(route, "/v1") {
			path = buildProcessorPath(rc.Form.Get("processor"), route)
		}
		var started action.Record
		if _, err := rc.callAPI(http.MethodPost, path, body(rc), &started); err != nil {
			rc.renderError(err)
			return
		}
		rc.redirectTo(basePath + "/actions/" + started.ID.String())
	})
}

func buildReplayBody(rc *requestContext) any {
	return requestBody{"reapply": rc.Form.Has("reapply"), "dryRun": rc.Form.Has("dryRun")}.addStrings(rc, "from", "to", "userId")
}

func buildRebuildBody(rc *requestContext) any {
	return requestBody{"dryRun": rc.Form.Has("dryRun")}.addStrings(rc, "userId")
}

func buildResumeBody(rc *requestContext) any {
	return requestBody{"deadLetterFailures": rc.Form.Has("deadLetterFailures")}
}

func buildRecoverBody(rc *requestContext) any {
	return requestBody{"discardLaterWrites": rc.Form.Has("discardLaterWrites"), "disownAll": rc.Form.Has("disownAll"), "dryRun": rc.Form.Has("dryRun")}
}

func loadRepairs(rc *requestContext) (any, error) {
	page := struct {
		Processors   []processors.Processor
		PositionHelp string
		Actions      api.Page[actionView]
	}{Processors: rc.Processors, PositionHelp: ops.PositionHelp}
	return dropDataOnError(&page, rc.getFromAPI(buildURL("/v1/ops/actions", "limit", actionPageSize, "cursor", rc.Form.Get("cursor")), &page.Actions))
}

func loadAction(rc *requestContext) (any, error) {
	page := &actionView{}
	return dropDataOnError(page, rc.getFromAPI("/v1/ops/actions/"+rc.escapedPathParam("id"), page))
}

const actionPageSize = 20

// actionView is the record of any action. Its methods parse the fields that the pages display; the rest is shown as JSON.
type actionView struct{ action.Record }

type actionRequest struct {
	Processor                     string
	DisownAll, DiscardLaterWrites bool
	repair.ReplayRequest          // a rebuild's options are among these
}

// ParsedRequest returns the request.
func (a actionView) ParsedRequest() (request actionRequest) {
	_ = json.Unmarshal(a.Request, &request)
	return request
}

type actionResult struct {
	Dead  int64
	Cut   []ops.OffsetRange
	Holes []verify.MissingEventRange
	recovery.RecoverResult
}

// ParsedResult returns the parts of the result that may need a warning.
func (a actionView) ParsedResult() (result actionResult) {
	_ = json.Unmarshal(a.Result, &result)
	return result
}

// Title names the action and its processor.
func (a actionView) Title() string {
	title := strings.TrimSpace(capitalizeFirst(strings.TrimPrefix(a.Name, "dlq ")) + " " + a.ParsedRequest().Processor)
	if a.ParsedRequest().DryRun {
		title += " (dry run)"
	}
	return title
}

// ConfirmURL returns the URL that repeats a finished dry run with its changes applied, or "" for any other action.
func (a actionView) ConfirmURL() string {
	request := a.ParsedRequest()
	if a.State != "done" || !request.DryRun || !slices.Contains([]string{"replay", "rebuild", "recover"}, a.Name) {
		return ""
	}
	parameters := []any{"processor", request.Processor, "from", request.From, "to", request.To, "userId", request.UserID}
	for name, isSet := range map[string]bool{"reapply": request.Reapply, "disownAll": request.DisownAll, "discardLaterWrites": request.DiscardLaterWrites} {
		if isSet {
			parameters = append(parameters, name, "1")
		}
	}
	return buildURL(basePath+"/repairs/"+a.Name, parameters...)
}

type namedCount struct {
	Name  string
	Value int64
}

var uppercasePattern = regexp.MustCompile(`[A-Z]`)

// ResultCounts returns the result's numbers.
func (a actionView) ResultCounts() (counts []namedCount) {
	var result map[string]any
	_ = json.Unmarshal(a.Result, &result)
	for _, name := range slices.Sorted(maps.Keys(result)) {
		if number, isNumber := result[name].(float64); isNumber {
			counts = append(counts, namedCount{capitalizeFirst(strings.ToLower(uppercasePattern.ReplaceAllString(name, " $0"))), int64(number)})
		}
	}
	return counts
}
