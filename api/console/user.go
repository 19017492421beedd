package console

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/recommendation"
)

// Page sizes.
const (
	itemPageSize    = 200
	wearPageSize    = 8
	defaultPageSize = 50
)

// buildUserPath returns the API path of route for the page's user. Console URLs have the user id in the query, where a
// browser does not normalize slashes and dots.
func (rc *requestContext) buildUserPath(route string, pairs ...any) string {
	return buildURL("/v1/users/"+url.PathEscape(rc.Form.Get("user"))+route, pairs...)
}

// handleUserPage is [console.handlePage] for a page that is about one user.
func (c *console) handleUserPage(name string, load func(*requestContext) (any, error)) http.HandlerFunc {
	return c.handlePage(name, func(rc *requestContext) (any, error) {
		if rc.Form.Get("user") == "" {
			return nil, newProblem(http.StatusUnprocessableEntity, "the query parameter user is required")
		}
		return load(rc)
	})
}

func loadUsers(rc *requestContext) (any, error) {
	var page struct {
		NewUserID string
		Overall   *analytics.OverallAnalytics
		Charts    []barChart
	}
	page.NewUserID = cmp.Or(rc.principal.OnlyUser, rc.principal.UserPrefix+"guest-"+newShortID())
	if !rc.principal.HasScope(auth.Read) || !rc.principal.CanAccessAllUsers() {
		return page, nil
	}
	if err := rc.getFromAPI("/v1/analytics", &page.Overall); err != nil {
		return page, err
	}
	page.Charts = append(buildStatisticsCharts(page.Overall.WardrobeFigures), newBarChart("Most worn types", page.Overall.MostWornTypes, 0,
		func(usage analytics.TypeUsage) (string, float64) {
			return humanizeName(usage.Type), float64(usage.Wears)
		}))
	return page, nil
}

// userPage has every read model that the tutorial changes, so that all the effects of a write are visible at once.
type userPage struct {
	Items          api.Page[wardrobe.WardrobeItem]
	History        api.Page[history.HistoryEntry]
	Preferences    api.Page[preferences.UserPreference]
	Gaps           api.Page[gaps.WardrobeGap]
	Recommendation recommendation.Response
	// StaleProcessors names the processors that had not caught up with the last write.
	StaleProcessors []string
}

func loadUser(rc *requestContext) (any, error) {
	page := &userPage{}
	recommendationRequest := requestBody{"limit": 2}.addStrings(rc, "occasion").addWeather(rc)
	var reads errgroup.Group // concurrent, so that their waits for the processors overlap
	var staleMutex sync.Mutex
	isStale := map[string]bool{}
	startRead := func(method, path string, body, result any) {
		reads.Go(func() error {
			responseHeader, err := rc.callAPI(method, path, body, result)
			staleMutex.Lock()
			defer staleMutex.Unlock()
			for name := range strings.FieldsSeq(strings.ReplaceAll(responseHeader.Get("Stale-Processors"), ",", " ")) {
				isStale[name] = true
			}
			return err
		})
	}
	startRead(http.MethodGet, rc.buildUserPath("/wardrobe/items", "limit", itemPageSize, "cursor", rc.Form.Get("items")), nil, &page.Items)
	startRead(http.MethodGet, rc.buildUserPath("/history", "limit", wearPageSize, "cursor", rc.Form.Get("wears")), nil, &page.History)
	startRead(http.MethodGet, rc.buildUserPath("/preferences", "limit", itemPageSize, "cursor", rc.Form.Get("preferences")), nil, &page.Preferences)
	startRead(http.MethodGet, rc.buildUserPath("/gaps"), nil, &page.Gaps)
	startRead(http.MethodPost, rc.buildUserPath("/recommendations"), recommendationRequest, &page.Recommendation)
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	page.StaleProcessors = slices.Sorted(maps.Keys(isStale))
	slices.SortStableFunc(page.Items.Items, func(a, b wardrobe.WardrobeItem) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortStableFunc(page.Preferences.Items, func(a, b preferences.UserPreference) int { return cmp.Compare(b.Score, a.Score) })
	return page, nil
}

// DirtyItems lists the items on the page that need a wash.
func (p *userPage) DirtyItems() []wardrobe.WardrobeItem {
	return slices.DeleteFunc(slices.Clone(p.Items.Items), func(item wardrobe.WardrobeItem) bool { return item.Laundry != "dirty" })
}

// ItemName names an item, if it is on the page.
func (p *userPage) ItemName(id string) string {
	if i := slices.IndexFunc(p.Items.Items, func(item wardrobe.WardrobeItem) bool { return item.ID.String() == id }); i >= 0 {
		return p.Items.Items[i].Name
	}
	return "Item …" + id[max(0, len(id)-6):]
}

func loadEvidence(rc *requestContext) (any, error) {
	var page struct {
		Item     wardrobe.WardrobeItem
		Evidence api.Page[preferences.PreferenceEvidence]
	}
	item := rc.escapedPathParam("id")
	return dropDataOnError(&page, cmp.Or(
		rc.getFromAPI(rc.buildUserPath("/wardrobe/items/"+item), &page.Item),
		rc.getFromAPI(rc.buildUserPath("/preferences/item/"+item+"/evidence", "limit", defaultPageSize, "cursor", rc.Form.Get("cursor")), &page.Evidence)))
}

func loadGap(rc *requestContext) (any, error) {
	var page struct {
		Gap gaps.WardrobeGap
		Log api.Page[gaps.GapTransition]
	}
	gap := "/gaps/" + rc.escapedPathParam("id")
	return dropDataOnError(&page, cmp.Or(
		rc.getFromAPI(rc.buildUserPath(gap), &page.Gap),
		rc.getFromAPI(rc.buildUserPath(gap+"/log", "limit", defaultPageSize, "cursor", rc.Form.Get("cursor")), &page.Log)))
}

func loadAnalytics(rc *requestContext) (any, error) {
	var page struct {
		analytics.UserAnalytics
		Charts []barChart
	}
	if err := rc.getFromAPI(rc.buildUserPath("/analytics"), &page.UserAnalytics); err != nil {
		return nil, err
	}
	page.Charts = append(buildStatisticsCharts(page.WardrobeFigures), newBarChart("Most worn", page.MostWorn, 0,
		func(usage analytics.ItemUsage) (string, float64) { return usage.Name, float64(usage.Wears) }))
	return page, nil
}

func buildStatisticsCharts(figures analytics.WardrobeFigures) []barChart {
	const months, bestRating = 12, 5
	recent := figures.MonthlyGrowth[max(0, len(figures.MonthlyGrowth)-months):]
	return []barChart{
		newBarChart("Items owned, by month", recent, 0, func(p analytics.GrowthPeriod) (string, float64) { return p.Period, float64(p.ItemCount) }),
		newBarChart("Wears, by month", recent, 0, func(p analytics.GrowthPeriod) (string, float64) { return p.Period, float64(p.Wears) }),
		newBarChart("Average rating, by occasion", figures.Ratings, bestRating,
			func(r analytics.OccasionRatings) (string, float64) { return humanizeName(r.Occasion), r.Average }),
	}
}
