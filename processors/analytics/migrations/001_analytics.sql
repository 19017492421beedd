-- +goose Up
create schema analytics;

-- An item that has been worn, but whose own event has yet to come, has version 0 and only its wears.
create table analytics.items (
    item_id     uuid not null,
    version     bigint not null,
    wears       bigint not null,
    added_at    timestamptz,
    retired_at  timestamptz,
    user_id     text collate "C" not null,
    name        text not null,
    type        text not null,
    known_type  text not null, -- a built-in type, or 'other'
    acquired_on text not null,
    price       numeric,
    currency    text not null,
    primary key (user_id, item_id)
) with (fillfactor = 80);
-- The predicate leaves version out, so that a change of laundry writes to no index.
create index items_by_wears on analytics.items (user_id, wears, item_id) where added_at is not null and retired_at is null;

-- The highest version of each wear, feedback, gap and profile, cut down to what is counted.
create table analytics.facts (
    id       uuid not null,
    version  bigint not null,
    worn_at  timestamptz,      -- of a wear that stands
    rating   integer not null, -- of feedback that stands, and otherwise 0
    user_id  text collate "C" not null,
    kind     text collate "C" not null,
    label    text not null,    -- a feedback's occasion, a gap's status or a profile's time zone
    item_ids uuid[] not null,
    primary key (user_id, kind, id)
);

-- Each user's running sums. A row whose sums are both zero is deleted.
create table analytics.tallies (
    count   bigint not null,
    user_id text collate "C" not null,
    figure  text collate "C" not null,
    key     text collate "C" not null,
    amount  numeric(40, 4) not null,
    primary key (user_id, figure, key)
) with (fillfactor = 80);

-- Sums over all users, split into shards that mean nothing alone. Triggers keep them, so they follow
-- every change to the tables above, whether by the processor, an erasure, a rebuild or an operator.
create table analytics.overall (
    count  bigint not null,
    shard  integer not null,
    figure text collate "C" not null,
    key    text collate "C" not null,
    amount numeric(40, 4) not null,
    primary key (figure, key, shard)
) with (fillfactor = 50);

create type analytics.change as (figure text, key text, count bigint, amount numeric);

-- A transaction writes only to a shard that it holds until it ends, and takes the first that is free.
-- So none waits for another, and there are only as many shards as there have been writers at once.
-- +goose StatementBegin
create function analytics.add_to_overall(changes analytics.change[]) returns void language plpgsql strict as $$
declare
    held integer := 0;
begin
    while not pg_try_advisory_xact_lock(hashtext('analytics.overall'), held) loop
        held := held + 1;
    end loop;
    insert into analytics.overall as o (shard, figure, key, count, amount)
    select held, figure, key, sum(count), sum(amount) from unnest(changes)
    group by figure, key having sum(count) <> 0 or sum(amount) <> 0
    on conflict (figure, key, shard) do update set count = o.count + excluded.count, amount = o.amount + excluded.amount;
end $$;
-- +goose StatementEnd

-- A user is counted by their one tally of items added.
-- +goose StatementBegin
create function analytics.follow_tallies() returns trigger language plpgsql as $$
declare
    changes analytics.change[];
    users   bigint := 0;
begin
    if tg_op <> 'DELETE' then
        select array_agg((figure, key, count, amount)::analytics.change), coalesce(sum(tallies) filter (where figure = 'added'), 0)
        into changes, users
        from (select figure, key, sum(count) count, sum(amount) amount, count(*) tallies from new_rows group by 1, 2) sums;
    end if;
    if tg_op <> 'INSERT' then
        select changes || array_agg((figure, key, -count, -amount)::analytics.change), users - coalesce(sum(tallies) filter (where figure = 'added'), 0)
        into changes, users
        from (select figure, key, sum(count) count, sum(amount) amount, count(*) tallies from old_rows group by 1, 2) sums;
    end if;
    if changes is not null then
        perform analytics.add_to_overall(changes || ('users', '', users, 0)::analytics.change);
    end if;
    return null;
end $$;
-- +goose StatementEnd

-- Wears by type come straight from the items, which spares a tally for each item of each wear.
-- +goose StatementBegin
create function analytics.follow_items() returns trigger language plpgsql as $$
declare
    changes analytics.change[];
begin
    if tg_op <> 'DELETE' then
        changes := array(select ('type_wears', known_type, sum(wears), 0)::analytics.change from new_rows where version > 0 group by known_type);
    end if;
    if tg_op <> 'INSERT' then
        changes := changes || array(select ('type_wears', known_type, -sum(wears), 0)::analytics.change from old_rows where version > 0 group by known_type);
    end if;
    if cardinality(changes) > 0 then
        perform analytics.add_to_overall(changes);
    end if;
    return null;
end $$;
-- +goose StatementEnd

create trigger inserted after insert on analytics.tallies referencing new table new_rows
    execute function analytics.follow_tallies();
create trigger updated after update on analytics.tallies referencing old table old_rows new table new_rows
    execute function analytics.follow_tallies();
create trigger deleted after delete on analytics.tallies referencing old table old_rows
    execute function analytics.follow_tallies();
create trigger inserted after insert on analytics.items referencing new table new_rows
    execute function analytics.follow_items();
create trigger updated after update on analytics.items referencing old table old_rows new table new_rows
    execute function analytics.follow_items();
create trigger deleted after delete on analytics.items referencing old table old_rows
    execute function analytics.follow_items();
