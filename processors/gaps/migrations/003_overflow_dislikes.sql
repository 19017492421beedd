-- +goose Up
-- Dislikes that are kept out of the standing column, which every wear rewrites (see splitOverflowDislikes).
-- Null for most users. Existing rows are split at their next write.
alter table gaps.standings add column overflow_dislikes json;
