-- +goose Up
create schema writes;

-- The row that every write locks. It outlives erasure, to remember the generation.
create table writes.users (
    user_id    text collate "C" primary key,
    generation bigint not null default 0
);

-- The first reply to each idempotency key. Erasure empties a row and keeps it, so that a late retry does not run afresh.
create table writes.replies (
    created_at  timestamptz not null default now(),
    key         uuid not null, -- a hash of the key
    fingerprint uuid,          -- a hash of the request; null once erased
    event_id    uuid,
    version     bigint not null,
    status      smallint not null,
    user_id     text collate "C" not null,
    location    text not null,
    body        bytea,
    primary key (user_id, key)
);
create index on writes.replies (created_at);
