// Package api serves the HTTP API. It has no business rules: a handler parses its input, calls a use case or a reader,
// and returns the result.
//
// Each resource has a file routes_RESOURCE.go, with one registration and one handler for each route. Every request passes
// through three middlewares, in this order: telemetry (middleware_telemetry.go), authentication and authorization
// (middleware_auth.go), and admission control (admission.go). problems.go maps every error to a status.
package api

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/consistency"
	"github.com/outfitguru/outfitguru/internal/userdata"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/recommendation"
)

//go:generate go run ./internal/describe

// UnitOfWork commits writes.
type UnitOfWork interface {
	Do(context.Context, producers.Request) (producers.Response, error)
}

// Authenticator returns the principal of a bearer token, or [auth.ErrInvalidCredential].
type Authenticator interface {
	Authenticate(ctx context.Context, token string) (auth.Principal, error)
}

// Config holds the dependencies of the routes.
type Config struct {
	Writes UnitOfWork
	// Reads is the pool that every module's reader uses.
	Reads       *pgxpool.Pool
	Auth        Authenticator
	Consistency consistency.Waiter
	UserData    userdata.Service
	Ops         *services.Set
	// Forecasts is nil unless a weather provider is configured.
	Forecasts recommendation.Forecasts
	Now       func() time.Time
	Logger    *slog.Logger
	Metrics   prometheus.Registerer
}

type server struct {
	Config
	api         huma.API
	capacity    capacity
	recommender recommendation.Service
}

// Huma's settings are package variables.
func init() {
	huma.NewError = convertHumaError
	huma.DefaultArrayNullable = false
	huma.ValidateStrictCasing = true
}

// Mount adds every route to router, and returns their OpenAPI document.
func Mount(router chi.Router, config Config) *huma.OpenAPI {
	s := &server{Config: config, api: humachi.New(router, newHumaConfig()), capacity: newCapacity(config.Reads)}
	s.api.UseMiddleware(s.newTelemetryMiddleware(), s.enforceAccess, s.limitLoad)
	router.NotFound(func(w http.ResponseWriter, r *http.Request) {
		s.writeProblem(humachi.NewContext(nil, r, w), newProblem(http.StatusNotFound, fmt.Sprintf("no route matches the path %.200q: see /docs", r.URL.Path)))
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Allow", listAllowedMethods(router, r.URL.EscapedPath()))
		s.writeProblem(humachi.NewContext(nil, r, w), newProblem(http.StatusMethodNotAllowed, fmt.Sprintf("this path does not support the method %.20s: see the Allow header", r.Method)))
	})

	s.registerItemRoutes()
	s.registerLaundryRoutes()
	s.registerImportRoutes()
	s.registerVocabularyRoutes()
	s.registerWearRoutes()
	s.registerFeedbackRoutes()
	s.registerProfileRoutes()
	s.registerPlanRoutes()
	s.registerHistoryRoutes()
	s.registerAnalyticsRoutes()
	s.registerPreferenceRoutes()
	s.registerGapRoutes()
	s.registerRecommendationRoutes()
	s.registerUserRoutes()

	s.registerStatusRoutes()
	s.registerEventRoutes()
	s.registerActionRoutes()
	s.registerGroupRoutes()
	s.registerProcessorRoutes()
	s.registerDeadLetterRoutes()
	s.registerRepairRoutes()

	completeOpenAPI(s.api.OpenAPI())
	return s.api.OpenAPI()
}

func listAllowedMethods(router chi.Router, path string) string {
	methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	return strings.Join(slices.DeleteFunc(methods, func(method string) bool { return !router.Match(chi.NewRouteContext(), method, path) }), ", ")
}
