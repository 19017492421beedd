package main

import (
	"context"
	"net"
	"net/url"
	"slices"

	"github.com/outfitguru/outfitguru/internal/app"
)

type runCommand struct {
	Roles  []string `arg:"" name:"role" help:"One or more of ${roles}; or all."`
	Listen string   `env:"OUTFITGURU_LISTEN" placeholder:"ADDR" help:"The address of the API, health and metrics (default: 127.0.0.1:8080 for the API, and otherwise any free port)."`
}

func (c *runCommand) Run(ctx context.Context, g *Globals) error {
	roles, err := app.ParseRoles(c.Roles)
	if err != nil {
		return err
	}
	if slices.Equal(roles, []string{app.RoleRelay}) {
		app.ConfigureGC(app.RelayMemoryLimitMiB)
	} else {
		app.ConfigureGC(app.RoleMemoryLimitMiB)
	}
	return g.withApp(func(application *app.App) error {
		listener, err := net.Listen("tcp", c.chooseListenAddress(roles, g.APIURL))
		if err != nil {
			return err
		}
		return application.Run(ctx, roles, listener)
	})
}

func (c *runCommand) chooseListenAddress(roles []string, apiURL string) string {
	switch expected, err := url.Parse(apiURL); {
	case c.Listen != "":
		return c.Listen
	case !slices.Contains(roles, app.RoleAPI):
		return "127.0.0.1:0"
	case err == nil && net.ParseIP(expected.Hostname()).IsLoopback() && expected.Port() != "":
		return expected.Host // the address that `dev --services-only` stored for the API
	default:
		return "127.0.0.1:8080"
	}
}
