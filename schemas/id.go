package schemas

import (
	"bytes"
	"errors"
	"strings"

	"github.com/google/uuid"
)

// ID is a UUID. It is text in JSON and Avro, and pgx binds it directly to a uuid column.
type ID [16]byte

// NewID returns a version 7 UUID. These sort by creation time, which keeps inserts at one end of an index.
func NewID() ID { return ID(uuid.Must(uuid.NewV7())) }

// DeriveID returns a version 5 UUID that depends only on names.
func DeriveID(names ...string) ID {
	return ID(uuid.NewSHA1(uuid.NameSpaceOID, []byte(strings.Join(names, "\x00"))))
}

// ParseID reads a UUID.
func ParseID(text string) (ID, error) {
	var id ID
	err := id.UnmarshalText([]byte(text))
	return id, err
}

func (id ID) String() string { return uuid.UUID(id).String() }

// IsZero reports whether the id is unset.
func (id ID) IsZero() bool { return id == ID{} }

// Compare orders ids as Postgres does.
func (id ID) Compare(other ID) int { return bytes.Compare(id[:], other[:]) }

// MarshalText writes the hyphenated form, in lower case.
func (id ID) MarshalText() ([]byte, error) { return uuid.UUID(id).MarshalText() }

// UnmarshalText reads a UUID.
func (id *ID) UnmarshalText(text []byte) error {
	if (*uuid.UUID)(id).UnmarshalText(text) != nil {
		return errors.New("not a UUID")
	}
	return nil
}
