package outbox

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Backlog describes the pending rows and the relay that publishes them.
type Backlog struct {
	PendingCount int64
	// LastID is no lower than the id of any row so far.
	LastID int64
	// OldestSeconds is the age of the first pending row, or 0 if there is none.
	OldestSeconds float64
	// Leader is empty if no relay holds the lease.
	Leader string
	// RelayError is the leader's last error, or empty.
	RelayError string
}

// SelectBacklog queues a query for the backlog. It omits the error of a relay whose lease expired more than errorTTL ago.
func SelectBacklog(db postgres.Queuer, errorTTL time.Duration, into *Backlog) {
	db.Queue(`
		select (select count(*) from outbox.pending), (`+LastID+`), coalesce((
			select greatest(0, extract(epoch from now() at time zone 'UTC' - created_at))::float8
			from outbox.events where id = (select min(id) from outbox.pending)), 0),
			case when expires_at > now() then leader else '' end,
			case when expires_at > now() - $1::interval then trouble else '' end
		from outbox.relay`, errorTTL,
	).QueryRow(postgres.ScanInto(&into.PendingCount, &into.LastID, &into.OldestSeconds, &into.Leader, &into.RelayError))
}

// RejectedRow is a pending row that the broker has rejected.
type RejectedRow struct {
	ID      int64
	EventID schemas.ID
	Topic   string
	// RejectionReason is the broker's error.
	RejectionReason string
}

// SelectRejectedRows queues a query for the first limit rejected rows.
func SelectRejectedRows(db postgres.Queuer, limit int, into *[]RejectedRow) {
	db.Queue(`
		select id, event_id, topic, refusal from outbox.pending join outbox.events using (id)
		where refusal is not null order by id limit $1`, limit,
	).Query(postgres.CollectInto(into))
}
