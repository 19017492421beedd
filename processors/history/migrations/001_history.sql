-- +goose Up
create schema history;

-- A retracted wear keeps only its version.
create table history.wears (
    wear_id  uuid not null,
    version  bigint not null,
    worn_at  timestamptz,
    user_id  text collate "C" not null,
    occasion text collate "C",
    item_ids uuid[],
    items    json,
    weather  json,
    primary key (user_id, wear_id)
);
-- One index serves lists with and without an occasion: a user has few occasions, and a list merges them.
create index wears_by_time on history.wears (user_id, occasion, worn_at, wear_id) where worn_at is not null;

-- The same order for each item, over the wears that stand.
create table history.worn_items (
    item_id  uuid not null,
    wear_id  uuid not null,
    worn_at  timestamptz not null,
    user_id  text collate "C" not null,
    occasion text collate "C" not null,
    primary key (user_id, item_id, occasion, worn_at, wear_id)
);

-- Feedback may arrive before its wear. Once withdrawn it has no rating.
create table history.feedback (
    wear_id uuid not null,
    version bigint not null,
    rating  integer,
    user_id text collate "C" not null,
    comment text not null,
    primary key (user_id, wear_id)
);
