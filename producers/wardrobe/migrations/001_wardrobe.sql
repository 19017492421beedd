-- +goose Up
create schema wardrobe;

-- Room is left on each page because every wear updates its items.
create table wardrobe.items (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
) with (fillfactor = 80);

-- One row for each user: how many items they own.
create table wardrobe.sizes (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
) with (fillfactor = 80);
