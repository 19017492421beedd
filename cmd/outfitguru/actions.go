package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"

	"golang.org/x/term"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/services"
)

// withOps runs an operator's command.
func (g *Globals) withOps(ctx context.Context, run func(*services.Set) error) error {
	app.ConfigureGC(app.CommandMemoryLimitMiB)
	return g.withReadyApp(ctx, func(application *app.App) error { return run(application.Ops) })
}

// runAction prepares an action, runs it while showing its progress, and prints its result.
func runAction[Result any](ctx context.Context, g *Globals, prepare func(*services.Set) (action.Action[Result], error), show func(table, Result)) (result Result, err error) {
	err = g.withOps(ctx, func(service *services.Set) error {
		action, err := prepare(service)
		if err != nil {
			return err
		}
		onProgress, finish := showProgress()
		result, err = action.Run(ctx, getActorName(), onProgress)
		finish()
		if errors.Is(err, context.Canceled) {
			return errors.New("interrupted: it is safe to run again")
		} else if err != nil {
			return err
		}
		return g.printResult(result, func(t table) { show(t, result) })
	})
	return result, err
}

// showProgress rewrites one line on a terminal. Otherwise it prints a line on every tenth call, which is every five seconds.
func showProgress() (onProgress func(done, total int64), finish func()) {
	isTerminal, callCount := term.IsTerminal(int(os.Stderr.Fd())), 0
	onProgress = func(done, total int64) {
		text := fmt.Sprint(done, " done")
		if total > 0 {
			text = fmt.Sprintf("%d of %d (%d%%)", done, total, 100*done/total)
		}
		callCount++
		if isTerminal {
			fmt.Fprint(os.Stderr, "\r\x1b[K", text)
		} else if callCount%10 == 0 {
			fmt.Fprintln(os.Stderr, text)
		}
	}
	return onProgress, func() {
		if isTerminal {
			fmt.Fprint(os.Stderr, "\r\x1b[K")
		}
	}
}

// getActorName returns USER@HOST for the account that runs the command.
func getActorName() string {
	name := fmt.Sprint("uid ", os.Getuid())
	if account, err := user.Current(); err == nil {
		name = account.Username
	}
	host, _ := os.Hostname()
	return name + "@" + host
}

type actionsCommand struct {
	Limit uint16 `default:"20" help:"The maximum number of actions to show."`
}

func (c *actionsCommand) Run(ctx context.Context, g *Globals) error {
	return g.withOps(ctx, func(service *services.Set) error {
		records, _, err := service.Actions.List(ctx, "", max(1, int(c.Limit)))
		if err != nil {
			return err
		}
		return g.printResult(map[string]any{"items": records}, func(t table) {
			t.printRow("STARTED", "WHO", "ACTION", "STATE", "REQUEST")
			for _, record := range records {
				t.printRow(record.StartedAt, record.Actor, record.Name, record.State, string(record.Request))
			}
		})
	})
}
