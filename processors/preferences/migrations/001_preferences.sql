-- +goose Up
create schema preferences;

-- The highest version of the feedback on each wear, and where its evidence is.
create table preferences.feedback (
    user_id  text collate "C" not null,
    wear_id  uuid not null,
    version  bigint not null,
    worn_at  timestamptz not null,
    subjects text not null, -- separated by spaces
    primary key (user_id, wear_id)
);

create table preferences.evidence (
    user_id     text collate "C" not null,
    subject     text collate "C" not null, -- an item's id, or 'warmth'
    worn_at     timestamptz not null,
    wear_id     uuid not null,
    feedback_id uuid not null,
    value       float8 not null,
    weight      float8 not null,
    source      text not null,
    words       text not null,
    type        text not null,
    colors      text not null, -- separated by spaces
    primary key (user_id, subject, worn_at, wear_id)
);

-- Each subject's evidence, added up. Colours and types are added up from these rows when they are read.
create table preferences.tallies (
    user_id text collate "C" not null,
    subject text collate "C" not null,
    pieces  integer not null,
    weight  numeric not null,
    leaning numeric not null,
    newest  timestamptz not null, -- this, the type and the colours are those of the newest piece
    type    text not null,
    colors  text not null,
    primary key (user_id, subject)
) with (fillfactor = 80);

create table preferences.profiles (
    user_id text collate "C" primary key,
    version bigint not null,
    stated  jsonb not null -- "like" or "dislike", by subject
);

create table preferences.announced (
    user_id        text collate "C" not null,
    kind           text collate "C" not null,
    subject        text collate "C" not null,
    version        bigint not null,
    score          float8 not null,
    confidence     float8 not null,
    evidence_count integer not null,
    stated         text not null,
    strong_dislike boolean not null,
    primary key (user_id, kind, subject)
) with (fillfactor = 80);
