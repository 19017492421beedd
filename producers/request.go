package producers

import (
	"embed"
	"errors"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

// Module describes the unit of work's own tables.
var Module = module.Module{Name: "writes", Migrations: migrations}

// ErrBusy means that a request did not run, and may be retried shortly.
var ErrBusy = errors.New("too busy to take this write now")

// Request is one write for one user.
type Request struct {
	UserID string
	// Credential identifies the caller, whose share of the dedicated transactions the request counts against.
	Credential string
	// Key is the idempotency key, or empty. Fingerprint distinguishes a retry from a different request with the same key.
	Key         string
	Fingerprint [16]byte
	// ResultCode is an opaque value that is stored with the response, for the user's data export. 0 means unknown.
	ResultCode int

	CorrelationID string
	Traceparent   string

	// Run is the use case. It may be called several times, so it must change nothing but its TxContext.
	Run func(*TxContext) (Result, error)
	// RebuildResult serves a retry whose full response is not stored, and is required if Key is set. stored is the JSON of the
	// [Summarizer]'s summary or, after a restore, of the aggregate as the request left it, or nil. Its changes to tx are discarded.
	RebuildResult func(tx *TxContext, stored []byte) (Result, error)
	// DedicatedTx gives the request a transaction of its own, because it is large or calls [TxContext.Erase].
	DedicatedTx bool
	// DryRun returns the usual response, and stores nothing.
	DryRun bool
}

// Result is the return value of a use case.
type Result struct {
	// Body is encoded as JSON, unless it is nil.
	Body any
	// Version and Location identify the aggregate that was written. They are stored and replayed as given.
	Version  int64
	Location string
}

// Response is a committed [Result].
type Response struct {
	Body     []byte
	Version  int64
	Location string
	// EventID is the id of the request's first event, or nil if it had none.
	EventID *schemas.ID
	// Replayed means that this is the stored response to an earlier request.
	Replayed bool
	// LastOutboxID is at least the outbox id of every event of the user so far.
	LastOutboxID int64

	// needsRebuild means that only EventID and Body are valid, and that Body is the argument for [Request.RebuildResult].
	needsRebuild bool
}
