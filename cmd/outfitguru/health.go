package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/client"
)

// healthCommand is the health check of an image that has no shell and no curl.
type healthCommand struct {
	Listen string `env:"OUTFITGURU_LISTEN" default:"127.0.0.1:8080" help:"The address that the process listens on."`
}

func (c *healthCommand) Run(ctx context.Context, g *Globals) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	reply, err := client.Client{URL: "http://" + c.Listen}.Send(ctx, http.MethodGet, "/readyz", nil, nil)
	if err != nil {
		return err
	} else if reply.Status != http.StatusOK {
		return fmt.Errorf("not ready: %.200s", strings.TrimSpace(string(reply.Body)))
	}
	return g.printResult(map[string]bool{"ready": true}, func(t table) { t.printLine("Ready.") })
}
