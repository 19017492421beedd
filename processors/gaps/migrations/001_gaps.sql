-- +goose Up
create schema gaps;

-- An item and the user's taste for it come on different topics, so each has its own version, which is 0 until it comes.
create table gaps.items (
    user_id       text collate "C" not null,
    id            uuid not null,
    version       bigint not null,
    taste_version bigint not null,
    uses          integer not null, -- the set of needs that it can meet, as bits; empty once it is retired
    disliked      boolean not null, -- for itself, its type or a colour
    words         text not null,    -- its type and colours, separated by spaces
    taste         text not null,    -- like, dislike or empty
    primary key (user_id, id)
) with (fillfactor = 80);
create index on gaps.items (user_id) where disliked;

-- Wears and plans.
create table gaps.outings (
    user_id   text collate "C" not null,
    planned   boolean not null,
    id        uuid not null,
    version   bigint not null,
    at        bigint not null,           -- Unix seconds
    situation text collate "C" not null, -- empty once it is retracted or cancelled
    primary key (user_id, planned, id)
);
create index on gaps.outings (user_id, situation, at) where situation <> '';

-- All that the rules need to know of a user, in a size that does not grow with their items or outings.
create table gaps.standings (
    user_id  text collate "C" primary key,
    standing json not null
) with (fillfactor = 50);

create table gaps.announced (
    user_id    text collate "C" not null,
    category   text collate "C" not null,
    version    bigint not null,
    state      json not null,
    changed_at timestamptz not null default now(),
    primary key (user_id, category)
);

create table gaps.log (
    user_id      text collate "C" not null,
    category     text collate "C" not null,
    version      bigint not null,
    change       text not null,
    status       text not null,
    reason       text not null,
    priority     text not null,
    explanation  text not null,
    causation_id uuid,
    at           timestamptz not null default now(),
    primary key (user_id, category, version)
);
