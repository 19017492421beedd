// Package debezium configures Debezium's Postgres connector to publish the outbox in place of the relay.
//
// Invariants:
//   - A row becomes the same record that the relay would produce.
//   - The outbox's pending rows record what is unpublished, and the replication slot does not. A connector that has no
//     stored position first sends the pending rows in id order, so its slot can be dropped whenever it stops.
package debezium

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"github.com/outfitguru/outfitguru/producers/outbox"
)

// PasswordReference makes Kafka Connect read the password from its own environment, by a config provider named env.
const PasswordReference = "${env:OUTFITGURU_DATABASE_PASSWORD}"

// template holds the settings that are the same for every database.
//
//go:embed connector.json
var template []byte

// Connector is the body of Kafka Connect's POST /connectors.
type Connector struct {
	Name   string            `json:"name"`
	Config map[string]string `json:"config"`
}

// New returns the connector for a database and a topic prefix. In place of the URL's password it has [PasswordReference],
// unless withPassword is set.
func New(databaseURL, prefix string, withPassword bool) (Connector, error) {
	address, err := url.Parse(databaseURL)
	if err != nil || address.Hostname() == "" || address.User.Username() == "" || len(address.Path) < 2 {
		// The parser's own message would quote the password.
		return Connector{}, errors.New("the connector needs a database URL like postgres://USER:PASSWORD@HOST/DATABASE: set --database-url")
	}
	database := address.Path[1:]
	config := map[string]string{
		"database.hostname": address.Hostname(),
		"database.port":     cmp.Or(address.Port(), "5432"),
		"database.dbname":   database,
		"database.user":     address.User.Username(),
		"database.password": PasswordReference,
		"slot.name":         buildSlotName(database),
		"topic.prefix":      prefix,

		"table.include.list":                                        regexp.QuoteMeta(outbox.EventsTable),
		"snapshot.select.statement.overrides":                       outbox.EventsTable,
		"snapshot.select.statement.overrides." + outbox.EventsTable: outbox.SelectPendingEvents,
	}
	if withPassword {
		config["database.password"], _ = address.User.Password()
	}
	for _, name := range []string{"sslmode", "sslrootcert", "sslcert", "sslkey"} {
		if value := address.Query().Get(name); value != "" {
			config["database."+name] = value
		}
	}
	return Connector{Name: prefix + "-outbox", Config: config}, json.Unmarshal(template, &config)
}

var invalidSlotNameChars = regexp.MustCompile(`[^a-z0-9_]`)

// buildSlotName derives the name from the database, since all the databases of a server share one set of slots.
func buildSlotName(database string) string {
	const maxLength = 63
	name := "outbox_" + invalidSlotNameChars.ReplaceAllString(strings.ToLower(database), "_")
	return name[:min(len(name), maxLength)]
}
