// Package apierror defines the errors with which business rules reject a request. Such an error is final, and the request
// commits nothing. After any other error the outcome is unknown.
package apierror

import "fmt"

// Code is the stable, machine-readable identifier of a kind of error.
type Code string

// The error codes.
const (
	CodeInvalid              Code = "invalid"
	CodeNotFound             Code = "not_found"
	CodeConflict             Code = "conflict"
	CodeVersionMismatch      Code = "version_mismatch"
	CodeTooLarge             Code = "too_large"
	CodeIdempotencyKeyReused Code = "idempotency_key_reused"
	CodeUserErased           Code = "user_erased"
)

// Error is the rejection of a request.
type Error struct {
	Code Code
	// Field is the path of the invalid input, such as "itemIds[2]", or empty.
	Field   string
	Message string
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// New returns an [Error] with a formatted message. field may be empty.
func New(code Code, field, format string, args ...any) error {
	return &Error{code, field, fmt.Sprintf(format, args...)}
}

// Invalid returns the error for a field that fails validation.
func Invalid(field, format string, args ...any) error {
	return New(CodeInvalid, field, format, args...)
}

// NotFound returns the error for a resource that does not exist.
func NotFound(format string, args ...any) error {
	return New(CodeNotFound, "", format, args...)
}

// InvalidCursor returns the error for a cursor that the list did not issue.
func InvalidCursor() error { return Invalid("cursor", "must be a nextCursor that this list returned") }
