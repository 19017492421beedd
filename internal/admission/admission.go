// Package admission divides a process's capacity among its callers, by weight. A weight is usually a number of bytes.
//
//   - A [Quota] covers what a client can hold for as long as it likes, such as an unfinished body. It never waits.
//   - A [Queue] covers work that ends by itself, such as a query. It waits, for a bounded time.
//   - A [Pacer] covers processor time, in bytes per second. It delays the release of a Queue's shares.
//   - A [RateLimiter] covers requests per second.
//
// No credential can take all of a Quota or a Queue, and no user all of a credential's share. The exception is a single
// request as heavy as a whole Queue: it runs alone, and its caller's next one goes behind those that waited.
package admission

import "errors"

// Caller identifies whose share a request counts against.
type Caller struct {
	// Credential identifies an API key or a token's subject.
	Credential string
	// UserID is empty for a request that names no user.
	UserID string
}

var (
	// ErrShareExceeded says that the credential, or this user of it, already holds its share.
	ErrShareExceeded = errors.New("this credential or user has too much work in progress")
	// ErrOverloaded says that other callers hold the capacity.
	ErrOverloaded = errors.New("the server is at capacity")
)
