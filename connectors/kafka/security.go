package kafka

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
	"golang.org/x/time/rate"
)

// Credentials is a username and a password.
type Credentials struct {
	Username string `placeholder:"NAME" help:"The account to authenticate as."`
	Password string `type:"secret" placeholder:"SECRET" help:"The account's password."`
}

// Security configures TLS and SASL for broker connections. The zero value is plaintext without authentication.
type Security struct {
	TLS          bool `help:"Use TLS. Any of the three files implies it."`
	Certificates `embed:""`
	SASL         string `placeholder:"MECHANISM" help:"PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512."`
	Credentials  `embed:""`
}

// Options returns the client options for the settings.
func (s Security) Options() (options []kgo.Opt, err error) {
	if s.TLS || s.isSet() {
		config, err := s.newTLSConfig()
		if err != nil {
			return nil, fmt.Errorf("TLS to Kafka: %w", err)
		}
		options = append(options, kgo.DialTLSConfig(config))
	}
	if s.SASL == "" && s.Credentials == (Credentials{}) {
		return options, nil
	}
	mechanism, known := map[string]sasl.Mechanism{
		"PLAIN":         plain.Auth{User: s.Username, Pass: s.Password}.AsMechanism(),
		"SCRAM-SHA-256": scram.Auth{User: s.Username, Pass: s.Password}.AsSha256Mechanism(),
		"SCRAM-SHA-512": scram.Auth{User: s.Username, Pass: s.Password}.AsSha512Mechanism(),
	}[strings.ToUpper(s.SASL)]
	if !known || s.Username == "" || s.Password == "" {
		return nil, errors.New("SASL authentication requires --kafka-sasl (PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512), --kafka-username and --kafka-password")
	}
	return append(options, kgo.SASL(mechanism)), nil
}

// LogConnectErrors logs connection errors, at most once a minute. Clients retry indefinitely, so a wrong password would otherwise look like a hang.
func LogConnectErrors(logger *slog.Logger) kgo.Opt {
	return kgo.WithHooks(&connectErrorLogger{logger, rate.Sometimes{Interval: time.Minute}})
}

type connectErrorLogger struct {
	logger     *slog.Logger
	logLimiter rate.Sometimes
}

func (f *connectErrorLogger) OnBrokerConnect(broker kgo.BrokerMetadata, _ time.Duration, _ net.Conn, err error) {
	if err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, kgo.ErrClientClosed) {
		f.logLimiter.Do(func() {
			f.logger.Warn("cannot connect to Kafka: it is down, or its address, the TLS settings or the credentials are wrong", "host", broker.Host, "port", broker.Port, "error", err)
		})
	}
}
