package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/auth"
)

type keysCommand struct {
	Create keysCreateCommand `cmd:"" help:"Create a key, and print it once."`
	List   keysListCommand   `cmd:"" help:"List keys, without their secrets."`
	Revoke keysRevokeCommand `cmd:"" help:"Revoke a key. Every process rejects it within seconds."`
}

type keysCreateCommand struct {
	Name       string   `help:"A label for the key."`
	Scopes     []string `aliases:"scope" default:"read,write" help:"One or more of read, write and ops."`
	UserPrefix string   `help:"Restrict the key to user ids with this prefix."`
}

func (c *keysCreateCommand) Run(ctx context.Context, g *Globals) error {
	return g.withReadyApp(ctx, func(application *app.App) error {
		key, secret, err := application.Keys.Create(ctx, c.Name, c.Scopes, c.UserPrefix)
		if err != nil {
			return err
		}
		return g.printResult(struct {
			auth.Key
			Secret string `json:"key"`
		}{key, secret}, func(t table) {
			fmt.Fprintf(os.Stderr, "Created key %s with scopes %s. It is not shown again.\n", key.ID, strings.Join(key.Scopes, ", "))
			t.printRow(secret)
		})
	})
}

type keysListCommand struct{}

func (keysListCommand) Run(ctx context.Context, g *Globals) error {
	return g.withReadyApp(ctx, func(application *app.App) error {
		keys, err := application.Keys.List(ctx)
		if err != nil {
			return err
		}
		return g.printResult(map[string]any{"items": keys}, func(t table) {
			t.printRow("ID", "NAME", "SCOPES", "USERS", "CREATED", "REVOKED")
			for _, key := range keys {
				var revoked any = ""
				if key.RevokedAt != nil {
					revoked = *key.RevokedAt
				}
				t.printRow(key.ID, key.Name, strings.Join(key.Scopes, ","), key.UserPrefix+"*", key.CreatedAt, revoked)
			}
		})
	})
}

// revocationPublishTimeout bounds the wait for Kafka, after the revocation has committed in Postgres.
const revocationPublishTimeout = 3 * time.Second

type keysRevokeCommand struct {
	ID string `arg:"" help:"The key's id, from 'keys list'."`
}

func (c *keysRevokeCommand) Run(ctx context.Context, g *Globals) error {
	return g.withReadyApp(ctx, func(application *app.App) error {
		if err := application.Keys.Revoke(ctx, c.ID); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, revocationPublishTimeout)
		defer cancel()
		_, publishErr := application.Revocations.Reconcile(ctx, false)
		if publishErr != nil {
			fmt.Fprintf(os.Stderr, "The key is revoked in Postgres, but the revocation was not published to Kafka: %v.\n"+
				"A running api or relay publishes it when it can. Until then, restoring an earlier backup could reactivate the key.\n", publishErr)
		}
		return g.printResult(map[string]any{"revoked": c.ID, "published": publishErr == nil}, func(t table) { t.printLine("Revoked %s.", c.ID) })
	})
}
