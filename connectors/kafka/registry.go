package kafka

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/outfitguru/outfitguru/schemas/registry"
)

// RegistrySecurity configures TLS and basic authentication for a schema registry. The URL's scheme enables TLS.
type RegistrySecurity struct {
	Certificates `embed:""`
	Credentials  `embed:""`
}

// Options returns the client options for the settings, and the URL to use with them.
// The username and the password each override their counterpart in the URL.
func (r RegistrySecurity) Options(rawURL string) (bareURL string, options []registry.Option, err error) {
	address, err := registry.ParseURL(rawURL)
	if err != nil {
		return "", nil, err
	}
	password, _ := address.User.Password()
	account := Credentials{cmp.Or(r.Username, address.User.Username()), cmp.Or(r.Password, password)}
	address.User = nil
	if account != (Credentials{}) {
		options = append(options, registry.WithBasicAuth(account.Username, account.Password))
	}
	if r.isSet() && address.Scheme != "https" {
		return "", nil, errors.New("--registry-url must start with https:// when a CA, certificate or key file is set")
	}
	tlsConfig, err := r.newTLSConfig()
	if err != nil {
		return "", nil, fmt.Errorf("TLS to the registry: %w", err)
	}
	return address.String(), append(options, registry.WithTLS(tlsConfig)), nil
}
