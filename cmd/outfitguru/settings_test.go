package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func buildConnectionEnvironment(config app.Config) []string {
	return []string{
		"OUTFITGURU_DATABASE_URL=" + config.DatabaseURL, "OUTFITGURU_KAFKA_BROKERS=" + strings.Join(config.KafkaBrokers, ","),
		"OUTFITGURU_REGISTRY_URL=" + config.RegistryURL, "OUTFITGURU_TOPIC_PREFIX=" + config.TopicPrefix,
	}
}

// expectOutput runs the command, whose output must contain expected, and never "hunter2", which is in every test secret.
func expectOutput(t *testing.T, succeeds bool, expected string, environment []string, args ...string) {
	t.Helper()
	output, err := newCommand(t, environment, args...).CombinedOutput()
	if (err == nil) != succeeds || !strings.Contains(string(output), expected) || strings.Contains(string(output), "hunter2") {
		t.Errorf("%v ended with %v, expected output with %q and no secret:\n%s", args, err, expected, output)
	}
}

func writeSecretFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "secret")
	testutil.RequireNoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestSettings_EverySecretCanComeFromAFile(t *testing.T) {
	var secrets []string
	for variable, flag := range listSettingsByVariable(t) {
		if regexp.MustCompile(`(PASSWORD|_KEY|SECRET|DATABASE_URL|REGISTRY_URL)$`).MatchString(variable) != (flag.Tag.Type == "secret") {
			t.Errorf("%s has the type %q", variable, flag.Tag.Type)
		}
		if flag.Tag.Type == "secret" {
			secrets = append(secrets, variable)
			t.Setenv(variable+"_FILE", writeSecretFile(t, "-"+variable+" \n"))
		}
	}
	var cli commands
	parser := newParser(&cli)
	_, err := parser.Parse([]string{"setup"})
	testutil.RequireNoError(t, err)
	for _, flag := range parser.Model.Flags {
		if flag.Tag.Type == "secret" && flag.Target.String() != "-"+flag.Envs[0]+" " {
			t.Errorf("--%s is %q", flag.Name, flag.Target)
		}
	}
	if _, err := parser.Parse([]string{"setup", "--api-key=a flag comes first"}); err != nil || cli.APIKey != "a flag comes first" {
		t.Errorf("the key is %q, with the error %v", cli.APIKey, err)
	}
	if len(secrets) < 6 {
		t.Errorf("the secrets are only %v", secrets)
	}
}

func TestSettings_ErrorsNameTheSettingAndOmitSecrets(t *testing.T) {
	t.Parallel()
	const key = "og_abcdefghij_hunter2"
	unauthorizedServer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	t.Cleanup(unauthorizedServer.Close)
	s := apptest.New(t)
	closedAddress := host.LoopbackAddress(testutil.FreePort(t))
	wrongPassword := regexp.MustCompile(`:\w+@`).ReplaceAllString(s.Config.DatabaseURL, ":hunter2@")

	for _, tt := range []struct{ expected, variable, args string }{
		{"unexpected argument", "", "setup postgres://guru:hunter2@" + closedAddress},
		{"unexpected argument", "", "setup " + key},
		{"unexpected argument", "", "setup password=hunter2"},
		{"unknown flag", "", "setup --kafka-pasword=hunter2"},
		{"needs a value", "", "setup --kafka-password -hunter2"},
		{"needs a value", "", "setup --api-key --hunter2"},
		{"--topic-partitions", "TOPIC_PARTITIONS=postgres://guru:a hunter2@" + closedAddress, "setup"},
		{"unknown role", "", "run " + key},
		{"no key has that id", "", "keys revoke " + key},

		{"password authentication failed", "DATABASE_URL=" + wrongPassword, "run api --listen 127.0.0.1:0"},
		{"connect", "DATABASE_URL=postgres://guru:hunter2@" + closedAddress, "setup"},
		{"URL is not valid", "DATABASE_URL=postgres://guru:%hunter2@" + closedAddress, "setup"},
		{"URL is not valid", "DATABASE_URL=postgres://127.0.0.1:1/hunter2@" + closedAddress, "setup"},
		{"401", "REGISTRY_URL=http://guru:hunter2@" + unauthorizedServer.Listener.Addr().String(), "setup"},
		{"refused", "REGISTRY_URL=http://guru:hunter2@" + closedAddress, "setup"},
		{"--kafka-sasl", "KAFKA_PASSWORD=hunter2", "setup"},
		{"401", "API_KEY=" + key, "demo --api-url " + unauthorizedServer.URL},

		{"not both", "DATABASE_URL_FILE=" + writeSecretFile(t, "hunter2"), "setup"},
		{"no such file", "KAFKA_PASSWORD_FILE=hunter2", "setup"},
		{"is empty", "KAFKA_PASSWORD_FILE=" + writeSecretFile(t, "\n"), "setup"},

		{"--user is empty", "", "dlq discard gaps --yes --error timeout --user="},
		{"--topic is empty", "", "backfill --topic="},
		{"--user-prefix is empty", "", "keys create --user-prefix="},

		{"--topic-partitions must", "TOPIC_PARTITIONS=0", "run api --listen 127.0.0.1:0"},
		{"--topic-replicas must", "TOPIC_REPLICAS=-1", "setup"},
		{"--topic-retention must", "TOPIC_RETENTION=30s", "setup"},
		{`compression codec "brotli"`, "KAFKA_COMPRESSION=brotli", "setup"},
		{"--keep-outbox must", "KEEP_OUTBOX=1m", "setup"},
		{"--oidc-audience", "OIDC_ISSUER=" + unauthorizedServer.URL, "run api --listen 127.0.0.1:0"},
	} {
		environment := buildConnectionEnvironment(s.Config)
		if tt.variable != "" {
			environment = append(environment, "OUTFITGURU_"+tt.variable)
		}
		expectOutput(t, false, tt.expected, environment, strings.Fields(tt.args)...)
	}

	var everySecret []string
	for variable, flag := range listSettingsByVariable(t) {
		if flag.Tag.Type == "secret" {
			everySecret = append(everySecret, variable+"=hunter2")
		}
	}
	expectOutput(t, true, "--kafka-password", everySecret, "run", "--help")
}

func TestSetup_ReportsDifferencesOfExistingTopics(t *testing.T) {
	t.Parallel()
	brokers, prefix := testutil.GetKafkaCluster(t)
	environment := buildConnectionEnvironment(app.Config{
		Connections: app.Connections{DatabaseURL: testutil.CreateDatabase(t), KafkaBrokers: brokers, RegistryURL: testutil.StartRegistry(t)},
		Topics:      app.Topics{TopicPrefix: prefix},
	})
	admin, wears := kadm.NewClient(testutil.NewKafkaClient(t, brokers)), prefix+".wears"
	_, err := admin.CreateTopic(t.Context(), 5, 1, map[string]*string{"cleanup.policy": new("compact")}, wears)
	testutil.RequireNoError(t, err)
	expectOutput(t, false, wears+" has cleanup.policy=compact", environment, "setup")
	expectOutput(t, false, "outfitguru setup", environment, "run", "relay")

	_, err = admin.AlterTopicConfigs(t.Context(), []kadm.AlterConfig{{Name: "cleanup.policy", Value: new("delete")}}, wears)
	testutil.RequireNoError(t, err)
	var report struct{ Differences []topics.Difference }
	testutil.WaitUntil(t, "setup to accept the topic", func() bool {
		output, err := newCommand(t, environment, "setup", "--json").Output()
		return err == nil && json.Unmarshal(output, &report) == nil
	})
	if !slices.Contains(report.Differences, topics.Difference{Topic: wears, Setting: "partitions", Found: "5", Expected: "12"}) ||
		slices.ContainsFunc(report.Differences, func(d topics.Difference) bool { return d.Topic != wears }) {
		t.Errorf("the differences are %+v", report.Differences)
	}
	expectOutput(t, true, "retention.ms", environment, "setup")
}

func TestHealth_FollowsReadiness(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	process := s.NewProcess(s.Config)
	s.RunIn(process, app.RoleAPI)
	s.User("user").AddItem("Hat", "hat")
	environment := []string{"OUTFITGURU_LISTEN=" + strings.TrimPrefix(s.API.URL, "http://127.0.0.1")}
	expectOutput(t, true, "Ready", environment, "health")
	process.Pool.Close()
	expectOutput(t, false, "not ready", environment, "health")
}
