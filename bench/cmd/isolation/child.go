package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
)

// childArgument makes the program run one scenario. The heavy caller's client has a process of its own, at the
// lowest priority, because it stands for another machine: its CPU time is no part of the API's work.
const childArgument = "heavy-caller"

// childInput is sent to the child's standard input. The child stops when that is closed.
type childInput struct {
	Caller       heavyCaller
	ScenarioName string
}

// startChild starts a scenario. stop returns the counts of its responses.
func startChild(input childInput) (stop func() (string, error), err error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	cmd := exec.Command("nice", "-n", "19", executable, childArgument)
	cmd.Stdout, cmd.Stderr = &output, os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	encodeErr := gob.NewEncoder(stdin).Encode(input)
	return func() (string, error) {
		err := errors.Join(encodeErr, stdin.Close(), cmd.Wait())
		return output.String(), err
	}, nil
}

func runChild() error {
	var input childInput
	if err := gob.NewDecoder(os.Stdin).Decode(&input); err != nil {
		return err
	}
	index := slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == input.ScenarioName })
	stop := input.Caller.startScenario(context.Background(), scenarios[index])
	_, err := io.Copy(io.Discard, os.Stdin)
	fmt.Print(stop())
	return err
}
