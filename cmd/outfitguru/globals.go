package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/dev/stack"
)

// Globals are the flags that every command takes.
type Globals struct {
	app.Config `embed:""`
	APIURL     string `name:"api-url" group:"Connections" placeholder:"URL" help:"The API, for the commands that call it."`
	APIKey     string `name:"api-key" type:"secret" group:"Connections" placeholder:"KEY" help:"An API key."`

	LogLevel slog.Level `group:"Options" default:"info" help:"debug, info, warn or error."`
	JSON     bool       `name:"json" help:"Print the result as JSON."`
	Yes      bool       `short:"y" help:"Do not prompt before discarding data."`
}

// Validate is called by the parser, so that every command checks its settings at start.
func (g *Globals) Validate(parsed *kong.Context) error {
	return cmp.Or(rejectEmptyFlags(parsed), g.CheckTopics(), g.Retention.Check())
}

// loadDevStackSettings loads the default development stack's settings, but only if no connection is set:
// mixed settings could publish a production outbox to the embedded broker.
func (g *Globals) loadDevStackSettings() {
	if g.DatabaseURL != "" || len(g.KafkaBrokers) > 0 || g.RegistryURL != "" || g.APIURL != "" {
		return
	}
	dir, dirErr := stack.DefaultDir()
	env, err := stack.ReadEnv(dir)
	if dirErr != nil || err != nil {
		return
	}
	g.DatabaseURL, g.RegistryURL, g.APIURL = env["OUTFITGURU_DATABASE_URL"], env["OUTFITGURU_REGISTRY_URL"], env["OUTFITGURU_API_URL"]
	g.KafkaBrokers = []string{env["OUTFITGURU_KAFKA_BROKERS"]}
	if g.APIKey == "" {
		g.APIKey = env["OUTFITGURU_API_KEY"]
	}
}

// withApp runs a command against the services, without checking that they are set up.
func (g *Globals) withApp(run func(*app.App) error) error {
	g.loadDevStackSettings()
	application, err := app.New(g.Config, g.newLogger())
	if err != nil {
		return err
	}
	defer application.Close()
	return run(application)
}

// withReadyApp runs a command against services that have been set up.
func (g *Globals) withReadyApp(ctx context.Context, run func(*app.App) error) error {
	return g.withApp(func(application *app.App) error {
		if _, err := application.OpenOutbox(ctx); err != nil {
			return err
		}
		return run(application)
	})
}

func (g *Globals) newAPIClient() (client.Client, error) {
	g.loadDevStackSettings()
	if g.APIURL == "" || g.APIKey == "" {
		return client.Client{}, errors.New("set OUTFITGURU_API_URL and OUTFITGURU_API_KEY, or start `outfitguru dev`")
	}
	return client.Client{URL: g.APIURL, Key: g.APIKey}, nil
}

// newLogger writes text to a terminal, and JSON otherwise.
func (g *Globals) newLogger() *slog.Logger {
	options := &slog.HandlerOptions{Level: g.LogLevel}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return slog.New(slog.NewTextHandler(os.Stderr, options))
	}
	return slog.New(slog.NewJSONHandler(os.Stderr, options))
}
