-- +goose Up
alter table processing.users
    -- How many aggregates the processor has announced in this generation. Null until setup has counted an existing user's.
    add column announced_count bigint,
    -- For each topic, the id of the user's last outbox row that a rebuild has covered.
    add column rebuilt_through jsonb;
alter table processing.users alter column announced_count set default 0;

-- The event's generation or version cannot have come from its publisher, so no write is missing from the processor.
alter table processing.dead_letters add column invalid_envelope boolean not null default false;
