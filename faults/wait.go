package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kadm"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/faults/cluster"
)

// probePartitions returns once new writes on every partition are reflected by the four processors, and by the counter.
func (r *run) probePartitions(ctx context.Context) error {
	var partitions errgroup.Group
	for partition := range cluster.Partitions {
		partitions.Go(func() error {
			user, err := r.load.Probe(ctx, partition, cluster.Partitions)
			if err != nil {
				return err
			}
			return retryUntilSuccess(ctx, func() error {
				var counted bool
				err := r.DB.QueryRow(ctx, `
					select coalesce((select events from counter.counts where user_id = $1), 0) >= count(*)
					from outbox.events where user_id = $1 and not resent`, user).Scan(&counted)
				if err == nil && !counted {
					return fmt.Errorf("the counter is behind on %s", user)
				}
				return err
			})
		})
	}
	return partitions.Wait()
}

// waitForReplicas returns once every replica is in sync, so that another broker may fail.
func (r *run) waitForReplicas(ctx context.Context) error {
	return retryUntilSuccess(ctx, func() error {
		topics, err := kadm.NewClient(r.kafka).ListTopicsWithInternal(ctx)
		topics.EachPartition(func(p kadm.PartitionDetail) {
			if len(p.ISR) < cluster.Brokers {
				err = fmt.Errorf("%s:%d has %d replicas in sync", p.Topic, p.Partition, len(p.ISR))
			}
		})
		return err
	})
}

// waitUntilIdle returns once no outbox row is pending, every group is at the end of its topics, and no event was committed
// since the previous poll.
func (r *run) waitUntilIdle(ctx context.Context) error {
	admin := kadm.NewClient(r.kafka)
	last := int64(-1)
	return retryUntilSuccess(ctx, func() error {
		var pending bool
		before := last
		if err := r.DB.QueryRow(ctx, `select max(id), exists (select from outbox.pending) from outbox.events`).Scan(&last, &pending); err != nil {
			return err
		}
		ends, err := admin.ListEndOffsets(ctx)
		err = cmp.Or(err, ends.Error())
		if pending {
			err = errors.New("outbox rows are pending")
		}
		for processor, topics := range listSubscriptions() {
			committed, fetchErr := admin.FetchOffsets(ctx, check.Prefix+processor)
			err = cmp.Or(err, fetchErr)
			for _, topic := range topics {
				for partition, end := range ends[topic] {
					if at, _ := committed.Lookup(topic, partition); max(at.At, 0) < end.Offset {
						err = fmt.Errorf("%s is behind on %s:%d", processor, topic, partition)
					}
				}
			}
		}
		if err != nil {
			last = -1
		} else if last != before {
			err = errors.New("events are still being committed")
		}
		return err
	})
}
