package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/api/console"
	"github.com/outfitguru/outfitguru/connectors/openmeteo"
	"github.com/outfitguru/outfitguru/internal/consistency"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/userdata"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

const drainTimeout = 15 * time.Second

// APIConfig returns the API's dependencies, except for the forecast service.
func (a *App) APIConfig(writes api.UnitOfWork) api.Config {
	return api.Config{
		Writes: writes, Reads: a.Pool, Auth: a.Gate, Ops: a.Ops, Now: time.Now, Logger: a.Logger, Metrics: a.Metrics,
		Consistency: consistency.NewWaiter(a.Pool, buildStages(a.Config.TopicPrefix)),
		UserData:    userdata.Service{Pool: a.Pool, Owners: Owners, Runners: a.Runners, Decoder: a.Decoder},
	}
}

// mountAPI adds the API's routes. Call stop once no request is running.
func (a *App) mountAPI(router chi.Router, writer outbox.Writer) (stop func(), err error) {
	var forecasts *weather.Service
	if a.Config.WeatherURL != "" {
		provider, err := openmeteo.New(openmeteo.Config{URL: a.Config.WeatherURL, APIKey: a.Config.WeatherAPIKey})
		if err != nil {
			return nil, err
		}
		forecasts = weather.NewService(provider, time.Now, a.Logger)
	}
	writes := producers.Start(a.Pool, writer, time.Now)
	config := a.APIConfig(writes)
	if forecasts != nil {
		config.Forecasts = forecasts
	}
	api.Mount(router, config)
	console.Mount(router, console.Config{API: router, Auth: config.Auth, Catalog: a.Catalog, Processors: Processors, Prefix: a.Config.TopicPrefix, Logger: a.Logger})
	return func() {
		writes.Stop()
		if forecasts != nil {
			forecasts.Close()
		}
	}, nil
}

// mountHealth adds /metrics, /healthz and /readyz. Readiness requires only a writable Postgres: writes need nothing else,
// and the other roles retry while Kafka is down.
func (a *App) mountHealth(router chi.Router) {
	router.Handle("/metrics", promhttp.HandlerFor(a.Metrics, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	router.HandleFunc("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	router.HandleFunc("/readyz", func(w http.ResponseWriter, r *http.Request) {
		switch err := postgres.CheckWritable(r.Context(), a.Pool); {
		case postgres.IsReadOnly(err):
			http.Error(w, "Postgres is read-only", http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, "Postgres is unreachable", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
}

func (a *App) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(a.Logger.Handler(), slog.LevelWarn),
	}
	serveErr := make(chan error, 1)
	go func() { serveErr <- server.Serve(listener) }()
	select {
	case err := <-serveErr:
		return err
	case <-ctx.Done():
	}
	drainCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if server.Shutdown(drainCtx) != nil {
		_ = server.Close() // the remaining clients retry with their idempotency keys
	}
	if err := <-serveErr; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
