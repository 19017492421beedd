package kafka_test

import (
	"bytes"
	"crypto/tls"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/schemas"
)

var (
	mechanisms   = []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"}
	account      = kafka.Credentials{Username: "guru", Password: password}
	wrongAccount = kafka.Credentials{Username: "guru", Password: wrongPassword}
)

func startBroker(t *testing.T, options ...kfake.Opt) string {
	t.Helper()
	embedded, err := broker.Start(broker.Config{}, options...)
	testutil.RequireNoError(t, err)
	t.Cleanup(embedded.Close)
	return embedded.Addr()
}

// newProcess returns an app that never uses its database, with few retries so that rejections are fast.
func newProcess(t *testing.T, address string, security kafka.Security) (*app.App, error) {
	process, err := app.New(app.Config{
		Connections:   app.Connections{DatabaseURL: "postgres://127.0.0.1/unused", KafkaBrokers: []string{address}},
		Topics:        app.Topics{TopicPrefix: schemas.DefaultPrefix, TopicPartitions: 1},
		KafkaSecurity: security,
	}, slog.New(slog.DiscardHandler), kgo.RequestRetries(3), kgo.RetryBackoffFn(func(int) time.Duration { return 0 }))
	if err == nil {
		t.Cleanup(process.Close)
	}
	return process, err
}

// createTopics makes the first Kafka requests of setup.
func createTopics(t *testing.T, address string, security kafka.Security) error {
	process, err := newProcess(t, address, security)
	if err == nil {
		_, err = process.EnsureTopics(t.Context())
	}
	return err
}

// expectPipelineToWork fails unless the relay and the processors can publish, consume and commit.
func expectPipelineToWork(t *testing.T, address string, security kafka.Security) {
	s := apptest.New(t, func(config *app.Config) { config.KafkaBrokers, config.KafkaSecurity = []string{address}, security })
	s.Run(app.RoleAll)
	user := s.User("user")
	user.SubmitNegativeShoeFeedback()
	if open := apptest.List[gaps.WardrobeGap](user, "/gaps?status=open"); len(open) == 0 {
		t.Error("no gap was opened")
	}
}

func TestSecurity_TLS(t *testing.T) {
	t.Parallel()
	ca := newTestCA(t)
	address := startBroker(t, kfake.TLS(ca.newServerConfig(t, tls.NoClientCert)))
	testutil.RequireNoError(t, createTopics(t, address, kafka.Security{Certificates: ca.withoutClientCertificate()}))
	expectError(t, createTopics(t, address, kafka.Security{Certificates: newTestCA(t).withoutClientCertificate()}), "unknown authority")
	expectError(t, createTopics(t, address, kafka.Security{TLS: true}), "failed to verify certificate")
	expectError(t, createTopics(t, address, kafka.Security{}), "TLS")
}

func TestSecurity_MutualTLSReloadsRenewedCertificate(t *testing.T) {
	t.Parallel()
	ca, client := newTestCA(t), newTestCA(t)
	address := startBroker(t, kfake.TLS(ca.newServerConfig(t, tls.RequireAndVerifyClientCert)))
	expectError(t, createTopics(t, address, kafka.Security{Certificates: ca.withoutClientCertificate()}), "TLS")

	client.CAFile = ca.CAFile
	process, err := newProcess(t, address, kafka.Security{Certificates: client.Certificates})
	testutil.RequireNoError(t, err)
	_, err = process.EnsureTopics(t.Context())
	expectError(t, err, "TLS")

	testutil.RequireNoError(t, os.Rename(ca.CertFile, client.CertFile))
	testutil.RequireNoError(t, os.Rename(ca.KeyFile, client.KeyFile))
	_, err = process.EnsureTopics(t.Context())
	testutil.RequireNoError(t, err)
}

func TestSecurity_SASL(t *testing.T) {
	t.Parallel()
	for _, mechanism := range mechanisms {
		t.Run(mechanism, func(t *testing.T) {
			t.Parallel()
			address := startBroker(t, kfake.EnableSASL(), kfake.Superuser(mechanism, account.Username, password))
			testutil.RequireNoError(t, createTopics(t, address, kafka.Security{SASL: mechanism, Credentials: account}))
			expectError(t, createTopics(t, address, kafka.Security{SASL: mechanism, Credentials: wrongAccount}), "credentials")
			expectError(t, createTopics(t, address, kafka.Security{}), "credentials")
		})
	}
}

func TestSecurity_EveryRoleUsesMutualTLSAndSASL(t *testing.T) {
	t.Parallel()
	ca := newTestCA(t)
	address := startBroker(t, kfake.TLS(ca.newServerConfig(t, tls.RequireAndVerifyClientCert)), kfake.EnableSASL(), kfake.Superuser("SCRAM-SHA-512", account.Username, password))
	expectPipelineToWork(t, address, kafka.Security{Certificates: ca.Certificates, SASL: "scram-sha-512", Credentials: account})
}

func TestLogConnectErrors_WrongPassword(t *testing.T) {
	t.Parallel()
	address := startBroker(t, kfake.EnableSASL(), kfake.Superuser("PLAIN", account.Username, password))
	s := apptest.New(t, func(config *app.Config) {
		config.KafkaBrokers, config.KafkaSecurity = []string{address}, kafka.Security{SASL: "PLAIN", Credentials: account}
	})
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { log.Close() })
	s.Config.KafkaSecurity.Credentials = wrongAccount
	process, err := app.New(s.Config, slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	testutil.RequireNoError(t, err)
	s.RunIn(process, "gaps")
	testutil.WaitUntil(t, "a warning that shows no password", func() bool {
		text, _ := os.ReadFile(log.Name())
		return bytes.Contains(text, []byte("credentials are wrong")) && !bytes.Contains(text, []byte("hunter2"))
	})
}

func TestSecurity_RejectsIncompleteSettings(t *testing.T) {
	t.Parallel()
	ca := newTestCA(t)
	for expected, settings := range map[string]kafka.Security{
		"--kafka-sasl":             {Credentials: account},
		"SCRAM-SHA-256":            {SASL: "GSSAPI", Credentials: account},
		"--kafka-password":         {SASL: "PLAIN", Credentials: kafka.Credentials{Username: "guru"}},
		"both a certificate file":  {Certificates: kafka.Certificates{CertFile: ca.CertFile}},
		"holds no PEM certificate": {Certificates: kafka.Certificates{CAFile: ca.KeyFile}},
		"CA file: no such file":    {Certificates: kafka.Certificates{CAFile: ca.CAFile + ".gone"}},
		"its key: no such file":    {Certificates: kafka.Certificates{CertFile: ca.CertFile, KeyFile: "hunter2"}},
		"key does not match":       {Certificates: kafka.Certificates{CertFile: ca.CertFile, KeyFile: newTestCA(t).KeyFile}},
	} {
		_, err := settings.Options()
		expectError(t, err, expected)
	}
}
