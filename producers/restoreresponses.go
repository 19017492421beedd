package producers

import (
	"context"
	"encoding/json"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxClockOffset separates a response that was stored after a lost event from an expired one, which is days older.
const maxClockOffset = time.Hour

// queueLoadLaterResponses queues a search for the responses that were stored, after the restore, under the lost requests' keys.
func queueLoadLaterResponses(db postgres.Pipeline, userID string, events []LostEvent, found map[[16]byte]storedResponse) {
	var keys [][16]byte
	var earliestTimes []time.Time
	for _, lost := range events {
		if header, isValid := parseIdempotencyHeader(lost.Idempotency); isValid {
			keys, earliestTimes = append(keys, header.key), append(earliestTimes, lost.Event.Meta().OccurredAt.Add(-maxClockOffset))
		}
	}
	var response storedResponse
	db.Queue(`
		select r.key, r.fingerprint, r.event_id from unnest($2::uuid[], $3::timestamptz[]) lost (key, earliest),
		lateral (select * from writes.replies where user_id = $1 and key = lost.key limit 1) r
		where r.created_at > lost.earliest and r.fingerprint is not null`, userID, keys, earliestTimes,
	).Query(postgres.ForEach([]any{&response.key, &response.fingerprint, &response.EventID}, func() error {
		found[response.key], response = response, storedResponse{}
		return nil
	}))
}

// restoreResponses marks each lost request's key as used again. If a retry has run meanwhile, its stored response is kept.
func (r *Restoration) restoreResponses(ctx context.Context, events []LostEvent) error {
	for _, lost := range events {
		header, isValid := parseIdempotencyHeader(lost.Idempotency)
		_, hasLater := r.laterResponses[header.key]
		var err error
		switch {
		case !isValid:
		case !hasLater:
			err = r.queueRestoredResponse(lost, header)
		case r.findRetryEventID(lost) != nil:
			err = r.removeDuplicate(ctx, lost.Event)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findRetryEventID returns the first event of the retry of a lost event's request, or nil if none ran after the restore.
func (r *Restoration) findRetryEventID(lost LostEvent) *schemas.ID {
	header, isValid := parseIdempotencyHeader(lost.Idempotency)
	later, hasLater := r.laterResponses[header.key]
	if !isValid || !hasLater || *later.fingerprint != header.fingerprint || lost.IsRestatement || !r.Restorers.Handles(lost.Event) {
		return nil
	}
	return later.EventID
}

func (r *Restoration) queueRestoredResponse(lost LostEvent, header idempotencyHeader) (err error) {
	var body []byte
	if restorer := r.Restorers.findRestorer(lost.Event); restorer != nil && restorer.View != nil {
		body, err = json.Marshal(restorer.View(lost.Event))
	}
	firstEventID := lost.Event.Meta().EventID
	if header.eventCount > 1 {
		firstEventID = r.getRequest(lost.Event).firstEventID
	}
	r.DB.Queue(`
		insert into writes.replies (user_id, key, fingerprint, body, event_id, status, version, location, restored)
		values ($1, $2, $3, $4, $5, 0, 0, '', true)
		on conflict (user_id, key) do update set (created_at, fingerprint, body, event_id, restored) =
			(now(), excluded.fingerprint, excluded.body, excluded.event_id, true)`,
		r.UserID, header.key, header.fingerprint, body, firstEventID)
	return err
}

// removeDuplicate deletes the aggregate that a request's first run created, unless the retry used the same id.
// The deletion is published as a snapshot, since no user requested it.
func (r *Restoration) removeDuplicate(ctx context.Context, event schemas.Event) error {
	restorer, meta := r.Restorers.findRestorer(event), event.Meta()
	if restorer == nil || restorer.Remove == nil || meta.AggregateVersion > 1 || r.getProgress(event).conflict != nil {
		return nil
	}
	_, err := r.runStep(ctx, true, func(tx *TxContext) error { return restorer.Remove(tx, meta.AggregateID) })
	return err
}

// RestoreErasedKeys queues the keys of lost requests from before an erasure, so that a late retry is rejected and does not run again.
func RestoreErasedKeys(db postgres.Pipeline, userID string, idempotencyHeaders []string) {
	var keys [][16]byte
	for _, text := range idempotencyHeaders {
		if header, isValid := parseIdempotencyHeader(text); isValid {
			keys = append(keys, header.key)
		}
	}
	db.Queue(`
		insert into writes.replies (user_id, key, status, version, location) select $1, unnest($2::uuid[]), 0, 0, ''
		on conflict do nothing`, userID, keys)
}
