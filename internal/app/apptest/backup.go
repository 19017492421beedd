package apptest

import "github.com/outfitguru/outfitguru/internal/testutil"

// BackUp copies every table. restore closes no connection, so a running process is not notified.
func (s *Stack) BackUp() (restore func()) {
	forEachTable := func(statements string) string {
		return `do $$ declare t record; begin
			for t in select schemaname as s, tablename as n from pg_tables
				where schemaname not in ('pg_catalog', 'information_schema', 'backup') and tablename not like 'outfitguru%'
			loop execute format('` + statements + `', t.s, t.n); end loop; end $$;`
	}
	testutil.Exec(s.t, s.Pool, `create schema backup; create table backup.sequence as select last_value from outbox.events_id_seq;`+
		forEachTable(`create table backup.%1$s_%2$s as table %1$s.%2$s`))
	return func() {
		testutil.WaitUntil(s.t, "the restore to acquire its locks", func() bool {
			_, err := s.Pool.Exec(s.t.Context(), `set local session_replication_role = replica;`+
				forEachTable(`delete from %1$s.%2$s; insert into %1$s.%2$s overriding system value table backup.%1$s_%2$s`)+
				`select setval('outbox.events_id_seq', (table backup.sequence));`)
			return err == nil
		})
	}
}
