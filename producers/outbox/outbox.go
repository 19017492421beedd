// Package outbox stores events in the transaction that caused them, as finished Kafka records.
// It holds all SQL on the schema outbox, in files that are named after their tables.
//
// Invariants:
//   - A caller of [Append] holds a lock on the user, so one user's ids on one topic are in commit order.
//   - A transaction has a transaction id before it allocates outbox ids, so a snapshot shows whether a missing id may still commit.
//   - An event that could not be published is rejected by [Writer.Encode], before anything commits.
package outbox

import (
	"embed"

	"github.com/outfitguru/outfitguru/internal/module"
)

//go:embed migrations
var migrations embed.FS

// Module describes the outbox's tables.
var Module = module.Module{Name: "outbox", Migrations: migrations}

// Channel is the LISTEN channel on which relays wait for new rows.
const Channel = "outfitguru_outbox"

// NotifySQL is the statement that notifies the relay of new rows. Run it after the commit: inside a transaction, it serializes commits.
const NotifySQL = "notify " + Channel
