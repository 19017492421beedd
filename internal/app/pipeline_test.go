package app_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/demo"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func TestPipeline_WritesReachEveryProcessor(t *testing.T) {
	t.Parallel()
	s := apptest.New(t, func(config *app.Config) { config.RegistryURL = testutil.StartRegistryWithoutImport(t) })
	for _, role := range app.Roles() {
		s.Run(role)
	}
	user := s.User("ann")
	outfit := user.SubmitNegativeShoeFeedback()

	open := apptest.List[schemas.Gap](user, "/gaps?status=open")
	if len(open) != 1 || open[0].Category != "formal_footwear" || open[0].Reason != "only_disliked" || open[0].Priority != "high" {
		t.Fatalf("the open gaps are %+v", open)
	}
	scores := map[string]float64{}
	for _, preference := range apptest.List[preferences.UserPreference](user, "/preferences") {
		scores[preference.ItemID] = preference.Score
	}
	if shirt, coat, shoes := scores[outfit[0].String()], scores[outfit[2].String()], scores[outfit[3].String()]; shirt != 0 || coat <= 0 || shoes >= 0 {
		t.Errorf("the shirt has %v, the coat %v and the shoes %v", shirt, coat, shoes)
	}
	if wears := apptest.List[history.HistoryEntry](user, "/history"); len(wears) != 3 || *wears[0].Rating != 2 {
		t.Errorf("the history is %+v", wears)
	}

	const trace = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
	added := user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Brown loafers", "type": "loafers"},
		http.Header{"X-Correlation-Id": {"new-shoes"}, "Traceparent": {trace}})
	if resolved := apptest.List[schemas.Gap](user, "/gaps?status=resolved"); !slices.ContainsFunc(resolved, func(gap schemas.Gap) bool { return gap.ID == open[0].ID }) {
		t.Errorf("the resolved gaps are %+v", resolved)
	}
	var userAnalytics analytics.UserAnalytics
	if user.Do(http.MethodGet, "/analytics", nil, &userAnalytics); userAnalytics.ItemCount != 5 || userAnalytics.WearCount != 3 {
		t.Errorf("analytics has %d items and %d wears", userAnalytics.ItemCount, userAnalytics.WearCount)
	}

	gapEvents := s.ReadEvents(schemas.GapsTopic)
	last, isResolution := gapEvents[len(gapEvents)-1].(*schemas.WardrobeGapResolved)
	if !isResolution || last.CausationID.String() != added.Header.Get("Event-Id") || last.CorrelationID != "new-shoes" {
		t.Fatalf("the last gap event is %+v", gapEvents[len(gapEvents)-1])
	}
	if actual := testutil.QueryValue[string](t, s.Pool, `select traceparent from outbox.events where event_id = $1`, last.EventID); !strings.HasPrefix(actual, trace[:36]) {
		t.Errorf("the resolution's trace is %q", actual)
	}
}

func TestDemo_Succeeds(t *testing.T) {
	t.Parallel()
	var output strings.Builder
	if err := demo.Run(t.Context(), apptest.Start(t).API, &output); err != nil || !strings.Contains(output.String(), "WardrobeGapResolved") {
		t.Errorf("%v, after\n%s", err, &output)
	}
}

func TestWrites_NeedOnlyPostgres(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	kafkaProxy, registryProxy := testutil.NewProxy(t, s.Config.KafkaBrokers[0]), testutil.NewProxy(t, strings.TrimPrefix(s.Config.RegistryURL, "http://"))
	kafkaProxy.Cut()
	registryProxy.Cut()
	config := s.Config
	config.RegistryURL = "http://" + registryProxy.Addr()
	s.RunIn(s.NewProcess(config, testutil.DialThroughProxy(kafkaProxy)...), app.RoleAll)

	user := s.User("ann")
	user.SubmitNegativeShoeFeedback()
	recommendation := user.Try(http.MethodPost, "/recommendations", apptest.Fields{"occasion": "interview"}, nil)
	if recommendation.Status != http.StatusOK || recommendation.Header.Get("Stale-Processors") != "preferences, history" || !strings.Contains(string(recommendation.Body), "Black oxfords") {
		t.Errorf("without Kafka, got %d %v %s", recommendation.Status, recommendation.Header, recommendation.Body)
	}

	kafkaProxy.Restore()
	registryProxy.Restore()
	if open := apptest.List[schemas.Gap](user, "/gaps?status=open"); len(open) != 1 {
		t.Errorf("the open gaps are %+v", open)
	}
}

func TestSetup_RunsConcurrently(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	config := s.Config
	config.DatabaseURL, config.TopicPrefix = testutil.CreateDatabase(t), config.TopicPrefix+"-fresh"
	config.RegistryURL = testutil.StartRegistryWithoutImport(t)
	var running sync.WaitGroup
	for range 2 {
		process := s.NewProcess(config)
		running.Go(func() {
			if err := process.Setup(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()

	config.TopicPrefix = "another"
	if err := s.NewProcess(config).Setup(t.Context()); err == nil || !strings.Contains(err.Error(), "-fresh") {
		t.Errorf("with another prefix: %v", err)
	}
}
