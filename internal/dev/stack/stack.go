// Package stack runs the whole product from one data directory, on loopback: Postgres, a broker, a registry and the roles.
package stack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/dev/registry"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// Config configures a stack.
type Config struct {
	Dir string
	// Listen is the API's address. By default it is the last one used, or else port 8080 if that is free.
	Listen string
	// ServicesOnly leaves the roles to other processes.
	ServicesOnly bool
	Options      app.Options
	Logger       *slog.Logger
	// Progress receives messages about slow steps.
	Progress io.Writer
	// Ready is called once the env file is written.
	Ready func(client.Client)
}

// Run runs a stack until the context ends.
func Run(ctx context.Context, config Config) error {
	directoryLock, err := host.LockDataDirectory(filepath.Join(config.Dir, "lock"))
	if err != nil {
		return fmt.Errorf("use %s: %w", config.Dir, err)
	}
	defer directoryLock.Close()
	state, err := loadOrCreateState(config.Dir)
	if err != nil {
		return err
	}
	address, err := chooseAddress(config.Listen, state.Listen)
	if err != nil {
		return err
	}
	state.Listen = address.String()
	var listener net.Listener
	if !config.ServicesOnly { // With ServicesOnly the address is for `run api`, which may already be listening on it.
		listener, err = net.ListenTCP("tcp", address)
		if err != nil {
			return fmt.Errorf("%w: choose another address with --listen", err)
		}
		defer listener.Close()
	}

	database, err := postgres.Start(ctx, postgres.Config{Dir: filepath.Join(config.Dir, "postgres"), Port: state.PostgresPort, Password: state.Password, Progress: config.Progress})
	if err != nil {
		return err
	}
	defer database.Stop() //nolint:errcheck // an unclean stop costs only a recovery at the next start
	kafka, err := broker.Start(broker.Config{Dir: filepath.Join(config.Dir, "broker"), Port: state.BrokerPort})
	if err != nil {
		return err
	}
	defer kafka.Close()

	product, err := app.New(app.Config{
		Connections: app.Connections{DatabaseURL: database.URL("postgres"), KafkaBrokers: []string{kafka.Addr()}, RegistryURL: "http://" + host.LoopbackAddress(state.RegistryPort)},
		// The embedded broker starts a partition that retention has emptied at offset 0 again, so nothing may expire.
		Topics:  app.Topics{TopicPrefix: schemas.DefaultPrefix, TopicPartitions: 3, TopicRetention: topics.Forever},
		Options: config.Options,
	}, config.Logger)
	if err != nil {
		return err
	}
	defer product.Close()
	stopRegistry, err := startRegistry(ctx, product.Pool, state.RegistryPort)
	if err != nil {
		return err
	}
	defer stopRegistry()
	if err := setUpProduct(ctx, product, &state, config.Dir); err != nil {
		return err
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	runResult := make(chan error, 1)
	if config.ServicesOnly {
		context.AfterFunc(ctx, func() { runResult <- nil })
	} else {
		go func() { runResult <- product.Run(ctx, app.Roles(), listener) }()
	}
	if err = writeEnvAndNotify(product.Config.Connections, state, config); err == nil {
		select {
		case err := <-runResult:
			return err
		case <-database.Done():
			err = errors.New("the Postgres server has stopped: see postgres.log in the data directory")
		}
	}
	stop()
	return errors.Join(err, <-runResult)
}

func chooseAddress(requested, last string) (*net.TCPAddr, error) {
	if requested == "" && last == "" && host.CheckPort(8080) != nil {
		requested = ":0"
	}
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(requested, last, ":8080"))
	if err != nil {
		return nil, fmt.Errorf("invalid --listen %q, expected an address such as 127.0.0.1:8080: %w", cmp.Or(requested, last), err)
	}
	if address.IP == nil {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if !address.IP.IsLoopback() {
		return nil, fmt.Errorf("a development stack listens only on loopback, not on %s: use `outfitguru run` to serve other machines", address)
	}
	if address.Port == 0 {
		address.Port, err = host.FreePort()
	}
	return address, err
}

func startRegistry(ctx context.Context, pool *pgxpool.Pool, port int) (stop func(), err error) {
	handler, err := registry.New(ctx, pool)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", host.LoopbackAddress(port))
	if err != nil {
		return nil, fmt.Errorf("start the registry: %w", err)
	}
	server := &http.Server{Handler: handler, ReadTimeout: 30 * time.Second}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) })
	return func() { server.Close(); serving.Wait() }, nil
}

// setUpProduct runs the product's setup, and creates an API key unless the stored one is valid.
func setUpProduct(ctx context.Context, product *app.App, state *stackState, dir string) error {
	if err := product.Setup(ctx); err != nil {
		return err
	}
	// A killed stack leaves its relay's lease unexpired, which would delay the first events.
	if err := outbox.ExpireLease(ctx, product.Pool); err != nil {
		return err
	}
	_, err := product.Keys.Authenticate(ctx, state.Key)
	if errors.Is(err, auth.ErrInvalidCredential) {
		_, state.Key, err = product.Keys.Create(ctx, "dev", auth.Scopes, "")
	}
	if err != nil {
		return err
	}
	return state.save(dir)
}

func writeEnvAndNotify(services app.Connections, state stackState, config Config) error {
	api := client.Client{URL: "http://" + state.Listen, Key: state.Key}
	env := fmt.Appendf(nil,
		"OUTFITGURU_DATABASE_URL=%s\nOUTFITGURU_KAFKA_BROKERS=%s\nOUTFITGURU_REGISTRY_URL=%s\nOUTFITGURU_API_URL=%s\nOUTFITGURU_API_KEY=%s\n",
		services.DatabaseURL, services.KafkaBrokers[0], services.RegistryURL, api.URL, api.Key)
	if err := replaceFile(filepath.Join(config.Dir, envFile), env); err != nil {
		return err
	}
	config.Ready(api)
	return nil
}
