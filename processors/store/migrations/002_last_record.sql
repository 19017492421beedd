-- +goose Up
-- Where a broker has no topic ids, the offset and timestamp of the last record read identify a partition's log.
alter table processing.positions
    add column last_offset       bigint not null default -1,
    add column last_timestamp_ms bigint not null default 0,
    add column replaced          boolean not null default false; -- another record has been found at last_offset
