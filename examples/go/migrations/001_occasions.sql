-- +goose Up
create table logged_wears (
    user_id  text not null,
    occasion text not null,
    wears    integer not null,
    primary key (user_id, occasion)
);
