package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/outfitguru/outfitguru/connectors/kafka"
)

// assignEnvironmentVariables assigns each setting its environment variable. Flags outside a group, such as --yes, get none.
func assignEnvironmentVariables(parser *kong.Kong) error {
	for _, flag := range parser.Model.Flags {
		if flag.Group != nil {
			flag.Envs = []string{"OUTFITGURU_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))}
			flag.Tag.Envs = flag.Envs
		}
	}
	return nil
}

// readFromFile reads the value of OUTFITGURU_X from the file that OUTFITGURU_X_FILE names.
func readFromFile(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if len(flag.Envs) == 0 || os.Getenv(flag.Envs[0]+"_FILE") == "" {
		return nil, nil
	}
	variable := flag.Envs[0]
	if os.Getenv(variable) != "" {
		return nil, fmt.Errorf("set %[1]s or %[1]s_FILE, but not both", variable)
	}
	value, err := kafka.ReadSecretFile(os.Getenv(variable + "_FILE"))
	if err == nil && value == "" {
		err = errors.New("the file is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("read the file that %s_FILE names: %w", variable, err)
	}
	return value, nil
}

// rejectEmptyFlags prevents a script's unset variable, as in --user "$ID", from applying a command to all users.
// A setting may be empty, which overrides its variable.
func rejectEmptyFlags(parsed *kong.Context) error {
	for _, path := range parsed.Path {
		if flag := path.Flag; flag != nil && len(flag.Envs) == 0 && flag.Target.Kind() == reflect.String && flag.Target.IsZero() {
			return fmt.Errorf("--%s is empty: set a value, or omit the flag", flag.Name)
		}
	}
	return nil
}

// decodeSecret reads a flag of type "secret". Kong's own error would quote a value that starts with a dash.
func decodeSecret(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("secret")
	if err != nil {
		return errors.New("needs a value; join one that starts with a dash to the flag with =")
	}
	target.SetString(token.String())
	return nil
}
