-- +goose Up
create schema feedback;

-- One row for each wear that has had feedback, under the wear's id.
create table feedback.feedback (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
);

-- The wear that each feedback id was given for.
create table feedback.ids (
    id      uuid not null,
    version bigint not null,
    live    boolean not null,
    user_id text collate "C" not null,
    state   json not null,
    primary key (user_id, id)
);
