package producers

import (
	"encoding/base64"
	"encoding/binary"

	"github.com/outfitguru/outfitguru/producers/outbox"
)

// idempotencyHeader identifies the request of a record, so that a retry is still recognised after a restore.
type idempotencyHeader struct {
	key, fingerprint [16]byte
	// eventCount distinguishes a request whose events all reached Kafka from one that was published in part.
	eventCount int
}

// setIdempotencyHeader marks the request's last row on the topic of its first. A topic keeps a user's order, so Kafka
// holds that record only if it holds the request's main effect in full. The rest is derived, and can be recomputed.
func setIdempotencyHeader(request *Request, rows []outbox.Row) {
	if request.Key == "" {
		return
	}
	index := len(rows) - 1
	for rows[index].Topic != rows[0].Topic {
		index--
	}
	key := getResponseKey(request).key
	header := append(append(make([]byte, 0, 36), key[:]...), request.Fingerprint[:]...)
	rows[index].Idempotency = base64.RawURLEncoding.EncodeToString(binary.AppendUvarint(header, uint64(len(rows))))
}

func parseIdempotencyHeader(text string) (header idempotencyHeader, isValid bool) {
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(data) <= 32 {
		return header, false
	}
	eventCount, length := binary.Uvarint(data[32:])
	return idempotencyHeader{[16]byte(data), [16]byte(data[16:]), int(eventCount)}, length > 0
}
