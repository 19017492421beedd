package outbox

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// PrunedPage is the result of [PrunePage].
type PrunedPage struct {
	// LastID is the afterID of the next page.
	LastID int64
	// HasOldRows is false if no row of the page is older than maxAge. Ids rise with time, so no later page has one either.
	HasOldRows   bool
	DeletedCount int64
}

// PrunePage queues the deletion of the published rows that are older than maxAge, among the first limit rows after afterID.
// It skips locked rows.
//
// pruned_through commits with the deletion, because a recovery treats a newer record that has no row as missing from the database.
func PrunePage(db postgres.Queuer, afterID int64, maxAge time.Duration, limit int, page *PrunedPage) {
	db.Queue(`
		with page as (
			select id, created_at < (now() - $2::interval) at time zone 'UTC' as old from outbox.events where id > $1 order by id limit $3
		), deleted as (
			delete from outbox.events where id = any(array(
				select id from outbox.events e
				where id = any(array(select id from page where old)) and (select true from outbox.pending where id = e.id) is null
				for update skip locked))
			returning created_at
		), updated as (
			update outbox.settings set pruned_through = greatest(pruned_through, (select max(created_at) from deleted))
			where exists (select from deleted)
		)
		select coalesce(max(id), 0), coalesce(bool_or(old), false), (select count(*) from deleted) from page`, afterID, maxAge, limit,
	).QueryRow(postgres.ScanInto(&page.LastID, &page.HasOldRows, &page.DeletedCount))
}
