-- +goose Up
create schema ops;

-- Who did what, and how far it has got.
create table ops.actions (
    id          uuid primary key,
    actor       text not null,
    name        text not null,
    request     jsonb not null,
    done        bigint not null default 0,
    total       bigint not null default 0,
    result      jsonb,
    error       text not null default '',
    started_at  timestamptz not null default now(),
    alive_at    timestamptz not null default now(), -- one that stops renewing this was killed
    finished_at timestamptz,
    key         text, -- the actor's Idempotency-Key, if one was sent
    fingerprint bytea, -- of the request that it was sent with
    unique (actor, key)
);

-- The user ids in an action's request and result, so that an erasure finds them.
create function ops.named_users(request jsonb, result jsonb) returns jsonb immutable
return jsonb_path_query_array(request, '$.userId') ||
    jsonb_path_query_array(coalesce(result, '{}'), '$.changedUsers[*]') ||
    jsonb_path_query_array(coalesce(result, '{}'), '$.failedUsers[*]') ||
    jsonb_path_query_array(coalesce(result, '{}'), '$.erasedUsers[*]');
create index on ops.actions using gin (ops.named_users(request, result));
