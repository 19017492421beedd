package console

import (
	"encoding/hex"
	"net/url"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/ops/inspect"
)

const (
	// maxListedGroups is the most groups that the API lists, and maxTabCount the highest count that a tab shows.
	maxListedGroups = 100
	maxTabCount     = 99
	maxDumpBytes    = 2048
)

func buildProcessorPath(processor, route string) string {
	return "/v1/ops/processors/" + url.PathEscape(processor) + route
}

// deadLetterGroups is a selection of a processor's dead letters, grouped by error.
type deadLetterGroups struct {
	Processor string
	Groups    []inspect.DeadLetterGroup
}

// CountLabel returns the number of dead letters as text.
func (g deadLetterGroups) CountLabel() string {
	var totalCount int64
	for _, group := range g.Groups {
		totalCount += group.Count
	}
	if len(g.Groups) == maxListedGroups {
		return "at least " + formatPlural(totalCount, "dead letter")
	}
	return formatPlural(totalCount, "dead letter")
}

func (rc *requestContext) getDeadLetterGroups(processor string) (deadLetterGroups, error) {
	var groups api.Page[inspect.DeadLetterGroup]
	err := rc.getFromAPI(buildURL(buildProcessorPath(processor, "/dead-letters/errors"), "exactError", rc.Form.Get("error")), &groups)
	return deadLetterGroups{processor, groups.Items}, err
}

func loadDeadLetters(rc *requestContext) (_ any, err error) {
	type tab struct {
		Name    string
		Count   int
		HasMore bool
	}
	var page struct {
		deadLetterGroups
		Tabs        []tab
		DeadLetters api.Page[inspect.DeadLetterSummary]
	}
	selectedProcessor := rc.Form.Get("processor")
	for _, processor := range rc.Processors {
		var firstPage api.Page[inspect.DeadLetterSummary]
		if err := rc.getFromAPI(buildURL(buildProcessorPath(processor.Name, "/dead-letters"), "limit", maxTabCount), &firstPage); err != nil {
			return nil, err
		}
		page.Tabs = append(page.Tabs, tab{processor.Name, len(firstPage.Items), firstPage.NextCursor != nil})
		if selectedProcessor == "" && len(firstPage.Items) > 0 {
			selectedProcessor = processor.Name
		}
	}
	if selectedProcessor == "" {
		selectedProcessor = rc.Processors[0].Name
	}
	page.deadLetterGroups, err = rc.getDeadLetterGroups(selectedProcessor)
	if err != nil {
		return nil, err
	}
	if err := rc.getFromAPI(buildURL(buildProcessorPath(selectedProcessor, "/dead-letters"),
		"limit", defaultPageSize, "exactError", rc.Form.Get("error"), "cursor", rc.Form.Get("cursor")), &page.DeadLetters); err != nil {
		return nil, err
	}
	return page, nil
}

type deadLetterPage struct {
	inspect.DeadLetterDetail
	Record    record `json:"record"`
	Processor string
}

// HexDump shows the start of a value that cannot be decoded.
func (p deadLetterPage) HexDump() string { return hex.Dump(p.Value[:min(len(p.Value), maxDumpBytes)]) }

func (rc *requestContext) getDeadLetter(processor, id string) (deadLetterPage, error) {
	page := deadLetterPage{Processor: processor}
	err := rc.getFromAPI(buildProcessorPath(processor, "/dead-letters/"+url.PathEscape(id)), &page)
	return page, err
}

func loadDeadLetter(rc *requestContext) (any, error) {
	return dropDataOnError(rc.getDeadLetter(chi.URLParam(rc.Request, "processor"), chi.URLParam(rc.Request, "id")))
}

// loadDiscard lists the dead letters that a discard would remove.
func loadDiscard(rc *requestContext) (any, error) {
	processor, id := rc.Form.Get("processor"), rc.Form.Get("id")
	if id == "" {
		return dropDataOnError(rc.getDeadLetterGroups(processor))
	}
	deadLetter, err := rc.getDeadLetter(processor, id)
	return dropDataOnError(deadLetterGroups{processor, []inspect.DeadLetterGroup{{Error: deadLetter.Error, Count: 1}}}, err)
}

// buildDeadLetterSelection selects all only if the form has "all", so that a missing filter selects nothing.
func buildDeadLetterSelection(rc *requestContext) any {
	selection := requestBody{"exactError": rc.Form.Get("error"), "all": rc.Form.Has("all")}
	if ids, hasIDs := rc.Form["id"]; hasIDs {
		selection["ids"] = ids
	}
	return selection
}
