package load

import (
	"context"
	"fmt"
	"net/http"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/faults/check"
)

func anyPartition(string) bool { return true }

func (c *client) newUser(accept func(id string) bool) *user {
	for {
		if id := fmt.Sprint("u", c.sequence.Add(1)); accept(id) {
			return &user{client: c, id: id, writesLeft: 20 + c.rand.IntN(200)}
		}
	}
}

// Probe writes to every owner's topic as a new user of one partition, and returns the user once reads show
// that all four processors reflect those writes.
func (l *Load) Probe(ctx context.Context, partition, partitions int) (userID string, err error) {
	partitioner := kgo.StickyKeyPartitioner(nil).ForTopic("")
	var u *user
	for u == nil || !u.writeToEveryTopic(ctx) {
		if ctx.Err() != nil {
			return "", fmt.Errorf("the writes of a probe on partition %d are not acknowledged: %w", partition, context.Cause(ctx))
		}
		u = l.newClient().newUser(func(id string) bool {
			return partitioner.Partition(&kgo.Record{Key: []byte(id)}, partitions) == partition
		})
	}
	for _, path := range []string{"/history", "/preferences", "/gaps", "/analytics"} {
		read := request{method: http.MethodGet, path: path, header: http.Header{"Consistency-Token": {u.token}}}
		for stale := "no response"; stale != ""; {
			switch result := u.sendWithRetries(ctx, u.id, read, readTimeout); {
			case ctx.Err() != nil:
				return "", fmt.Errorf("%s of %s, on partition %d, is stale: %s", path, u.id, partition, stale)
			case result.status != http.StatusOK:
				return "", fmt.Errorf("%s of %s got %d", path, u.id, result.status)
			default:
				stale = result.header.Get("Stale-Processors")
			}
		}
	}
	return u.id, nil
}

// writeToEveryTopic reports whether every write was acknowledged. A rollback can remove what the next one refers to.
func (u *user) writeToEveryTopic(ctx context.Context) bool {
	u.addItem(ctx, "Probe")
	u.logWear(ctx)
	if len(u.wears) == 0 {
		return false
	}
	u.giveFeedback(ctx)
	u.setProfile(ctx)
	return u.wears[0].feedback != ""
}

// AddPoisonItem adds, for a new user, an item that is valid for the product and makes the counter panic.
func (l *Load) AddPoisonItem(ctx context.Context) {
	l.newClient().newUser(anyPartition).addItem(ctx, check.Poison)
}
