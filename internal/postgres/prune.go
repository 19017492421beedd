package postgres

import "time"

// QueueDeleteOlder queues the deletion of up to limit rows of table whose timeColumn is more than maxAge ago, oldest first.
// It skips locked rows.
func QueueDeleteOlder(db Queuer, table, timeColumn string, maxAge time.Duration, limit int, deletedCount *int64) {
	db.Queue(`
		with deleted as (
			delete from `+table+` where ctid = any(array(
				select ctid from `+table+` where `+timeColumn+` < now() - $1::interval order by `+timeColumn+` limit $2 for update skip locked))
			returning 1)
		select count(*) from deleted`, maxAge, limit,
	).QueryRow(ScanInto(deletedCount))
}
