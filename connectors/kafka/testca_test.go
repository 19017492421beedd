package kafka_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// testCA is a private CA, and one certificate issued by it that is valid for a client, or for a server on 127.0.0.1.
type testCA struct {
	kafka.Certificates
	caPEM, certPEM, keyPEM string
}

func newTestCA(t *testing.T) (a testCA) {
	t.Helper()
	issueCertificate := func(template, parent *x509.Certificate, signer *ecdsa.PrivateKey) (*ecdsa.PrivateKey, string) {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		testutil.RequireNoError(t, err)
		if signer == nil {
			signer = key
		}
		template.Subject = pkix.Name{CommonName: rand.Text()}
		template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
		der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer)
		testutil.RequireNoError(t, err)
		return key, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	}
	root := &x509.Certificate{IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	rootKey, caPEM := issueCertificate(root, root, nil)
	key, certPEM := issueCertificate(&x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}, root, rootKey)
	der, err := x509.MarshalPKCS8PrivateKey(key)
	testutil.RequireNoError(t, err)
	a.caPEM, a.certPEM, a.keyPEM = caPEM, certPEM, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	a.Certificates = kafka.Certificates{CAFile: writeTempFile(t, a.caPEM), CertFile: writeTempFile(t, a.certPEM), KeyFile: writeTempFile(t, a.keyPEM)}
	return a
}

// withoutClientCertificate returns the settings of a client that has no certificate.
func (a testCA) withoutClientCertificate() kafka.Certificates {
	return kafka.Certificates{CAFile: a.CAFile}
}

func (a testCA) newServerConfig(t *testing.T, clientAuth tls.ClientAuthType) *tls.Config {
	t.Helper()
	pair, err := tls.LoadX509KeyPair(a.CertFile, a.KeyFile)
	testutil.RequireNoError(t, err)
	config := &tls.Config{Certificates: []tls.Certificate{pair}, ClientAuth: clientAuth, ClientCAs: x509.NewCertPool()}
	config.ClientCAs.AppendCertsFromPEM([]byte(a.caPEM))
	return config
}

func writeTempFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.pem")
	testutil.RequireNoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Both passwords contain "hunter2", which no error message may contain.
const password, wrongPassword = "right hunter2 ,=/", "wrong hunter2"

func expectError(t *testing.T, err error, expected string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("error = %v, expected one that contains %q and no password", err, expected)
	}
}
