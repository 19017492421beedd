-- +goose Up
create schema counter;

create table counter.counts (
    user_id text collate "C" primary key,
    events  bigint not null
);
