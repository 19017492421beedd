package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/faults/cluster"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/proxy"
	"github.com/outfitguru/outfitguru/schemas"
)

// faultKind is a type of fault. Its name is what the flag -only matches.
type faultKind struct {
	name    string
	targets []string
	// isTolerated means that the product must recover while the fault is active. The fault is reverted only afterwards.
	isTolerated bool
	// minDuration is the minimum time for which the fault is active.
	minDuration time.Duration
	// rollsBack means that Postgres loses commits. Such a fault never overlaps with one that defersWrites, whose frozen process
	// can deliver a request or a record long after its sender's timeout.
	rollsBack, defersWrites bool
	// prepare, if set, starts the server that will replace the primary. It runs under load, before the round's first fault.
	prepare func(*cluster.Cluster, context.Context) (*cluster.Replacement, error)
	// inject starts the fault. revert is nil if there is nothing to undo.
	inject func(ctx context.Context, r *run, f fault) (revert func() error, err error)
}

const (
	// freezeDuration exceeds the relay's lease, a group's session timeout and the idle transaction timeout.
	freezeDuration = 12 * time.Second
	outageDuration = 3 * time.Second
	networkDelay   = 150 * time.Millisecond
)

var (
	apiTargets     = []string{app.RoleAPI}
	relayTargets   = []string{app.RoleRelay}
	memberTargets  = append(app.ProcessorNames(), check.Counter)
	roleTargets    = slices.Concat(apiTargets, relayTargets, memberTargets)
	brokerTargets  = []string{"Kafka"}
	primaryTargets = []string{"Postgres"}
)

var faultKinds = []*faultKind{
	{name: "kill an API", targets: apiTargets, isTolerated: true, minDuration: time.Second, inject: killProcess},
	{name: "kill the leading relay", targets: relayTargets, isTolerated: true, inject: killProcess},
	{name: "kill a member", targets: memberTargets, isTolerated: true, inject: killProcess},
	{name: "freeze an API", targets: apiTargets, isTolerated: true, minDuration: freezeDuration, defersWrites: true, inject: freezeProcess},
	{name: "freeze the leading relay", targets: relayTargets, isTolerated: true, minDuration: freezeDuration, defersWrites: true, inject: freezeProcess},
	{name: "freeze a member", targets: memberTargets, isTolerated: true, minDuration: freezeDuration, inject: freezeProcess},
	{name: "restart both copies in turn", targets: roleTargets, inject: restartInstances},
	{name: "strand connections to Postgres", targets: roleTargets, isTolerated: true, minDuration: outageDuration, inject: blackholePostgres},
	{name: "cut connections to Postgres", targets: roleTargets, minDuration: outageDuration, inject: onPostgresProxies(cutConnections)},
	{name: "delay connections to Postgres", targets: roleTargets, minDuration: outageDuration, inject: onPostgresProxies(delayConnections)},
	{name: "crash Postgres", targets: primaryTargets, minDuration: time.Second, inject: crashPostgres},
	{name: "replace Postgres by a synchronous standby", targets: primaryTargets, isTolerated: true, prepare: (*cluster.Cluster).StartSynchronousStandby, inject: replacePrimary},
	{name: "replace Postgres by a lagging standby", targets: primaryTargets, isTolerated: true, rollsBack: true, prepare: (*cluster.Cluster).StartStandby, inject: replacePrimary},
	{name: "replace Postgres by a backup", targets: primaryTargets, isTolerated: true, rollsBack: true, prepare: (*cluster.Cluster).RestoreBackup, inject: replacePrimary},
	{name: "kill a broker", targets: brokerTargets, isTolerated: true, inject: killBroker},
	{name: "cut connections to a broker", targets: []string{"Kafka's network"}, minDuration: outageDuration, inject: onBrokerProxy(cutConnections)},
	{name: "delay connections to a broker", targets: []string{"Kafka's network"}, minDuration: outageDuration, inject: onBrokerProxy(delayConnections)},
	{name: "stop the registry", targets: []string{"registry"}, minDuration: outageDuration, inject: stopRegistry},
	{name: "inject poison", targets: []string{"topics"}, inject: injectPoison},
	{name: "republish", targets: []string{"outbox"}, inject: republishEvents},
	{name: "replay", targets: app.ProcessorNames(), inject: replayEvents},
	{name: "rebuild", targets: app.ProcessorNames(), inject: rebuildUsers},
}

func combineReverts(reverts ...func()) (func() error, error) {
	return func() error {
		for _, revert := range reverts {
			revert()
		}
		return nil
	}, nil
}

func killProcess(ctx context.Context, r *run, f fault) (func() error, error) {
	selected := r.selectProcess(ctx, f)
	selected.Kill()
	return selected.Start, nil
}

func freezeProcess(ctx context.Context, r *run, f fault) (func() error, error) {
	return combineReverts(r.selectProcess(ctx, f).Freeze())
}

func blackholePostgres(ctx context.Context, r *run, f fault) (func() error, error) {
	return combineReverts(r.selectProcess(ctx, f).PostgresProxy.Blackhole())
}

// selectProcess waits up to a second for an instance of the role to be in a transaction, where a fault has most effect, and
// returns it. A relay counts as busy while it is the leader, which its LISTEN connection shows.
func (r *run) selectProcess(ctx context.Context, f fault) *cluster.Process {
	instances := r.Roles[f.target]
	selected := instances[f.randomValue%len(instances)]
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = host.WaitUntil(ctx, func() (bool, error) {
		var busy []string
		err := r.DB.QueryRow(ctx, `
			select array(select application_name from pg_stat_activity
			where case when application_name like 'relay%' then query like 'listen%' else backend_xid is not null end)`).Scan(&busy)
		for n := range instances {
			if p := instances[(f.randomValue+n)%len(instances)]; slices.Contains(busy, p.Name) {
				selected = p
				return true, nil
			}
		}
		return false, err
	})
	return selected
}

func restartInstances(ctx context.Context, r *run, f fault) (func() error, error) {
	for _, p := range r.Roles[f.target] {
		if err := errors.Join(p.Terminate(), p.Start(), backoff.Sleep(ctx, time.Second)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func cutConnections(connectionProxy *proxy.Proxy) (revert func()) {
	connectionProxy.Cut()
	return connectionProxy.Restore
}

func delayConnections(connectionProxy *proxy.Proxy) (revert func()) {
	connectionProxy.SetDelay(networkDelay)
	return func() { connectionProxy.SetDelay(0) }
}

func onPostgresProxies(inject func(*proxy.Proxy) func()) func(context.Context, *run, fault) (func() error, error) {
	return func(ctx context.Context, r *run, f fault) (func() error, error) {
		r.selectProcess(ctx, f)
		var reverts []func()
		for _, p := range r.Roles[f.target] {
			reverts = append(reverts, inject(p.PostgresProxy))
		}
		return combineReverts(reverts...)
	}
}

func onBrokerProxy(inject func(*proxy.Proxy) func()) func(context.Context, *run, fault) (func() error, error) {
	return func(_ context.Context, r *run, f fault) (func() error, error) {
		return combineReverts(inject(r.BrokerProxies[f.randomValue%cluster.Brokers]))
	}
}

func crashPostgres(ctx context.Context, r *run, _ fault) (func() error, error) {
	return func() error { return r.RestartPostgres(ctx) }, r.CrashPostgres()
}

// killBroker lets the next round begin while the broker starts, which takes long on a busy machine.
func killBroker(_ context.Context, r *run, f fault) (func() error, error) {
	if err := r.brokerRestart.Wait(); err != nil {
		return nil, err
	}
	id := f.randomValue % cluster.Brokers
	r.Kafka.Kill(id)
	return combineReverts(func() {
		r.brokerRestart.Go(func() error {
			return runWithRecoveryTimeout(r.runCtx, func(ctx context.Context) error { return cmp.Or(r.Kafka.Restart(ctx, id), r.waitForReplicas(ctx)) })
		})
	})
}

// unknownSchema is a record that only the registry can distinguish from an event.
var unknownSchema = []byte{0, 0, 0, 0, 7, 2, 'x'}

func stopRegistry(ctx context.Context, r *run, _ fault) (func() error, error) {
	revert := cutConnections(r.RegistryProxy)
	if err := r.produceMalformed(ctx, schemas.FeedbackTopic, unknownSchema); err != nil {
		revert()
		return nil, err
	}
	return combineReverts(revert)
}

func injectPoison(ctx context.Context, r *run, f fault) (func() error, error) {
	var validValue []byte
	err := retryUntilSuccess(ctx, func() error {
		return r.DB.QueryRow(ctx, `select value from outbox.events order by id desc limit 1`).Scan(&validValue)
	})
	if err != nil {
		return nil, err
	}
	r.load.AddPoisonItem(ctx)
	oversizedLength := append(slices.Clone(validValue[:5]), 0xfe, 0xff, 0xff, 0xff, 0xff, 0x7f)
	for i, value := range [][]byte{nil, {0, 0}, []byte(`{"not": "Avro"}`), unknownSchema, validValue[:len(validValue)/2], oversizedLength} {
		if err := r.produceMalformed(ctx, schemas.DefaultCatalog.Topics()[(f.randomValue+i)%len(schemas.DefaultCatalog.Topics())], value); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// produceMalformed puts a malformed record on a topic, marked for the checker.
func (r *run) produceMalformed(ctx context.Context, topic schemas.Topic, value []byte) error {
	number := []byte(strconv.FormatInt(r.injectedCount.Add(1), 10))
	return retryUntilSuccess(ctx, func() error {
		return r.kafka.ProduceSync(ctx, &kgo.Record{
			Topic: topic.WithPrefix(schemas.DefaultPrefix), Key: number, Value: value, Headers: []kgo.RecordHeader{{Key: check.Poison, Value: number}},
		}).FirstErr()
	})
}

func republishEvents(ctx context.Context, r *run, _ fault) (func() error, error) {
	return nil, r.runRepairCommand(ctx, "republish", "--from", "2s")
}

func replayEvents(ctx context.Context, r *run, f fault) (func() error, error) {
	return nil, r.runRepairCommand(ctx, "replay", f.target, "--from", "3s", "--reapply")
}

// rebuildUsers rebuilds only users who are writing now. A full rebuild would repair the errors that the checker looks for.
func rebuildUsers(ctx context.Context, r *run, f fault) (func() error, error) {
	writes := r.load.Writes()
	for _, w := range writes[len(writes)-3:] {
		if err := r.runRepairCommand(ctx, "rebuild", f.target, "--user", w.User); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// runRepairCommand runs a command as an operator would, retrying if another fault makes it fail.
func (r *run) runRepairCommand(ctx context.Context, args ...string) error {
	return retryUntilSuccess(ctx, func() error {
		_, err := r.RunCLI(ctx, append(args, "--yes")...)
		return err
	})
}

func retryUntilSuccess(ctx context.Context, attempt func() error) error {
	for retryDelay := (backoff.Backoff{Min: 50 * time.Millisecond, Max: 500 * time.Millisecond}); ; {
		err := attempt()
		if err == nil {
			return nil
		}
		if retryDelay.Wait(ctx) != nil {
			return fmt.Errorf("%w: %w", context.Cause(ctx), err)
		}
	}
}
