package userdata

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// Export is all stored data of a user, as [Service.Export] writes it.
type Export struct {
	UserID      string                     `json:"userId"`
	ExportedAt  time.Time                  `json:"exportedAt"`
	Tables      map[string]json.RawMessage `json:"tables" doc:"The user's rows in each table"`
	Events      []any                      `json:"events" doc:"The user's events that the outbox retains, oldest first"`
	Replies     json.RawMessage            `json:"replies" doc:"The stored reply to each recent write, which a retry receives"`
	DeadLetters json.RawMessage            `json:"deadLetters"`
}

// Export writes the user's data from one snapshot. It holds one row at a time, since a user's history is unbounded.
// After an error, the output is not valid JSON.
func (s Service) Export(ctx context.Context, userID string, output io.Writer) error {
	// A slow output blocks the reading of rows, which the stall detection of postgres.Tx would treat as a lost connection.
	return pgx.BeginTxFunc(ctx, s.Pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		writer := exportWriter{tx: tx, userID: userID, output: bufio.NewWriterSize(output, 64<<10)}
		quotedID, _ := json.Marshal(userID)
		fmt.Fprintf(writer.output, `{"userId":%s,"exportedAt":%q,"tables":{`, quotedID, time.Now().UTC().Format(time.RFC3339Nano))
		separator := ""
		for _, table := range s.Tables() {
			writer.writeArray(ctx, fmt.Sprintf("%s%q:", separator, table), exportTable(table))
			separator = ","
		}
		writer.writeArray(ctx, `},"events":`, s.exportEvents(ctx))
		writer.writeArray(ctx, `,"replies":`, producers.ExportResponses)
		writer.writeArray(ctx, `,"deadLetters":`, store.QueueExportDeadLetters)
		if writer.err != nil {
			return writer.err
		}
		fmt.Fprint(writer.output, "}")
		return writer.output.Flush()
	})
}

// exportQuery queues a query that visits each of a user's rows as JSON.
type exportQuery func(db postgres.Queuer, userID string, visit func(row []byte) error)

func exportTable(table string) exportQuery {
	return func(db postgres.Queuer, userID string, visit func([]byte) error) {
		db.Queue(`select row_to_json(t) from (select * from `+table+` where user_id = $1) t`, userID).Query(postgres.ForEachValue(visit))
	}
}

func (s Service) exportEvents(ctx context.Context) exportQuery {
	return func(db postgres.Queuer, userID string, visit func([]byte) error) {
		outbox.ExportValues(db, userID, func(value []byte) error {
			event, err := s.Decoder.Decode(ctx, value)
			if err != nil {
				return err
			}
			encoded, err := json.Marshal(event)
			if err != nil {
				return err
			}
			return visit(encoded)
		})
	}
}

// exportWriter streams query results as JSON. After the first error, which it keeps in err, it writes nothing.
type exportWriter struct {
	tx     pgx.Tx
	userID string
	output *bufio.Writer
	err    error
}

// writeArray writes prefix, and then the query's rows as an array.
func (w *exportWriter) writeArray(ctx context.Context, prefix string, query exportQuery) {
	if w.err != nil {
		return
	}
	fmt.Fprint(w.output, prefix, "[")
	batch, separator := &pgx.Batch{}, ""
	query(batch, w.userID, func(row []byte) error {
		_, err := fmt.Fprintf(w.output, "%s%s", separator, row)
		separator = ","
		return err
	})
	w.err = w.tx.SendBatch(ctx, batch).Close()
	fmt.Fprint(w.output, "]")
}
