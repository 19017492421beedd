package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/goccy/go-yaml"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

var variableName = regexp.MustCompile(`OUTFITGURU_[A-Z_]*[A-Z]`)

func readRepositoryFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", path))
	testutil.RequireNoError(t, err)
	return data
}

// listSettingsByVariable finds every flag that has a variable, under any command.
func listSettingsByVariable(t *testing.T) map[string]*kong.Flag {
	settings := map[string]*kong.Flag{}
	testutil.RequireNoError(t, kong.Visit(newParser(&commands{}).Model, func(node kong.Visitable, next kong.Next) error {
		if flag, isFlag := node.(*kong.Flag); isFlag && len(flag.Envs) > 0 {
			settings[flag.Envs[0]] = flag
		}
		return next(nil)
	}))
	return settings
}

// expectAccepted parses a command line in an environment, builds an app from it, and returns the roles that it runs.
// The parser reads the process's own environment, so its callers cannot be parallel.
func expectAccepted(t *testing.T, args []string, environment map[string]string) (roles []string) {
	t.Run(strings.Join(args, " "), func(t *testing.T) {
		settings := listSettingsByVariable(t)
		for variable, value := range environment {
			if setting := strings.TrimSuffix(variable, "_FILE"); settings[variable] == nil && settings[setting] != nil {
				secret := map[string]string{"OUTFITGURU_DATABASE_URL": "postgres://127.0.0.1/unused"}[setting]
				value = filepath.Join(t.TempDir(), "secret")
				testutil.RequireNoError(t, os.WriteFile(value, []byte(cmp.Or(secret, "https://127.0.0.1")), 0o600))
			} else if settings[variable] == nil {
				t.Errorf("%s is not a setting", variable)
			}
			t.Setenv(variable, value)
		}
		var cli commands
		_, err := newParser(&cli).Parse(args)
		testutil.RequireNoError(t, err)
		roles, err = app.ParseRoles(cli.Run.Roles)
		testutil.RequireNoError(t, err)
		application, err := app.New(cli.Config, slog.Default())
		testutil.RequireNoError(t, err)
		application.Close()
	})
	return roles
}

func expectEveryRoleOnce(t *testing.T, roles []string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(roles)), slices.Sorted(slices.Values(app.Roles()))) {
		t.Errorf("the roles are %v, expected %v", roles, app.Roles())
	}
}

func TestDeployment_ComposeFileAndImageAreValid(t *testing.T) {
	var compose struct {
		Services map[string]struct {
			Image               string
			Build               map[string]string
			Command, Entrypoint []string
			Ports, Volumes      []string
			Environment         map[string]string
			Healthcheck         struct{ Test []string }
			Restart             string
		}
	}
	withDefaults := regexp.MustCompile(`\$\{\w+:-(\w+)\}`).ReplaceAll(readRepositoryFile(t, "docker-compose.yml"), []byte("$1"))
	testutil.RequireNoError(t, yaml.UnmarshalWithOptions(withDefaults, &compose, yaml.AllowDuplicateMapKey())) // a key may override a merged one
	var roles []string
	for name, service := range compose.Services {
		if slices.ContainsFunc(service.Ports, func(port string) bool { return !strings.HasPrefix(port, "127.0.0.1:") }) {
			t.Errorf("%s has a port that is not on loopback", name)
		}
		if service.Restart != "" && len(service.Healthcheck.Test) == 0 {
			t.Errorf("%s has no health check", name)
		}
		if service.Build == nil {
			if !regexp.MustCompile(`:v?\d+\.\d+`).MatchString(service.Image) {
				t.Errorf("the image %q is not pinned", service.Image)
			}
			continue
		}
		args := service.Command
		if service.Entrypoint != nil {
			firstCommand, _, _ := strings.Cut(strings.TrimPrefix(args[0], "/outfitguru "), "|")
			args = strings.Fields(firstCommand)
		}
		roles = append(roles, expectAccepted(t, args, service.Environment)...)
		if check := service.Healthcheck.Test; check != nil {
			expectAccepted(t, strings.Fields(strings.TrimPrefix(strings.Join(check, " "), "CMD /outfitguru ")), service.Environment)
		}
	}
	expectEveryRoleOnce(t, roles)

	image := readRepositoryFile(t, "deploy/Dockerfile")
	environment := maps.Clone(compose.Services["api"].Environment)
	maps.Copy(environment, parseAssignments(image))
	var args []string
	testutil.RequireNoError(t, yaml.Unmarshal(regexp.MustCompile(`(?m)^CMD (.*)`).FindSubmatch(image)[1], &args))
	expectEveryRoleOnce(t, expectAccepted(t, args, environment))
}

func parseAssignments(text []byte) map[string]string {
	environment := map[string]string{}
	for _, match := range regexp.MustCompile(`(?m)^(?:ENV )?(\w+)=(.*)`).FindAllSubmatch(text, -1) {
		environment[string(match[1])] = string(match[2])
	}
	return environment
}

func TestDeployment_KubernetesManifestsAreValid(t *testing.T) {
	var kustomization struct{ Resources []string }
	testutil.RequireNoError(t, yaml.Unmarshal(readRepositoryFile(t, "deploy/kubernetes/kustomization.yaml"), &kustomization))
	environment := parseAssignments(readRepositoryFile(t, "deploy/kubernetes/settings.env"))
	var roles []string
	for _, name := range kustomization.Resources {
		for documents := yaml.NewDecoder(bytes.NewReader(readRepositoryFile(t, "deploy/kubernetes/"+name))); ; {
			var workload struct {
				Spec struct {
					Template struct {
						Spec struct{ Containers []struct{ Args []string } }
					}
				}
			}
			err := documents.Decode(&workload)
			if errors.Is(err, io.EOF) {
				break
			}
			testutil.RequireNoError(t, err)
			for _, container := range workload.Spec.Template.Spec.Containers {
				roles = append(roles, expectAccepted(t, container.Args, environment)...)
			}
		}
	}
	expectEveryRoleOnce(t, roles)
}

func TestDocs_ListExactlyTheSupportedSettings(t *testing.T) {
	t.Parallel()
	settings, reference := listSettingsByVariable(t), string(readRepositoryFile(t, "docs/configuration.md"))
	for variable, flag := range settings {
		row := regexp.MustCompile("(?m)^\\| `" + variable + "` \\|(.*?)\\|").FindStringSubmatch(reference)
		if row == nil {
			t.Errorf("docs/configuration.md has no row for %s", variable)
		} else if !strings.Contains(row[1], flag.Default) && variable != "OUTFITGURU_LISTEN" {
			t.Errorf("docs/configuration.md gives %s the default%s, and it is %s", variable, row[1], flag.Default)
		}
	}
	for _, page := range []string{"configuration", "deployment", "access"} {
		for _, variable := range variableName.FindAllString(string(readRepositoryFile(t, "docs/"+page+".md")), -1) {
			if settings[variable] == nil && settings[strings.TrimSuffix(variable, "_FILE")] == nil {
				t.Errorf("docs/%s.md names %s, which is not a setting", page, variable)
			}
		}
	}
}
