-- +goose Up
create schema profile;

create table profile.profiles (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
);

create table profile.plans (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
);
-- Times are whole seconds in UTC, so their text sorts as they do.
create index on profile.plans (user_id, ((state ->> 'startsAt') collate "C"), id) where live;

create table profile.dismissals (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
);
