package stack

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// stackState is persisted so that the env file stays valid across restarts.
type stackState struct {
	PostgresPort int    `json:"postgresPort"`
	BrokerPort   int    `json:"brokerPort"`
	RegistryPort int    `json:"registryPort"`
	Password     string `json:"password"`
	Listen       string `json:"listen"`
	Key          string `json:"key"`
}

const (
	stateFile = "stack.json"
	envFile   = "env"
)

// DefaultDir returns the data directory of the stack that commands use when no connection is configured.
func DefaultDir() (string, error) {
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".outfitguru", "dev"), err
}

func loadOrCreateState(dir string) (state stackState, err error) {
	data, err := os.ReadFile(filepath.Join(dir, stateFile))
	if !errors.Is(err, fs.ErrNotExist) {
		if err = errors.Join(err, json.Unmarshal(data, &state)); err != nil {
			err = fmt.Errorf("read %s: %w", filepath.Join(dir, stateFile), err)
		}
		return state, err
	}
	for _, port := range []*int{&state.PostgresPort, &state.BrokerPort, &state.RegistryPort} {
		*port, err = host.FreePort()
		if err != nil {
			return state, err
		}
	}
	state.Password = rand.Text()
	return state, state.save(dir)
}

func (s stackState) save(dir string) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, stateFile), data)
}

// replaceFile writes a file with mode 0600, atomically and durably.
func replaceFile(path string, data []byte) error {
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// ReadEnv returns the settings that the stack in dir last wrote.
func ReadEnv(dir string) (map[string]string, error) {
	data, err := os.ReadFile(filepath.Join(dir, envFile))
	settings := map[string]string{}
	for line := range strings.Lines(string(data)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		settings[name] = value
	}
	return settings, err
}
