-- +goose Up
-- The relay relies on every pending row having its event. A foreign key would make each write pay for that.
-- +goose StatementBegin
create function outbox.drop_pending() returns trigger language plpgsql set enable_seqscan = off set jit = off as $$
begin
    if tg_op = 'TRUNCATE' then
        delete from outbox.pending;
    else
        delete from outbox.pending where id = any(array(select id from old_rows));
    end if;
    return null;
end $$;
-- +goose StatementEnd

create trigger deleted after delete on outbox.events referencing old table old_rows execute function outbox.drop_pending();
create trigger truncated after truncate on outbox.events execute function outbox.drop_pending();
