package store

import "github.com/outfitguru/outfitguru/internal/postgres"

// QueueExportDeadLetters queues a query that visits each of the user's dead letters, of every consumer, as JSON.
func QueueExportDeadLetters(db postgres.Queuer, userID string, visit func(deadLetter []byte) error) {
	db.Queue(`select row_to_json(d) from processing.dead_letters d where user_id = $1`, userID).Query(postgres.ForEachValue(visit))
}
