package main

import (
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/stack"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// createDataDirectory returns a directory that is removed even if a terminating Postgres still writes to it.
func createDataDirectory(t *testing.T) string {
	dir, remove, err := host.TempDir("outfitguru-test-")
	testutil.RequireNoError(t, err)
	t.Cleanup(remove)
	return dir
}

func TestDev_KeepsDataAfterSIGKILLAndLeavesNoProcessAfterSIGINT(t *testing.T) {
	t.Parallel()
	dir := createDataDirectory(t)
	start := func(args ...string) (*process, map[string]string) {
		dev := startProcess(t, nil, append([]string{"dev", "--data", dir}, args...)...)
		dev.waitForOutput("OutfitGuru is running")
		env, err := stack.ReadEnv(dir)
		testutil.RequireNoError(t, err)
		return dev, env
	}
	dev, env := start("--listen", reserveAddress(t))
	ann := client.User{Client: client.Client{URL: env["OUTFITGURU_API_URL"], Key: env["OUTFITGURU_API_KEY"]}, ID: "ann"}
	add := func() {
		reply, err := ann.Call(t.Context(), http.MethodPost, "/wardrobe/items", map[string]string{"name": "Hat", "type": "hat"}, nil)
		testutil.RequireNoError(t, err)
		testutil.RequireNoError(t, reply.Decode(nil))
	}
	// An export waits for every processor.
	expectItems := func(expected int) {
		t.Helper()
		testutil.WaitUntil(t, "the processors", func() bool {
			reply, err := ann.Call(t.Context(), http.MethodGet, "/export", nil, nil)
			return err == nil && reply.Status == http.StatusOK && reply.Header.Get("Stale-Processors") == ""
		})
		var analytics struct{ ItemCount int }
		if reply, err := ann.Call(t.Context(), http.MethodGet, "/analytics", nil, nil); err != nil || reply.Decode(&analytics) != nil || analytics.ItemCount != expected {
			t.Fatalf("analytics = %s, %v; expected %d items", reply.Body, err, expected)
		}
	}
	listMemberIDs := func() map[string]bool {
		kafka := testutil.NewKafkaClient(t, []string{env["OUTFITGURU_KAFKA_BROKERS"]})
		defer kafka.Close()
		groups, err := kadm.NewClient(kafka).DescribeGroups(t.Context())
		testutil.RequireNoError(t, err)
		ids := map[string]bool{}
		for _, group := range groups {
			for _, member := range group.Members {
				ids[member.MemberID] = true
			}
		}
		return ids
	}
	database := testutil.OpenPool(t, env["OUTFITGURU_DATABASE_URL"])
	getRelayLeader := func() string {
		defer database.Reset()
		return testutil.QueryValue[string](t, database, `select case when expires_at > now() then leader else '' end from outbox.relay`)
	}
	add()
	expectItems(1)
	oldMembers, oldLeader := listMemberIDs(), getRelayLeader()
	add()
	testutil.RequireNoError(t, dev.SignalAndWait(syscall.SIGKILL))

	dev, envAfter := start()
	if !maps.Equal(env, envAfter) {
		t.Errorf("the settings were %v, and are %v", env, envAfter)
	}
	// Waiting for either to time out would exceed a consistency token's timeout.
	for id := range listMemberIDs() {
		if oldMembers[id] {
			t.Errorf("member %s of the killed process is still in its group", id)
		}
	}
	if len(oldMembers) == 0 || getRelayLeader() == oldLeader {
		t.Errorf("the killed relay %q is still the leader, or there were no members: %v", oldLeader, oldMembers)
	}
	add()
	expectItems(3)
	var settings []string
	for name, value := range env {
		settings = append(settings, name+"="+value)
	}
	expectOutput(t, true, "No problems found", settings, "doctor")

	pidFile, err := os.ReadFile(filepath.Join(dir, "postgres", "postmaster.pid"))
	testutil.RequireNoError(t, err)
	postmaster, err := strconv.Atoi(strings.Fields(string(pidFile))[0])
	testutil.RequireNoError(t, err)
	group, err := syscall.Getpgid(postmaster)
	testutil.RequireNoError(t, err)
	processes := append(testutil.QueryValue[[]int](t, database, `select array(select pid from pg_stat_activity)`), postmaster, group)
	dev.sendSignal(syscall.SIGINT)
	dev.expectExit(true, "")
	for _, pid := range processes {
		if syscall.Kill(pid, 0) == nil {
			t.Errorf("process %d is still running", pid)
		}
	}
}

func TestDev_RejectsAndKeepsDirectoryOfAnotherMajorVersion(t *testing.T) {
	t.Parallel()
	dir := createDataDirectory(t)
	version := filepath.Join(dir, "postgres", "PG_VERSION")
	testutil.RequireNoError(t, os.Mkdir(filepath.Dir(version), 0o700))
	testutil.RequireNoError(t, os.WriteFile(version, []byte("12\n"), 0o600))
	startProcess(t, nil, "dev", "--data", dir, "--listen", reserveAddress(t)).expectExit(false, "made by Postgres 12")
	if content, err := os.ReadFile(version); string(content) != "12\n" {
		t.Errorf("PG_VERSION = %q, %v; expected it to be unchanged", content, err)
	}
}

func TestDev_ListsAndAcceptsOnlyItsFlags(t *testing.T) {
	t.Parallel()
	unused := []string{"--database-url", "--api-url", "--topic-prefix", "--kafka-password", "--registry-", "--json", "--yes"}
	for _, args := range [][]string{{"dev", "--help"}, {"--help", "dev"}, {"run", "--help"}} {
		help, err := newCommand(t, nil, args...).Output()
		testutil.RequireNoError(t, err)
		for _, flag := range append(unused, "--listen", "--log-level", "--weather-url", "--keep-outbox", "--oidc-issuer") {
			if expected := args[0] == "run" || !slices.Contains(unused, flag); strings.Contains(string(help), flag) != expected {
				t.Errorf("%v should list %s: %t", args, flag, expected)
			}
		}
	}

	parse := func(args ...string) error {
		_, err := newParser(&commands{}).Parse(args)
		return err
	}
	for _, args := range [][]string{{"dev", "--kafka-password=hunter2"}, {"--topic-partitions=12", "dev"}, {"dev", "--json"}} {
		if err := parse(args...); err == nil || !strings.Contains(err.Error(), "does not apply to dev") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v: error = %v", args, err)
		}
	}
	testutil.RequireNoError(t, parse("dev", "--log-level=debug", "--keep-outbox=200h", "--services-only"))
}

func TestDev_ServicesOnlyStartsWhileAPIAddressIsInUse(t *testing.T) {
	t.Parallel()
	api, err := net.Listen("tcp", reserveAddress(t))
	testutil.RequireNoError(t, err)
	defer api.Close()
	dev := startProcess(t, []string{"OUTFITGURU_TOPIC_PREFIX=ignored"}, "dev", "--services-only", "--data", createDataDirectory(t), "--listen", api.Addr().String())
	dev.waitForOutput("the registry are running")
	dev.sendSignal(syscall.SIGINT)
	dev.expectExit(true, "")
}
