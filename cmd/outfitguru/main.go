// Command outfitguru runs and operates OutfitGuru. Each command has a file, with its flags and its output but no business logic.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/telemetry"
)

type commands struct {
	Globals

	Dev  devCommand  `cmd:"" group:"Development" help:"Run every role and its services on this machine."`
	Demo demoCommand `cmd:"" group:"Development" help:"Run an example scenario, and print the events that it causes."`

	Setup  setupCommand  `cmd:"" group:"Deployment" help:"Create or update tables, topics and schemas."`
	Run    runCommand    `cmd:"" group:"Deployment" help:"Run roles."`
	Health healthCommand `cmd:"" group:"Deployment" help:"Exit non-zero unless the process at an address is ready."`
	Keys   keysCommand   `cmd:"" group:"Deployment" help:"Manage API keys."`
	Import importCommand `cmd:"" group:"Deployment" help:"Import a wardrobe spreadsheet through the API."`

	Schemas  schemasCommand  `cmd:"" group:"Deployment" help:"Check the event schemas, or restore their ids."`
	Debezium debeziumCommand `cmd:"" group:"Deployment" help:"Publish with Debezium instead of the relay."`

	operatorCommands `embed:""`

	Version versionCommand `cmd:"" help:"Print the version."`
}

func newParser(cli *commands) *kong.Kong {
	return kong.Must(cli,
		kong.Name("outfitguru"),
		kong.Description("A Kafka-centric event platform for wardrobes and outfits. With no connection set, commands use the stack of `outfitguru dev`."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, NoExpandSubcommands: true}),
		kong.Vars{"roles": strings.Join(app.Roles(), ", "), "processors": strings.Join(app.ProcessorNames(), ", ")},
		kong.PostBuild(assignEnvironmentVariables),
		kong.WithBeforeReset(restrictDevFlags),
		kong.Resolvers(kong.ResolverFunc(readFromFile)),
		kong.NamedMapper("secret", kong.MapperFunc(decodeSecret)),
		kong.Bind(&cli.Globals),
	)
}

func runTraced(ctx context.Context, command *kong.Context, g *Globals) error {
	stop, err := telemetry.StartTracing(ctx, version, g.newLogger())
	if err != nil {
		return err
	}
	defer stop()
	return command.Run()
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal terminates the process immediately

	var cli commands
	parser := newParser(&cli)
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		parser.Errorf("%s", sanitizeText(kafka.RedactCredentials(err.Error())))
		os.Exit(2)
	}
	command.BindTo(ctx, (*context.Context)(nil))
	if err := runTraced(ctx, command, &cli.Globals); err != nil {
		fmt.Fprintln(os.Stderr, "outfitguru:", sanitizeText(kafka.RedactCredentials(err.Error())))
		os.Exit(1)
	}
}
