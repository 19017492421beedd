-- +goose Up
-- A recovery made this reply from the request's event: its body is the aggregate, and its status and location are unknown.
alter table writes.replies add column restored boolean not null default false;

-- The states that writes replaced while the database might have been restored. A recovery merges against them.
create table writes.previous_states (
    user_id    text collate "C" not null,
    table_name text not null,
    id         uuid not null,
    version    bigint not null,
    state      json not null,
    primary key (user_id, table_name, id, version)
);
