//go:build kafka

package kafka_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	devkafka "github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestSecurity_MutualTLSAndSASLOnApacheKafka(t *testing.T) {
	t.Parallel()
	ca := newTestCA(t)
	plaintextPort := testutil.FreePort(t)
	address, controller := host.LoopbackAddress(testutil.FreePort(t)), host.LoopbackAddress(testutil.FreePort(t))
	const listener, scram = "listener.name.sasl_ssl.", "org.apache.kafka.common.security.scram.ScramLoginModule required;"
	cluster, err := devkafka.Start(t.Context(), devkafka.Config{Dir: t.TempDir(), Port: plaintextPort, Progress: os.Stderr, Properties: map[string]string{
		"listeners":                      fmt.Sprintf("PLAINTEXT://%s,SASL_SSL://%s,CONTROLLER://%s", host.LoopbackAddress(plaintextPort), address, controller),
		"controller.quorum.voters":       "0@" + controller,
		"listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",

		listener + "ssl.client.auth":         "required",
		listener + "ssl.keystore.type":       "PEM",
		listener + "ssl.keystore.location":   writeTempFile(t, ca.keyPEM+ca.certPEM),
		listener + "ssl.truststore.type":     "PEM",
		listener + "ssl.truststore.location": ca.CAFile,

		"sasl.enabled.mechanisms":                   "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
		listener + "plain.sasl.jaas.config":         fmt.Sprintf("org.apache.kafka.common.security.plain.PlainLoginModule required user_%s=%q;", account.Username, password),
		listener + "scram-sha-256.sasl.jaas.config": scram,
		listener + "scram-sha-512.sasl.jaas.config": scram,
	}})
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Stop)
	admin := kadm.NewClient(testutil.NewKafkaClient(t, cluster.Addrs()))
	for _, mechanism := range []kadm.ScramMechanism{kadm.ScramSha256, kadm.ScramSha512} {
		altered, err := admin.AlterUserSCRAMs(t.Context(), nil, []kadm.UpsertSCRAM{{User: account.Username, Password: password, Mechanism: mechanism, Iterations: 4096}})
		testutil.RequireNoError(t, err)
		testutil.RequireNoError(t, altered.Error())
	}

	var security kafka.Security
	for _, mechanism := range mechanisms {
		security = kafka.Security{Certificates: ca.Certificates, SASL: mechanism, Credentials: account}
		testutil.WaitUntil(t, "the broker to accept "+mechanism, func() bool { return createTopics(t, address, security) == nil })
		expectError(t, createTopics(t, address, kafka.Security{Certificates: ca.Certificates, SASL: mechanism, Credentials: wrongAccount}), "SASL_AUTHENTICATION_FAILED")
	}
	expectError(t, createTopics(t, address, kafka.Security{Certificates: ca.withoutClientCertificate(), SASL: "PLAIN", Credentials: account}), "TLS")
	expectError(t, createTopics(t, address, kafka.Security{Certificates: newTestCA(t).Certificates, SASL: "PLAIN", Credentials: account}), "unknown authority")
	expectPipelineToWork(t, address, security)
}
