package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Sequence is the sequence of an identity or serial column. Names are quoted for use in SQL.
type Sequence struct {
	Name, Table, Column string
	// LastValue is the value before the next one that the sequence returns. MaxID is the column's highest value.
	LastValue, MaxID int64
}

// String describes a lagging sequence.
func (s Sequence) String() string {
	return fmt.Sprintf("sequence %s is at %d, below the highest %s in %s (%d)", s.Name, s.LastValue, s.Column, s.Table, s.MaxID)
}

// selectSequences finds the sequences of the version tables, whose prefix is $1, and those in each schema that is
// named after a migrated module. Other applications may share the database, and their sequences are left alone.
const selectSequences = `
	select s.seqrelid::regclass::text, t.oid::regclass::text, quote_ident(a.attname)
	from pg_sequence s
	join pg_depend d on d.classid = 'pg_class'::regclass and d.objid = s.seqrelid and d.refclassid = 'pg_class'::regclass
	join pg_class t on t.oid = d.refobjid
	join pg_attribute a on a.attrelid = t.oid and a.attnum = d.refobjsubid
	join pg_namespace n on n.oid = t.relnamespace
	where s.seqincrement > 0 and not s.seqcycle and pg_has_role(t.relowner, 'usage')
		and (starts_with(t.relname, $1) or to_regclass(quote_ident($1 || n.nspname)) is not null)
	order by 1`

// FindLaggingSequences returns our sequences whose next value is not above every id in their table, as after a move
// by logical replication, which copies rows but not sequences. It changes nothing and blocks no write.
func FindLaggingSequences(ctx context.Context, pool *pgxpool.Pool) (lagging []Sequence, err error) {
	rows, _ := pool.Query(ctx, selectSequences, VersionTable(""))
	sequences, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (s Sequence, err error) {
		err = row.Scan(&s.Name, &s.Table, &s.Column)
		return s, err
	})
	if err != nil {
		return nil, fmt.Errorf("list sequences: %w", err)
	}
	var batch pgx.Batch
	for _, s := range sequences {
		batch.Queue(s.buildLagQuery()).Query(ForEach([]any{&s.LastValue, &s.MaxID}, func() error {
			lagging = append(lagging, s)
			return nil
		}))
	}
	err = pool.SendBatch(ctx, &batch).Close()
	if err != nil {
		return nil, fmt.Errorf("read sequences: %w", err)
	}
	return lagging, nil
}

// buildLagQuery returns a query that has a row only if the sequence lags. Concurrent inserts cannot cause one:
// max_id comes from the statement's snapshot, and the sequence is read after that is taken.
func (s Sequence) buildLagQuery() string {
	return fmt.Sprintf(`
		select * from (select last_value - (not is_called)::int as last_value, (select max(%s) from %s) as max_id from %s) state
		where last_value < max_id`, s.Column, s.Table, s.Name)
}

// RepairSequences raises each sequence that [FindLaggingSequences] returns to its table's highest id.
// It is safe during live traffic, and takes no lock unless a sequence lags.
func RepairSequences(ctx context.Context, pool *pgxpool.Pool) error {
	lagging, err := FindLaggingSequences(ctx, pool)
	if err != nil {
		return err
	}
	for _, s := range lagging {
		const maxAttempts = 10
		err = s.raiseToMaxID(ctx, pool)
		for attempt := 1; IsContention(err) && attempt < maxAttempts; attempt++ {
			err = s.raiseToMaxID(ctx, pool)
		}
		if err != nil {
			return fmt.Errorf("raise sequence %s: %w", s.Name, err)
		}
	}
	return nil
}

func (s Sequence) raiseToMaxID(ctx context.Context, pool *pgxpool.Pool) error {
	return Transact(ctx, pool, func(tx *Tx) error {
		// Without the lock, inserts could advance the sequence past max_id, and setval would then lower it.
		tx.Queue(`lock table ` + s.Table + ` in share row exclusive mode`)
		tx.Queue(`select setval($1::text::regclass, max_id) from (`+s.buildLagQuery()+`) lagging`, s.Name)
		return nil
	})
}
