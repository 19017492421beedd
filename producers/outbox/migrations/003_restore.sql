-- +goose Up
-- The record's header of that name, from which a recovery restores the request's stored reply.
alter table outbox.events add column idempotency text not null default '';

-- The last time that Kafka was found to hold no event which this database lacks. The finding stops being valid when the
-- server restarts, as in any failover or physical restore, and when this row is copied, which changes its xmin.
create table outbox.restore_check (
    one               boolean primary key default true check (one),
    server_started_at timestamptz,
    written_by        xid,
    recheck_until     timestamptz not null default 'epoch'
);
insert into outbox.restore_check default values;

-- Every event before these offsets was committed to this database. They go back with a restore.
create table outbox.checkpoints (
    topic       text not null,
    partition   integer not null,
    next_offset bigint not null,
    primary key (topic, partition)
) with (fillfactor = 20);

-- The work list of a recovery: records that Kafka holds and outbox.events lacks. It is empty at any other time.
create table outbox.lost_records (
    key         text collate "C" not null,
    event_id    uuid not null,
    topic       text not null,
    traceparent text not null,
    idempotency text not null,
    value       bytea not null,
    primary key (key, event_id)
);
