// Package kafka builds the TLS and authentication options of Kafka and schema registry clients from settings.
// A server's certificate is always verified, and no error quotes a secret.
package kafka

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
)

// Certificates are the PEM files of a TLS client.
type Certificates struct {
	CAFile   string `name:"ca-file" placeholder:"FILE" help:"The CA certificates to trust instead of the system's."`
	CertFile string `placeholder:"FILE" help:"A client certificate, for mutual TLS."`
	KeyFile  string `placeholder:"FILE" help:"The client certificate's private key."`
}

func (c Certificates) isSet() bool { return c != Certificates{} }

func (c Certificates) newTLSConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if c.CAFile != "" {
		caPEM, err := os.ReadFile(c.CAFile)
		if err != nil {
			return nil, fmt.Errorf("read the CA file: %w", stripPath(err))
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(caPEM) {
			return nil, errors.New("the CA file holds no PEM certificate")
		}
	}
	if (c.CertFile == "") != (c.KeyFile == "") {
		return nil, errors.New("mutual TLS needs both a certificate file and a key file")
	}
	if c.CertFile == "" {
		return config, nil
	}
	// Each handshake reads the pair again, so a renewed certificate needs no restart.
	config.GetClientCertificate = c.loadKeyPair
	_, err := c.loadKeyPair(nil)
	return config, err
}

func (c Certificates) loadKeyPair(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
	pair, err := tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
	if err != nil {
		return nil, fmt.Errorf("read the client certificate and its key: %w", stripPath(err))
	}
	return &pair, nil
}
