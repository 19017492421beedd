package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/demo"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/stack"
)

type demoCommand struct{}

func (demoCommand) Run(ctx context.Context, g *Globals) error {
	isURLSet := g.APIURL != ""
	api, err := g.newAPIClient()
	if isURLSet && err != nil {
		return err
	}
	if isURLSet || err == nil && isAPIReachable(ctx, api) {
		fmt.Printf("Using the API at %s.\n", api.URL)
		return demo.Run(ctx, api, os.Stdout)
	}

	fmt.Println("No API is running, so the demo starts a temporary stack.")
	directory, remove, err := host.TempDir("outfitguru-demo-")
	if err != nil {
		return err
	}
	defer remove()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var demoErr error
	g.LogLevel = max(g.LogLevel, slog.LevelWarn)
	err = stack.Run(ctx, stack.Config{Dir: directory, Listen: ":0", Logger: g.newLogger(), Progress: os.Stderr, Ready: func(api client.Client) {
		demoErr = demo.Run(ctx, api, os.Stdout)
		stop()
	}})
	return cmp.Or(err, demoErr)
}

func isAPIReachable(ctx context.Context, api client.Client) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	reply, err := api.Send(ctx, http.MethodGet, "/v1/vocabulary", nil, nil)
	return err == nil && reply.Status == http.StatusOK
}
