-- +goose Up
-- Every id that a schema has had, once a registry that was reset could not restore its id. Otherwise it is empty.
-- outbox.schemas keeps the original id, and no id ever stands for two schemas, so every old record stays decodable.
create table outbox.schema_aliases (
    id          integer primary key,
    original_id integer not null, -- in outbox.schemas
    current_id  integer not null, -- the id that the registry resolves, which events are published with
    replaced_at timestamptz not null default now()
);
