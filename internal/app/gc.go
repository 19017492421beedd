package app

import "runtime/debug"

// Soft memory limits for [ConfigureGC].
const (
	// RoleMemoryLimitMiB keeps the resident memory of the API or a processor under 400 MiB.
	RoleMemoryLimitMiB = 340
	// RelayMemoryLimitMiB is for a process that runs only the relay, which holds at most two batches.
	RelayMemoryLimitMiB = 20
	// CommandMemoryLimitMiB keeps the resident memory of an operator's command under 200 MiB.
	CommandMemoryLimitMiB = 120
)

// gcPercent replaces Go's default of 100. The roles have a live heap of a few MiB, so the default would collect dozens
// of times a second under load.
const gcPercent = 400

// ConfigureGC makes collections infrequent while the heap is small, and as frequent as needed to keep the runtime's
// memory under limitMiB. A lower GOMEMLIMIT takes precedence. The limit is soft, and excludes the program's code.
func ConfigureGC(limitMiB int64) {
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(min(limitMiB<<20, debug.SetMemoryLimit(-1)))
}
