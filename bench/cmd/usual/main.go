// Command usual runs roles of the baseline stack, as `outfitguru run` does for OutfitGuru.
package main

import (
	"context"
	"log"
	"log/slog"
	"net/http"
	"slices"

	"github.com/alecthomas/kong"
	"github.com/go-chi/chi/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/bench/baseline"
	"github.com/outfitguru/outfitguru/internal/app"
)

type flags struct {
	app.Config `embed:""`
	Listen     string
	Pipelined  bool
	Roles      []string `arg:""`
}

func main() {
	var f flags
	kong.Parse(&f, kong.DefaultEnvars("OUTFITGURU"))
	app.ConfigureGC(app.RoleMemoryLimitMiB)
	log.Fatal(runRoles(context.Background(), f))
}

func runRoles(ctx context.Context, f flags) error {
	f.DatabaseURL += baseline.PlannerSettings
	product, err := app.New(f.Config, slog.Default())
	if err != nil {
		return err
	}
	writer, err := product.OpenOutbox(ctx)
	if err != nil {
		return err
	}
	roles, err := app.ParseRoles(f.Roles)
	if err != nil {
		return err
	}
	stack := baseline.Stack{Pool: product.Pool, Brokers: f.KafkaBrokers, Writer: writer, Pipelined: f.Pipelined}
	metrics := prometheus.NewRegistry()
	consumed := promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{Name: "outfitguru_processor_events_total"}, []string{"processor"})

	router := chi.NewRouter()
	router.Handle("/metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	router.Get("/healthz", func(http.ResponseWriter, *http.Request) {})
	group, ctx := errgroup.WithContext(ctx)
	if slices.Contains(roles, app.RoleAPI) {
		api.Mount(router, product.APIConfig(stack))
	}
	if slices.Contains(roles, app.RoleRelay) {
		group.Go(func() error { return stack.RunForwarder(ctx) })
	}
	for _, processor := range app.Processors {
		if slices.Contains(roles, processor.Name) {
			group.Go(func() error {
				return stack.RunConsumer(ctx, processor, product.Decoder, consumed.WithLabelValues(processor.Name))
			})
		}
	}
	server := &http.Server{Addr: f.Listen, Handler: router}
	context.AfterFunc(ctx, func() { server.Close() })
	group.Go(server.ListenAndServe)
	return group.Wait()
}
