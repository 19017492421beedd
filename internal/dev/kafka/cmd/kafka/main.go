// Command kafka runs real Apache Kafka on loopback, with Java and Maven but no Docker.
//
//	kafka [-data DIR] [-port 9092]   runs until Ctrl-C
//	kafka -- COMMAND...              runs COMMAND with OUTFITGURU_TEST_KAFKA set, and exits with its code
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
)

func main() {
	config := kafka.Config{Progress: os.Stderr}
	flag.StringVar(&config.Dir, "data", "", "data `directory` (default a temporary one, removed on exit)")
	flag.IntVar(&config.Port, "port", 0, "loopback `port` of the first broker (default 9092, or any free one with a command)")
	flag.IntVar(&config.Brokers, "brokers", 1, "`number` of brokers")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: kafka [flags] [-- COMMAND...]\n\n"+
			"Runs Apache Kafka until Ctrl-C, or for as long as COMMAND, which finds it in OUTFITGURU_TEST_KAFKA.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if config.Port == 0 && flag.NArg() == 0 {
		config.Port = 9092
	}

	err := runCluster(config, flag.Args())
	if exitErr, ok := err.(*exec.ExitError); ok { //nolint:errorlint // A wrapped one is Maven's or Java's, not the command's.
		os.Exit(getExitCode(exitErr))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "kafka:", err)
		os.Exit(1)
	}
}

func runCluster(config kafka.Config, command []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if config.Dir == "" {
		dir, remove, err := host.TempDir("outfitguru-kafka-")
		if err != nil {
			return err
		}
		defer remove()
		config.Dir = dir
	}
	cluster, err := kafka.Start(ctx, config)
	if err != nil {
		return err
	}
	defer cluster.Stop()

	brokers := strings.Join(cluster.Addrs(), ",")
	if len(command) > 0 {
		return runCommand(ctx, command, brokers)
	}
	fmt.Printf("Kafka is listening on %s, with its data in %s. Ctrl-C stops it.\n", brokers, config.Dir)
	<-ctx.Done()
	return nil
}

func runCommand(ctx context.Context, command []string, brokers string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "OUTFITGURU_TEST_KAFKA="+brokers)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	return cmd.Run()
}

// getExitCode returns 128 plus the signal number for a process killed by a signal, as a shell does.
func getExitCode(exitErr *exec.ExitError) int {
	if status := exitErr.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return exitErr.ExitCode()
}
