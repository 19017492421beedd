package outbox

import (
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// Checkpoint records that every event of a partition before NextOffset was committed to this database.
type Checkpoint struct {
	Topic      string
	Partition  int32
	NextOffset int64
}

// AdvanceCheckpoints queues an upsert of each checkpoint that is ahead of the stored one.
func AdvanceCheckpoints(db postgres.Pipeline, checkpoints []Checkpoint) {
	db.Queue(`
		insert into outbox.checkpoints as c (topic, partition, next_offset)
		select * from unnest($1::text[], $2::integer[], $3::bigint[]) order by 1, 2
		on conflict (topic, partition) do update set next_offset = excluded.next_offset where c.next_offset < excluded.next_offset`,
		column.Extract(checkpoints, func(c *Checkpoint) string { return c.Topic }),
		column.Extract(checkpoints, func(c *Checkpoint) int32 { return c.Partition }),
		column.Extract(checkpoints, func(c *Checkpoint) int64 { return c.NextOffset }))
}

// DeleteCheckpoints queues the deletion of the checkpoints of topics that were replaced or truncated.
func DeleteCheckpoints(db postgres.Pipeline, topics []string) {
	db.Queue(`delete from outbox.checkpoints where topic = any($1)`, topics)
}
