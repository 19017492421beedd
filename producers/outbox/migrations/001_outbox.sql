-- +goose Up
create schema outbox;

-- A row is the final Kafka record, and never changes. Each header has a column, and the time has no zone (it is UTC),
-- because that is what Debezium's outbox router reads.
create table outbox.events (
    id             bigint generated always as identity primary key,
    event_id       uuid not null,
    created_at     timestamp not null,
    resent         boolean not null default false, -- a copy of an earlier row, made by a repair
    topic          text collate "C" not null,
    user_id        text collate "C" not null,
    type           text not null,
    correlation_id text collate "C" not null,
    traceparent    text not null,
    value          bytea not null
);
create index on outbox.events (user_id, topic, id);
create index on outbox.events (event_id);
create index on outbox.events (correlation_id);

-- The rows that Kafka is not yet known to hold.
create table outbox.pending (
    id      bigint primary key,
    refusal text -- why the broker refused it
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000, vacuum_truncate = false);

create table outbox.settings (
    one            boolean primary key default true check (one),
    prefix         text not null,
    pruned_through timestamp not null default 'epoch' -- no row created after this has been pruned
);

-- The registry's ids, so that neither writing nor our own reading needs the registry.
create table outbox.schemas (
    id      integer primary key,
    type    text not null,
    version integer not null,
    schema  text not null,
    unique (type, version)
);

-- Kafka's own ids, which tell a topic from a later one of the same name.
create table outbox.topics (
    name text primary key,
    id   uuid not null
);

create table outbox.relay (
    one        boolean primary key default true check (one),
    leader     text not null default '',
    expires_at timestamptz not null default 'epoch',
    trouble    text not null default ''
);
insert into outbox.relay default values;
