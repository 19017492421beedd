package debezium_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/connectors/debezium"
)

func TestNew_DerivesConfigAndOmitsPassword(t *testing.T) {
	t.Parallel()
	const url = "postgres://cdc:s%40fe@db.example/Outfit-Guru?sslmode=verify-full&pool_max_conns=5"
	connector, err := debezium.New(url, "shop", false)
	if err != nil || connector.Name != "shop-outbox" || strings.Contains(fmt.Sprint(connector), "s@fe") {
		t.Fatalf("actual %v, %v", connector, err)
	}
	for name, expected := range map[string]string{
		"database.hostname": "db.example", "database.port": "5432", "database.dbname": "Outfit-Guru", "database.user": "cdc",
		"database.password": debezium.PasswordReference, "database.sslmode": "verify-full", "slot.name": "outbox_outfit_guru", "plugin.name": "pgoutput",
		"snapshot.select.statement.overrides":               "outbox.events",
		"snapshot.select.statement.overrides.outbox.events": "select e.* from outbox.events e join outbox.pending using (id) order by id",
	} {
		if actual := connector.Config[name]; actual != expected {
			t.Errorf("%s is %q, expected %q", name, actual, expected)
		}
	}
	if connector, _ = debezium.New(url, "shop", true); connector.Config["database.password"] != "s@fe" {
		t.Errorf("when asked for, the password is %q", connector.Config["database.password"])
	}
}

func TestNew_RejectsInvalidURLWithoutQuotingIt(t *testing.T) {
	t.Parallel()
	for _, url := range []string{"", "host=db password=secret", "postgres://a:secret%zz@db/x", "postgres://a:secret@db", "postgres://db/x"} {
		if _, err := debezium.New(url, "shop", false); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", url, err)
		}
	}
}
