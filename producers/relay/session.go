package relay

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	// stepTimeout bounds the handling of one batch.
	stepTimeout = 20 * time.Second
	// checkInterval is how long a successful run of [Config.Checks] stays valid.
	checkInterval = time.Second
)

// leaderSession is the state of one period of leadership, which ends at the first error.
type leaderSession struct {
	*Relay
	client *kgo.Client
	// checkedAt is when [Config.Checks] last ran. The zero value forces the next run.
	checkedAt time.Time
	hasSent   bool
	stalls    []*stall
	// startTask runs a function in a goroutine that the end of the session cancels and waits for.
	startTask func(func(context.Context))
}

// runPublisherSession starts with a new producer and a scan from the lowest id.
func (r *Relay) runPublisherSession(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	defer tasks.Wait()
	defer cancel()
	startTask := func(task func(context.Context)) { tasks.Go(func() { task(ctx) }) }
	startTask(r.listenForCommits)

	client, err := newProducer(r.Kafka)
	if err != nil {
		return err
	}
	session := &leaderSession{Relay: r, client: client, startTask: startTask}
	defer func() {
		cancel() // stalls stop retrying before the slower Close
		session.client.Close()
	}()
	for err == nil && ctx.Err() == nil {
		err = session.runScanPass(ctx)
	}
	return err
}

func (s *leaderSession) runChecks(ctx context.Context) (err error) {
	if time.Since(s.checkedAt) < checkInterval {
		return nil
	}
	s.checkedAt = time.Now()
	for _, check := range s.Checks {
		err = errors.Join(err, check.CheckPublishing(ctx))
	}
	if err != nil && !s.hasFailedCheck {
		s.isFailing = false // so that a failed check is logged at once, whatever error came before it
	}
	s.hasFailedCheck = err != nil
	return err
}
