-- +goose Up
create schema auth;

create table auth.keys (
    id          text primary key,
    hash        bytea not null unique, -- a secret is random, so a plain SHA-256 cannot be reversed
    name        text not null,
    scopes      text[] not null,
    user_prefix text not null,
    created_at  timestamptz not null default now(),
    revoked_at  timestamptz
);
