package processors

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/time/rate"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
	"github.com/outfitguru/outfitguru/internal/grace"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// stateCheckInterval is how soon an idle member detects a pause, and a paused consumer its end.
	stateCheckInterval = time.Second
	// topicCheckInterval is how soon an idle member detects a deleted or recreated topic.
	topicCheckInterval = 3 * time.Second
	// drainTimeout bounds the in-flight batch at shutdown.
	drainTimeout = 10 * time.Second
	// leaveTimeout is short because a member that fails to leave only delays the next rebalance.
	leaveTimeout = 3 * time.Second
	kafkaTimeout = 20 * time.Second
	// commitTimeout is just over a broker's own limit. It is short because the client keeps using a dead coordinator
	// for as long as something, such as a load balancer, accepts connections at its address.
	commitTimeout = 6 * time.Second
)

// member is one session in the consumer group, from joining to the first error.
type member struct {
	*consumer
	client *kgo.Client
	// clientReady is closed once client is set. The client's callbacks may start before that.
	clientReady chan struct{}
	// topicIDs is nil until the first assignment.
	topicIDs atomic.Pointer[map[string]schemas.ID]
	// state is the result of the last checkState. Its Epoch is -1 before the first.
	state store.ConsumerState
	// lastStored is the last position that this member stored.
	lastStored      store.Position
	topicsCheckedAt time.Time

	fetchLimiter     fetchlimit.Limiter
	uncommitted      uncommittedState
	evictionThrottle rate.Sometimes
}

func newMember(owner *consumer) *member {
	return &member{
		consumer:         owner,
		clientReady:      make(chan struct{}),
		state:            store.ConsumerState{Fence: store.Fence{Epoch: -1}},
		uncommitted:      uncommittedState{lastRecords: map[store.Partition]*kgo.Record{}},
		evictionThrottle: rate.Sometimes{Interval: evictionInterval},
	}
}

// consumeUntilError joins the group, and processes batches until an error or the end of ctx.
func (m *member) consumeUntilError(ctx context.Context, previous *staleMember) (err error) {
	if err := m.checkState(ctx); err != nil {
		return err
	}
	drainCtx, cancelDrain := grace.WithPeriod(ctx, drainTimeout)
	defer cancelDrain()

	m.client, err = m.newKafkaClient(m.buildClientOptions(drainCtx)...)
	if err != nil {
		return err
	}
	close(m.clientReady)
	previous.leaveGroup(ctx, m.client, m.group)
	defer func() {
		previous.saveMemberID(m.client)
		defer time.AfterFunc(leaveTimeout, cancelDrain).Stop()
		m.client.CloseAllowingRebalance()
	}()

	// An earlier member may have stored dead letters and failed before copying them.
	copyCtx, cancelCopy := context.WithTimeout(drainCtx, kafkaTimeout)
	defer cancelCopy()
	if err := m.deadLetters.copyWithClient(copyCtx, m.client); err != nil {
		return err
	}
	for linger := time.Duration(0); ctx.Err() == nil; {
		records, err := m.pollBatch(ctx, linger)
		if err != nil {
			return err
		}
		startedAt := time.Now()
		if err := m.processBatch(drainCtx, records); err != nil {
			return err
		}
		m.client.AllowRebalance()
		linger = computeLinger(len(records), time.Since(startedAt))
	}
	return nil
}

func (m *member) buildClientOptions(ctx context.Context) []kgo.Opt {
	return slices.Concat(deadLetterProducerOptions, m.fetchLimiter.Options(), []kgo.Opt{
		kgo.WithContext(ctx),
		kgo.ConsumerGroup(m.group),
		kgo.ConsumeTopics(m.topicNames...),
		kgo.DisableAutoCommit(),
		kgo.BlockRebalanceOnPoll(),
		kgo.OnPartitionsRevoked(m.uncommitted.dropPartitions),
		kgo.OnPartitionsLost(m.uncommitted.dropPartitions),
		kgo.AdjustFetchOffsetsFn(m.adjustFetchOffsets),
		kgo.ConsumeResetOffset(kgo.NoResetOffset()), // the default would silently skip records that retention deleted
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		kgo.KeepControlRecords(), // so that positions and offsets advance past transaction markers
		kgo.FetchMaxWait(time.Second),
		kgo.SessionTimeout(10 * time.Second),
		kgo.HeartbeatInterval(time.Second),
		kgo.RebalanceTimeout(30 * time.Second),
		kgo.MetadataMinAge(time.Second),
	})
}

// adjustFetchOffsets is the client's callback for newly assigned partitions.
func (m *member) adjustFetchOffsets(ctx context.Context, assigned map[string]map[int32]kgo.Offset) (map[string]map[int32]kgo.Offset, error) {
	<-m.clientReady
	ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
	defer cancel()
	topicIDs, err := m.offsets.setStartOffsets(ctx, m.client, assigned)
	if err != nil {
		return nil, err
	}
	m.topicIDs.Store(&topicIDs)
	return assigned, nil
}

// processBatch applies the records, copies their dead letters, and only then commits their offsets.
func (m *member) processBatch(ctx context.Context, polled []*kgo.Record) error {
	m.uncommitted.mutex.Lock()
	defer m.uncommitted.mutex.Unlock()
	if err := m.checkState(ctx); err != nil {
		return err
	}
	records, err := m.uncommitted.beginBatch(polled, m.state.ServerStartedAt)
	if err != nil {
		return err
	}
	if len(m.uncommitted.lastRecords) == 0 {
		return m.checkTopicsWhileIdle(ctx)
	}
	deferred := &m.uncommitted.deferred
	live := &liveBatch{fence: m.state.Fence, positions: m.uncommitted.listPositions(*m.topicIDs.Load()), deferred: deferred}
	counts, err := m.applier.Apply(ctx, records, Options{DeadLetterAllFailures: m.state.DeadLetterAllFailures, CircuitBreaker: &m.breaker, live: live})
	m.metrics.countOutcomes(counts)
	if err != nil {
		return err
	}
	committable := m.uncommitted.endBatch()
	for _, record := range committable {
		m.lastStored = store.Position{Partition: getPartition(record), NextOffset: record.Offset + 1}
	}
	now := time.Now()
	for _, record := range records {
		if !deferred.hasUser(string(record.Key)) {
			m.metrics.delay.Observe(now.Sub(record.Timestamp).Seconds())
		}
	}
	if len(m.uncommitted.lastRecords) > 0 {
		m.evictionThrottle.Do(func() { postgres.EvictStalled(ctx, m.config.DB) })
	}

	ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
	defer cancel()
	if counts.Dead > 0 {
		if err := m.deadLetters.copyWithClient(ctx, m.client); err != nil {
			return err
		}
	}
	if err := commitOffsets(ctx, m.client, committable); err != nil {
		return err
	}
	m.markHealthy(ctx)
	return deferred.checkDropped()
}

// checkTopicsWhileIdle detects a deleted or recreated topic, for which the client may report no error.
func (m *member) checkTopicsWhileIdle(ctx context.Context) error {
	assignedTopicIDs := m.topicIDs.Load()
	if time.Since(m.topicsCheckedAt) > topicCheckInterval {
		ctx, cancel := context.WithTimeout(ctx, stateCheckInterval)
		defer cancel()
		m.topicsCheckedAt = time.Now()
		progress, err := m.offsets.compareProgress(ctx, m.client)
		switch {
		case errors.Is(err, ErrDiverged):
			return err
		case err == nil && assignedTopicIDs != nil && !progress.hasSameTopics(*assignedTopicIDs):
			return fmt.Errorf("one of the topics %v was replaced before any record was read from it", m.topicNames)
		}
	}
	if assignedTopicIDs != nil {
		m.markHealthy(ctx)
	}
	return nil
}

// checkState returns an error if the processor is paused or halted, or if the database has lost a committed batch.
func (m *member) checkState(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	state, err := store.LoadConsumerState(ctx, m.config.DB, m.processor.Name, m.lastStored.Partition)
	switch {
	case err != nil:
		return err
	case state.Divergence != "":
		return NewDivergenceError(state.Divergence)
	case state.IsPaused, m.state.Epoch >= 0 && m.state.Epoch != state.Epoch:
		return errPaused
	case state.NextOffset < m.lastStored.NextOffset:
		return fmt.Errorf("the database has lost a committed batch: the position of %s fell from %d to %d", m.lastStored.Partition, m.lastStored.NextOffset, state.NextOffset)
	case state.NextOffsetSum < m.state.NextOffsetSum:
		return fmt.Errorf("the database has lost a committed batch: the sum of its positions fell from %d to %d", m.state.NextOffsetSum, state.NextOffsetSum)
	}
	m.state = state
	return nil
}
