package testutil_test

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func TestCreateDatabase_IsEmpty(t *testing.T) {
	t.Parallel()
	for range 2 {
		pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
		if _, err := pool.Exec(t.Context(), "CREATE TABLE only_once ()"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCreateDatabase_CleansUpAfterSIGKILL(t *testing.T) {
	t.Parallel()
	spawn := testutil.PrepareChildProcess(t, func(temp string) string {
		os.Setenv("TMPDIR", temp)
		return testutil.CreateDatabase(t)
	})
	temp := t.TempDir()
	database, kill := spawn(temp)
	countDirectories := func() int {
		matches, _ := filepath.Glob(filepath.Join(temp, "*"))
		return len(matches)
	}
	pool := testutil.OpenPool(t, database)
	if err := pool.Ping(t.Context()); err != nil || countDirectories() != 1 {
		t.Fatalf("before the kill: error %v and %d directories", err, countDirectories())
	}
	kill()
	testutil.WaitUntil(t, "the server and its directory to be removed", func() bool { return pool.Ping(t.Context()) != nil && countDirectories() == 0 })
}

func TestGetKafkaCluster_PrefixesAreUnique(t *testing.T) {
	t.Parallel()
	brokers, first := testutil.GetKafkaCluster(t)
	_, second := testutil.GetKafkaCluster(t)
	client, err := kgo.NewClient(kgo.SeedBrokers(brokers...))
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	for _, prefix := range []string{first, second} {
		if _, err := kadm.NewClient(client).CreateTopic(t.Context(), 1, 1, nil, prefix+".topic"); err != nil {
			t.Error(err)
		}
	}
}

func TestProxy_CutRestoreAndDelay(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	database, err := url.Parse(testutil.CreateDatabase(t))
	if err != nil {
		t.Fatal(err)
	}
	proxy := testutil.NewProxy(t, database.Host)
	database.Host = proxy.Addr()
	connect := func(ctx context.Context) (*pgx.Conn, error) { return pgx.Connect(ctx, database.String()) }

	conn, err := connect(ctx)
	if err != nil {
		t.Fatal(err)
	}
	proxy.Cut()
	if _, err := connect(ctx); err == nil {
		t.Error("a new connection succeeded after Cut")
	}
	proxy.Restore()
	if conn.Ping(ctx) == nil {
		t.Error("an existing connection survived Cut")
	}
	conn, err = connect(ctx)
	if err != nil {
		t.Fatalf("after Restore: %v", err)
	}
	defer conn.Close(ctx)

	proxy.SetDelay(time.Hour)
	pingResult := make(chan error, 1)
	go func() { pingResult <- conn.Ping(ctx) }()
	shortCtx, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	if _, err := connect(shortCtx); err == nil || len(pingResult) > 0 {
		t.Error("data was forwarded during a delay of one hour")
	}
	proxy.SetDelay(0)
	if err := <-pingResult; err != nil {
		t.Errorf("buffered data did not arrive after the delay was removed: %v", err)
	}
}
