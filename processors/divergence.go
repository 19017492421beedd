package processors

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// CheckDivergence returns [ErrDiverged] if a topic is not the one that the stored positions refer to, or if the group is
// ahead of the database. Members check this themselves; it is for a caller that must know while none is running.
func (c *OffsetChecker) CheckDivergence(ctx context.Context, client *kgo.Client) error {
	progress, err := c.compareProgress(ctx, client)
	if err != nil || len(progress.positions) == 0 {
		return err
	}
	_, err = c.checkLogs(ctx, client, progress)
	return err
}

// groupProgress holds the group's offsets in Kafka, its positions in Postgres, and the ids of the existing topics.
type groupProgress struct {
	committed kadm.OffsetResponses
	positions map[store.Partition]store.Position
	topicIDs  map[string]schemas.ID
}

// hasSameTopics reports whether the same topics exist as in topicIDs, with no id that is known to differ.
func (p groupProgress) hasSameTopics(topicIDs map[string]schemas.ID) bool {
	return maps.EqualFunc(topicIDs, p.topicIDs, func(a, b schemas.ID) bool { return !topics.IDsDiffer(a, b) })
}

func (c *OffsetChecker) loadProgress(ctx context.Context, client *kgo.Client) (progress groupProgress, err error) {
	// The group is read before the database, so that a concurrent commit cannot make the group appear to be ahead.
	progress.committed, err = kadm.NewClient(client).FetchOffsets(ctx, c.group)
	if err != nil && !errors.Is(err, kerr.GroupIDNotFound) {
		return progress, err
	}
	err = postgres.Transact(ctx, c.config.DB, func(tx *postgres.Tx) error {
		postgres.RequirePrimary(tx) // a lagging standby would look like a restored database
		progress.positions = store.QueueLoadPositions(tx, c.processor.Name)
		return nil
	})
	if err != nil {
		return progress, err
	}
	progress.topicIDs, err = topics.FetchIDs(ctx, client, c.topicNames...)
	return progress, err
}

// compareProgress loads the progress, and returns [ErrDiverged] if a topic was replaced or the database restored.
// For a processor that needs no recovery after a restore, it instead drops the offsets that are ahead of the database.
func (c *OffsetChecker) compareProgress(ctx context.Context, client *kgo.Client) (groupProgress, error) {
	progress, err := c.loadProgress(ctx, client)
	if err != nil {
		return progress, err
	}
	for _, topic := range c.topicNames {
		for _, position := range progress.positions {
			switch topicID, exists := progress.topicIDs[topic]; {
			case position.Topic != topic:
			case !exists:
				return progress, NewDivergenceError(topic + " does not exist") // not saved: a starting broker may have incomplete metadata
			case topics.IDsDiffer(topicID, position.TopicID):
				return progress, c.saveDivergence(ctx, topic+" was recreated, or this is another cluster")
			}
		}
		for number, committed := range progress.committed[topic] {
			partition := store.Partition{Topic: topic, Number: number}
			storedOffset := progress.positions[partition].NextOffset
			if committed.Metadata != memberCommitMetadata || committed.At <= storedOffset {
				continue
			}
			if c.config.AwaitsRecovery || c.processor.Emits {
				return progress, c.saveDivergence(ctx, fmt.Sprintf("the group is at offset %d of %s and the database at %d, so the database may have been restored",
					committed.At, partition, storedOffset))
			}
			delete(progress.committed[topic], number) // as if it had expired
		}
	}
	return progress, progress.committed.Error()
}

// saveDivergence stops every member until a recovery, and returns [ErrDiverged].
func (c *OffsetChecker) saveDivergence(ctx context.Context, reason string) error {
	return errors.Join(NewDivergenceError(reason), store.SaveDivergence(ctx, c.config.DB, c.processor.Name, reason))
}
