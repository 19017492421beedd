package baseline

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers"
)

// Do runs a request in a transaction of its own.
func (s Stack) Do(ctx context.Context, request producers.Request) (producers.Response, error) {
	call := &producers.Call{Request: request}
	err := s.runTransaction(ctx, func(tx *transaction) error {
		rows, err := producers.ExecuteBatch(ctx, tx, s.Writer, time.Now(), []*producers.Call{call})
		if err != nil {
			return err
		}
		return Append(tx, rows)
	})
	if postgres.Code(err) == postgres.UniqueViolation {
		return s.Do(ctx, request) // Two concurrent requests tried to create the same user.
	} else if err != nil {
		return producers.Response{}, err
	}
	return call.Response, call.Err
}
