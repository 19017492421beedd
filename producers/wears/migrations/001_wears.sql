-- +goose Up
create schema wears;

create table wears.wears (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
);
