package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/outfitguru/outfitguru/api/console"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/dev/stack"
)

type devCommand struct {
	Data         string `type:"path" placeholder:"DIR" help:"The data directory (default: ~/.outfitguru/dev)."`
	Listen       string `env:"OUTFITGURU_LISTEN" placeholder:"ADDR" help:"The API's loopback address (default: the last one used, or 127.0.0.1:8080)."`
	ServicesOnly bool   `help:"Run Postgres, the broker and the registry, and leave the roles to 'outfitguru run'."`
}

// Help is the long description in `dev --help`.
func (*devCommand) Help() string {
	return "It runs its own Postgres, broker and registry, and ignores the variables for connections, topics and their security."
}

// restrictDevFlags hides the global flags that dev does not use from its help, and rejects them.
// Their variables are ignored, since a shell may set them for other commands.
func restrictDevFlags(parsed *kong.Context) error {
	if parsed.Command() != "dev" {
		return nil
	}
	for _, flag := range parsed.Model.Flags {
		flag.Hidden = flag != parsed.Model.HelpFlag && (flag.Group == nil || flag.Group.Key != "Options")
	}
	for _, path := range parsed.Path {
		if path.Flag != nil && path.Flag.Hidden {
			return fmt.Errorf("--%s does not apply to dev: see `outfitguru dev --help`", path.Flag.Name)
		}
	}
	return nil
}

func (c *devCommand) Run(ctx context.Context, g *Globals) (err error) {
	if c.Data == "" {
		if c.Data, err = stack.DefaultDir(); err != nil {
			return err
		}
	}
	return stack.Run(ctx, stack.Config{
		Dir: c.Data, Listen: c.Listen, ServicesOnly: c.ServicesOnly, Options: g.Options, Logger: g.newLogger(), Progress: os.Stderr, Ready: c.printStartupMessage,
	})
}

func (c *devCommand) printStartupMessage(api client.Client) {
	settingsPath := filepath.Join(c.Data, "env")
	if c.ServicesOnly {
		fmt.Printf("Postgres, the broker and the registry are running. Their settings are in %s. Ctrl-C stops them.\n", settingsPath)
		return
	}
	fmt.Printf(`
OutfitGuru is running. Ctrl-C stops it, and keeps its data.

  Console   %[4]s
  API       %[1]s
  API docs  %[1]s/docs
  Key       %[2]s
  Settings  %[3]s

Add a first item:

  curl %[1]s/v1/users/me/wardrobe/items -H 'Authorization: Bearer %[2]s' -H 'Idempotency-Key: first-item' -H 'Content-Type: application/json' -d '{"name": "Navy coat", "type": "coat"}'

`, api.URL, api.Key, settingsPath, console.SignInLink(api.URL, api.Key))
}
