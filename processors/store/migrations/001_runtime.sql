-- +goose Up
create schema processing;

create table processing.consumers (
    name            text primary key,
    epoch           bigint not null default 0, -- a member that joined in an earlier one can commit nothing
    paused          boolean not null default false,
    suspended_until timestamptz not null default 'epoch', -- a pause that ends by itself
    diverged        text not null default '', -- how Kafka and this database disagree; only a recovery clears it
    trouble         text not null default '', -- what a member last failed at; it repeats this while the trouble lasts
    trouble_at      timestamptz not null default 'epoch',
    isolate_until   timestamptz not null default 'epoch' -- until then every failure is poison, however many there are
);

-- The row that a batch locks, so that one user's events are applied by one transaction at a time.
create table processing.users (
    consumer   text collate "C" not null,
    user_id    text collate "C" not null,
    generation bigint not null default 0,
    erased_at  timestamptz, -- when that generation began, unless it is the first
    repair     uuid, -- the last repair that had the user's sums counted again
    primary key (consumer, user_id)
);

-- The position is that of the latest delivery. A record that is not an event has an id derived from its position.
create table processing.processed_events (
    event_id     uuid not null,
    processed_at timestamptz not null default now(),
    "offset"     bigint not null,
    partition    integer not null,
    consumer     text collate "C" not null,
    topic        text collate "C" not null,
    outcome      text not null, -- applied, skipped, dead or discarded
    primary key (event_id, consumer) -- the id leads, so that no plan can settle for scanning all of a consumer's rows
);

-- How far each partition has been stored. The group's own offset is never further on, unless the database went back.
create table processing.positions (
    consumer    text not null,
    topic       text not null,
    partition   integer not null,
    topic_id    uuid not null,
    next_offset bigint not null,
    skipped_to  bigint not null default 0, -- an operator moved the group here, past records that it had not read
    primary key (consumer, topic, partition)
) with (fillfactor = 20);

create table processing.dead_letters (
    consumer    text collate "C" not null,
    id          uuid not null, -- as in processed_events
    event_id    uuid,          -- from the value, or else the header
    event_type  text not null, -- likewise, or else empty
    user_id     text collate "C",
    topic       text not null,
    partition   integer not null,
    "offset"    bigint not null,
    produced_at timestamptz not null,
    key         bytea,
    value       bytea,
    header_keys   bytea[] not null,
    header_values bytea[] not null,
    error       text not null,
    attempts    integer not null,
    failed_at   timestamptz not null default now(),
    copied      boolean not null default false, -- to the dead-letter topic
    primary key (id, consumer)
);
create index on processing.dead_letters (user_id, consumer);
create index on processing.dead_letters (consumer) where not copied;

-- Offsets that retention deleted before they were read, from first_offset up to but not including end_offset.
create table processing.lost_ranges (
    consumer     text not null,
    topic        text not null,
    partition    integer not null,
    first_offset bigint not null,
    end_offset   bigint not null,
    noticed_at   timestamptz not null default now(),
    primary key (consumer, topic, partition, first_offset)
);
