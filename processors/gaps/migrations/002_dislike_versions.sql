-- +goose Up
-- The version of each preference for a colour or type gets a row in gaps.items (see deriveWordID), and a standing keeps
-- only current dislikes. The lock makes both statements see the same standings.
lock table gaps.standings in exclusive mode;

insert into gaps.items
select user_id, left(encode(sha256(convert_to('word:' || key, 'UTF8')), 'hex'), 32)::uuid, 0, (value ->> 'version')::bigint, 0, false, '', ''
from gaps.standings, json_each(standing -> 'dislikes')
on conflict do nothing;

-- The text is byte for byte what the processor writes, so a rebuild finds no difference.
update gaps.standings set standing = (
    select ('{' || coalesce(string_agg(to_json(name) || ':' || content, ',' order by position), '') || '}')::json
    from json_each(standing) with ordinality member (name, original, position),
    lateral (
        select case when name <> 'dislikes' then original::text else (
            select '{' || string_agg(to_json(word) || ':' || dislike, ',' order by index) || '}'
            from json_each(original) with ordinality entry (word, dislike, index) where (dislike ->> 'value')::boolean
        ) end
    ) compacted (content))
where exists (select from json_each(standing -> 'dislikes') where value -> 'value' is null);

delete from gaps.standings where standing::text = '{}';
