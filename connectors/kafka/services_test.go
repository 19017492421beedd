package kafka_test

import (
	"crypto/rand"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/dev/registry"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestRegistrySecurity_MutualTLSWithBasicAuth(t *testing.T) {
	t.Parallel()
	ca := newTestCA(t)
	handler, err := registry.New(t.Context(), testutil.OpenPool(t, testutil.CreateDatabase(t)))
	testutil.RequireNoError(t, err)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name, secret, _ := r.BasicAuth(); name != account.Username || secret != password {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	server.TLS, server.Config.ErrorLog = ca.newServerConfig(t, tls.RequireAndVerifyClientCert), slog.NewLogLogger(slog.DiscardHandler, 0)
	server.StartTLS()
	t.Cleanup(server.Close)

	s := apptest.New(t, func(config *app.Config) {
		config.RegistryURL, config.RegistrySecurity = server.URL, kafka.RegistrySecurity{Certificates: ca.Certificates, Credentials: account}
	})
	runSetup := func(credentials kafka.Credentials, certificates kafka.Certificates) error {
		config, address := s.Config, url.URL{Scheme: "https", User: url.UserPassword(credentials.Username, credentials.Password), Host: server.Listener.Addr().String()}
		config.RegistryURL, config.RegistrySecurity = address.String(), kafka.RegistrySecurity{Certificates: certificates}
		return s.NewProcess(config).Setup(t.Context())
	}
	testutil.RequireNoError(t, runSetup(account, ca.Certificates))
	expectError(t, runSetup(wrongAccount, ca.Certificates), "--registry-password")
	expectError(t, runSetup(account, newTestCA(t).Certificates), "unknown authority")
}

func TestRegistrySecurity_RejectsUnsafeSettings(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"guru:hunter2@registry", "https://guru:hunter2%@registry", "https://guru:1/hunter2@registry", "https://guru:1#hunter2@registry"} {
		_, _, err := kafka.RegistrySecurity{}.Options(address)
		expectError(t, err, "not valid")
	}
	_, _, err := kafka.RegistrySecurity{Certificates: newTestCA(t).withoutClientCertificate()}.Options("http://registry")
	expectError(t, err, "https://")
}

func TestPostgres_TLS(t *testing.T) {
	t.Parallel()
	ca := newTestCA(t)
	dir, remove, err := host.TempDir("outfitguru-tls-")
	testutil.RequireNoError(t, err)
	t.Cleanup(remove)
	config := postgres.Config{Dir: filepath.Join(dir, "postgres"), Password: rand.Text(), Settings: map[string]string{"fsync": "off", "shared_buffers": "16MB"}}
	server, err := postgres.Start(t.Context(), config)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { _ = server.Crash() })

	// Postgres accepts only a key file that its own OS user owns.
	directoryInfo, err := os.Stat(config.Dir)
	testutil.RequireNoError(t, err)
	for name, text := range map[string]string{"server.crt": ca.certPEM, "server.key": ca.keyPEM} {
		testutil.RequireNoError(t, os.WriteFile(filepath.Join(config.Dir, name), []byte(text), 0o600))
		testutil.RequireNoError(t, os.Chown(filepath.Join(config.Dir, name), int(directoryInfo.Sys().(*syscall.Stat_t).Uid), -1))
	}
	testutil.RequireNoError(t, server.Stop())
	config.Settings["ssl"] = "on"
	restarted, err := postgres.Start(t.Context(), config)
	testutil.RequireNoError(t, err)
	server = restarted
	buildURLWithCA := func(a testCA) string {
		return strings.Replace(server.URL("postgres"), "sslmode=disable", "sslmode=verify-full&sslrootcert="+url.QueryEscape(a.CAFile), 1)
	}

	s := apptest.New(t, func(config *app.Config) { config.DatabaseURL = buildURLWithCA(ca) })
	s.Run(app.RoleAPI)
	s.User("user").AddItem("Hat", "hat")
	if !testutil.QueryValue[bool](t, s.Pool, `select bool_and(ssl) from pg_stat_ssl`) {
		t.Error("a connection does not use TLS")
	}

	wrongCAConfig := s.Config
	wrongCAConfig.DatabaseURL = buildURLWithCA(newTestCA(t))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testutil.RequireNoError(t, err)
	expectError(t, s.NewProcess(wrongCAConfig).Run(t.Context(), []string{app.RoleAPI}, listener), "unknown authority")
}
