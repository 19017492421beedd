SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA analytics;
CREATE SCHEMA auth;
CREATE SCHEMA feedback;
CREATE SCHEMA gaps;
CREATE SCHEMA history;
CREATE SCHEMA ops;
CREATE SCHEMA outbox;
CREATE SCHEMA preferences;
CREATE SCHEMA processing;
CREATE SCHEMA profile;
CREATE SCHEMA wardrobe;
CREATE SCHEMA wears;
CREATE SCHEMA writes;
CREATE TYPE analytics.change AS (
	figure text,
	key text,
	count bigint,
	amount numeric
);
CREATE FUNCTION analytics.add_to_overall(changes analytics.change[]) RETURNS void
    LANGUAGE plpgsql STRICT
    AS $$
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
CREATE FUNCTION analytics.follow_items() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION analytics.follow_tallies() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION ops.named_users(request jsonb, result jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    RETURN (((jsonb_path_query_array(request, '$."userId"'::jsonpath) || jsonb_path_query_array(COALESCE(result, '{}'::jsonb), '$."changedUsers"[*]'::jsonpath)) || jsonb_path_query_array(COALESCE(result, '{}'::jsonb), '$."failedUsers"[*]'::jsonpath)) || jsonb_path_query_array(COALESCE(result, '{}'::jsonb), '$."erasedUsers"[*]'::jsonpath));
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE analytics.facts (
    id uuid NOT NULL,
    version bigint NOT NULL,
    worn_at timestamp with time zone,
    rating integer NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL,
    item_ids uuid[] NOT NULL
);
CREATE TABLE analytics.items (
    item_id uuid NOT NULL,
    version bigint NOT NULL,
    wears bigint NOT NULL,
    added_at timestamp with time zone,
    retired_at timestamp with time zone,
    user_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    type text NOT NULL,
    known_type text NOT NULL,
    acquired_on text NOT NULL,
    price numeric,
    currency text NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE analytics.overall (
    count bigint NOT NULL,
    shard integer NOT NULL,
    figure text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    amount numeric(40,4) NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE analytics.tallies (
    count bigint NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    figure text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    amount numeric(40,4) NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE auth.keys (
    id text NOT NULL,
    hash bytea NOT NULL,
    name text NOT NULL,
    scopes text[] NOT NULL,
    user_prefix text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE feedback.feedback (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
);
CREATE TABLE feedback.ids (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
);
CREATE TABLE gaps.announced (
    user_id text NOT NULL COLLATE pg_catalog."C",
    category text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    state json NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE gaps.items (
    user_id text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    version bigint NOT NULL,
    taste_version bigint NOT NULL,
    uses integer NOT NULL,
    disliked boolean NOT NULL,
    words text NOT NULL,
    taste text NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE gaps.log (
    user_id text NOT NULL COLLATE pg_catalog."C",
    category text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    change text NOT NULL,
    status text NOT NULL,
    reason text NOT NULL,
    priority text NOT NULL,
    explanation text NOT NULL,
    causation_id uuid,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE gaps.outings (
    user_id text NOT NULL COLLATE pg_catalog."C",
    planned boolean NOT NULL,
    id uuid NOT NULL,
    version bigint NOT NULL,
    at bigint NOT NULL,
    situation text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE gaps.standings (
    user_id text NOT NULL COLLATE pg_catalog."C",
    standing json NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE history.feedback (
    wear_id uuid NOT NULL,
    version bigint NOT NULL,
    rating integer,
    user_id text NOT NULL COLLATE pg_catalog."C",
    comment text NOT NULL
);
CREATE TABLE history.wears (
    wear_id uuid NOT NULL,
    version bigint NOT NULL,
    worn_at timestamp with time zone,
    user_id text NOT NULL COLLATE pg_catalog."C",
    occasion text COLLATE pg_catalog."C",
    item_ids uuid[],
    items json,
    weather json
);
CREATE TABLE history.worn_items (
    item_id uuid NOT NULL,
    wear_id uuid NOT NULL,
    worn_at timestamp with time zone NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    occasion text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE ops.actions (
    id uuid NOT NULL,
    actor text NOT NULL,
    name text NOT NULL,
    request jsonb NOT NULL,
    done bigint DEFAULT 0 NOT NULL,
    total bigint DEFAULT 0 NOT NULL,
    result jsonb,
    error text DEFAULT ''::text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    alive_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    key text,
    fingerprint bytea
);
CREATE TABLE outbox.events (
    id bigint NOT NULL,
    event_id uuid NOT NULL,
    created_at timestamp without time zone NOT NULL,
    resent boolean DEFAULT false NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    correlation_id text NOT NULL COLLATE pg_catalog."C",
    traceparent text NOT NULL,
    value bytea NOT NULL
);
ALTER TABLE outbox.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME outbox.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE outbox.pending (
    id bigint NOT NULL,
    refusal text
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='50000', vacuum_truncate='false');
CREATE TABLE outbox.relay (
    one boolean DEFAULT true NOT NULL,
    leader text DEFAULT ''::text NOT NULL,
    expires_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    trouble text DEFAULT ''::text NOT NULL,
    CONSTRAINT relay_one_check CHECK (one)
);
CREATE TABLE outbox.schemas (
    id integer NOT NULL,
    type text NOT NULL,
    version integer NOT NULL,
    schema text NOT NULL
);
CREATE TABLE outbox.settings (
    one boolean DEFAULT true NOT NULL,
    prefix text NOT NULL,
    pruned_through timestamp without time zone DEFAULT '1970-01-01 00:00:00'::timestamp without time zone NOT NULL,
    CONSTRAINT settings_one_check CHECK (one)
);
CREATE TABLE outbox.topics (
    name text NOT NULL,
    id uuid NOT NULL
);
CREATE TABLE preferences.announced (
    user_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    score double precision NOT NULL,
    confidence double precision NOT NULL,
    evidence_count integer NOT NULL,
    stated text NOT NULL,
    strong_dislike boolean NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE preferences.evidence (
    user_id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    worn_at timestamp with time zone NOT NULL,
    wear_id uuid NOT NULL,
    feedback_id uuid NOT NULL,
    value double precision NOT NULL,
    weight double precision NOT NULL,
    source text NOT NULL,
    words text NOT NULL,
    type text NOT NULL,
    colors text NOT NULL
);
CREATE TABLE preferences.feedback (
    user_id text NOT NULL COLLATE pg_catalog."C",
    wear_id uuid NOT NULL,
    version bigint NOT NULL,
    worn_at timestamp with time zone NOT NULL,
    subjects text NOT NULL
);
CREATE TABLE preferences.profiles (
    user_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    stated jsonb NOT NULL
);
CREATE TABLE preferences.tallies (
    user_id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    pieces integer NOT NULL,
    weight numeric NOT NULL,
    leaning numeric NOT NULL,
    newest timestamp with time zone NOT NULL,
    type text NOT NULL,
    colors text NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE processing.consumers (
    name text NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    suspended_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    diverged text DEFAULT ''::text NOT NULL,
    trouble text DEFAULT ''::text NOT NULL,
    trouble_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    isolate_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL
);
CREATE TABLE processing.dead_letters (
    consumer text NOT NULL COLLATE pg_catalog."C",
    id uuid NOT NULL,
    event_id uuid,
    event_type text NOT NULL,
    user_id text COLLATE pg_catalog."C",
    topic text NOT NULL,
    partition integer NOT NULL,
    "offset" bigint NOT NULL,
    produced_at timestamp with time zone NOT NULL,
    key bytea,
    value bytea,
    header_keys bytea[] NOT NULL,
    header_values bytea[] NOT NULL,
    error text NOT NULL,
    attempts integer NOT NULL,
    failed_at timestamp with time zone DEFAULT now() NOT NULL,
    copied boolean DEFAULT false NOT NULL
);
CREATE TABLE processing.lost_ranges (
    consumer text NOT NULL,
    topic text NOT NULL,
    partition integer NOT NULL,
    first_offset bigint NOT NULL,
    end_offset bigint NOT NULL,
    noticed_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE processing.positions (
    consumer text NOT NULL,
    topic text NOT NULL,
    partition integer NOT NULL,
    topic_id uuid NOT NULL,
    next_offset bigint NOT NULL,
    skipped_to bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='20');
CREATE TABLE processing.processed_events (
    event_id uuid NOT NULL,
    processed_at timestamp with time zone DEFAULT now() NOT NULL,
    "offset" bigint NOT NULL,
    partition integer NOT NULL,
    consumer text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL
);
CREATE TABLE processing.users (
    consumer text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    generation bigint DEFAULT 0 NOT NULL,
    erased_at timestamp with time zone,
    repair uuid
);
CREATE TABLE profile.dismissals (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
);
CREATE TABLE profile.plans (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
);
CREATE TABLE profile.profiles (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
);
CREATE TABLE public.outfitguru_migrations_analytics (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_analytics ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_analytics_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_auth (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_auth ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_auth_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_feedback (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_feedback ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_feedback_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_gaps (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_gaps ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_gaps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_history (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_history ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_ops (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_ops ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_ops_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_outbox (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_outbox ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_preferences (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_preferences ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_preferences_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_processing (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_processing ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_processing_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_profile (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_profile ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_profile_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_wardrobe (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_wardrobe ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_wardrobe_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_wears (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_wears ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_wears_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_migrations_writes (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.outfitguru_migrations_writes ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.outfitguru_migrations_writes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.outfitguru_required_migrations (
    part text NOT NULL,
    version bigint NOT NULL
);
CREATE TABLE wardrobe.items (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE wardrobe.sizes (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE wears.wears (
    id uuid NOT NULL,
    version bigint NOT NULL,
    live boolean NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    state json NOT NULL
);
CREATE TABLE writes.replies (
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    key uuid NOT NULL,
    fingerprint uuid,
    event_id uuid,
    version bigint NOT NULL,
    status smallint NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    location text NOT NULL,
    body bytea
);
CREATE TABLE writes.users (
    user_id text NOT NULL COLLATE pg_catalog."C",
    generation bigint DEFAULT 0 NOT NULL
);
INSERT INTO analytics.facts VALUES ('00000000-0000-0000-0000-000000000000', 1, NULL, 0, 'ann 安', 'profile', 'Europe/Lisbon', '{}');
INSERT INTO analytics.facts VALUES ('01a2d694-2528-7956-bd8d-4b3973983044', 1, '2026-12-12 13:26:02.792138+00', 0, 'ann 安', 'wear', '', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2526-7411-b87c-c7e2536ca73c,01a2d694-2527-7491-824f-3c84942f7c8d,01a2d694-2527-7cce-b476-61809314cedf}');
INSERT INTO analytics.facts VALUES ('01a2d694-2528-7956-bd8d-4b3973983044', 1, NULL, 2, 'ann 安', 'feedback', 'important_meeting', '{}');
INSERT INTO analytics.facts VALUES ('01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, '2026-12-19 13:26:02.799258+00', 0, 'ann 安', 'wear', '', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2526-7411-b87c-c7e2536ca73c,01a2d694-2527-7491-824f-3c84942f7c8d,01a2d694-2527-7cce-b476-61809314cedf}');
INSERT INTO analytics.facts VALUES ('01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, NULL, 2, 'ann 安', 'feedback', 'important_meeting', '{}');
INSERT INTO analytics.facts VALUES ('4222b04c-7a1e-5ed2-9149-dfc15b78e008', 2, NULL, 0, 'ann 安', 'gap', 'resolved', '{}');
INSERT INTO analytics.facts VALUES ('c07e8241-ee02-5ad8-a7f5-e66e12950eb1', 2, NULL, 0, 'ann 安', 'gap', 'resolved', '{}');
INSERT INTO analytics.facts VALUES ('01a2d694-2537-721b-8d13-fe2b9d21355f', 1, '2026-12-26 13:26:02.80409+00', 0, 'ann 安', 'wear', '', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2526-7411-b87c-c7e2536ca73c,01a2d694-2527-7491-824f-3c84942f7c8d,01a2d694-2527-7cce-b476-61809314cedf}');
INSERT INTO analytics.facts VALUES ('01a2d694-2537-721b-8d13-fe2b9d21355f', 1, NULL, 2, 'ann 安', 'feedback', 'important_meeting', '{}');
INSERT INTO analytics.facts VALUES ('01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, '2027-01-02 13:26:02.872267+00', 0, 'ann 安', 'wear', '', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2574-7e5c-ab63-a0527a29af15}');
INSERT INTO analytics.facts VALUES ('2661b441-c82b-5243-b09d-64b53c8aeba4', 5, NULL, 0, 'ann 安', 'gap', 'resolved', '{}');
INSERT INTO analytics.facts VALUES ('62234831-a0bc-563c-9e98-f74c5571a5bb', 5, NULL, 0, 'ann 安', 'gap', 'resolved', '{}');
INSERT INTO analytics.facts VALUES ('01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, NULL, 4, 'ann 安', 'feedback', 'office', '{}');
INSERT INTO analytics.facts VALUES ('01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, NULL, 0, 'ann 安', 'feedback', '', '{}');
INSERT INTO analytics.facts VALUES ('01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, NULL, 0, 'ann 安', 'wear', '', '{01a2d694-2527-7491-824f-3c84942f7c8d}');
INSERT INTO analytics.facts VALUES ('73c5b0ac-bb4e-51a9-94c7-a1141523d38f', 1, NULL, 0, 'ann 安', 'gap', 'open', '{}');
INSERT INTO analytics.facts VALUES ('c4fd2d4d-bbbe-5c7a-a3fd-5bda912f0260', 2, NULL, 0, 'ann 安', 'gap', 'resolved', '{}');
INSERT INTO analytics.facts VALUES ('d561daae-7a19-5597-a272-daebd86ab82a', 2, NULL, 0, 'ann 安', 'gap', 'resolved', '{}');
INSERT INTO analytics.items VALUES ('01a2d694-2526-7411-b87c-c7e2536ca73c', 1, 3, '2027-01-02 13:26:02.790084+00', NULL, 'ann 安', 'Grey trousers', 'dress_trousers', 'dress_trousers', '', NULL, '');
INSERT INTO analytics.items VALUES ('01a2d694-2527-7cce-b476-61809314cedf', 2, 3, '2027-01-02 13:26:02.791675+00', '2027-01-02 13:26:02.860343+00', 'ann 安', 'Black oxfords', 'dress_shoes', 'dress_shoes', '', NULL, '');
INSERT INTO analytics.items VALUES ('01a2d694-2524-7187-aafe-8b1c1a02c86f', 3, 4, '2027-01-02 13:26:02.786481+00', NULL, 'ann 安', 'White shirt', 'dress_shirt', 'dress_shirt', '', NULL, '');
INSERT INTO analytics.items VALUES ('01a2d694-2574-7e5c-ab63-a0527a29af15', 1, 1, '2027-01-02 13:26:02.868763+00', NULL, 'ann 安', '茶色の靴 👞', 'dress_shoes', 'dress_shoes', '2024-02-29', 120.50, 'EUR');
INSERT INTO analytics.items VALUES ('01a2d694-258a-7f00-a65f-5f445691d2f6', 1, 0, '2027-01-02 13:26:02.890348+00', NULL, 'ann 安', 'Scarf', 'scarf', 'scarf', '', NULL, '');
INSERT INTO analytics.items VALUES ('01a2d694-2527-7491-824f-3c84942f7c8d', 2, 3, '2027-01-02 13:26:02.791142+00', NULL, 'ann 安', 'Navy coat', 'coat', 'coat', '', NULL, '');
INSERT INTO analytics.overall VALUES (1, 0, 'users', '', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'worn_by_day', '2026-12-12', 0.0000);
INSERT INTO analytics.overall VALUES (0, 0, 'ratings', 'everyday', 0.0000);
INSERT INTO analytics.overall VALUES (3, 0, 'worn_by_month', '2026-12', 0.0000);
INSERT INTO analytics.overall VALUES (6, 0, 'added', '', 0.0000);
INSERT INTO analytics.overall VALUES (5, 0, 'added_by_day', '2027-01-02', 0.0000);
INSERT INTO analytics.overall VALUES (5, 0, 'added_by_month', '2027-01', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'never_worn', '', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'worn_by_day', '2026-12-19', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'gaps', 'open', 0.0000);
INSERT INTO analytics.overall VALUES (3, 0, 'type_wears', 'dress_trousers', 0.0000);
INSERT INTO analytics.overall VALUES (6, 0, 'gaps', 'resolved', 0.0000);
INSERT INTO analytics.overall VALUES (3, 0, 'ratings', 'important_meeting', 6.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'worn_by_day', '2026-12-26', 0.0000);
INSERT INTO analytics.overall VALUES (0, 0, 'gaps', 'dismissed', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'retired', '', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'retired_by_day', '2027-01-02', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'retired_by_month', '2027-01', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'added_by_month', '2024-02', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'value', 'EUR', 120.5000);
INSERT INTO analytics.overall VALUES (1, 0, 'added_by_day', '2024-02-29', 0.0000);
INSERT INTO analytics.overall VALUES (4, 0, 'type_wears', 'dress_shirt', 0.0000);
INSERT INTO analytics.overall VALUES (4, 0, 'type_wears', 'dress_shoes', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'cost', 'EUR', 120.5000);
INSERT INTO analytics.overall VALUES (1, 0, 'worn_by_day', '2027-01-02', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'worn_by_month', '2027-01', 0.0000);
INSERT INTO analytics.overall VALUES (1, 0, 'ratings', 'office', 4.0000);
INSERT INTO analytics.overall VALUES (3, 0, 'type_wears', 'coat', 0.0000);
INSERT INTO analytics.overall VALUES (4, 0, 'worn', '', 0.0000);
INSERT INTO analytics.overall VALUES (0, 0, 'worn_by_day', '2026-12-31', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'worn_by_day', '2026-12-12', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'worn_by_day', '2026-12-19', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'worn_by_day', '2026-12-26', 0.0000);
INSERT INTO analytics.tallies VALUES (3, 'ann 安', 'ratings', 'important_meeting', 6.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'retired', '', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'retired_by_day', '2027-01-02', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'retired_by_month', '2027-01', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'added_by_day', '2024-02-29', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'added_by_month', '2024-02', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'value', 'EUR', 120.5000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'cost', 'EUR', 120.5000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'worn_by_day', '2027-01-02', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'worn_by_month', '2027-01', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'ratings', 'office', 4.0000);
INSERT INTO analytics.tallies VALUES (3, 'ann 安', 'worn_by_month', '2026-12', 0.0000);
INSERT INTO analytics.tallies VALUES (4, 'ann 安', 'worn', '', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'never_worn', '', 0.0000);
INSERT INTO analytics.tallies VALUES (6, 'ann 安', 'added', '', 0.0000);
INSERT INTO analytics.tallies VALUES (5, 'ann 安', 'added_by_day', '2027-01-02', 0.0000);
INSERT INTO analytics.tallies VALUES (5, 'ann 安', 'added_by_month', '2027-01', 0.0000);
INSERT INTO analytics.tallies VALUES (1, 'ann 安', 'gaps', 'open', 0.0000);
INSERT INTO analytics.tallies VALUES (6, 'ann 安', 'gaps', 'resolved', 0.0000);
INSERT INTO auth.keys VALUES ('ksuwv2r3ei', '\xa0d5989d0e9e8f9c74349d6a06bebdcb4bafcc28c35dcdcc7183fcd109cb3c5a', 'test', '{read,write,ops}', '', '2027-01-02 13:26:02.738333+00', NULL);
INSERT INTO feedback.feedback VALUES ('01a2d694-2528-7956-bd8d-4b3973983044', 1, true, 'ann 安', '{"id":"01a2d694-252a-70a3-bbda-d0cda91af8fe","wearId":"01a2d694-2528-7956-bd8d-4b3973983044","rating":2,"comment":"The coat worked, but I hated these shoes","reading":[{"itemId":"01a2d694-2527-7491-824f-3c84942f7c8d","sentiment":0.6,"text":"The coat worked","source":"comment"},{"itemId":"01a2d694-2527-7cce-b476-61809314cedf","sentiment":-0.95,"text":"I hated these shoes","source":"comment"}],"warmth":0,"wornAt":"2026-12-12T13:26:02.792138Z","occasion":"important_meeting","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]}');
INSERT INTO feedback.feedback VALUES ('01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, true, 'ann 安', '{"id":"01a2d694-2533-741e-8773-cdca92179028","wearId":"01a2d694-252f-7e5e-8f2b-2c1a6aa2972c","rating":2,"comment":"The coat worked, but I hated these shoes","reading":[{"itemId":"01a2d694-2527-7491-824f-3c84942f7c8d","sentiment":0.6,"text":"The coat worked","source":"comment"},{"itemId":"01a2d694-2527-7cce-b476-61809314cedf","sentiment":-0.95,"text":"I hated these shoes","source":"comment"}],"warmth":0,"wornAt":"2026-12-19T13:26:02.799258Z","occasion":"important_meeting","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]}');
INSERT INTO feedback.feedback VALUES ('01a2d694-2537-721b-8d13-fe2b9d21355f', 1, true, 'ann 安', '{"id":"01a2d694-253c-7526-9d78-e4600647b2fd","wearId":"01a2d694-2537-721b-8d13-fe2b9d21355f","rating":2,"comment":"The coat worked, but I hated these shoes","reading":[{"itemId":"01a2d694-2527-7491-824f-3c84942f7c8d","sentiment":0.6,"text":"The coat worked","source":"comment"},{"itemId":"01a2d694-2527-7cce-b476-61809314cedf","sentiment":-0.95,"text":"I hated these shoes","source":"comment"}],"warmth":0,"wornAt":"2026-12-26T13:26:02.80409Z","occasion":"important_meeting","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]}');
INSERT INTO feedback.feedback VALUES ('01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, true, 'ann 安', '{"id":"01a2d694-257a-7070-8b06-f6be6ce65d8b","wearId":"01a2d694-2578-77d0-b3eb-c6066cc3395c","rating":4,"comment":"Too cold, but I loved the shirt","reading":[{"itemId":"01a2d694-2524-7187-aafe-8b1c1a02c86f","sentiment":0.95,"text":"I loved the shirt","source":"comment"},{"itemId":"01a2d694-2574-7e5c-ab63-a0527a29af15","sentiment":0.5,"text":"","source":"structured"}],"warmth":-1,"wornAt":"2027-01-02T13:26:02.872267Z","occasion":"office","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2574-7e5c-ab63-a0527a29af15","name":"茶色の靴 👞","type":"dress_shoes","slot":"footwear","colors":["brown"]}]}');
INSERT INTO feedback.feedback VALUES ('01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, false, 'ann 安', '{"id":"01a2d694-257e-769e-aec5-efc6b689e031","wearId":"01a2d694-257c-7b09-b03e-8fd5ae89e5d3","rating":3,"comment":"","reading":[],"warmth":0,"wornAt":"2026-12-31T13:26:02.875493Z","occasion":"everyday","items":[{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]}],"withdrawn":true}');
INSERT INTO feedback.ids VALUES ('01a2d694-252a-70a3-bbda-d0cda91af8fe', 0, true, 'ann 安', '"01a2d694-2528-7956-bd8d-4b3973983044"');
INSERT INTO feedback.ids VALUES ('01a2d694-2533-741e-8773-cdca92179028', 0, true, 'ann 安', '"01a2d694-252f-7e5e-8f2b-2c1a6aa2972c"');
INSERT INTO feedback.ids VALUES ('01a2d694-253c-7526-9d78-e4600647b2fd', 0, true, 'ann 安', '"01a2d694-2537-721b-8d13-fe2b9d21355f"');
INSERT INTO feedback.ids VALUES ('01a2d694-257a-7070-8b06-f6be6ce65d8b', 0, true, 'ann 安', '"01a2d694-2578-77d0-b3eb-c6066cc3395c"');
INSERT INTO feedback.ids VALUES ('01a2d694-257e-769e-aec5-efc6b689e031', 0, true, 'ann 安', '"01a2d694-257c-7b09-b03e-8fd5ae89e5d3"');
INSERT INTO gaps.announced VALUES ('ann 安', 'smart_top', 2, '{"id":"4222b04c-7a1e-5ed2-9149-dfc15b78e008","category":"smart_top","reason":"missing","explanation":"This is no longer a gap in your wardrobe.","status":"resolved","priority":"high","itemIds":[],"wanted":{"type":"shirt","slot":"top","formality":{"min":2,"max":4},"clo":0.25,"rain":"none"}}', '2027-01-02 13:26:02.80797+00');
INSERT INTO gaps.announced VALUES ('ann 安', 'smart_bottom', 2, '{"id":"c07e8241-ee02-5ad8-a7f5-e66e12950eb1","category":"smart_bottom","reason":"missing","explanation":"This is no longer a gap in your wardrobe.","status":"resolved","priority":"high","itemIds":[],"wanted":{"type":"chinos","slot":"bottom","formality":{"min":2,"max":4},"clo":0.18,"rain":"none"}}', '2027-01-02 13:26:02.80797+00');
INSERT INTO gaps.announced VALUES ('ann 安', 'smart_footwear', 5, '{"id":"2661b441-c82b-5243-b09d-64b53c8aeba4","category":"smart_footwear","reason":"missing","explanation":"This is no longer a gap in your wardrobe.","status":"resolved","priority":"high","itemIds":[],"wanted":{"type":"loafers","slot":"footwear","formality":{"min":2,"max":4},"clo":0.02,"rain":"none"}}', '2027-01-02 13:26:02.870584+00');
INSERT INTO gaps.announced VALUES ('ann 安', 'formal_footwear', 5, '{"id":"62234831-a0bc-563c-9e98-f74c5571a5bb","category":"formal_footwear","reason":"missing","explanation":"This is no longer a gap in your wardrobe.","status":"resolved","priority":"high","itemIds":[],"wanted":{"type":"dress_shoes","slot":"footwear","formality":{"min":4,"max":4},"clo":0.02,"rain":"none"}}', '2027-01-02 13:26:02.870584+00');
INSERT INTO gaps.announced VALUES ('ann 安', 'rain_protection', 1, '{"id":"73c5b0ac-bb4e-51a9-94c7-a1141523d38f","category":"rain_protection","reason":"no_rain_protection","explanation":"You have no coats or umbrellas that suit the rain that you have been out in.","status":"open","priority":"medium","itemIds":[],"wanted":{"type":"raincoat","slot":"outerwear","formality":{"min":0,"max":3},"clo":0.3,"rain":"waterproof"}}', '2027-01-02 13:26:02.878488+00');
INSERT INTO gaps.announced VALUES ('ann 安', 'casual_bottom', 2, '{"id":"d561daae-7a19-5597-a272-daebd86ab82a","category":"casual_bottom","reason":"missing","explanation":"This is no longer a gap in your wardrobe.","status":"resolved","priority":"low","itemIds":[],"wanted":{"type":"jeans","slot":"bottom","formality":{"min":1,"max":2},"clo":0.24,"rain":"none"}}', '2027-01-02 13:26:02.892689+00');
INSERT INTO gaps.announced VALUES ('ann 安', 'casual_footwear', 2, '{"id":"c4fd2d4d-bbbe-5c7a-a3fd-5bda912f0260","category":"casual_footwear","reason":"missing","explanation":"This is no longer a gap in your wardrobe.","status":"resolved","priority":"low","itemIds":[],"wanted":{"type":"sneakers","slot":"footwear","formality":{"min":1,"max":2},"clo":0.02,"rain":"none"}}', '2027-01-02 13:26:02.892689+00');
INSERT INTO gaps.items VALUES ('ann 安', '01a2d694-2526-7411-b87c-c7e2536ca73c', 1, 0, 3584, false, 'dress_trousers', '');
INSERT INTO gaps.items VALUES ('ann 安', '01a2d694-2527-7cce-b476-61809314cedf', 2, 3, 0, false, 'dress_shoes', 'dislike');
INSERT INTO gaps.items VALUES ('ann 安', '01a2d694-2524-7187-aafe-8b1c1a02c86f', 3, 1, 60, false, 'dress_shirt', '');
INSERT INTO gaps.items VALUES ('ann 安', '01a2d694-2574-7e5c-ab63-a0527a29af15', 1, 1, 229376, false, 'dress_shoes brown', '');
INSERT INTO gaps.items VALUES ('ann 安', '01a2d694-258a-7f00-a65f-5f445691d2f6', 1, 0, 0, false, 'scarf', '');
INSERT INTO gaps.items VALUES ('ann 安', '01a2d694-2527-7491-824f-3c84942f7c8d', 2, 5, 3670016, false, 'coat', '');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_top', 1, 'opened', 'open', 'missing', 'high', 'You have no tops that suit the office.', '01a2d694-2520-7286-b033-fbad39610116', '2027-01-02 13:26:02.801516+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_bottom', 1, 'opened', 'open', 'missing', 'high', 'You have no trousers or skirts that suit the office.', '01a2d694-2520-7286-b033-fbad39610116', '2027-01-02 13:26:02.801516+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_footwear', 1, 'opened', 'open', 'missing', 'high', 'You have no shoes that suit the office.', '01a2d694-2520-7286-b033-fbad39610116', '2027-01-02 13:26:02.801516+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_top', 2, 'resolved', 'resolved', 'missing', 'high', 'This is no longer a gap in your wardrobe.', '01a2d694-2524-71a0-995a-434db08440f9', '2027-01-02 13:26:02.80797+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_bottom', 2, 'resolved', 'resolved', 'missing', 'high', 'This is no longer a gap in your wardrobe.', '01a2d694-2526-7618-8ee1-5920c1cb4fb9', '2027-01-02 13:26:02.80797+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_footwear', 2, 'resolved', 'resolved', 'missing', 'high', 'This is no longer a gap in your wardrobe.', '01a2d694-2527-7cdd-8599-44dc2e6cb354', '2027-01-02 13:26:02.80797+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_footwear', 3, 'opened', 'open', 'only_disliked', 'high', 'The only shoes you have for the office are ones you dislike.', '01a2d694-2540-7c0c-8144-027e07e3feb7', '2027-01-02 13:26:02.827536+00');
INSERT INTO gaps.log VALUES ('ann 安', 'formal_footwear', 1, 'opened', 'open', 'only_disliked', 'high', 'The only shoes you have for important meetings are ones you dislike.', '01a2d694-2540-7c0c-8144-027e07e3feb7', '2027-01-02 13:26:02.827536+00');
INSERT INTO gaps.log VALUES ('ann 安', 'formal_footwear', 2, 'dismissed', 'dismissed', 'only_disliked', 'high', 'The only shoes you have for important meetings are ones you dislike.', '01a2d694-2551-7398-bba9-d7f2d8e851dc', '2027-01-02 13:26:02.836184+00');
INSERT INTO gaps.log VALUES ('ann 安', 'formal_footwear', 3, 'opened', 'open', 'only_disliked', 'high', 'The only shoes you have for important meetings are ones you dislike.', '01a2d694-2565-7920-be56-4f7ef6eaf0eb', '2027-01-02 13:26:02.855082+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_footwear', 4, 'updated', 'open', 'missing', 'high', 'You have no shoes that suit the office.', '01a2d694-256c-7baa-8836-11293b6e5fd6', '2027-01-02 13:26:02.862875+00');
INSERT INTO gaps.log VALUES ('ann 安', 'formal_footwear', 4, 'updated', 'open', 'missing', 'high', 'You have no shoes that suit important meetings.', '01a2d694-256c-7baa-8836-11293b6e5fd6', '2027-01-02 13:26:02.862875+00');
INSERT INTO gaps.log VALUES ('ann 安', 'smart_footwear', 5, 'resolved', 'resolved', 'missing', 'high', 'This is no longer a gap in your wardrobe.', '01a2d694-2574-7e8c-9fd7-25c956fae852', '2027-01-02 13:26:02.870584+00');
INSERT INTO gaps.log VALUES ('ann 安', 'formal_footwear', 5, 'resolved', 'resolved', 'missing', 'high', 'This is no longer a gap in your wardrobe.', '01a2d694-2574-7e8c-9fd7-25c956fae852', '2027-01-02 13:26:02.870584+00');
INSERT INTO gaps.log VALUES ('ann 安', 'rain_protection', 1, 'opened', 'open', 'no_rain_protection', 'medium', 'You have no coats or umbrellas that suit the rain that you have been out in.', '01a2d694-2578-7851-897e-c27560344779', '2027-01-02 13:26:02.878488+00');
INSERT INTO gaps.log VALUES ('ann 安', 'casual_bottom', 1, 'opened', 'open', 'missing', 'low', 'You have no trousers or skirts that suit everyday wear.', '01a2d694-257c-7b47-b588-a7961ed051bd', '2027-01-02 13:26:02.882436+00');
INSERT INTO gaps.log VALUES ('ann 安', 'casual_footwear', 1, 'opened', 'open', 'missing', 'low', 'You have no shoes that suit everyday wear.', '01a2d694-257c-7b47-b588-a7961ed051bd', '2027-01-02 13:26:02.882436+00');
INSERT INTO gaps.log VALUES ('ann 安', 'casual_bottom', 2, 'resolved', 'resolved', 'missing', 'low', 'This is no longer a gap in your wardrobe.', '01a2d694-2582-78e4-8ed3-7b7cc37b648e', '2027-01-02 13:26:02.892689+00');
INSERT INTO gaps.log VALUES ('ann 安', 'casual_footwear', 2, 'resolved', 'resolved', 'missing', 'low', 'This is no longer a gap in your wardrobe.', '01a2d694-2582-78e4-8ed3-7b7cc37b648e', '2027-01-02 13:26:02.892689+00');
INSERT INTO gaps.outings VALUES ('ann 安', false, '01a2d694-2528-7956-bd8d-4b3973983044', 1, 1797081962, 'important_meeting');
INSERT INTO gaps.outings VALUES ('ann 安', false, '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, 1797686762, 'important_meeting');
INSERT INTO gaps.outings VALUES ('ann 安', false, '01a2d694-2537-721b-8d13-fe2b9d21355f', 1, 1798291562, 'important_meeting');
INSERT INTO gaps.outings VALUES ('ann 安', false, '01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, 1798896362, 'office rain cold');
INSERT INTO gaps.outings VALUES ('ann 安', false, '01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, 0, '');
INSERT INTO gaps.outings VALUES ('ann 安', true, '01a2d694-2583-7393-8f4a-4c0703152c3f', 1, 7239661200, 'office planned');
INSERT INTO gaps.outings VALUES ('ann 安', true, '01a2d694-2585-7a6d-bade-33a05d52c232', 2, 0, '');
INSERT INTO gaps.standings VALUES ('ann 安', '{"acceptable":[0,0,1,1,1,1,0,0,0,1,1,1,0,0,0,1,1,1,0,1,1,1],"diary":{"important_meeting":[1797081962,1797686762,1798291562],"office planned":[7239661200],"office rain cold":[1798896362]},"usual":{"version":1,"value":["office"]},"dislikes":{"navy":{"version":1},"orange":{"version":1,"value":true}},"dismissals":{"formal_footwear":{"version":2}}}');
INSERT INTO history.feedback VALUES ('01a2d694-2528-7956-bd8d-4b3973983044', 1, 2, 'ann 安', 'The coat worked, but I hated these shoes');
INSERT INTO history.feedback VALUES ('01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, 2, 'ann 安', 'The coat worked, but I hated these shoes');
INSERT INTO history.feedback VALUES ('01a2d694-2537-721b-8d13-fe2b9d21355f', 1, 2, 'ann 安', 'The coat worked, but I hated these shoes');
INSERT INTO history.feedback VALUES ('01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, 4, 'ann 安', 'Too cold, but I loved the shirt');
INSERT INTO history.feedback VALUES ('01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, NULL, 'ann 安', '');
INSERT INTO history.wears VALUES ('01a2d694-2528-7956-bd8d-4b3973983044', 1, '2026-12-12 13:26:02.792138+00', 'ann 安', 'important_meeting', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2526-7411-b87c-c7e2536ca73c,01a2d694-2527-7491-824f-3c84942f7c8d,01a2d694-2527-7cce-b476-61809314cedf}', '[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]', 'null');
INSERT INTO history.wears VALUES ('01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, '2026-12-19 13:26:02.799258+00', 'ann 安', 'important_meeting', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2526-7411-b87c-c7e2536ca73c,01a2d694-2527-7491-824f-3c84942f7c8d,01a2d694-2527-7cce-b476-61809314cedf}', '[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]', 'null');
INSERT INTO history.wears VALUES ('01a2d694-2537-721b-8d13-fe2b9d21355f', 1, '2026-12-26 13:26:02.80409+00', 'ann 安', 'important_meeting', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2526-7411-b87c-c7e2536ca73c,01a2d694-2527-7491-824f-3c84942f7c8d,01a2d694-2527-7cce-b476-61809314cedf}', '[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]', 'null');
INSERT INTO history.wears VALUES ('01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, '2027-01-02 13:26:02.872267+00', 'ann 安', 'office', '{01a2d694-2524-7187-aafe-8b1c1a02c86f,01a2d694-2574-7e5c-ab63-a0527a29af15}', '[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2574-7e5c-ab63-a0527a29af15","name":"茶色の靴 👞","type":"dress_shoes","slot":"footwear","colors":["brown"]}]', '{"temperatureC":-2.5,"precipitationMm":1,"windMs":3}');
INSERT INTO history.wears VALUES ('01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, NULL, 'ann 安', NULL, '{}', NULL, NULL);
INSERT INTO history.worn_items VALUES ('01a2d694-2524-7187-aafe-8b1c1a02c86f', '01a2d694-2528-7956-bd8d-4b3973983044', '2026-12-12 13:26:02.792138+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2526-7411-b87c-c7e2536ca73c', '01a2d694-2528-7956-bd8d-4b3973983044', '2026-12-12 13:26:02.792138+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2527-7491-824f-3c84942f7c8d', '01a2d694-2528-7956-bd8d-4b3973983044', '2026-12-12 13:26:02.792138+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2527-7cce-b476-61809314cedf', '01a2d694-2528-7956-bd8d-4b3973983044', '2026-12-12 13:26:02.792138+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2524-7187-aafe-8b1c1a02c86f', '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', '2026-12-19 13:26:02.799258+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2526-7411-b87c-c7e2536ca73c', '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', '2026-12-19 13:26:02.799258+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2527-7491-824f-3c84942f7c8d', '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', '2026-12-19 13:26:02.799258+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2527-7cce-b476-61809314cedf', '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', '2026-12-19 13:26:02.799258+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2524-7187-aafe-8b1c1a02c86f', '01a2d694-2537-721b-8d13-fe2b9d21355f', '2026-12-26 13:26:02.80409+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2526-7411-b87c-c7e2536ca73c', '01a2d694-2537-721b-8d13-fe2b9d21355f', '2026-12-26 13:26:02.80409+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2527-7491-824f-3c84942f7c8d', '01a2d694-2537-721b-8d13-fe2b9d21355f', '2026-12-26 13:26:02.80409+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2527-7cce-b476-61809314cedf', '01a2d694-2537-721b-8d13-fe2b9d21355f', '2026-12-26 13:26:02.80409+00', 'ann 安', 'important_meeting');
INSERT INTO history.worn_items VALUES ('01a2d694-2524-7187-aafe-8b1c1a02c86f', '01a2d694-2578-77d0-b3eb-c6066cc3395c', '2027-01-02 13:26:02.872267+00', 'ann 安', 'office');
INSERT INTO history.worn_items VALUES ('01a2d694-2574-7e5c-ab63-a0527a29af15', '01a2d694-2578-77d0-b3eb-c6066cc3395c', '2027-01-02 13:26:02.872267+00', 'ann 安', 'office');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (2, '01a2d694-2516-7bfb-8b93-69ab047166a9', '2027-01-02 13:26:02.774', false, 'outfitguru.wardrobe', 'erased', 'UserErased', '01a2d694-2515-7e1f-ab44-f3b387693a6e', '', '\x00640801e24830316132643639342d323531362d376266622d386239332d3639616230343731363661391455736572457261736564e0f786abc685b206024830316132643639342d323531352d376531662d616234342d663362333837363933613665000c657261736564024835323164613636342d633636662d356534622d626666392d6632393763303330613166390200');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (3, '01a2d694-2516-7c5c-909b-c4cae244e317', '2027-01-02 13:26:02.774', false, 'outfitguru.wears', 'erased', 'UserErased', '01a2d694-2515-7e1f-ab44-f3b387693a6e', '', '\x00640801e24830316132643639342d323531362d376335632d393039622d6334636165323434653331371455736572457261736564e0f786abc685b206024830316132643639342d323531352d376531662d616234342d663362333837363933613665000c657261736564024835323164613636342d633636662d356534622d626666392d6632393763303330613166390200');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (4, '01a2d694-2516-7c5f-b4fe-ee0e4447eccf', '2027-01-02 13:26:02.774', false, 'outfitguru.feedback', 'erased', 'UserErased', '01a2d694-2515-7e1f-ab44-f3b387693a6e', '', '\x00640801e24830316132643639342d323531362d376335662d623466652d6565306534343437656363661455736572457261736564e0f786abc685b206024830316132643639342d323531352d376531662d616234342d663362333837363933613665000c657261736564024835323164613636342d633636662d356534622d626666392d6632393763303330613166390200');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (5, '01a2d694-2516-7c61-84d6-9526102b68cc', '2027-01-02 13:26:02.774', false, 'outfitguru.profiles', 'erased', 'UserErased', '01a2d694-2515-7e1f-ab44-f3b387693a6e', '', '\x00640801e24830316132643639342d323531362d376336312d383464362d3935323631303262363863631455736572457261736564e0f786abc685b206024830316132643639342d323531352d376531662d616234342d663362333837363933613665000c657261736564024835323164613636342d633636662d356534622d626666392d6632393763303330613166390200');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (6, '01a2d694-2516-7c64-9c6e-42ada554c162', '2027-01-02 13:26:02.774', false, 'outfitguru.preferences', 'erased', 'UserErased', '01a2d694-2515-7e1f-ab44-f3b387693a6e', '', '\x00640801e24830316132643639342d323531362d376336342d396336652d3432616461353534633136321455736572457261736564e0f786abc685b206024830316132643639342d323531352d376531662d616234342d663362333837363933613665000c657261736564024835323164613636342d633636662d356534622d626666392d6632393763303330613166390200');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (7, '01a2d694-2516-7c66-a73b-5fb778edb8b6', '2027-01-02 13:26:02.774', false, 'outfitguru.gaps', 'erased', 'UserErased', '01a2d694-2515-7e1f-ab44-f3b387693a6e', '', '\x00640801e24830316132643639342d323531362d376336362d613733622d3566623737386564623862361455736572457261736564e0f786abc685b206024830316132643639342d323531352d376531662d616234342d663362333837363933613665000c657261736564024835323164613636342d633636662d356534622d626666392d6632393763303330613166390200');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (8, '01a2d694-2520-7286-b033-fbad39610116', '2027-01-02 13:26:02.782306', false, 'outfitguru.profiles', 'ann 安', 'ProfileUpdated', '01a2d694-251e-734b-af5e-a9f7b35e014f', '', '\x003ccb80ff4830316132643639342d323532302d373238362d623033332d6662616433393631303131361c50726f66696c6555706461746564c4f987abc685b206024830316132643639342d323531652d373334622d616635652d613966376233356530313466000e616e6e20e5ae89004863613161363265642d646138662d353262322d393332612d3064323961356366636564360200025c8fc2f5285c434048e17a14ae4722c01a4575726f70652f4c6973626f6e020c6f66666963650002086e61767900020c6f72616e676500');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (9, '01a2d694-2524-71a0-995a-434db08440f9', '2027-01-02 13:26:02.786481', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemAdded', '01a2d694-2522-76d4-ad54-50cd8b613b51', '', '\x003e64bf9b4830316132643639342d323532342d373161302d393935612d34333464623038343430663922436c6f7468696e674974656d4164646564e2ba88abc685b206024830316132643639342d323532322d373664342d616435342d353063643862363133623531000e616e6e20e5ae89004830316132643639342d323532342d373138372d616166652d38623163316130326338366602004830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f7000040a000000000000d03f086e6f6e6504000000000a636c65616e12617661696c61626c65e2ba88abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (10, '01a2d694-2526-7618-8ee1-5920c1cb4fb9', '2027-01-02 13:26:02.790084', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemAdded', '01a2d694-2526-70dc-98f7-704af5f87e78', '', '\x003e64bf9b4830316132643639342d323532362d373631382d386565312d35393230633163623466623922436c6f7468696e674974656d416464656488f388abc685b206024830316132643639342d323532362d373064632d393866372d373034616635663837653738000e616e6e20e5ae89004830316132643639342d323532362d373431312d623837632d63376532353336636137336302004830316132643639342d323532362d373431312d623837632d6337653235333663613733631a477265792074726f75736572731c64726573735f74726f75736572730c626f74746f6d00060ab81e85eb51b8ce3f086e6f6e6508000000000a636c65616e12617661696c61626c6588f388abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (11, '01a2d694-2527-74a2-9c6b-4e41344dd657', '2027-01-02 13:26:02.791142', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemAdded', '01a2d694-2527-71d8-8589-2ff42a279cc7', '', '\x003e64bf9b4830316132643639342d323532372d373461322d396336622d34653431333434646436353722436c6f7468696e674974656d4164646564cc8389abc685b206024830316132643639342d323532372d373164382d383538392d326666343261323739636337000e616e6e20e5ae89004830316132643639342d323532372d373439312d383234662d33633834393432663763386402004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f757465727765617200020a333333333333e33f086e6f6e6514000000000a636c65616e12617661696c61626c65cc8389abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (12, '01a2d694-2527-7cdd-8599-44dc2e6cb354', '2027-01-02 13:26:02.791675', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemAdded', '01a2d694-2527-7a03-9e72-9b8eec6ca7f4', '', '\x003e64bf9b4830316132643639342d323532372d376364642d383539392d34346463326536636233353422436c6f7468696e674974656d4164646564f68b89abc685b206024830316132643639342d323532372d376130332d396537322d396238656563366361376634000e616e6e20e5ae89004830316132643639342d323532372d376363652d623437362d36313830393331346365646602004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f747765617200060a7b14ae47e17a943f086e6f6e6500000000000a636c65616e12617661696c61626c65f68b89abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (13, '01a2d694-2528-7af2-af14-c0a9181c97cf', '2027-01-02 13:26:02.792284', false, 'outfitguru.wears', 'ann 安', 'OutfitWorn', '01a2d694-2528-7392-851d-dd2d1e248e86', '', '\x004202c9fd4830316132643639342d323532382d376166322d616631342d633061393138316339376366144f7574666974576f726eb89589abc685b206024830316132643639342d323532382d373339322d383531642d646432643165323438653836000e616e6e20e5ae89004830316132643639342d323532382d373935362d626438642d34623339373339383330343402004830316132643639342d323532382d373935362d626438642d3462333937333938333034349493b280f89bb10622696d706f7274616e745f6d656574696e67084830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323532362d373431312d623837632d6337653235333663613733631a477265792074726f75736572731c64726573735f74726f75736572730c626f74746f6d004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f747765617200000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (14, '01a2d694-252d-784c-b666-4b144e3cde55', '2027-01-02 13:26:02.793491', false, 'outfitguru.feedback', 'ann 安', 'FeedbackSubmitted', '01a2d694-2529-76cb-b896-d156dc39699d', '', '\x0032c1ca5e4830316132643639342d323532642d373834632d623636362d34623134346533636465353522466565646261636b5375626d6974746564a6a889abc685b206024830316132643639342d323532392d373663622d623839362d643135366463333936393964000e616e6e20e5ae89004830316132643639342d323532382d373935362d626438642d34623339373339383330343402004830316132643639342d323532612d373061332d626264612d6430636461393161663866654830316132643639342d323532382d373935362d626438642d346233393733393833303434045054686520636f617420776f726b65642c2062757420492068617465642074686573652073686f6573044830316132643639342d323532372d373439312d383234662d336338343934326637633864333333333333e33f1e54686520636f617420776f726b65640e636f6d6d656e744830316132643639342d323532372d376363652d623437362d363138303933313463656466666666666666eebf26492068617465642074686573652073686f65730e636f6d6d656e7400009493b280f89bb10622696d706f7274616e745f6d656574696e67084830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323532362d373431312d623837632d6337653235333663613733631a477265792074726f75736572731c64726573735f74726f75736572730c626f74746f6d004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f7477656172000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (15, '01a2d694-252f-7eca-81ba-04028e71407f', '2027-01-02 13:26:02.799705', false, 'outfitguru.wears', 'ann 安', 'OutfitWorn', '01a2d694-252f-77ec-a839-f3101555a725', '', '\x004202c9fd4830316132643639342d323532662d376563612d383162612d303430323865373134303766144f7574666974576f726eb2898aabc685b206024830316132643639342d323532662d373765632d613833392d663331303135353561373235000e616e6e20e5ae89004830316132643639342d323532662d376535652d386632622d32633161366161323937326302004830316132643639342d323532662d376535652d386632622d326331613661613239373263b482d08e92bfb10622696d706f7274616e745f6d656574696e67084830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323532362d373431312d623837632d6337653235333663613733631a477265792074726f75736572731c64726573735f74726f75736572730c626f74746f6d004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f747765617200000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (16, '01a2d694-252f-7edb-9e49-904ff7ee9a79', '2027-01-02 13:26:02.799705', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemUpdated', '01a2d694-252f-77ec-a839-f3101555a725', '', '\x005fa980a24830316132643639342d323532662d376564622d396534392d39303466663765653961373926436c6f7468696e674974656d55706461746564b2898aabc685b206024830316132643639342d323532662d373765632d613833392d663331303135353561373235000e616e6e20e5ae89004830316132643639342d323532342d373138372d616166652d38623163316130326338366604004830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f7000040a000000000000d03f086e6f6e6504000000000a646972747912617661696c61626c65e2ba88abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (17, '01a2d694-2533-74e7-b510-62fcc1e12772', '2027-01-02 13:26:02.802603', false, 'outfitguru.feedback', 'ann 安', 'FeedbackSubmitted', '01a2d694-2532-78b2-8f54-22db7198e31f', '', '\x0032c1ca5e4830316132643639342d323533332d373465372d623531302d36326663633165313237373222466565646261636b5375626d6974746564d6b68aabc685b206024830316132643639342d323533322d373862322d386635342d323264623731393865333166000e616e6e20e5ae89004830316132643639342d323532662d376535652d386632622d32633161366161323937326302004830316132643639342d323533332d373431652d383737332d6364636139323137393032384830316132643639342d323532662d376535652d386632622d326331613661613239373263045054686520636f617420776f726b65642c2062757420492068617465642074686573652073686f6573044830316132643639342d323532372d373439312d383234662d336338343934326637633864333333333333e33f1e54686520636f617420776f726b65640e636f6d6d656e744830316132643639342d323532372d376363652d623437362d363138303933313463656466666666666666eebf26492068617465642074686573652073686f65730e636f6d6d656e740000b482d08e92bfb10622696d706f7274616e745f6d656574696e67084830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323532362d373431312d623837632d6337653235333663613733631a477265792074726f75736572731c64726573735f74726f75736572730c626f74746f6d004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f7477656172000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (18, '01a2d694-2532-7c78-b893-97426f5f3be3', '2027-01-02 13:26:02.802814', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-251e-734b-af5e-a9f7b35e014f', '', '\x001db80ea54830316132643639342d323533322d376337382d623839332d3937343236663566336265332257617264726f62654761704f70656e6564fcb98aabc685b206024830316132643639342d323531652d373334622d616635652d613966376233356530313466024830316132643639342d323532302d373238362d623033332d6662616433393631303131360e616e6e20e5ae89004834323232623034632d376131652d356564322d393134392d64666331356237386530303802004834323232623034632d376131652d356564322d393134392d64666331356237386530303812736d6172745f746f700e6d697373696e674c596f752068617665206e6f20746f70732074686174207375697420746865206f66666963652e086f70656e0868696768000a736869727406746f700408000000000000d03f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (21, '01a2d694-2533-7a2a-b46c-db2d3ffd37be', '2027-01-02 13:26:02.803663', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-251e-734b-af5e-a9f7b35e014f', '', '\x000ba2c57e4830316132643639342d323533332d376132612d623436632d64623264336666643337626522507265666572656e63654368616e6765649ec78aabc685b206024830316132643639342d323531652d373334622d616635652d613966376233356530313466024830316132643639342d323532302d373238362d623033332d6662616433393631303131360e616e6e20e5ae89004831396135656638362d333532362d353238312d613664362d63373761616665643633653602000a636f6c6f72086e617679000000000000f03f000000000000f03f00086c696b6500');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (19, '01a2d694-2532-7cfd-a8b0-37b7fd9bc709', '2027-01-02 13:26:02.802814', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-251e-734b-af5e-a9f7b35e014f', '', '\x001db80ea54830316132643639342d323533322d376366642d613862302d3337623766643962633730392257617264726f62654761704f70656e6564fcb98aabc685b206024830316132643639342d323531652d373334622d616635652d613966376233356530313466024830316132643639342d323532302d373238362d623033332d6662616433393631303131360e616e6e20e5ae89004863303765383234312d656530322d356164382d613766352d65363665313239353065623102004863303765383234312d656530322d356164382d613766352d65363665313239353065623118736d6172745f626f74746f6d0e6d697373696e6768596f752068617665206e6f2074726f7573657273206f7220736b697274732074686174207375697420746865206f66666963652e086f70656e0868696768000c6368696e6f730c626f74746f6d04080ad7a3703d0ac73f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (20, '01a2d694-2532-7d10-9156-67d7142ba40f', '2027-01-02 13:26:02.802814', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-251e-734b-af5e-a9f7b35e014f', '', '\x001db80ea54830316132643639342d323533322d376431302d393135362d3637643731343262613430662257617264726f62654761704f70656e6564fcb98aabc685b206024830316132643639342d323531652d373334622d616635652d613966376233356530313466024830316132643639342d323532302d373238362d623033332d6662616433393631303131360e616e6e20e5ae89004832363631623434312d633832622d353234332d623039642d36346235336338616562613402004832363631623434312d633832622d353234332d623039642d3634623533633861656261341c736d6172745f666f6f74776561720e6d697373696e674e596f752068617665206e6f2073686f65732074686174207375697420746865206f66666963652e086f70656e0868696768000e6c6f616665727310666f6f747765617204087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (30, '01a2d694-2540-7bfc-9522-a5567aafa296', '2027-01-02 13:26:02.81678', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-2532-78b2-8f54-22db7198e31f', '', '\x000ba2c57e4830316132643639342d323534302d376266632d393532322d61353536376161666132393622507265666572656e63654368616e67656498948cabc685b206024830316132643639342d323533322d373862322d386635342d323264623731393865333166024830316132643639342d323533332d373465372d623531302d3632666363316531323737320e616e6e20e5ae89004832656465313465322d396330642d356331382d613038312d3736623261336634303165380400086974656d4830316132643639342d323532372d373439312d383234662d336338343934326637633864a913d044d8f0d03f97ff907efb3adc3f040000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (31, '01a2d694-2540-7c0c-8144-027e07e3feb7', '2027-01-02 13:26:02.81678', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-2532-78b2-8f54-22db7198e31f', '', '\x000ba2c57e4830316132643639342d323534302d376330632d383134342d30323765303765336665623722507265666572656e63654368616e67656498948cabc685b206024830316132643639342d323533322d373862322d386635342d323264623731393865333166024830316132643639342d323533332d373465372d623531302d3632666363316531323737320e616e6e20e5ae89004861313464656665302d373165652d353531362d626238342d3131666363643832316234660400086974656d4830316132643639342d323532372d376363652d623437362d363138303933313463656466fb3a70ce88d2dabf97ff907efb3adc3f040001');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (34, '01a2d694-254c-7e84-bf9c-d9c925818100', '2027-01-02 13:26:02.828948', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-2532-78b2-8f54-22db7198e31f', '', '\x001db80ea54830316132643639342d323534632d376538342d626639632d6439633932353831383130302257617264726f62654761704f70656e6564a8d28dabc685b206024830316132643639342d323533322d373862322d386635342d323264623731393865333166024830316132643639342d323534302d376330632d383134342d3032376530376533666562370e616e6e20e5ae89004832363631623434312d633832622d353234332d623039642d36346235336338616562613406004832363631623434312d633832622d353234332d623039642d3634623533633861656261341c736d6172745f666f6f74776561721a6f6e6c795f6469736c696b656478546865206f6e6c792073686f657320796f75206861766520666f7220746865206f666669636520617265206f6e657320796f75206469736c696b652e086f70656e0868696768024830316132643639342d323532372d376363652d623437362d363138303933313463656466000e6c6f616665727310666f6f747765617204087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (35, '01a2d694-254c-7e9e-95dd-8b1d4083fade', '2027-01-02 13:26:02.828948', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-2532-78b2-8f54-22db7198e31f', '', '\x001db80ea54830316132643639342d323534632d376539652d393564642d3862316434303833666164652257617264726f62654761704f70656e6564a8d28dabc685b206024830316132643639342d323533322d373862322d386635342d323264623731393865333166024830316132643639342d323534302d376330632d383134342d3032376530376533666562370e616e6e20e5ae89004836323233343833312d613062632d353633632d396539382d66373463353537316135626202004836323233343833312d613062632d353633632d396539382d6637346335353731613562621e666f726d616c5f666f6f74776561721a6f6e6c795f6469736c696b65648801546865206f6e6c792073686f657320796f75206861766520666f7220696d706f7274616e74206d656574696e677320617265206f6e657320796f75206469736c696b652e086f70656e0868696768024830316132643639342d323532372d376363652d623437362d363138303933313463656466001664726573735f73686f657310666f6f747765617208087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (39, '01a2d694-2568-719d-9808-22142709fae7', '2027-01-02 13:26:02.856103', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-2564-790f-9824-7f0e1e7391be', '', '\x001db80ea54830316132643639342d323536382d373139642d393830382d3232313432373039666165372257617264726f62654761704f70656e6564cefa90abc685b206024830316132643639342d323536342d373930662d393832342d376630653165373339316265024830316132643639342d323536352d373932302d626535362d3466376566366561663065620e616e6e20e5ae89004836323233343833312d613062632d353633632d396539382d66373463353537316135626206004836323233343833312d613062632d353633632d396539382d6637346335353731613562621e666f726d616c5f666f6f74776561721a6f6e6c795f6469736c696b65648801546865206f6e6c792073686f657320796f75206861766520666f7220696d706f7274616e74206d656574696e677320617265206f6e657320796f75206469736c696b652e086f70656e0868696768024830316132643639342d323532372d376363652d623437362d363138303933313463656466001664726573735f73686f657310666f6f747765617208087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (44, '01a2d694-2576-777c-a38e-c2f9c167953b', '2027-01-02 13:26:02.86944', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemUpdated', '01a2d694-2575-7620-afec-2e8d437787cd', '', '\x005fa980a24830316132643639342d323537362d373737632d613338652d63326639633136373935336226436c6f7468696e674974656d5570646174656480cb92abc685b206024830316132643639342d323537352d373632302d616665632d326538643433373738376364000e616e6e20e5ae89004830316132643639342d323532342d373138372d616166652d38623163316130326338366606004830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f7000040a000000000000d03f086e6f6e6504000000000a636c65616e12617661696c61626c65e2ba88abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (45, '01a2d694-2578-7851-897e-c27560344779', '2027-01-02 13:26:02.872267', false, 'outfitguru.wears', 'ann 安', 'OutfitWorn', '01a2d694-2578-733f-b343-e3c35812da4b', '', '\x004202c9fd4830316132643639342d323537382d373835312d383937652d633237353630333434373739144f7574666974576f726e96f792abc685b206024830316132643639342d323537382d373333662d623334332d653363333538313264613462000e616e6e20e5ae89004830316132643639342d323537382d373764302d623365622d63363036366363333339356302004830316132643639342d323537382d373764302d623365622d63363036366363333339356396f792abc685b2060c6f6666696365044830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323537342d376535632d616236332d61303532376132396166313522e88cb6e889b2e381aee99db420f09f919e1664726573735f73686f657310666f6f7477656172020a62726f776e00000200000000000004c0000000000000f03f000000000000084000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (54, '01a2d694-2582-78e4-8ed3-7b7cc37b648e', '2027-01-02 13:26:02.880692', false, 'outfitguru.wears', 'ann 安', 'WearRetracted', '01a2d694-2580-7a48-abf9-553473692db5', '', '\x004dff4bc54830316132643639342d323538322d373865342d386564332d3762376363333762363438651a57656172526574726163746564e8fa93abc685b206024830316132643639342d323538302d376134382d616266392d353533343733363932646235000e616e6e20e5ae89004830316132643639342d323537632d376230392d623033652d38666435616538396535643304004830316132643639342d323537632d376230392d623033652d386664356165383965356433caa99df0befbb106106576657279646179024830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f757465727765617200000001');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (55, '01a2d694-2582-794f-9d03-e717d9d72475', '2027-01-02 13:26:02.880692', false, 'outfitguru.feedback', 'ann 安', 'FeedbackWithdrawn', '01a2d694-2580-7a48-abf9-553473692db5', '', '\x002ab3c2024830316132643639342d323538322d373934662d396430332d65373137643964373234373522466565646261636b57697468647261776ee8fa93abc685b206024830316132643639342d323538302d376134382d616266392d353533343733363932646235000e616e6e20e5ae89004830316132643639342d323537632d376230392d623033652d38666435616538396535643304004830316132643639342d323537652d373639652d616563352d6566633662363839653033314830316132643639342d323537632d376230392d623033652d38666435616538396535643306000000caa99df0befbb106106576657279646179024830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172000001');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (57, '01a2d694-2583-7398-bc0f-4c4f97bd567a', '2027-01-02 13:26:02.883099', false, 'outfitguru.profiles', 'ann 安', 'OccasionPlanned', '01a2d694-2583-70d3-aa6b-d0fd72b4ff94', '', '\x004187ffb24830316132643639342d323538332d373339382d626330662d3463346639376264353637611e4f63636173696f6e506c616e6e6564b6a094abc685b206024830316132643639342d323538332d373064332d616136622d643066643732623466663934000e616e6e20e5ae89004830316132643639342d323538332d373339332d386634612d34633037303331353263336602004830316132643639342d323538332d373339332d386634612d3463303730333135326333660c6f66666963658090f6a1df9bdc1900');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (62, '01a2d694-2589-7e60-878a-f0c754716bf1', '2027-01-02 13:26:02.889939', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-2580-7a48-abf9-553473692db5', '', '\x000ba2c57e4830316132643639342d323538392d376536302d383738612d66306337353437313662663122507265666572656e63654368616e676564a68b95abc685b206024830316132643639342d323538302d376134382d616266392d353533343733363932646235024830316132643639342d323538322d373934662d396430332d6537313764396437323437350e616e6e20e5ae89004832656465313465322d396330642d356331382d613038312d3736623261336634303165380a00086974656d4830316132643639342d323532372d373439312d383234662d336338343934326637633864c5feb27bf2b0d43faeb6627fd93de13f060000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (65, '01a2d694-258f-73d3-8d32-50890c8ac212', '2027-01-02 13:26:02.895248', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapResolved', '01a2d694-2580-7a48-abf9-553473692db5', '', '\x005ae564264830316132643639342d323538662d373364332d386433322d3530383930633861633231322657617264726f62654761705265736f6c766564a0de95abc685b206024830316132643639342d323538302d376134382d616266392d353533343733363932646235024830316132643639342d323538322d373865342d386564332d3762376363333762363438650e616e6e20e5ae89004864353631646161652d376131392d353539372d613237322d64616562643836616238326104004864353631646161652d376131392d353539372d613237322d6461656264383661623832611a63617375616c5f626f74746f6d0e6d697373696e675254686973206973206e6f206c6f6e67657220612067617020696e20796f75722077617264726f62652e107265736f6c766564066c6f77000a6a65616e730c626f74746f6d0204b81e85eb51b8ce3f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (66, '01a2d694-258f-73ee-9f45-c98044857678', '2027-01-02 13:26:02.895248', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapResolved', '01a2d694-2580-7a48-abf9-553473692db5', '', '\x005ae564264830316132643639342d323538662d373365652d396634352d6339383034343835373637382657617264726f62654761705265736f6c766564a0de95abc685b206024830316132643639342d323538302d376134382d616266392d353533343733363932646235024830316132643639342d323538322d373865342d386564332d3762376363333762363438650e616e6e20e5ae89004863346664326434642d626262652d356337612d613366642d35626461393132663032363004004863346664326434642d626262652d356337612d613366642d3562646139313266303236301e63617375616c5f666f6f74776561720e6d697373696e675254686973206973206e6f206c6f6e67657220612067617020696e20796f75722077617264726f62652e107265736f6c766564066c6f770010736e65616b65727310666f6f747765617202047b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (22, '01a2d694-2533-7aae-a5a0-c3c93a9f2b90', '2027-01-02 13:26:02.803663', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-251e-734b-af5e-a9f7b35e014f', '', '\x000ba2c57e4830316132643639342d323533332d376161652d613561302d63336339336139663262393022507265666572656e63654368616e6765649ec78aabc685b206024830316132643639342d323531652d373334622d616635652d613966376233356530313466024830316132643639342d323532302d373238362d623033332d6662616433393631303131360e616e6e20e5ae89004833333537643962392d366663302d353935372d396539632d61373039376665613861656602000a636f6c6f720c6f72616e6765000000000000f0bf000000000000f03f000e6469736c696b6501');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (23, '01a2d694-2537-7285-ae09-a1930b0b5988', '2027-01-02 13:26:02.804198', false, 'outfitguru.wears', 'ann 安', 'OutfitWorn', '01a2d694-2534-7276-8273-cb6be5021d12', '', '\x004202c9fd4830316132643639342d323533372d373238352d616530392d613139333062306235393838144f7574666974576f726ecccf8aabc685b206024830316132643639342d323533342d373237362d383237332d636236626535303231643132000e616e6e20e5ae89004830316132643639342d323533372d373231622d386431332d66653262396432313335356602004830316132643639342d323533372d373231622d386431332d666532623964323133353566f4cded9cace2b10622696d706f7274616e745f6d656574696e67084830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323532362d373431312d623837632d6337653235333663613733631a477265792074726f75736572731c64726573735f74726f75736572730c626f74746f6d004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f747765617200000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (26, '01a2d694-253c-7590-bde1-ffe1846b9567', '2027-01-02 13:26:02.81113', false, 'outfitguru.feedback', 'ann 安', 'FeedbackSubmitted', '01a2d694-253a-7b8c-82d7-f3d80abf7467', '', '\x0032c1ca5e4830316132643639342d323533632d373539302d626465312d66666531383436623935363722466565646261636b5375626d6974746564f4bb8babc685b206024830316132643639342d323533612d376238632d383264372d663364383061626637343637000e616e6e20e5ae89004830316132643639342d323533372d373231622d386431332d66653262396432313335356602004830316132643639342d323533632d373532362d396437382d6534363030363437623266644830316132643639342d323533372d373231622d386431332d666532623964323133353566045054686520636f617420776f726b65642c2062757420492068617465642074686573652073686f6573044830316132643639342d323532372d373439312d383234662d336338343934326637633864333333333333e33f1e54686520636f617420776f726b65640e636f6d6d656e744830316132643639342d323532372d376363652d623437362d363138303933313463656466666666666666eebf26492068617465642074686573652073686f65730e636f6d6d656e740000f4cded9cace2b10622696d706f7274616e745f6d656574696e67084830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323532362d373431312d623837632d6337653235333663613733631a477265792074726f75736572731c64726573735f74726f75736572730c626f74746f6d004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f7477656172000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (37, '01a2d694-2554-7e35-bea3-3a41b53cbf05', '2027-01-02 13:26:02.836928', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapDismissed', '01a2d694-254f-787d-9149-c6a54a22fb6f', '', '\x004c988ddd4830316132643639342d323535342d376533352d626561332d3361343162353363626630352857617264726f62654761704469736d697373656480cf8eabc685b206024830316132643639342d323534662d373837642d393134392d633661353461323266623666024830316132643639342d323535312d373339382d626261392d6437663264386538353164630e616e6e20e5ae89004836323233343833312d613062632d353633632d396539382d66373463353537316135626204004836323233343833312d613062632d353633632d396539382d6637346335353731613562621e666f726d616c5f666f6f74776561721a6f6e6c795f6469736c696b65648801546865206f6e6c792073686f657320796f75206861766520666f7220696d706f7274616e74206d656574696e677320617265206f6e657320796f75206469736c696b652e126469736d69737365640868696768024830316132643639342d323532372d376363652d623437362d363138303933313463656466001664726573735f73686f657310666f6f747765617208087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (41, '01a2d694-256f-7ba0-8c2c-dda3a7409486', '2027-01-02 13:26:02.863759', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapUpdated', '01a2d694-256c-748e-a4a1-17f7cb57904d', '', '\x002704e3574830316132643639342d323536662d376261302d386332632d6464613361373430393438362457617264726f6265476170557064617465649ef291abc685b206024830316132643639342d323536632d373438652d613461312d313766376362353739303464024830316132643639342d323536632d376261612d383833362d3131323933623665356664360e616e6e20e5ae89004832363631623434312d633832622d353234332d623039642d36346235336338616562613408004832363631623434312d633832622d353234332d623039642d3634623533633861656261341c736d6172745f666f6f74776561720e6d697373696e674e596f752068617665206e6f2073686f65732074686174207375697420746865206f66666963652e086f70656e0868696768000e6c6f616665727310666f6f747765617204087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (42, '01a2d694-256f-7c2a-af64-3f3820521a9a', '2027-01-02 13:26:02.863759', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapUpdated', '01a2d694-256c-748e-a4a1-17f7cb57904d', '', '\x002704e3574830316132643639342d323536662d376332612d616636342d3366333832303532316139612457617264726f6265476170557064617465649ef291abc685b206024830316132643639342d323536632d373438652d613461312d313766376362353739303464024830316132643639342d323536632d376261612d383833362d3131323933623665356664360e616e6e20e5ae89004836323233343833312d613062632d353633632d396539382d66373463353537316135626208004836323233343833312d613062632d353633632d396539382d6637346335353731613562621e666f726d616c5f666f6f74776561720e6d697373696e675e596f752068617665206e6f2073686f65732074686174207375697420696d706f7274616e74206d656574696e67732e086f70656e0868696768001664726573735f73686f657310666f6f747765617208087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (48, '01a2d694-257a-712c-86ff-e7fb27c4a057', '2027-01-02 13:26:02.873152', false, 'outfitguru.feedback', 'ann 安', 'FeedbackSubmitted', '01a2d694-2579-7192-93e9-ca548c09c32e', '', '\x0032c1ca5e4830316132643639342d323537612d373132632d383666662d65376662323763346130353722466565646261636b5375626d6974746564808593abc685b206024830316132643639342d323537392d373139322d393365392d636135343863303963333265000e616e6e20e5ae89004830316132643639342d323537382d373764302d623365622d63363036366363333339356302004830316132643639342d323537612d373037302d386230362d6636626536636536356438624830316132643639342d323537382d373764302d623365622d633630363663633333393563083e546f6f20636f6c642c206275742049206c6f76656420746865207368697274044830316132643639342d323532342d373138372d616166652d386231633161303263383666666666666666ee3f2249206c6f766564207468652073686972740e636f6d6d656e744830316132643639342d323537342d376535632d616236332d613035323761323961663135000000000000e03f001473747275637475726564000196f792abc685b2060c6f6666696365044830316132643639342d323532342d373138372d616166652d3862316331613032633836661657686974652073686972741664726573735f736869727406746f70004830316132643639342d323537342d376535632d616236332d61303532376132396166313522e88cb6e889b2e381aee99db420f09f919e1664726573735f73686f657310666f6f7477656172020a62726f776e000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (51, '01a2d694-257f-78c1-84aa-2b0f07dbf821', '2027-01-02 13:26:02.879571', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-2579-7192-93e9-ca548c09c32e', '', '\x000ba2c57e4830316132643639342d323537662d373863312d383461612d32623066303764626638323122507265666572656e63654368616e676564a6e993abc685b206024830316132643639342d323537392d373139322d393365392d636135343863303963333265024830316132643639342d323537612d373132632d383666662d6537666232376334613035370e616e6e20e5ae89004862656636363962652d643061382d356461372d393833652d6634353335313839633734300200086974656d4830316132643639342d323532342d373138372d616166652d386231633161303263383666029a081b9e5ed13f9be61da7e848d23f020000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (52, '01a2d694-257f-78d5-b4e2-3f50cb10a0b2', '2027-01-02 13:26:02.879571', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-2579-7192-93e9-ca548c09c32e', '', '\x000ba2c57e4830316132643639342d323537662d373864352d623465322d33663530636231306130623222507265666572656e63654368616e676564a6e993abc685b206024830316132643639342d323537392d373139322d393365392d636135343863303963333265024830316132643639342d323537612d373132632d383666662d6537666232376334613035370e616e6e20e5ae89004836633965656264302d653839312d356639322d623362382d3535653731343538373262380200086974656d4830316132643639342d323537342d376535632d616236332d6130353237613239616631352d211ff46c56c53f696ff085c954d53f020000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (53, '01a2d694-2580-74c6-a50d-a5893cb4b0e4', '2027-01-02 13:26:02.88031', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-2578-733f-b343-e3c35812da4b', '', '\x001db80ea54830316132643639342d323538302d373463362d613530642d6135383933636234623065342257617264726f62654761704f70656e6564ecf493abc685b206024830316132643639342d323537382d373333662d623334332d653363333538313264613462024830316132643639342d323537382d373835312d383937652d6332373536303334343737390e616e6e20e5ae89004837336335623061632d626234652d353161392d393463372d61313134313532336433386602004837336335623061632d626234652d353161392d393463372d6131313431353233643338661e7261696e5f70726f74656374696f6e246e6f5f7261696e5f70726f74656374696f6e9801596f752068617665206e6f20636f617473206f7220756d6272656c6c61732074686174207375697420746865207261696e207468617420796f752068617665206265656e206f757420696e2e086f70656e0c6d656469756d00107261696e636f6174126f75746572776561720006333333333333d33f14776174657270726f6f66');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (58, '01a2d694-2585-7854-a7ec-d99b55f8ddf6', '2027-01-02 13:26:02.885543', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-257c-714e-bdf0-c626d76e90c9', '', '\x001db80ea54830316132643639342d323538352d373835342d613765632d6439396235356638646466362257617264726f62654761704f70656e6564cec694abc685b206024830316132643639342d323537632d373134652d626466302d633632366437366539306339024830316132643639342d323537632d376234372d623538382d6137393631656430353162640e616e6e20e5ae89004864353631646161652d376131392d353539372d613237322d64616562643836616238326102004864353631646161652d376131392d353539372d613237322d6461656264383661623832611a63617375616c5f626f74746f6d0e6d697373696e676e596f752068617665206e6f2074726f7573657273206f7220736b697274732074686174207375697420657665727964617920776561722e086f70656e066c6f77000a6a65616e730c626f74746f6d0204b81e85eb51b8ce3f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (59, '01a2d694-2585-7865-bfe6-a19557744075', '2027-01-02 13:26:02.885543', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapOpened', '01a2d694-257c-714e-bdf0-c626d76e90c9', '', '\x001db80ea54830316132643639342d323538352d373836352d626665362d6131393535373734343037352257617264726f62654761704f70656e6564cec694abc685b206024830316132643639342d323537632d373134652d626466302d633632366437366539306339024830316132643639342d323537632d376234372d623538382d6137393631656430353162640e616e6e20e5ae89004863346664326434642d626262652d356337612d613366642d35626461393132663032363002004863346664326434642d626262652d356337612d613366642d3562646139313266303236301e63617375616c5f666f6f74776561720e6d697373696e6754596f752068617665206e6f2073686f65732074686174207375697420657665727964617920776561722e086f70656e066c6f770010736e65616b65727310666f6f747765617202047b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (64, '01a2d694-258d-72d2-bb80-c76790c9f46d', '2027-01-02 13:26:02.892639', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemUpdated', '01a2d694-258c-7620-a0f1-4f239bcf22b5', '', '\x005fa980a24830316132643639342d323538642d373264322d626238302d63373637393063396634366426436c6f7468696e674974656d55706461746564beb595abc685b206024830316132643639342d323538632d373632302d613066312d346632333962636632326235000e616e6e20e5ae89004830316132643639342d323532372d373439312d383234662d33633834393432663763386404004830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f757465727765617200020a333333333333e33f086e6f6e6514000000000a636c65616e086c656e74cc8389abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (24, '01a2d694-253a-726a-9b59-80e25277e59c', '2027-01-02 13:26:02.810155', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-2529-76cb-b896-d156dc39699d', '', '\x000ba2c57e4830316132643639342d323533612d373236612d396235392d38306532353237376535396322507265666572656e63654368616e676564d6ac8babc685b206024830316132643639342d323532392d373663622d623839362d643135366463333936393964024830316132643639342d323532642d373834632d623636362d3462313434653363646535350e616e6e20e5ae89004832656465313465322d396330642d356331382d613038312d3736623261336634303165380200086974656d4830316132643639342d323532372d373439312d383234662d336338343934326637633864386744696ff0c53f9be61da7e848d23f020000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (25, '01a2d694-253a-727a-86f4-d33b518cc39e', '2027-01-02 13:26:02.810155', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-2529-76cb-b896-d156dc39699d', '', '\x000ba2c57e4830316132643639342d323533612d373237612d383666342d64333362353138636333396522507265666572656e63654368616e676564d6ac8babc685b206024830316132643639342d323532392d373663622d623839362d643135366463333936393964024830316132643639342d323532642d373834632d623636362d3462313434653363646535350e616e6e20e5ae89004861313464656665302d373165652d353531362d626238342d3131666363643832316234660200086974656d4830316132643639342d323532372d376363652d623437362d363138303933313463656466029a081b9e5ed1bf9be61da7e848d23f020000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (27, '01a2d694-253c-7a0a-8c20-1a1374935680', '2027-01-02 13:26:02.812656', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapResolved', '01a2d694-2522-76d4-ad54-50cd8b613b51', '', '\x005ae564264830316132643639342d323533632d376130612d386332302d3161313337343933353638302657617264726f62654761705265736f6c766564e0d38babc685b206024830316132643639342d323532322d373664342d616435342d353063643862363133623531024830316132643639342d323532342d373161302d393935612d3433346462303834343066390e616e6e20e5ae89004834323232623034632d376131652d356564322d393134392d64666331356237386530303804004834323232623034632d376131652d356564322d393134392d64666331356237386530303812736d6172745f746f700e6d697373696e675254686973206973206e6f206c6f6e67657220612067617020696e20796f75722077617264726f62652e107265736f6c7665640868696768000a736869727406746f700408000000000000d03f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (28, '01a2d694-253c-7aec-b88f-ab2967ea92ed', '2027-01-02 13:26:02.812656', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapResolved', '01a2d694-2526-70dc-98f7-704af5f87e78', '', '\x005ae564264830316132643639342d323533632d376165632d623838662d6162323936376561393265642657617264726f62654761705265736f6c766564e0d38babc685b206024830316132643639342d323532362d373064632d393866372d373034616635663837653738024830316132643639342d323532362d373631382d386565312d3539323063316362346662390e616e6e20e5ae89004863303765383234312d656530322d356164382d613766352d65363665313239353065623104004863303765383234312d656530322d356164382d613766352d65363665313239353065623118736d6172745f626f74746f6d0e6d697373696e675254686973206973206e6f206c6f6e67657220612067617020696e20796f75722077617264726f62652e107265736f6c7665640868696768000c6368696e6f730c626f74746f6d04080ad7a3703d0ac73f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (29, '01a2d694-253c-7af1-9e8f-28072e09c729', '2027-01-02 13:26:02.812656', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapResolved', '01a2d694-2527-7a03-9e72-9b8eec6ca7f4', '', '\x005ae564264830316132643639342d323533632d376166312d396538662d3238303732653039633732392657617264726f62654761705265736f6c766564e0d38babc685b206024830316132643639342d323532372d376130332d396537322d396238656563366361376634024830316132643639342d323532372d376364642d383539392d3434646332653663623335340e616e6e20e5ae89004832363631623434312d633832622d353234332d623039642d36346235336338616562613404004832363631623434312d633832622d353234332d623039642d3634623533633861656261341c736d6172745f666f6f74776561720e6d697373696e675254686973206973206e6f206c6f6e67657220612067617020696e20796f75722077617264726f62652e107265736f6c7665640868696768000e6c6f616665727310666f6f747765617204087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (32, '01a2d694-2548-7756-923f-58448de98b95', '2027-01-02 13:26:02.824478', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-253a-7b8c-82d7-f3d80abf7467', '', '\x000ba2c57e4830316132643639342d323534382d373735362d393233662d35383434386465393862393522507265666572656e63654368616e676564bc8c8dabc685b206024830316132643639342d323533612d376238632d383264372d663364383061626637343637024830316132643639342d323533632d373539302d626465312d6666653138343662393536370e616e6e20e5ae89004832656465313465322d396330642d356331382d613038312d3736623261336634303165380600086974656d4830316132643639342d323532372d373439312d383234662d336338343934326637633864c5feb27bf2b0d43faeb6627fd93de13f060000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (33, '01a2d694-2548-7768-8e72-585eacf80009', '2027-01-02 13:26:02.824478', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-253a-7b8c-82d7-f3d80abf7467', '', '\x000ba2c57e4830316132643639342d323534382d373736382d386537322d35383565616366383030303922507265666572656e63654368616e676564bc8c8dabc685b206024830316132643639342d323533612d376238632d383264372d663364383061626637343637024830316132643639342d323533632d373539302d626465312d6666653138343662393536370e616e6e20e5ae89004861313464656665302d373165652d353531362d626238342d3131666363643832316234660600086974656d4830316132643639342d323532372d376363652d623437362d3631383039333134636564661a51da1b7c61e0bfaeb6627fd93de13f060001');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (36, '01a2d694-2551-7398-bba9-d7f2d8e851dc', '2027-01-02 13:26:02.832585', false, 'outfitguru.profiles', 'ann 安', 'GapDismissalChanged', '01a2d694-254f-787d-9149-c6a54a22fb6f', '', '\x005374838f4830316132643639342d323535312d373339382d626261392d643766326438653835316463264761704469736d697373616c4368616e676564928b8eabc685b206024830316132643639342d323534662d373837642d393134392d633661353461323266623666000e616e6e20e5ae89004836323233343833312d613062632d353633632d396539382d66373463353537316135626202004836323233343833312d613062632d353633632d396539382d6637346335353731613562621e666f726d616c5f666f6f7477656172021a6f6e6c795f6469736c696b656400');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (38, '01a2d694-2565-7920-be56-4f7ef6eaf0eb', '2027-01-02 13:26:02.8531', false, 'outfitguru.profiles', 'ann 安', 'GapDismissalChanged', '01a2d694-2564-790f-9824-7f0e1e7391be', '', '\x005374838f4830316132643639342d323536352d373932302d626535362d346637656636656166306562264761704469736d697373616c4368616e676564d8cb90abc685b206024830316132643639342d323536342d373930662d393832342d376630653165373339316265000e616e6e20e5ae89004836323233343833312d613062632d353633632d396539382d66373463353537316135626204004836323233343833312d613062632d353633632d396539382d6637346335353731613562621e666f726d616c5f666f6f747765617200');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (40, '01a2d694-256c-7baa-8836-11293b6e5fd6', '2027-01-02 13:26:02.860343', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemRetired', '01a2d694-256c-748e-a4a1-17f7cb57904d', '', '\x003a46cb1a4830316132643639342d323536632d376261612d383833362d31313239336236653566643626436c6f7468696e674974656d52657469726564eebc91abc685b206024830316132643639342d323536632d373438652d613461312d313766376362353739303464000e616e6e20e5ae89004830316132643639342d323532372d376363652d623437362d36313830393331346365646604004830316132643639342d323532372d376363652d623437362d3631383039333134636564661a426c61636b206f78666f7264731664726573735f73686f657310666f6f747765617200060a7b14ae47e17a943f086e6f6e6500000000000a636c65616e12617661696c61626c65f68b89abc685b20602eebc91abc685b206');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (43, '01a2d694-2574-7e8c-9fd7-25c956fae852', '2027-01-02 13:26:02.868763', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemAdded', '01a2d694-2574-7a5a-a6f9-2fe0477ccea9', '', '\x003e64bf9b4830316132643639342d323537342d376538632d396664372d32356339353666616538353222436c6f7468696e674974656d4164646564b6c092abc685b206024830316132643639342d323537342d376135612d613666392d326665303437376363656139000e616e6e20e5ae89004830316132643639342d323537342d376535632d616236332d61303532376132396166313502004830316132643639342d323537342d376535632d616236332d61303532376132396166313522e88cb6e889b2e381aee99db420f09f919e1664726573735f73686f657310666f6f7477656172020a62726f776e00060a7b14ae47e17a943f086e6f6e6500020c3132302e3530064555520214323032342d30322d3239023a68747470733a2f2f6578616d706c652e636f6d2f73686f65732e706e67023c7b22736b75223a5b393030373139393235343734303939332c2261225d7d0a636c65616e12617661696c61626c65b6c092abc685b20600');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (46, '01a2d694-2579-7a68-9ef5-e59d33f2b41e', '2027-01-02 13:26:02.873679', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapResolved', '01a2d694-2574-7a5a-a6f9-2fe0477ccea9', '', '\x005ae564264830316132643639342d323537392d376136382d396566352d6535396433336632623431652657617264726f62654761705265736f6c7665649e8d93abc685b206024830316132643639342d323537342d376135612d613666392d326665303437376363656139024830316132643639342d323537342d376538632d396664372d3235633935366661653835320e616e6e20e5ae89004832363631623434312d633832622d353234332d623039642d3634623533633861656261340a004832363631623434312d633832622d353234332d623039642d3634623533633861656261341c736d6172745f666f6f74776561720e6d697373696e675254686973206973206e6f206c6f6e67657220612067617020696e20796f75722077617264726f62652e107265736f6c7665640868696768000e6c6f616665727310666f6f747765617204087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (47, '01a2d694-2579-7a81-8b38-89891f0edcc0', '2027-01-02 13:26:02.873679', false, 'outfitguru.gaps', 'ann 安', 'WardrobeGapResolved', '01a2d694-2574-7a5a-a6f9-2fe0477ccea9', '', '\x005ae564264830316132643639342d323537392d376138312d386233382d3839383931663065646363302657617264726f62654761705265736f6c7665649e8d93abc685b206024830316132643639342d323537342d376135612d613666392d326665303437376363656139024830316132643639342d323537342d376538632d396664372d3235633935366661653835320e616e6e20e5ae89004836323233343833312d613062632d353633632d396539382d6637346335353731613562620a004836323233343833312d613062632d353633632d396539382d6637346335353731613562621e666f726d616c5f666f6f74776561720e6d697373696e675254686973206973206e6f206c6f6e67657220612067617020696e20796f75722077617264726f62652e107265736f6c7665640868696768001664726573735f73686f657310666f6f747765617208087b14ae47e17a943f086e6f6e65');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (49, '01a2d694-257c-7b47-b588-a7961ed051bd', '2027-01-02 13:26:02.876123', false, 'outfitguru.wears', 'ann 安', 'OutfitWorn', '01a2d694-257c-714e-bdf0-c626d76e90c9', '', '\x004202c9fd4830316132643639342d323537632d376234372d623538382d613739363165643035316264144f7574666974576f726eb6b393abc685b206024830316132643639342d323537632d373134652d626466302d633632366437366539306339000e616e6e20e5ae89004830316132643639342d323537632d376230392d623033652d38666435616538396535643302004830316132643639342d323537632d376230392d623033652d386664356165383965356433caa99df0befbb106106576657279646179024830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f757465727765617200000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (50, '01a2d694-257e-76d4-a62b-9e85fd4d4599', '2027-01-02 13:26:02.87804', false, 'outfitguru.feedback', 'ann 安', 'FeedbackSubmitted', '01a2d694-257e-7027-92d2-abe8555903d8', '', '\x0032c1ca5e4830316132643639342d323537652d373664342d613632622d39653835666434643435393922466565646261636b5375626d6974746564b0d193abc685b206024830316132643639342d323537652d373032372d393264322d616265383535353930336438000e616e6e20e5ae89004830316132643639342d323537632d376230392d623033652d38666435616538396535643302004830316132643639342d323537652d373639652d616563352d6566633662363839653033314830316132643639342d323537632d376230392d623033652d38666435616538396535643306000000caa99df0befbb106106576657279646179024830316132643639342d323532372d373439312d383234662d336338343934326637633864124e61767920636f617408636f6174126f7574657277656172000000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (56, '01a2d694-2582-7dd2-a51b-b0d7f06b069f', '2027-01-02 13:26:02.882903', false, 'outfitguru.preferences', 'ann 安', 'PreferenceChanged', '01a2d694-257e-7027-92d2-abe8555903d8', '', '\x000ba2c57e4830316132643639342d323538322d376464322d613531622d62306437663036623036396622507265666572656e63654368616e676564ae9d94abc685b206024830316132643639342d323537652d373032372d393264322d616265383535353930336438024830316132643639342d323537652d373664342d613632622d3965383566643464343539390e616e6e20e5ae89004832656465313465322d396330642d356331382d613038312d3736623261336634303165380800086974656d4830316132643639342d323532372d373439312d383234662d336338343934326637633864a9a44e401361d33f454772f90fe9e13f080000');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (60, '01a2d694-2585-7a72-a2f3-f99232a5fd4a', '2027-01-02 13:26:02.885473', false, 'outfitguru.profiles', 'ann 安', 'OccasionPlanned', '01a2d694-2585-76c2-8f16-a10164ec00aa', '', '\x004187ffb24830316132643639342d323538352d376137322d613266332d6639393233326135666434611e4f63636173696f6e506c616e6e6564c2c594abc685b206024830316132643639342d323538352d373663322d386631362d613130313634656330306161000e616e6e20e5ae89004830316132643639342d323538352d376136642d626164652d33336130356435326332333202004830316132643639342d323538352d376136642d626164652d3333613035643532633233320e77656464696e6780c0b7d19fb3dd1900');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (61, '01a2d694-2588-731e-b4a3-81c2cba3a38b', '2027-01-02 13:26:02.887426', false, 'outfitguru.profiles', 'ann 安', 'PlanCancelled', '01a2d694-2587-763c-bfcf-8edeaa57ace0', '', '\x00727ae0c74830316132643639342d323538382d373331652d623461332d3831633263626133613338621a506c616e43616e63656c6c656484e494abc685b206024830316132643639342d323538372d373633632d626663662d386564656161353761636530000e616e6e20e5ae89004830316132643639342d323538352d376136642d626164652d33336130356435326332333204004830316132643639342d323538352d376136642d626164652d3333613035643532633233320e77656464696e6780c0b7d19fb3dd1901');
INSERT INTO outbox.events OVERRIDING SYSTEM VALUE VALUES (63, '01a2d694-258a-7f1b-8886-09569dd00a80', '2027-01-02 13:26:02.890348', false, 'outfitguru.wardrobe', 'ann 安', 'ClothingItemAdded', '01a2d694-258a-74c4-a501-6656e6077050', '', '\x003e64bf9b4830316132643639342d323538612d376631622d383838362d30393536396464303061383022436c6f7468696e674974656d4164646564d89195abc685b206024830316132643639342d323538612d373463342d613530312d363635366536303737303530000e616e6e20e5ae89004830316132643639342d323538612d376630302d613635662d35663434353639316432663602004830316132643639342d323538612d376630302d613635662d3566343435363931643266360a53636172660a7363617266126163636573736f727900000a9a9999999999a93f086e6f6e6500000000000a636c65616e12617661696c61626c65d89195abc685b20600');
INSERT INTO outbox.relay VALUES (true, '01a2d694-251b-7acf-81cd-d9a89ef01645', '2027-01-02 13:26:02.951827+00', '');
INSERT INTO outbox.schemas VALUES (1046790043, 'ClothingItemAdded', 1, '{
  "type": "record",
  "name": "ClothingItemAdded",
  "namespace": "com.outfitguru.events",
  "doc": "A user has a new item.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "item", "doc": "The whole state after the event", "type": {"type": "record", "name": "Item", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The item"},
      {"name": "name", "type": "string", "doc": "As the user wrote it"},
      {"name": "type", "type": "string", "doc": "A built-in type, or the user''s own word"},
      {"name": "slot", "type": "string", "doc": "top, bottom, one_piece, mid_layer, outerwear, footwear, accessory or base_layer"},
      {"name": "colors", "type": {"type": "array", "items": "string"}, "doc": "As the user wrote them"},
      {"name": "formality", "doc": "The levels that it suits", "type": {"type": "record", "name": "Formality", "fields": [
        {"name": "min", "type": "int", "doc": "From 0, athletic, to 5, black tie"},
        {"name": "max", "type": "int", "doc": "No less than min"}
      ]}},
      {"name": "clo", "type": "double", "doc": "Its warmth"},
      {"name": "rain", "type": "string", "doc": "damaged, none, resistant or waterproof"},
      {"name": "wearsBeforeWash", "type": "int", "doc": "0 if wearing never makes it dirty"},
      {"name": "price", "default": null, "doc": "What it cost", "type": ["null", {"type": "record", "name": "Money", "fields": [
        {"name": "amount", "type": "string", "doc": "A decimal, such as 120.00"},
        {"name": "currency", "type": "string", "doc": "An ISO 4217 code"}
      ]}]},
      {"name": "acquiredOn", "type": ["null", "string"], "default": null, "doc": "A date, as YYYY-MM-DD"},
      {"name": "imageUrl", "type": ["null", "string"], "default": null, "doc": "Where its picture is"},
      {"name": "metadata", "type": ["null", "string"], "default": null, "doc": "The upstream app''s own JSON object"},
      {"name": "laundry", "type": "string", "doc": "clean or dirty"},
      {"name": "availability", "type": "string", "doc": "available, lent, repair or stored"},
      {"name": "addedAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When it was added"},
      {"name": "retiredAt", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}], "default": null, "doc": "Set once it has left the wardrobe"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1604944034, 'ClothingItemUpdated', 1, '{
  "type": "record",
  "name": "ClothingItemUpdated",
  "namespace": "com.outfitguru.events",
  "doc": "An item was edited, washed or became dirty.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "item", "doc": "The whole state after the event", "type": {"type": "record", "name": "Item", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The item"},
      {"name": "name", "type": "string", "doc": "As the user wrote it"},
      {"name": "type", "type": "string", "doc": "A built-in type, or the user''s own word"},
      {"name": "slot", "type": "string", "doc": "top, bottom, one_piece, mid_layer, outerwear, footwear, accessory or base_layer"},
      {"name": "colors", "type": {"type": "array", "items": "string"}, "doc": "As the user wrote them"},
      {"name": "formality", "doc": "The levels that it suits", "type": {"type": "record", "name": "Formality", "fields": [
        {"name": "min", "type": "int", "doc": "From 0, athletic, to 5, black tie"},
        {"name": "max", "type": "int", "doc": "No less than min"}
      ]}},
      {"name": "clo", "type": "double", "doc": "Its warmth"},
      {"name": "rain", "type": "string", "doc": "damaged, none, resistant or waterproof"},
      {"name": "wearsBeforeWash", "type": "int", "doc": "0 if wearing never makes it dirty"},
      {"name": "price", "default": null, "doc": "What it cost", "type": ["null", {"type": "record", "name": "Money", "fields": [
        {"name": "amount", "type": "string", "doc": "A decimal, such as 120.00"},
        {"name": "currency", "type": "string", "doc": "An ISO 4217 code"}
      ]}]},
      {"name": "acquiredOn", "type": ["null", "string"], "default": null, "doc": "A date, as YYYY-MM-DD"},
      {"name": "imageUrl", "type": ["null", "string"], "default": null, "doc": "Where its picture is"},
      {"name": "metadata", "type": ["null", "string"], "default": null, "doc": "The upstream app''s own JSON object"},
      {"name": "laundry", "type": "string", "doc": "clean or dirty"},
      {"name": "availability", "type": "string", "doc": "available, lent, repair or stored"},
      {"name": "addedAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When it was added"},
      {"name": "retiredAt", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}], "default": null, "doc": "Set once it has left the wardrobe"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (977718042, 'ClothingItemRetired', 1, '{
  "type": "record",
  "name": "ClothingItemRetired",
  "namespace": "com.outfitguru.events",
  "doc": "An item has left the wardrobe.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "item", "doc": "The whole state after the event", "type": {"type": "record", "name": "Item", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The item"},
      {"name": "name", "type": "string", "doc": "As the user wrote it"},
      {"name": "type", "type": "string", "doc": "A built-in type, or the user''s own word"},
      {"name": "slot", "type": "string", "doc": "top, bottom, one_piece, mid_layer, outerwear, footwear, accessory or base_layer"},
      {"name": "colors", "type": {"type": "array", "items": "string"}, "doc": "As the user wrote them"},
      {"name": "formality", "doc": "The levels that it suits", "type": {"type": "record", "name": "Formality", "fields": [
        {"name": "min", "type": "int", "doc": "From 0, athletic, to 5, black tie"},
        {"name": "max", "type": "int", "doc": "No less than min"}
      ]}},
      {"name": "clo", "type": "double", "doc": "Its warmth"},
      {"name": "rain", "type": "string", "doc": "damaged, none, resistant or waterproof"},
      {"name": "wearsBeforeWash", "type": "int", "doc": "0 if wearing never makes it dirty"},
      {"name": "price", "default": null, "doc": "What it cost", "type": ["null", {"type": "record", "name": "Money", "fields": [
        {"name": "amount", "type": "string", "doc": "A decimal, such as 120.00"},
        {"name": "currency", "type": "string", "doc": "An ISO 4217 code"}
      ]}]},
      {"name": "acquiredOn", "type": ["null", "string"], "default": null, "doc": "A date, as YYYY-MM-DD"},
      {"name": "imageUrl", "type": ["null", "string"], "default": null, "doc": "Where its picture is"},
      {"name": "metadata", "type": ["null", "string"], "default": null, "doc": "The upstream app''s own JSON object"},
      {"name": "laundry", "type": "string", "doc": "clean or dirty"},
      {"name": "availability", "type": "string", "doc": "available, lent, repair or stored"},
      {"name": "addedAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When it was added"},
      {"name": "retiredAt", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}], "default": null, "doc": "Set once it has left the wardrobe"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1107479037, 'OutfitWorn', 1, '{
  "type": "record",
  "name": "OutfitWorn",
  "namespace": "com.outfitguru.events",
  "doc": "A user wore an outfit.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "wear", "doc": "The whole state after the event", "type": {"type": "record", "name": "Wear", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The wear"},
      {"name": "wornAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When the outfit was worn"},
      {"name": "occasion", "type": "string", "doc": "What it was worn for"},
      {"name": "items", "doc": "The items as they were when the wear was logged", "type": {"type": "array", "items": {"type": "record", "name": "WornItem", "fields": [
        {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The item"},
        {"name": "name", "type": "string", "doc": "Its name"},
        {"name": "type", "type": "string", "doc": "Its type"},
        {"name": "slot", "type": "string", "doc": "Its slot"},
        {"name": "colors", "type": {"type": "array", "items": "string"}, "doc": "Its colours"}
      ]}}},
      {"name": "weather", "default": null, "doc": "The weather that it met", "type": ["null", {"type": "record", "name": "Weather", "fields": [
        {"name": "temperatureC", "type": "double", "doc": "Degrees Celsius"},
        {"name": "precipitationMm", "type": "double", "doc": "Millimetres in the hour"},
        {"name": "windMs", "type": "double", "doc": "Metres a second"}
      ]}]},
      {"name": "retracted", "type": "boolean", "doc": "True once it no longer counts"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1308576709, 'WearRetracted', 1, '{
  "type": "record",
  "name": "WearRetracted",
  "namespace": "com.outfitguru.events",
  "doc": "A wear was logged by mistake.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "wear", "doc": "The whole state after the event", "type": {"type": "record", "name": "Wear", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The wear"},
      {"name": "wornAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When the outfit was worn"},
      {"name": "occasion", "type": "string", "doc": "What it was worn for"},
      {"name": "items", "doc": "The items as they were when the wear was logged", "type": {"type": "array", "items": {"type": "record", "name": "WornItem", "fields": [
        {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The item"},
        {"name": "name", "type": "string", "doc": "Its name"},
        {"name": "type", "type": "string", "doc": "Its type"},
        {"name": "slot", "type": "string", "doc": "Its slot"},
        {"name": "colors", "type": {"type": "array", "items": "string"}, "doc": "Its colours"}
      ]}}},
      {"name": "weather", "default": null, "doc": "The weather that it met", "type": ["null", {"type": "record", "name": "Weather", "fields": [
        {"name": "temperatureC", "type": "double", "doc": "Degrees Celsius"},
        {"name": "precipitationMm", "type": "double", "doc": "Millimetres in the hour"},
        {"name": "windMs", "type": "double", "doc": "Metres a second"}
      ]}]},
      {"name": "retracted", "type": "boolean", "doc": "True once it no longer counts"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (851561054, 'FeedbackSubmitted', 1, '{
  "type": "record",
  "name": "FeedbackSubmitted",
  "namespace": "com.outfitguru.events",
  "doc": "What a user thought of a wear, in place of anything that they said of it before.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "feedback", "doc": "The whole state after the event", "type": {"type": "record", "name": "Feedback", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "Changes when new feedback replaces the old"},
      {"name": "wearId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The wear, which is also the aggregateId"},
      {"name": "rating", "type": "int", "doc": "From 1 to 5"},
      {"name": "comment", "type": "string", "doc": "As the user wrote it"},
      {"name": "reading", "doc": "What was said of which item", "type": {"type": "array", "items": {"type": "record", "name": "Verdict", "fields": [
        {"name": "itemId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "A worn item"},
        {"name": "sentiment", "type": "double", "doc": "From -1 to 1"},
        {"name": "text", "type": "string", "doc": "The words that it rests on"},
        {"name": "source", "type": "string", "doc": "comment or structured"}
      ]}}},
      {"name": "warmth", "type": "int", "doc": "-1 too cold, 1 too warm, otherwise 0"},
      {"name": "wornAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When the outfit was worn"},
      {"name": "occasion", "type": "string", "doc": "What it was worn for"},
      {"name": "items", "doc": "The items as they were when the wear was logged", "type": {"type": "array", "items": {"type": "record", "name": "WornItem", "fields": [
        {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The item"},
        {"name": "name", "type": "string", "doc": "Its name"},
        {"name": "type", "type": "string", "doc": "Its type"},
        {"name": "slot", "type": "string", "doc": "Its slot"},
        {"name": "colors", "type": {"type": "array", "items": "string"}, "doc": "Its colours"}
      ]}}},
      {"name": "withdrawn", "type": "boolean", "doc": "True once it no longer counts"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (716423682, 'FeedbackWithdrawn', 1, '{
  "type": "record",
  "name": "FeedbackWithdrawn",
  "namespace": "com.outfitguru.events",
  "doc": "The feedback on a wear no longer counts.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "feedback", "doc": "The whole state after the event", "type": {"type": "record", "name": "Feedback", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "Changes when new feedback replaces the old"},
      {"name": "wearId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The wear, which is also the aggregateId"},
      {"name": "rating", "type": "int", "doc": "From 1 to 5"},
      {"name": "comment", "type": "string", "doc": "As the user wrote it"},
      {"name": "reading", "doc": "What was said of which item", "type": {"type": "array", "items": {"type": "record", "name": "Verdict", "fields": [
        {"name": "itemId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "A worn item"},
        {"name": "sentiment", "type": "double", "doc": "From -1 to 1"},
        {"name": "text", "type": "string", "doc": "The words that it rests on"},
        {"name": "source", "type": "string", "doc": "comment or structured"}
      ]}}},
      {"name": "warmth", "type": "int", "doc": "-1 too cold, 1 too warm, otherwise 0"},
      {"name": "wornAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When the outfit was worn"},
      {"name": "occasion", "type": "string", "doc": "What it was worn for"},
      {"name": "items", "doc": "The items as they were when the wear was logged", "type": {"type": "array", "items": {"type": "record", "name": "WornItem", "fields": [
        {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The item"},
        {"name": "name", "type": "string", "doc": "Its name"},
        {"name": "type", "type": "string", "doc": "Its type"},
        {"name": "slot", "type": "string", "doc": "Its slot"},
        {"name": "colors", "type": {"type": "array", "items": "string"}, "doc": "Its colours"}
      ]}}},
      {"name": "withdrawn", "type": "boolean", "doc": "True once it no longer counts"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1019969791, 'ProfileUpdated', 1, '{
  "type": "record",
  "name": "ProfileUpdated",
  "namespace": "com.outfitguru.events",
  "doc": "Where a user lives, what they usually dress for and what they like.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "profile", "doc": "The whole state after the event", "type": {"type": "record", "name": "Profile", "fields": [
      {"name": "location", "default": null, "doc": "Where to look up the weather", "type": ["null", {"type": "record", "name": "Location", "fields": [
        {"name": "latitude", "type": "double", "doc": "Degrees north"},
        {"name": "longitude", "type": "double", "doc": "Degrees east"}
      ]}]},
      {"name": "timeZone", "type": "string", "doc": "An IANA name"},
      {"name": "usualOccasions", "type": {"type": "array", "items": "string"}, "doc": "The most usual first"},
      {"name": "likes", "type": {"type": "array", "items": "string"}, "doc": "Item ids, colours and types"},
      {"name": "dislikes", "type": {"type": "array", "items": "string"}, "doc": "Item ids, colours and types"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1099431858, 'OccasionPlanned', 1, '{
  "type": "record",
  "name": "OccasionPlanned",
  "namespace": "com.outfitguru.events",
  "doc": "A user will need to dress for something.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "plan", "doc": "The whole state after the event", "type": {"type": "record", "name": "Plan", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The plan"},
      {"name": "occasion", "type": "string", "doc": "What to dress for"},
      {"name": "startsAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When it starts"},
      {"name": "cancelled", "type": "boolean", "doc": "True once it is off"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1920655559, 'PlanCancelled', 1, '{
  "type": "record",
  "name": "PlanCancelled",
  "namespace": "com.outfitguru.events",
  "doc": "A plan is off.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "plan", "doc": "The whole state after the event", "type": {"type": "record", "name": "Plan", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The plan"},
      {"name": "occasion", "type": "string", "doc": "What to dress for"},
      {"name": "startsAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "When it starts"},
      {"name": "cancelled", "type": "boolean", "doc": "True once it is off"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1400144783, 'GapDismissalChanged', 1, '{
  "type": "record",
  "name": "GapDismissalChanged",
  "namespace": "com.outfitguru.events",
  "doc": "A user dismissed a gap, or undid that.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "dismissal", "doc": "The whole state after the event", "type": {"type": "record", "name": "Dismissal", "fields": [
      {"name": "gapId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The gap"},
      {"name": "category", "type": "string", "doc": "Its category"},
      {"name": "reasons", "type": {"type": "array", "items": "string"}, "doc": "The reasons that are dismissed; empty once that is undone"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (195216766, 'PreferenceChanged', 1, '{
  "type": "record",
  "name": "PreferenceChanged",
  "namespace": "com.outfitguru.events",
  "doc": "The view of a user''s taste has changed.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "preference", "doc": "The whole state after the event", "type": {"type": "record", "name": "Preference", "fields": [
      {"name": "kind", "type": "string", "doc": "item, color, type or warmth"},
      {"name": "subject", "type": "string", "doc": "The item''s id, the colour or the type"},
      {"name": "score", "type": "double", "doc": "From -1 to 1"},
      {"name": "confidence", "type": "double", "doc": "From 0 to 1"},
      {"name": "evidenceCount", "type": "int", "doc": "The pieces of feedback behind it"},
      {"name": "stated", "type": "string", "doc": "like, dislike or empty"},
      {"name": "strongDislike", "type": "boolean", "doc": "Disliked firmly enough to open a gap"}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (498601637, 'WardrobeGapOpened', 1, '{
  "type": "record",
  "name": "WardrobeGapOpened",
  "namespace": "com.outfitguru.events",
  "doc": "A wardrobe cannot meet a need, for the first time or again.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "gap", "doc": "The whole state after the event", "type": {"type": "record", "name": "Gap", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same for a user and category, always"},
      {"name": "category", "type": "string", "doc": "Such as formal_footwear or rain_protection"},
      {"name": "reason", "type": "string", "doc": "missing, only_disliked, no_rain_protection or not_warm_enough"},
      {"name": "explanation", "type": "string", "doc": "In words that an app can show"},
      {"name": "status", "type": "string", "doc": "open, resolved or dismissed"},
      {"name": "priority", "type": "string", "doc": "high, medium or low"},
      {"name": "itemIds", "type": {"type": "array", "items": {"type": "string", "logicalType": "uuid"}}, "doc": "The items that fall short"},
      {"name": "wanted", "doc": "An item that would resolve it", "type": {"type": "record", "name": "Wanted", "fields": [
        {"name": "type", "type": "string", "doc": "A built-in type, unless the user dislikes all that would do"},
        {"name": "slot", "type": "string", "doc": "top, bottom, one_piece, mid_layer, outerwear, footwear, accessory or base_layer"},
        {"name": "formality", "doc": "The levels that it must suit", "type": {"type": "record", "name": "Formality", "fields": [
          {"name": "min", "type": "int", "doc": "From 0, athletic, to 5, black tie"},
          {"name": "max", "type": "int", "doc": "No less than min"}
        ]}},
        {"name": "clo", "type": "double", "doc": "Its warmth"},
        {"name": "rain", "type": "string", "doc": "damaged, none, resistant or waterproof"}
      ]}}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (654631767, 'WardrobeGapUpdated', 1, '{
  "type": "record",
  "name": "WardrobeGapUpdated",
  "namespace": "com.outfitguru.events",
  "doc": "A gap''s details changed and its status did not.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "gap", "doc": "The whole state after the event", "type": {"type": "record", "name": "Gap", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same for a user and category, always"},
      {"name": "category", "type": "string", "doc": "Such as formal_footwear or rain_protection"},
      {"name": "reason", "type": "string", "doc": "missing, only_disliked, no_rain_protection or not_warm_enough"},
      {"name": "explanation", "type": "string", "doc": "In words that an app can show"},
      {"name": "status", "type": "string", "doc": "open, resolved or dismissed"},
      {"name": "priority", "type": "string", "doc": "high, medium or low"},
      {"name": "itemIds", "type": {"type": "array", "items": {"type": "string", "logicalType": "uuid"}}, "doc": "The items that fall short"},
      {"name": "wanted", "doc": "An item that would resolve it", "type": {"type": "record", "name": "Wanted", "fields": [
        {"name": "type", "type": "string", "doc": "A built-in type, unless the user dislikes all that would do"},
        {"name": "slot", "type": "string", "doc": "top, bottom, one_piece, mid_layer, outerwear, footwear, accessory or base_layer"},
        {"name": "formality", "doc": "The levels that it must suit", "type": {"type": "record", "name": "Formality", "fields": [
          {"name": "min", "type": "int", "doc": "From 0, athletic, to 5, black tie"},
          {"name": "max", "type": "int", "doc": "No less than min"}
        ]}},
        {"name": "clo", "type": "double", "doc": "Its warmth"},
        {"name": "rain", "type": "string", "doc": "damaged, none, resistant or waterproof"}
      ]}}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1524982822, 'WardrobeGapResolved', 1, '{
  "type": "record",
  "name": "WardrobeGapResolved",
  "namespace": "com.outfitguru.events",
  "doc": "A need is met, or gone.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "gap", "doc": "The whole state after the event", "type": {"type": "record", "name": "Gap", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same for a user and category, always"},
      {"name": "category", "type": "string", "doc": "Such as formal_footwear or rain_protection"},
      {"name": "reason", "type": "string", "doc": "missing, only_disliked, no_rain_protection or not_warm_enough"},
      {"name": "explanation", "type": "string", "doc": "In words that an app can show"},
      {"name": "status", "type": "string", "doc": "open, resolved or dismissed"},
      {"name": "priority", "type": "string", "doc": "high, medium or low"},
      {"name": "itemIds", "type": {"type": "array", "items": {"type": "string", "logicalType": "uuid"}}, "doc": "The items that fall short"},
      {"name": "wanted", "doc": "An item that would resolve it", "type": {"type": "record", "name": "Wanted", "fields": [
        {"name": "type", "type": "string", "doc": "A built-in type, unless the user dislikes all that would do"},
        {"name": "slot", "type": "string", "doc": "top, bottom, one_piece, mid_layer, outerwear, footwear, accessory or base_layer"},
        {"name": "formality", "doc": "The levels that it must suit", "type": {"type": "record", "name": "Formality", "fields": [
          {"name": "min", "type": "int", "doc": "From 0, athletic, to 5, black tie"},
          {"name": "max", "type": "int", "doc": "No less than min"}
        ]}},
        {"name": "clo", "type": "double", "doc": "Its warmth"},
        {"name": "rain", "type": "string", "doc": "damaged, none, resistant or waterproof"}
      ]}}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1285066205, 'WardrobeGapDismissed', 1, '{
  "type": "record",
  "name": "WardrobeGapDismissed",
  "namespace": "com.outfitguru.events",
  "doc": "A gap stands, and the user does not mind.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"},
    {"name": "gap", "doc": "The whole state after the event", "type": {"type": "record", "name": "Gap", "fields": [
      {"name": "id", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same for a user and category, always"},
      {"name": "category", "type": "string", "doc": "Such as formal_footwear or rain_protection"},
      {"name": "reason", "type": "string", "doc": "missing, only_disliked, no_rain_protection or not_warm_enough"},
      {"name": "explanation", "type": "string", "doc": "In words that an app can show"},
      {"name": "status", "type": "string", "doc": "open, resolved or dismissed"},
      {"name": "priority", "type": "string", "doc": "high, medium or low"},
      {"name": "itemIds", "type": {"type": "array", "items": {"type": "string", "logicalType": "uuid"}}, "doc": "The items that fall short"},
      {"name": "wanted", "doc": "An item that would resolve it", "type": {"type": "record", "name": "Wanted", "fields": [
        {"name": "type", "type": "string", "doc": "A built-in type, unless the user dislikes all that would do"},
        {"name": "slot", "type": "string", "doc": "top, bottom, one_piece, mid_layer, outerwear, footwear, accessory or base_layer"},
        {"name": "formality", "doc": "The levels that it must suit", "type": {"type": "record", "name": "Formality", "fields": [
          {"name": "min", "type": "int", "doc": "From 0, athletic, to 5, black tie"},
          {"name": "max", "type": "int", "doc": "No less than min"}
        ]}},
        {"name": "clo", "type": "double", "doc": "Its warmth"},
        {"name": "rain", "type": "string", "doc": "damaged, none, resistant or waterproof"}
      ]}}
    ]}}
  ]
}
');
INSERT INTO outbox.schemas VALUES (1678246370, 'UserErased', 1, '{
  "type": "record",
  "name": "UserErased",
  "namespace": "com.outfitguru.events",
  "doc": "Drop everything held on this user from before this generation.",
  "fields": [
    {"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "The same on every delivery"},
    {"name": "eventType", "type": "string", "doc": "The record''s name"},
    {"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}, "doc": "The server''s clock at the write"},
    {"name": "schemaVersion", "type": "int", "default": 1, "doc": "The version of this schema"},
    {"name": "correlationId", "type": "string", "doc": "Shared by everything that follows from one request"},
    {"name": "causationId", "type": ["null", {"type": "string", "logicalType": "uuid"}], "default": null, "doc": "The event that led to this one; null for a user''s own action"},
    {"name": "userId", "type": "string", "doc": "The record''s key"},
    {"name": "generation", "type": "long", "doc": "Rises when the user is erased: drop what came before, and skip lower ones"},
    {"name": "aggregateId", "type": {"type": "string", "logicalType": "uuid"}, "doc": "What the event is about"},
    {"name": "aggregateVersion", "type": "long", "doc": "The highest is the current state"},
    {"name": "snapshot", "type": "boolean", "doc": "True if it restates the current state and reports no change"}
  ]
}
');
INSERT INTO outbox.settings VALUES (true, 'outfitguru', '1970-01-01 00:00:00');
INSERT INTO preferences.announced VALUES ('ann 安', 'color', 'navy', 1, 1, 1, 0, 'like', false);
INSERT INTO preferences.announced VALUES ('ann 安', 'color', 'orange', 1, -1, 1, 0, 'dislike', true);
INSERT INTO preferences.announced VALUES ('ann 安', 'item', '01a2d694-2527-7cce-b476-61809314cedf', 3, -0.5119, 0.5388, 3, '', true);
INSERT INTO preferences.announced VALUES ('ann 安', 'item', '01a2d694-2524-7187-aafe-8b1c1a02c86f', 1, 0.2714, 0.2857, 1, '', false);
INSERT INTO preferences.announced VALUES ('ann 安', 'item', '01a2d694-2574-7e5c-ab63-a0527a29af15', 1, 0.1667, 0.3333, 1, '', false);
INSERT INTO preferences.announced VALUES ('ann 安', 'item', '01a2d694-2527-7491-824f-3c84942f7c8d', 5, 0.3233, 0.5388, 3, '', false);
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2527-7491-824f-3c84942f7c8d', '2026-12-12 13:26:02.792138+00', '01a2d694-2528-7956-bd8d-4b3973983044', '01a2d694-252a-70a3-bbda-d0cda91af8fe', 0.6, 0.8, 'comment', 'The coat worked', 'coat', '');
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2527-7cce-b476-61809314cedf', '2026-12-12 13:26:02.792138+00', '01a2d694-2528-7956-bd8d-4b3973983044', '01a2d694-252a-70a3-bbda-d0cda91af8fe', -0.95, 0.8, 'comment', 'I hated these shoes', 'dress_shoes', '');
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2527-7491-824f-3c84942f7c8d', '2026-12-19 13:26:02.799258+00', '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', '01a2d694-2533-741e-8773-cdca92179028', 0.6, 0.8, 'comment', 'The coat worked', 'coat', '');
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2527-7cce-b476-61809314cedf', '2026-12-19 13:26:02.799258+00', '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', '01a2d694-2533-741e-8773-cdca92179028', -0.95, 0.8, 'comment', 'I hated these shoes', 'dress_shoes', '');
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2527-7491-824f-3c84942f7c8d', '2026-12-26 13:26:02.80409+00', '01a2d694-2537-721b-8d13-fe2b9d21355f', '01a2d694-253c-7526-9d78-e4600647b2fd', 0.6, 0.8, 'comment', 'The coat worked', 'coat', '');
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2527-7cce-b476-61809314cedf', '2026-12-26 13:26:02.80409+00', '01a2d694-2537-721b-8d13-fe2b9d21355f', '01a2d694-253c-7526-9d78-e4600647b2fd', -0.95, 0.8, 'comment', 'I hated these shoes', 'dress_shoes', '');
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2524-7187-aafe-8b1c1a02c86f', '2027-01-02 13:26:02.872267+00', '01a2d694-2578-77d0-b3eb-c6066cc3395c', '01a2d694-257a-7070-8b06-f6be6ce65d8b', 0.95, 0.8, 'comment', 'I loved the shirt', 'dress_shirt', '');
INSERT INTO preferences.evidence VALUES ('ann 安', '01a2d694-2574-7e5c-ab63-a0527a29af15', '2027-01-02 13:26:02.872267+00', '01a2d694-2578-77d0-b3eb-c6066cc3395c', '01a2d694-257a-7070-8b06-f6be6ce65d8b', 0.5, 1, 'structured', '', 'dress_shoes', 'brown');
INSERT INTO preferences.evidence VALUES ('ann 安', 'warmth', '2027-01-02 13:26:02.872267+00', '01a2d694-2578-77d0-b3eb-c6066cc3395c', '01a2d694-257a-7070-8b06-f6be6ce65d8b', 1, 0.8, 'comment', '', '', '');
INSERT INTO preferences.feedback VALUES ('ann 安', '01a2d694-2528-7956-bd8d-4b3973983044', 1, '2026-12-12 13:26:02.792138+00', '01a2d694-2527-7491-824f-3c84942f7c8d 01a2d694-2527-7cce-b476-61809314cedf');
INSERT INTO preferences.feedback VALUES ('ann 安', '01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, '2026-12-19 13:26:02.799258+00', '01a2d694-2527-7491-824f-3c84942f7c8d 01a2d694-2527-7cce-b476-61809314cedf');
INSERT INTO preferences.feedback VALUES ('ann 安', '01a2d694-2537-721b-8d13-fe2b9d21355f', 1, '2026-12-26 13:26:02.80409+00', '01a2d694-2527-7491-824f-3c84942f7c8d 01a2d694-2527-7cce-b476-61809314cedf');
INSERT INTO preferences.feedback VALUES ('ann 安', '01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, '2027-01-02 13:26:02.872267+00', '01a2d694-2524-7187-aafe-8b1c1a02c86f 01a2d694-2574-7e5c-ab63-a0527a29af15 warmth');
INSERT INTO preferences.feedback VALUES ('ann 安', '01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, '2026-12-31 13:26:02.875493+00', '');
INSERT INTO preferences.profiles VALUES ('ann 安', 1, '{"navy": "like", "orange": "dislike"}');
INSERT INTO preferences.tallies VALUES ('ann 安', '01a2d694-2527-7cce-b476-61809314cedf', 3, 2521710083045213530795035895963464620834816, -2395624583046790341083146203989688453169152, '2026-12-26 13:26:02.80409+00', 'dress_shoes', '');
INSERT INTO preferences.tallies VALUES ('ann 安', '01a2d694-2524-7187-aafe-8b1c1a02c86f', 1, 886915334058773315394967070220576127713280, 842569546586647215485908202587562004447232, '2027-01-02 13:26:02.872267+00', 'dress_shirt', '');
INSERT INTO preferences.tallies VALUES ('ann 安', '01a2d694-2574-7e5c-ab63-a0527a29af15', 1, 1108644146804279210104398323653734842761216, 554322094171327039191509675948852738260992, '2027-01-02 13:26:02.872267+00', 'dress_shoes', 'brown');
INSERT INTO preferences.tallies VALUES ('ann 安', 'warmth', 1, 886915334058773315394967070220576127713280, 886915334058773315394967070220576127713280, '2027-01-02 13:26:02.872267+00', '', '');
INSERT INTO preferences.tallies VALUES ('ann 安', '01a2d694-2527-7491-824f-3c84942f7c8d', 3, 2521710083045213530795035895963464620834816, 1513026041519453144821297331929284645748736, '2026-12-26 13:26:02.80409+00', 'coat', '');
INSERT INTO processing.consumers VALUES ('preferences', 0, false, '1970-01-01 00:00:00+00', '', '', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00');
INSERT INTO processing.consumers VALUES ('gaps', 0, false, '1970-01-01 00:00:00+00', '', '', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00');
INSERT INTO processing.consumers VALUES ('history', 0, false, '1970-01-01 00:00:00+00', '', '', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00');
INSERT INTO processing.consumers VALUES ('analytics', 0, false, '1970-01-01 00:00:00+00', '', '', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00');
INSERT INTO processing.processed_events VALUES ('01a2d694-2512-7d4d-8470-74850004e3d3', '2027-01-02 13:26:02.78602+00', 0, 0, 'analytics', 'outfitguru.wardrobe', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7bfb-8b93-69ab047166a9', '2027-01-02 13:26:02.788728+00', 1, 0, 'analytics', 'outfitguru.wardrobe', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2512-7d4d-8470-74850004e3d3', '2027-01-02 13:26:02.788923+00', 0, 0, 'gaps', 'outfitguru.wardrobe', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7bfb-8b93-69ab047166a9', '2027-01-02 13:26:02.791049+00', 1, 0, 'gaps', 'outfitguru.wardrobe', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c5c-909b-c4cae244e317', '2027-01-02 13:26:02.799563+00', 0, 0, 'history', 'outfitguru.wears', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c5f-b4fe-ee0e4447eccf', '2027-01-02 13:26:02.799563+00', 0, 0, 'history', 'outfitguru.feedback', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2520-7286-b033-fbad39610116', '2027-01-02 13:26:02.801516+00', 0, 1, 'gaps', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c61-84d6-9526102b68cc', '2027-01-02 13:26:02.801516+00', 0, 0, 'gaps', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c64-9c6e-42ada554c162', '2027-01-02 13:26:02.801516+00', 0, 0, 'gaps', 'outfitguru.preferences', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c5c-909b-c4cae244e317', '2027-01-02 13:26:02.801516+00', 0, 0, 'gaps', 'outfitguru.wears', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2520-7286-b033-fbad39610116', '2027-01-02 13:26:02.80167+00', 0, 1, 'preferences', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c5f-b4fe-ee0e4447eccf', '2027-01-02 13:26:02.80167+00', 0, 0, 'preferences', 'outfitguru.feedback', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c61-84d6-9526102b68cc', '2027-01-02 13:26:02.80167+00', 0, 0, 'preferences', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2520-7286-b033-fbad39610116', '2027-01-02 13:26:02.801077+00', 0, 1, 'analytics', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c5c-909b-c4cae244e317', '2027-01-02 13:26:02.801077+00', 0, 0, 'analytics', 'outfitguru.wears', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c61-84d6-9526102b68cc', '2027-01-02 13:26:02.801077+00', 0, 0, 'analytics', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c66-a73b-5fb778edb8b6', '2027-01-02 13:26:02.801077+00', 0, 0, 'analytics', 'outfitguru.gaps', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2516-7c5f-b4fe-ee0e4447eccf', '2027-01-02 13:26:02.801077+00', 0, 0, 'analytics', 'outfitguru.feedback', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2528-7af2-af14-c0a9181c97cf', '2027-01-02 13:26:02.806976+00', 0, 1, 'history', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252d-784c-b666-4b144e3cde55', '2027-01-02 13:26:02.806976+00', 0, 1, 'history', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252d-784c-b666-4b144e3cde55', '2027-01-02 13:26:02.806699+00', 0, 1, 'preferences', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2528-7af2-af14-c0a9181c97cf', '2027-01-02 13:26:02.80797+00', 0, 1, 'gaps', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2524-71a0-995a-434db08440f9', '2027-01-02 13:26:02.80797+00', 0, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2526-7618-8ee1-5920c1cb4fb9', '2027-01-02 13:26:02.80797+00', 1, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2527-74a2-9c6b-4e41344dd657', '2027-01-02 13:26:02.80797+00', 2, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2527-7cdd-8599-44dc2e6cb354', '2027-01-02 13:26:02.80797+00', 3, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252f-7eca-81ba-04028e71407f', '2027-01-02 13:26:02.810783+00', 1, 1, 'history', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2533-74e7-b510-62fcc1e12772', '2027-01-02 13:26:02.815009+00', 1, 1, 'history', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2533-74e7-b510-62fcc1e12772', '2027-01-02 13:26:02.814114+00', 1, 1, 'preferences', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253c-7590-bde1-ffe1846b9567', '2027-01-02 13:26:02.817765+00', 2, 1, 'history', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2537-7285-ae09-a1930b0b5988', '2027-01-02 13:26:02.817765+00', 2, 1, 'history', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2528-7af2-af14-c0a9181c97cf', '2027-01-02 13:26:02.811905+00', 0, 1, 'analytics', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252d-784c-b666-4b144e3cde55', '2027-01-02 13:26:02.811905+00', 0, 1, 'analytics', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2524-71a0-995a-434db08440f9', '2027-01-02 13:26:02.811905+00', 0, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2526-7618-8ee1-5920c1cb4fb9', '2027-01-02 13:26:02.811905+00', 1, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2527-74a2-9c6b-4e41344dd657', '2027-01-02 13:26:02.811905+00', 2, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2527-7cdd-8599-44dc2e6cb354', '2027-01-02 13:26:02.811905+00', 3, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252f-7edb-9e49-904ff7ee9a79', '2027-01-02 13:26:02.817633+00', 4, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252f-7eca-81ba-04028e71407f', '2027-01-02 13:26:02.817633+00', 1, 1, 'gaps', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253c-7590-bde1-ffe1846b9567', '2027-01-02 13:26:02.820909+00', 2, 1, 'preferences', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252f-7eca-81ba-04028e71407f', '2027-01-02 13:26:02.822433+00', 1, 1, 'analytics', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2533-74e7-b510-62fcc1e12772', '2027-01-02 13:26:02.822433+00', 1, 1, 'analytics', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-252f-7edb-9e49-904ff7ee9a79', '2027-01-02 13:26:02.822433+00', 4, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2532-7c78-b893-97426f5f3be3', '2027-01-02 13:26:02.822433+00', 0, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2532-7cfd-a8b0-37b7fd9bc709', '2027-01-02 13:26:02.822433+00', 1, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2532-7d10-9156-67d7142ba40f', '2027-01-02 13:26:02.822433+00', 2, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2537-7285-ae09-a1930b0b5988', '2027-01-02 13:26:02.822596+00', 2, 1, 'gaps', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2533-7a2a-b46c-db2d3ffd37be', '2027-01-02 13:26:02.822596+00', 0, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2533-7aae-a5a0-c3c93a9f2b90', '2027-01-02 13:26:02.822596+00', 1, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253a-726a-9b59-80e25277e59c', '2027-01-02 13:26:02.822596+00', 2, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253a-727a-86f4-d33b518cc39e', '2027-01-02 13:26:02.822596+00', 3, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2540-7bfc-9522-a5567aafa296', '2027-01-02 13:26:02.827536+00', 4, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2540-7c0c-8144-027e07e3feb7', '2027-01-02 13:26:02.827536+00', 5, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2548-7756-923f-58448de98b95', '2027-01-02 13:26:02.829872+00', 6, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2548-7768-8e72-585eacf80009', '2027-01-02 13:26:02.829872+00', 7, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2537-7285-ae09-a1930b0b5988', '2027-01-02 13:26:02.828151+00', 2, 1, 'analytics', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253c-7590-bde1-ffe1846b9567', '2027-01-02 13:26:02.828151+00', 2, 1, 'analytics', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253c-7a0a-8c20-1a1374935680', '2027-01-02 13:26:02.828151+00', 3, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253c-7aec-b88f-ab2967ea92ed', '2027-01-02 13:26:02.828151+00', 4, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-253c-7af1-9e8f-28072e09c729', '2027-01-02 13:26:02.828151+00', 5, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-254c-7e84-bf9c-d9c925818100', '2027-01-02 13:26:02.831528+00', 6, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-254c-7e9e-95dd-8b1d4083fade', '2027-01-02 13:26:02.831528+00', 7, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2551-7398-bba9-d7f2d8e851dc', '2027-01-02 13:26:02.835674+00', 1, 1, 'preferences', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2551-7398-bba9-d7f2d8e851dc', '2027-01-02 13:26:02.83646+00', 1, 1, 'analytics', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2551-7398-bba9-d7f2d8e851dc', '2027-01-02 13:26:02.836184+00', 1, 1, 'gaps', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2554-7e35-bea3-3a41b53cbf05', '2027-01-02 13:26:02.839079+00', 8, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2565-7920-be56-4f7ef6eaf0eb', '2027-01-02 13:26:02.854846+00', 2, 1, 'preferences', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2565-7920-be56-4f7ef6eaf0eb', '2027-01-02 13:26:02.85527+00', 2, 1, 'analytics', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2565-7920-be56-4f7ef6eaf0eb', '2027-01-02 13:26:02.855082+00', 2, 1, 'gaps', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2568-719d-9808-22142709fae7', '2027-01-02 13:26:02.857431+00', 9, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-256c-7baa-8836-11293b6e5fd6', '2027-01-02 13:26:02.862875+00', 5, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-256c-7baa-8836-11293b6e5fd6', '2027-01-02 13:26:02.863159+00', 5, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-256f-7ba0-8c2c-dda3a7409486', '2027-01-02 13:26:02.865754+00', 10, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-256f-7c2a-af64-3f3820521a9a', '2027-01-02 13:26:02.865754+00', 11, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2574-7e8c-9fd7-25c956fae852', '2027-01-02 13:26:02.870891+00', 6, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2574-7e8c-9fd7-25c956fae852', '2027-01-02 13:26:02.870584+00', 6, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2578-7851-897e-c27560344779', '2027-01-02 13:26:02.874351+00', 3, 1, 'history', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2576-777c-a38e-c2f9c167953b', '2027-01-02 13:26:02.87407+00', 7, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257a-712c-86ff-e7fb27c4a057', '2027-01-02 13:26:02.875788+00', 3, 1, 'history', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2576-777c-a38e-c2f9c167953b', '2027-01-02 13:26:02.87562+00', 7, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2579-7a68-9ef5-e59d33f2b41e', '2027-01-02 13:26:02.878662+00', 12, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2579-7a81-8b38-89891f0edcc0', '2027-01-02 13:26:02.878662+00', 13, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2582-794f-9d03-e717d9d72475', '2027-01-02 13:26:02.888589+00', 5, 1, 'preferences', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2583-7398-bc0f-4c4f97bd567a', '2027-01-02 13:26:02.888589+00', 3, 1, 'preferences', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2582-7dd2-a51b-b0d7f06b069f', '2027-01-02 13:26:02.892689+00', 10, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2582-78e4-8ed3-7b7cc37b648e', '2027-01-02 13:26:02.892689+00', 5, 1, 'gaps', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2583-7398-bc0f-4c4f97bd567a', '2027-01-02 13:26:02.892689+00', 3, 1, 'gaps', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2578-7851-897e-c27560344779', '2027-01-02 13:26:02.875595+00', 3, 1, 'analytics', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257c-7b47-b588-a7961ed051bd', '2027-01-02 13:26:02.878569+00', 4, 1, 'history', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257e-76d4-a62b-9e85fd4d4599', '2027-01-02 13:26:02.881668+00', 4, 1, 'history', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257f-78c1-84aa-2b0f07dbf821', '2027-01-02 13:26:02.889371+00', 8, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257f-78d5-b4e2-3f50cb10a0b2', '2027-01-02 13:26:02.889371+00', 9, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257a-712c-86ff-e7fb27c4a057', '2027-01-02 13:26:02.876164+00', 3, 1, 'preferences', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257c-7b47-b588-a7961ed051bd', '2027-01-02 13:26:02.882436+00', 4, 1, 'gaps', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2582-794f-9d03-e717d9d72475', '2027-01-02 13:26:02.892738+00', 5, 1, 'analytics', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2582-78e4-8ed3-7b7cc37b648e', '2027-01-02 13:26:02.892738+00', 5, 1, 'analytics', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2583-7398-bc0f-4c4f97bd567a', '2027-01-02 13:26:02.892738+00', 3, 1, 'analytics', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2580-74c6-a50d-a5893cb4b0e4', '2027-01-02 13:26:02.892738+00', 14, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2585-7854-a7ec-d99b55f8ddf6', '2027-01-02 13:26:02.892738+00', 15, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2585-7865-bfe6-a19557744075', '2027-01-02 13:26:02.892738+00', 16, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2585-7a72-a2f3-f99232a5fd4a', '2027-01-02 13:26:02.893994+00', 4, 1, 'analytics', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2588-731e-b4a3-81c2cba3a38b', '2027-01-02 13:26:02.893994+00', 5, 1, 'analytics', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2585-7a72-a2f3-f99232a5fd4a', '2027-01-02 13:26:02.897066+00', 4, 1, 'gaps', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2588-731e-b4a3-81c2cba3a38b', '2027-01-02 13:26:02.897066+00', 5, 1, 'gaps', 'outfitguru.profiles', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2589-7e60-878a-f0c754716bf1', '2027-01-02 13:26:02.897066+00', 11, 1, 'gaps', 'outfitguru.preferences', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-258a-7f1b-8886-09569dd00a80', '2027-01-02 13:26:02.89792+00', 8, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-258d-72d2-bb80-c76790c9f46d', '2027-01-02 13:26:02.89792+00', 9, 1, 'gaps', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2578-7851-897e-c27560344779', '2027-01-02 13:26:02.878488+00', 3, 1, 'gaps', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2582-794f-9d03-e717d9d72475', '2027-01-02 13:26:02.889709+00', 5, 1, 'history', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2582-78e4-8ed3-7b7cc37b648e', '2027-01-02 13:26:02.889709+00', 5, 1, 'history', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-2585-7a72-a2f3-f99232a5fd4a', '2027-01-02 13:26:02.892259+00', 4, 1, 'preferences', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-2588-731e-b4a3-81c2cba3a38b', '2027-01-02 13:26:02.892259+00', 5, 1, 'preferences', 'outfitguru.profiles', 'skipped');
INSERT INTO processing.processed_events VALUES ('01a2d694-258a-7f1b-8886-09569dd00a80', '2027-01-02 13:26:02.895372+00', 8, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-258d-72d2-bb80-c76790c9f46d', '2027-01-02 13:26:02.90029+00', 9, 1, 'analytics', 'outfitguru.wardrobe', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-258f-73d3-8d32-50890c8ac212', '2027-01-02 13:26:02.901481+00', 17, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-258f-73ee-9f45-c98044857678', '2027-01-02 13:26:02.901481+00', 18, 1, 'analytics', 'outfitguru.gaps', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257e-76d4-a62b-9e85fd4d4599', '2027-01-02 13:26:02.881913+00', 4, 1, 'preferences', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257c-7b47-b588-a7961ed051bd', '2027-01-02 13:26:02.881725+00', 4, 1, 'analytics', 'outfitguru.wears', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257a-712c-86ff-e7fb27c4a057', '2027-01-02 13:26:02.881725+00', 3, 1, 'analytics', 'outfitguru.feedback', 'applied');
INSERT INTO processing.processed_events VALUES ('01a2d694-257e-76d4-a62b-9e85fd4d4599', '2027-01-02 13:26:02.889454+00', 4, 1, 'analytics', 'outfitguru.feedback', 'applied');
INSERT INTO processing.users VALUES ('preferences', 'erased', 1, '2027-01-02 13:26:02.776574+00', NULL);
INSERT INTO processing.users VALUES ('gaps', 'erased', 1, '2027-01-02 13:26:02.777572+00', NULL);
INSERT INTO processing.users VALUES ('history', 'erased', 1, '2027-01-02 13:26:02.778252+00', NULL);
INSERT INTO processing.users VALUES ('analytics', 'erased', 1, '2027-01-02 13:26:02.778686+00', NULL);
INSERT INTO processing.users VALUES ('analytics', 'ann 安', 0, NULL, NULL);
INSERT INTO processing.users VALUES ('gaps', 'ann 安', 0, NULL, NULL);
INSERT INTO processing.users VALUES ('preferences', 'ann 安', 0, NULL, NULL);
INSERT INTO processing.users VALUES ('history', 'ann 安', 0, NULL, NULL);
INSERT INTO profile.dismissals VALUES ('62234831-a0bc-563c-9e98-f74c5571a5bb', 2, true, 'ann 安', '{"gapId":"62234831-a0bc-563c-9e98-f74c5571a5bb","category":"formal_footwear","reasons":[]}');
INSERT INTO profile.plans VALUES ('01a2d694-2583-7393-8f4a-4c0703152c3f', 1, true, 'ann 安', '{"id":"01a2d694-2583-7393-8f4a-4c0703152c3f","occasion":"office","startsAt":"2199-06-01T09:00:00Z"}');
INSERT INTO profile.plans VALUES ('01a2d694-2585-7a6d-bade-33a05d52c232', 2, false, 'ann 安', '{"id":"01a2d694-2585-7a6d-bade-33a05d52c232","occasion":"wedding","startsAt":"2199-07-01T12:00:00Z","cancelled":true}');
INSERT INTO profile.profiles VALUES ('ca1a62ed-da8f-52b2-932a-0d29a5cfced6', 1, true, 'ann 安', '{"location":{"latitude":38.72,"longitude":-9.14},"timeZone":"Europe/Lisbon","usualOccasions":["office"],"likes":["navy"],"dislikes":["orange"]}');
INSERT INTO public.outfitguru_migrations_analytics VALUES (1, 0, true, '2027-01-02 13:26:02.66489');
INSERT INTO public.outfitguru_migrations_analytics VALUES (2, 1, true, '2027-01-02 13:26:02.666627');
INSERT INTO public.outfitguru_migrations_auth VALUES (1, 0, true, '2027-01-02 13:26:02.556056');
INSERT INTO public.outfitguru_migrations_auth VALUES (2, 1, true, '2027-01-02 13:26:02.557654');
INSERT INTO public.outfitguru_migrations_feedback VALUES (1, 0, true, '2027-01-02 13:26:02.589111');
INSERT INTO public.outfitguru_migrations_feedback VALUES (2, 1, true, '2027-01-02 13:26:02.590734');
INSERT INTO public.outfitguru_migrations_gaps VALUES (1, 0, true, '2027-01-02 13:26:02.635803');
INSERT INTO public.outfitguru_migrations_gaps VALUES (2, 1, true, '2027-01-02 13:26:02.637407');
INSERT INTO public.outfitguru_migrations_history VALUES (1, 0, true, '2027-01-02 13:26:02.651344');
INSERT INTO public.outfitguru_migrations_history VALUES (2, 1, true, '2027-01-02 13:26:02.652965');
INSERT INTO public.outfitguru_migrations_ops VALUES (1, 0, true, '2027-01-02 13:26:02.563436');
INSERT INTO public.outfitguru_migrations_ops VALUES (2, 1, true, '2027-01-02 13:26:02.56512');
INSERT INTO public.outfitguru_migrations_outbox VALUES (1, 0, true, '2027-01-02 13:26:02.531637');
INSERT INTO public.outfitguru_migrations_outbox VALUES (2, 1, true, '2027-01-02 13:26:02.533934');
INSERT INTO public.outfitguru_migrations_preferences VALUES (1, 0, true, '2027-01-02 13:26:02.619608');
INSERT INTO public.outfitguru_migrations_preferences VALUES (2, 1, true, '2027-01-02 13:26:02.621281');
INSERT INTO public.outfitguru_migrations_processing VALUES (1, 0, true, '2027-01-02 13:26:02.607206');
INSERT INTO public.outfitguru_migrations_processing VALUES (2, 1, true, '2027-01-02 13:26:02.608815');
INSERT INTO public.outfitguru_migrations_profile VALUES (1, 0, true, '2027-01-02 13:26:02.597211');
INSERT INTO public.outfitguru_migrations_profile VALUES (2, 1, true, '2027-01-02 13:26:02.598958');
INSERT INTO public.outfitguru_migrations_wardrobe VALUES (1, 0, true, '2027-01-02 13:26:02.573418');
INSERT INTO public.outfitguru_migrations_wardrobe VALUES (2, 1, true, '2027-01-02 13:26:02.57497');
INSERT INTO public.outfitguru_migrations_wears VALUES (1, 0, true, '2027-01-02 13:26:02.580603');
INSERT INTO public.outfitguru_migrations_wears VALUES (2, 1, true, '2027-01-02 13:26:02.582405');
INSERT INTO public.outfitguru_migrations_writes VALUES (1, 0, true, '2027-01-02 13:26:02.545333');
INSERT INTO public.outfitguru_migrations_writes VALUES (2, 1, true, '2027-01-02 13:26:02.547106');
INSERT INTO wardrobe.items VALUES ('01a2d694-2524-7187-aafe-8b1c1a02c86f', 3, true, 'ann 安', '{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[],"formality":{"min":2,"max":5},"clo":0.25,"rain":"none","wearsBeforeWash":2,"laundry":"clean","availability":"available","addedAt":"2027-01-02T13:26:02.786481Z","washedAt":"2027-01-02T13:26:02.86944Z","wornAt":[1798896362872267]}');
INSERT INTO wardrobe.items VALUES ('01a2d694-258a-7f00-a65f-5f445691d2f6', 1, true, 'ann 安', '{"id":"01a2d694-258a-7f00-a65f-5f445691d2f6","name":"Scarf","type":"scarf","slot":"accessory","colors":[],"formality":{"min":0,"max":5},"clo":0.05,"rain":"none","wearsBeforeWash":0,"laundry":"clean","availability":"available","addedAt":"2027-01-02T13:26:02.890348Z"}');
INSERT INTO wardrobe.items VALUES ('01a2d694-2527-7491-824f-3c84942f7c8d', 2, true, 'ann 安', '{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[],"formality":{"min":1,"max":5},"clo":0.6,"rain":"none","wearsBeforeWash":10,"laundry":"clean","availability":"lent","addedAt":"2027-01-02T13:26:02.791142Z","wornAt":[1797081962792138,1797686762799258,1798291562804090]}');
INSERT INTO wardrobe.items VALUES ('01a2d694-2527-7cce-b476-61809314cedf', 2, false, 'ann 安', '{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[],"formality":{"min":3,"max":5},"clo":0.02,"rain":"none","wearsBeforeWash":0,"laundry":"clean","availability":"available","addedAt":"2027-01-02T13:26:02.791675Z","retiredAt":"2027-01-02T13:26:02.860343Z"}');
INSERT INTO wardrobe.items VALUES ('01a2d694-2574-7e5c-ab63-a0527a29af15', 1, true, 'ann 安', '{"id":"01a2d694-2574-7e5c-ab63-a0527a29af15","name":"茶色の靴 👞","type":"dress_shoes","slot":"footwear","colors":["brown"],"formality":{"min":3,"max":5},"clo":0.02,"rain":"none","wearsBeforeWash":0,"price":{"amount":"120.50","currency":"EUR"},"acquiredOn":"2024-02-29","imageUrl":"https://example.com/shoes.png","metadata":{"sku":[9007199254740993,"a"]},"laundry":"clean","availability":"available","addedAt":"2027-01-02T13:26:02.868763Z"}');
INSERT INTO wardrobe.items VALUES ('01a2d694-2526-7411-b87c-c7e2536ca73c', 1, true, 'ann 安', '{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[],"formality":{"min":3,"max":5},"clo":0.24,"rain":"none","wearsBeforeWash":4,"laundry":"clean","availability":"available","addedAt":"2027-01-02T13:26:02.790084Z","washedAt":"2027-01-02T13:26:02.86944Z"}');
INSERT INTO wardrobe.sizes VALUES ('00000000-0000-0000-0000-000000000000', 0, true, 'ann 安', '5');
INSERT INTO wears.wears VALUES ('01a2d694-2528-7956-bd8d-4b3973983044', 1, true, 'ann 安', '{"id":"01a2d694-2528-7956-bd8d-4b3973983044","wornAt":"2026-12-12T13:26:02.792138Z","occasion":"important_meeting","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]}');
INSERT INTO wears.wears VALUES ('01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', 1, true, 'ann 安', '{"id":"01a2d694-252f-7e5e-8f2b-2c1a6aa2972c","wornAt":"2026-12-19T13:26:02.799258Z","occasion":"important_meeting","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]}');
INSERT INTO wears.wears VALUES ('01a2d694-2537-721b-8d13-fe2b9d21355f', 1, true, 'ann 安', '{"id":"01a2d694-2537-721b-8d13-fe2b9d21355f","wornAt":"2026-12-26T13:26:02.80409Z","occasion":"important_meeting","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2526-7411-b87c-c7e2536ca73c","name":"Grey trousers","type":"dress_trousers","slot":"bottom","colors":[]},{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]},{"id":"01a2d694-2527-7cce-b476-61809314cedf","name":"Black oxfords","type":"dress_shoes","slot":"footwear","colors":[]}]}');
INSERT INTO wears.wears VALUES ('01a2d694-2578-77d0-b3eb-c6066cc3395c', 1, true, 'ann 安', '{"id":"01a2d694-2578-77d0-b3eb-c6066cc3395c","wornAt":"2027-01-02T13:26:02.872267Z","occasion":"office","items":[{"id":"01a2d694-2524-7187-aafe-8b1c1a02c86f","name":"White shirt","type":"dress_shirt","slot":"top","colors":[]},{"id":"01a2d694-2574-7e5c-ab63-a0527a29af15","name":"茶色の靴 👞","type":"dress_shoes","slot":"footwear","colors":["brown"]}],"weather":{"temperatureC":-2.5,"precipitationMm":1,"windMs":3}}');
INSERT INTO wears.wears VALUES ('01a2d694-257c-7b09-b03e-8fd5ae89e5d3', 2, false, 'ann 安', '{"id":"01a2d694-257c-7b09-b03e-8fd5ae89e5d3","wornAt":"2026-12-31T13:26:02.875493Z","occasion":"everyday","items":[{"id":"01a2d694-2527-7491-824f-3c84942f7c8d","name":"Navy coat","type":"coat","slot":"outerwear","colors":[]}],"retracted":true}');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.768831+00', '4fc6be7e-34ef-bb67-a522-8832c53aa6ca', NULL, NULL, 1, 201, 'erased', '', NULL);
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.774628+00', 'f9b05246-ba4e-b007-784b-497e13b44d15', 'd10527f0-44fd-1ea0-d619-6af7f3a2645e', '01a2d694-2516-7bfb-8b93-69ab047166a9', -1, 204, 'erased', '', NULL);
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.783355+00', 'a3703485-1f38-9096-e719-046954df6ef7', '4729cd39-0c46-9eff-0b48-f7466e85d29f', '01a2d694-2520-7286-b033-fbad39610116', 1, 200, 'ann 安', '', '\x7b226c6f636174696f6e223a7b226c61746974756465223a33382e37322c226c6f6e676974756465223a2d392e31347d2c2274696d655a6f6e65223a224575726f70652f4c6973626f6e222c22757375616c4f63636173696f6e73223a5b226f6666696365225d2c226c696b6573223a5b226e617679225d2c226469736c696b6573223a5b226f72616e6765225d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.787652+00', '5ec7f0ae-37fc-a658-f4d0-b357952ceded', 'bdd854e9-9df5-7c31-0592-c6b6c33c4230', '01a2d694-2524-71a0-995a-434db08440f9', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wardrobe/items/01a2d694-2524-7187-aafe-8b1c1a02c86f', '\x7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a322c226d6178223a357d2c22636c6f223a302e32352c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a322c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3738363438315a222c2276657273696f6e223a312c22757361626c65223a747275657d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.790162+00', 'a7f94abf-292e-3f8c-99d4-2a14a53c6e8c', 'a717b989-d1ae-dd9a-4627-5ffe7f5e4835', '01a2d694-2526-7618-8ee1-5920c1cb4fb9', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wardrobe/items/01a2d694-2526-7411-b87c-c7e2536ca73c', '\x7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a332c226d6178223a357d2c22636c6f223a302e32342c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a342c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3739303038345a222c2276657273696f6e223a312c22757361626c65223a747275657d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.791214+00', '9a3047e9-5169-c0f0-8e96-e108a5bb8008', 'b4a2cd15-077e-b62d-6760-288b453091a0', '01a2d694-2527-74a2-9c6b-4e41344dd657', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wardrobe/items/01a2d694-2527-7491-824f-3c84942f7c8d', '\x7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a312c226d6178223a357d2c22636c6f223a302e362c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a31302c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3739313134325a222c2276657273696f6e223a312c22757361626c65223a747275657d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.791722+00', 'fb3ee580-416c-8e91-121d-c68e864fc152', '814d37de-9e41-6720-e8ce-de9980dedb70', '01a2d694-2527-7cdd-8599-44dc2e6cb354', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wardrobe/items/01a2d694-2527-7cce-b476-61809314cedf', '\x7b226964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c226e616d65223a22426c61636b206f78666f726473222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a332c226d6178223a357d2c22636c6f223a302e30322c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a302c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3739313637355a222c2276657273696f6e223a312c22757361626c65223a747275657d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.792439+00', 'b42288db-7e35-1901-d1bc-b5afb667e8dc', 'd62841e2-f0e4-6c60-2fa2-81b7a3ff48c5', '01a2d694-2528-7af2-af14-c0a9181c97cf', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wears/01a2d694-2528-7956-bd8d-4b3973983044', '\x7b226964223a2230316132643639342d323532382d373935362d626438642d346233393733393833303434222c22776f726e4174223a22323032362d31322d31325431333a32363a30322e3739323133385a222c226f63636173696f6e223a22696d706f7274616e745f6d656574696e67222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c226e616d65223a22426c61636b206f78666f726473222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b5d7d5d2c226974656d496473223a5b2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c2230316132643639342d323532372d376363652d623437362d363138303933313463656466225d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.793802+00', '20897041-6240-065a-f338-73e0fb18f028', 'f6e827a6-c203-a388-592a-98674d914196', '01a2d694-252d-784c-b666-4b144e3cde55', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/feedback/01a2d694-252a-70a3-bbda-d0cda91af8fe', '\x7b226964223a2230316132643639342d323532612d373061332d626264612d643063646139316166386665222c22776561724964223a2230316132643639342d323532382d373935362d626438642d346233393733393833303434222c22726174696e67223a322c22636f6d6d656e74223a2254686520636f617420776f726b65642c2062757420492068617465642074686573652073686f6573222c2272656164696e67223a5b7b226974656d4964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c2273656e74696d656e74223a302e362c2274657874223a2254686520636f617420776f726b6564222c22736f75726365223a22636f6d6d656e74227d2c7b226974656d4964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c2273656e74696d656e74223a2d302e39352c2274657874223a22492068617465642074686573652073686f6573222c22736f75726365223a22636f6d6d656e74227d5d2c227761726d7468223a302c22776f726e4174223a22323032362d31322d31325431333a32363a30322e3739323133385a222c226f63636173696f6e223a22696d706f7274616e745f6d656574696e67222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c226e616d65223a22426c61636b206f78666f726473222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b5d7d5d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.79983+00', 'bbcce82b-66c3-0f64-4eb5-8862cd844dde', 'a7a6a7cb-8b06-8d37-5a39-2d883a3cc3f4', '01a2d694-252f-7eca-81ba-04028e71407f', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wears/01a2d694-252f-7e5e-8f2b-2c1a6aa2972c', '\x7b226964223a2230316132643639342d323532662d376535652d386632622d326331613661613239373263222c22776f726e4174223a22323032362d31322d31395431333a32363a30322e3739393235385a222c226f63636173696f6e223a22696d706f7274616e745f6d656574696e67222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c226e616d65223a22426c61636b206f78666f726473222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b5d7d5d2c226974656d496473223a5b2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c2230316132643639342d323532372d376363652d623437362d363138303933313463656466225d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.803181+00', 'c16918a5-df27-239e-1668-19f39188f984', '291fdf37-8c04-2a0d-5ae6-46111815df94', '01a2d694-2533-74e7-b510-62fcc1e12772', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/feedback/01a2d694-2533-741e-8773-cdca92179028', '\x7b226964223a2230316132643639342d323533332d373431652d383737332d636463613932313739303238222c22776561724964223a2230316132643639342d323532662d376535652d386632622d326331613661613239373263222c22726174696e67223a322c22636f6d6d656e74223a2254686520636f617420776f726b65642c2062757420492068617465642074686573652073686f6573222c2272656164696e67223a5b7b226974656d4964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c2273656e74696d656e74223a302e362c2274657874223a2254686520636f617420776f726b6564222c22736f75726365223a22636f6d6d656e74227d2c7b226974656d4964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c2273656e74696d656e74223a2d302e39352c2274657874223a22492068617465642074686573652073686f6573222c22736f75726365223a22636f6d6d656e74227d5d2c227761726d7468223a302c22776f726e4174223a22323032362d31322d31395431333a32363a30322e3739393235385a222c226f63636173696f6e223a22696d706f7274616e745f6d656574696e67222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c226e616d65223a22426c61636b206f78666f726473222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b5d7d5d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.805114+00', 'ff441c2a-ca46-2419-ba71-4f475196c4d7', '634ff151-6efe-a1f3-0a86-c4c2e5568e17', '01a2d694-2537-7285-ae09-a1930b0b5988', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wears/01a2d694-2537-721b-8d13-fe2b9d21355f', '\x7b226964223a2230316132643639342d323533372d373231622d386431332d666532623964323133353566222c22776f726e4174223a22323032362d31322d32365431333a32363a30322e38303430395a222c226f63636173696f6e223a22696d706f7274616e745f6d656574696e67222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c226e616d65223a22426c61636b206f78666f726473222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b5d7d5d2c226974656d496473223a5b2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c2230316132643639342d323532372d376363652d623437362d363138303933313463656466225d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.853273+00', '8a32739a-502c-4535-3632-460f8daf9f38', 'ca26d203-725e-f4df-6f89-e9b9bbec9b14', '01a2d694-2565-7920-be56-4f7ef6eaf0eb', -1, 204, 'ann 安', '', NULL);
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.860484+00', 'cdec623c-3e9f-66f6-eb2a-d50178e50ad4', 'd1bbf023-c937-d1f4-dcb1-32cd32e95368', '01a2d694-256c-7baa-8836-11293b6e5fd6', -1, 204, 'ann 安', '', NULL);
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.811566+00', '485e89d4-7917-eaeb-25b1-4df5683b373a', '6624db5e-518f-0d47-3aef-b3c63ff12708', '01a2d694-253c-7590-bde1-ffe1846b9567', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/feedback/01a2d694-253c-7526-9d78-e4600647b2fd', '\x7b226964223a2230316132643639342d323533632d373532362d396437382d653436303036343762326664222c22776561724964223a2230316132643639342d323533372d373231622d386431332d666532623964323133353566222c22726174696e67223a322c22636f6d6d656e74223a2254686520636f617420776f726b65642c2062757420492068617465642074686573652073686f6573222c2272656164696e67223a5b7b226974656d4964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c2273656e74696d656e74223a302e362c2274657874223a2254686520636f617420776f726b6564222c22736f75726365223a22636f6d6d656e74227d2c7b226974656d4964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c2273656e74696d656e74223a2d302e39352c2274657874223a22492068617465642074686573652073686f6573222c22736f75726365223a22636f6d6d656e74227d5d2c227761726d7468223a302c22776f726e4174223a22323032362d31322d32365431333a32363a30322e38303430395a222c226f63636173696f6e223a22696d706f7274616e745f6d656574696e67222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323532372d376363652d623437362d363138303933313463656466222c226e616d65223a22426c61636b206f78666f726473222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b5d7d5d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.832893+00', '7e907698-c693-41a8-508c-3505ee095252', '2d3836e2-3c5a-b075-9acd-d45bb6ef274c', '01a2d694-2551-7398-bba9-d7f2d8e851dc', -1, 204, 'ann 安', '', NULL);
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.87644+00', 'e4b38a4b-fc3f-65ed-34d2-8b47a2c138b1', '308d4dc5-af72-ef85-73e2-df24841292eb', '01a2d694-257c-7b47-b588-a7961ed051bd', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wears/01a2d694-257c-7b09-b03e-8fd5ae89e5d3', '\x7b226964223a2230316132643639342d323537632d376230392d623033652d386664356165383965356433222c22776f726e4174223a22323032362d31322d33315431333a32363a30322e3837353439335a222c226f63636173696f6e223a226576657279646179222c226974656d73223a5b7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d5d2c226974656d496473223a5b2230316132643639342d323532372d373439312d383234662d336338343934326637633864225d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.878195+00', 'bc0af0a9-8e15-f599-3f30-9b90a6540722', '92b845cf-3b39-9f87-cd3d-2a798e8f1b3f', '01a2d694-257e-76d4-a62b-9e85fd4d4599', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/feedback/01a2d694-257e-769e-aec5-efc6b689e031', '\x7b226964223a2230316132643639342d323537652d373639652d616563352d656663366236383965303331222c22776561724964223a2230316132643639342d323537632d376230392d623033652d386664356165383965356433222c22726174696e67223a332c22636f6d6d656e74223a22222c2272656164696e67223a5b5d2c227761726d7468223a302c22776f726e4174223a22323032362d31322d33315431333a32363a30322e3837353439335a222c226f63636173696f6e223a226576657279646179222c226974656d73223a5b7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d7d5d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.885574+00', '0ee38fc1-b2ce-3d27-34e3-c1187ad2f810', 'e20f6e24-f897-3e45-07f7-f40fbfb08db0', '01a2d694-2585-7a72-a2f3-f99232a5fd4a', 1, 201, 'ann 安', '', '\x7b226964223a2230316132643639342d323538352d376136642d626164652d333361303564353263323332222c226f63636173696f6e223a2277656464696e67222c227374617274734174223a22323139392d30372d30315431323a30303a30305a222c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.887988+00', '0b0cdcbd-eff1-ebe2-7c34-285149971f3c', '05aa3c24-8182-ad0d-6808-e71018daaa9d', '01a2d694-2588-731e-b4a3-81c2cba3a38b', -1, 204, 'ann 安', '', NULL);
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.892877+00', '1d8fdbb2-9adb-6fcc-d88d-2a4fc628e082', 'c7f8b8f9-9b4b-035d-6ace-4e53fb884cad', '01a2d694-258d-72d2-bb80-c76790c9f46d', 2, 200, 'ann 安', '', '\x7b226964223a2230316132643639342d323532372d373439312d383234662d336338343934326637633864222c226e616d65223a224e61767920636f6174222c2274797065223a22636f6174222c22736c6f74223a226f7574657277656172222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a312c226d6178223a357d2c22636c6f223a302e362c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a31302c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a226c656e74222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3739313134325a222c2276657273696f6e223a322c22757361626c65223a66616c73657d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.868827+00', '1da3c399-d2e7-88dc-52df-c7543ff190a2', 'aa40c926-a97a-4889-0760-db0e3c3facdb', '01a2d694-2574-7e8c-9fd7-25c956fae852', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wardrobe/items/01a2d694-2574-7e5c-ab63-a0527a29af15', '\x7b226964223a2230316132643639342d323537342d376535632d616236332d613035323761323961663135222c226e616d65223a22e88cb6e889b2e381aee99db420f09f919e222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b2262726f776e225d2c22666f726d616c697479223a7b226d696e223a332c226d6178223a357d2c22636c6f223a302e30322c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a302c227072696365223a7b22616d6f756e74223a223132302e3530222c2263757272656e6379223a22455552227d2c2261637175697265644f6e223a22323032342d30322d3239222c22696d61676555726c223a2268747470733a2f2f6578616d706c652e636f6d2f73686f65732e706e67222c226d65746164617461223a7b22736b75223a5b393030373139393235343734303939332c2261225d7d2c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3836383736335a222c2276657273696f6e223a312c22757361626c65223a747275657d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.869998+00', 'e5dcab2e-c532-436a-89fa-7a626616e972', '13992d1a-0854-79ee-411e-38441f247933', '01a2d694-2576-777c-a38e-c2f9c167953b', -1, 200, 'ann 安', '', '\x7b226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a322c226d6178223a357d2c22636c6f223a302e32352c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a322c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3738363438315a222c2276657273696f6e223a332c22757361626c65223a747275657d2c7b226964223a2230316132643639342d323532362d373431312d623837632d633765323533366361373363222c226e616d65223a22477265792074726f7573657273222c2274797065223a2264726573735f74726f7573657273222c22736c6f74223a22626f74746f6d222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a332c226d6178223a357d2c22636c6f223a302e32342c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a342c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3739303038345a222c2276657273696f6e223a312c22757361626c65223a747275657d5d7d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.872298+00', 'f502a98c-c91b-de7f-deb2-f08261d6c831', 'aaebeb8c-f09d-a6f5-e034-dddc269bbc3d', '01a2d694-2578-7851-897e-c27560344779', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wears/01a2d694-2578-77d0-b3eb-c6066cc3395c', '\x7b226964223a2230316132643639342d323537382d373764302d623365622d633630363663633333393563222c22776f726e4174223a22323032372d30312d30325431333a32363a30322e3837323236375a222c226f63636173696f6e223a226f6666696365222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323537342d376535632d616236332d613035323761323961663135222c226e616d65223a22e88cb6e889b2e381aee99db420f09f919e222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b2262726f776e225d7d5d2c2277656174686572223a7b2274656d706572617475726543223a2d322e352c2270726563697069746174696f6e4d6d223a312c2277696e644d73223a337d2c226974656d496473223a5b2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c2230316132643639342d323537342d376535632d616236332d613035323761323961663135225d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.881447+00', '431ed0c1-5eaa-b848-b6fa-72e44b007151', '79e31b94-ad7f-5a13-cb5a-808d9a68497a', '01a2d694-2582-78e4-8ed3-7b7cc37b648e', -1, 204, 'ann 安', '', NULL);
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.883169+00', '423bb82a-8141-0e62-5552-05054cc655b1', '2daedf4d-ce58-7682-10f4-2d364e6ab00a', '01a2d694-2583-7398-bc0f-4c4f97bd567a', 1, 201, 'ann 安', '', '\x7b226964223a2230316132643639342d323538332d373339332d386634612d346330373033313532633366222c226f63636173696f6e223a226f6666696365222c227374617274734174223a22323139392d30362d30315430393a30303a30305a222c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.873732+00', '67960fbf-67b3-25cc-46fe-2c0950d5f521', 'dc36df74-03d4-3867-92a7-c98516668709', '01a2d694-257a-712c-86ff-e7fb27c4a057', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/feedback/01a2d694-257a-7070-8b06-f6be6ce65d8b', '\x7b226964223a2230316132643639342d323537612d373037302d386230362d663662653663653635643862222c22776561724964223a2230316132643639342d323537382d373764302d623365622d633630363663633333393563222c22726174696e67223a342c22636f6d6d656e74223a22546f6f20636f6c642c206275742049206c6f76656420746865207368697274222c2272656164696e67223a5b7b226974656d4964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c2273656e74696d656e74223a302e39352c2274657874223a2249206c6f76656420746865207368697274222c22736f75726365223a22636f6d6d656e74227d2c7b226974656d4964223a2230316132643639342d323537342d376535632d616236332d613035323761323961663135222c2273656e74696d656e74223a302e352c2274657874223a22222c22736f75726365223a2273747275637475726564227d5d2c227761726d7468223a2d312c22776f726e4174223a22323032372d30312d30325431333a32363a30322e3837323236375a222c226f63636173696f6e223a226f6666696365222c226974656d73223a5b7b226964223a2230316132643639342d323532342d373138372d616166652d386231633161303263383666222c226e616d65223a225768697465207368697274222c2274797065223a2264726573735f7368697274222c22736c6f74223a22746f70222c22636f6c6f7273223a5b5d7d2c7b226964223a2230316132643639342d323537342d376535632d616236332d613035323761323961663135222c226e616d65223a22e88cb6e889b2e381aee99db420f09f919e222c2274797065223a2264726573735f73686f6573222c22736c6f74223a22666f6f7477656172222c22636f6c6f7273223a5b2262726f776e225d7d5d2c2276657273696f6e223a317d');
INSERT INTO writes.replies VALUES ('2027-01-02 13:26:02.890408+00', '8c27b4d5-ba44-2b5e-83df-5c7446e58cda', '119e27a5-dd5d-a519-7da6-cdbcfb09e6e8', '01a2d694-258a-7f1b-8886-09569dd00a80', 1, 201, 'ann 安', '/v1/users/ann%20%E5%AE%89/wardrobe/items/01a2d694-258a-7f00-a65f-5f445691d2f6', '\x7b226964223a2230316132643639342d323538612d376630302d613635662d356634343536393164326636222c226e616d65223a225363617266222c2274797065223a227363617266222c22736c6f74223a226163636573736f7279222c22636f6c6f7273223a5b5d2c22666f726d616c697479223a7b226d696e223a302c226d6178223a357d2c22636c6f223a302e30352c227261696e223a226e6f6e65222c2277656172734265666f726557617368223a302c226c61756e647279223a22636c65616e222c22617661696c6162696c697479223a22617661696c61626c65222c2261646465644174223a22323032372d30312d30325431333a32363a30322e3839303334385a222c2276657273696f6e223a312c22757361626c65223a747275657d');
INSERT INTO writes.users VALUES ('erased', 1);
INSERT INTO writes.users VALUES ('ann 安', 0);
SELECT pg_catalog.setval('outbox.events_id_seq', 66, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_analytics_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_auth_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_feedback_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_gaps_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_history_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_ops_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_outbox_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_preferences_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_processing_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_profile_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_wardrobe_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_wears_id_seq', 2, true);
SELECT pg_catalog.setval('public.outfitguru_migrations_writes_id_seq', 2, true);
ALTER TABLE ONLY analytics.facts
    ADD CONSTRAINT facts_pkey PRIMARY KEY (user_id, kind, id);
ALTER TABLE ONLY analytics.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (user_id, item_id);
ALTER TABLE ONLY analytics.overall
    ADD CONSTRAINT overall_pkey PRIMARY KEY (figure, key, shard);
ALTER TABLE ONLY analytics.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (user_id, figure, key);
ALTER TABLE ONLY auth.keys
    ADD CONSTRAINT keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY auth.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY feedback.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY feedback.ids
    ADD CONSTRAINT ids_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gaps.announced
    ADD CONSTRAINT announced_pkey PRIMARY KEY (user_id, category);
ALTER TABLE ONLY gaps.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY gaps.log
    ADD CONSTRAINT log_pkey PRIMARY KEY (user_id, category, version);
ALTER TABLE ONLY gaps.outings
    ADD CONSTRAINT outings_pkey PRIMARY KEY (user_id, planned, id);
ALTER TABLE ONLY gaps.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY history.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (user_id, wear_id);
ALTER TABLE ONLY history.wears
    ADD CONSTRAINT wears_pkey PRIMARY KEY (user_id, wear_id);
ALTER TABLE ONLY history.worn_items
    ADD CONSTRAINT worn_items_pkey PRIMARY KEY (user_id, item_id, occasion, worn_at, wear_id);
ALTER TABLE ONLY ops.actions
    ADD CONSTRAINT actions_actor_key_key UNIQUE (actor, key);
ALTER TABLE ONLY ops.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY outbox.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY outbox.pending
    ADD CONSTRAINT pending_pkey PRIMARY KEY (id);
ALTER TABLE ONLY outbox.relay
    ADD CONSTRAINT relay_pkey PRIMARY KEY (one);
ALTER TABLE ONLY outbox.schemas
    ADD CONSTRAINT schemas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY outbox.schemas
    ADD CONSTRAINT schemas_type_version_key UNIQUE (type, version);
ALTER TABLE ONLY outbox.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (one);
ALTER TABLE ONLY outbox.topics
    ADD CONSTRAINT topics_pkey PRIMARY KEY (name);
ALTER TABLE ONLY preferences.announced
    ADD CONSTRAINT announced_pkey PRIMARY KEY (user_id, kind, subject);
ALTER TABLE ONLY preferences.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (user_id, subject, worn_at, wear_id);
ALTER TABLE ONLY preferences.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (user_id, wear_id);
ALTER TABLE ONLY preferences.profiles
    ADD CONSTRAINT profiles_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY preferences.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (user_id, subject);
ALTER TABLE ONLY processing.consumers
    ADD CONSTRAINT consumers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY processing.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id, consumer);
ALTER TABLE ONLY processing.lost_ranges
    ADD CONSTRAINT lost_ranges_pkey PRIMARY KEY (consumer, topic, partition, first_offset);
ALTER TABLE ONLY processing.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (consumer, topic, partition);
ALTER TABLE ONLY processing.processed_events
    ADD CONSTRAINT processed_events_pkey PRIMARY KEY (event_id, consumer);
ALTER TABLE ONLY processing.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (consumer, user_id);
ALTER TABLE ONLY profile.dismissals
    ADD CONSTRAINT dismissals_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY profile.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY profile.profiles
    ADD CONSTRAINT profiles_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.outfitguru_migrations_analytics
    ADD CONSTRAINT outfitguru_migrations_analytics_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_auth
    ADD CONSTRAINT outfitguru_migrations_auth_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_feedback
    ADD CONSTRAINT outfitguru_migrations_feedback_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_gaps
    ADD CONSTRAINT outfitguru_migrations_gaps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_history
    ADD CONSTRAINT outfitguru_migrations_history_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_ops
    ADD CONSTRAINT outfitguru_migrations_ops_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_outbox
    ADD CONSTRAINT outfitguru_migrations_outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_preferences
    ADD CONSTRAINT outfitguru_migrations_preferences_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_processing
    ADD CONSTRAINT outfitguru_migrations_processing_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_profile
    ADD CONSTRAINT outfitguru_migrations_profile_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_wardrobe
    ADD CONSTRAINT outfitguru_migrations_wardrobe_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_wears
    ADD CONSTRAINT outfitguru_migrations_wears_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outfitguru_migrations_writes
    ADD CONSTRAINT outfitguru_migrations_writes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY wardrobe.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY wardrobe.sizes
    ADD CONSTRAINT sizes_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY wears.wears
    ADD CONSTRAINT wears_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY writes.replies
    ADD CONSTRAINT replies_pkey PRIMARY KEY (user_id, key);
ALTER TABLE ONLY writes.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (user_id);
CREATE INDEX items_by_wears ON analytics.items USING btree (user_id, wears, item_id) WHERE ((added_at IS NOT NULL) AND (retired_at IS NULL));
CREATE INDEX items_user_id_idx ON gaps.items USING btree (user_id) WHERE disliked;
CREATE INDEX outings_user_id_situation_at_idx ON gaps.outings USING btree (user_id, situation, at) WHERE (situation <> ''::text);
CREATE INDEX wears_by_time ON history.wears USING btree (user_id, occasion, worn_at, wear_id) WHERE (worn_at IS NOT NULL);
CREATE INDEX actions_named_users_idx ON ops.actions USING gin (ops.named_users(request, result));
CREATE INDEX events_correlation_id_idx ON outbox.events USING btree (correlation_id);
CREATE INDEX events_event_id_idx ON outbox.events USING btree (event_id);
CREATE INDEX events_user_id_topic_id_idx ON outbox.events USING btree (user_id, topic, id);
CREATE INDEX dead_letters_consumer_idx ON processing.dead_letters USING btree (consumer) WHERE (NOT copied);
CREATE INDEX dead_letters_user_id_consumer_idx ON processing.dead_letters USING btree (user_id, consumer);
CREATE INDEX plans_user_id_expr_id_idx ON profile.plans USING btree (user_id, ((state ->> 'startsAt'::text)) COLLATE "C", id) WHERE live;
CREATE INDEX replies_created_at_idx ON writes.replies USING btree (created_at);
CREATE TRIGGER deleted AFTER DELETE ON analytics.items REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION analytics.follow_items();
CREATE TRIGGER deleted AFTER DELETE ON analytics.tallies REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION analytics.follow_tallies();
CREATE TRIGGER inserted AFTER INSERT ON analytics.items REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION analytics.follow_items();
CREATE TRIGGER inserted AFTER INSERT ON analytics.tallies REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION analytics.follow_tallies();
CREATE TRIGGER updated AFTER UPDATE ON analytics.items REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION analytics.follow_items();
CREATE TRIGGER updated AFTER UPDATE ON analytics.tallies REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION analytics.follow_tallies();

