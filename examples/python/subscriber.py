"""Loads OutfitGuru's events into SQLite, by the rules in docs/subscribing.md."""

import argparse
import json
import os
import sqlite3
import sys
import time
from typing import Any, cast

from confluent_kafka import Consumer, KafkaError, KafkaException
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPICS = ["wardrobe", "wears", "feedback", "profiles", "preferences", "gaps"]
KINDS = ["item", "wear", "feedback", "profile", "plan", "dismissal", "preference", "gap"]
MAX_CLOCK_SKEW_MS = 24 * 60 * 60 * 1000

TABLES = """
create table if not exists users (user_id text primary key, generation integer);
create table if not exists changes (
    user_id text, event_id text, type text, occurred_at text, primary key (user_id, event_id));
create table if not exists aggregates (
    user_id text, kind text, id text, version integer, state text, primary key (user_id, kind, id));
create view if not exists items as
    select user_id, id, state ->> 'name' as name, state ->> 'type' as type
    from aggregates where kind = 'item' and state ->> 'retiredAt' is null;
create view if not exists wears as
    select user_id, id, state ->> 'occasion' as occasion, state ->> 'wornAt' as worn_at
    from aggregates where kind = 'wear' and not state ->> 'retracted';
"""


def apply_event(db: sqlite3.Connection, event: dict[str, Any]) -> None:
    """Stores an event. Doing so twice, or out of order, changes nothing."""
    user, generation = event["userId"], event["generation"]
    if max(generation, event["aggregateVersion"]) > time.time() * 1000 + MAX_CLOCK_SKEW_MS:
        # No later event could exceed it, so storing it would block all later ones.
        print(f"skipped {event['eventId']}: invalid generation or version", file=sys.stderr)
        return
    stored = db.execute("select generation from users where user_id = ?", [user]).fetchone()
    if stored and generation < stored[0]:
        return  # The user has been erased since.
    if not stored or generation > stored[0]:
        db.execute("delete from changes where user_id = ?", [user])
        db.execute("delete from aggregates where user_id = ?", [user])
        db.execute("replace into users values (?, ?)", [user, generation])

    if not event["snapshot"]:  # A snapshot has a fresh id, and reports no change.
        db.execute(
            "insert or ignore into changes values (?, ?, ?, ?)",
            [user, str(event["eventId"]), event["eventType"], event["occurredAt"].isoformat()],
        )
    for kind in event.keys() & KINDS:
        state = json.dumps(event[kind], default=str)
        db.execute(
            """insert into aggregates values (?, ?, ?, ?, ?)
            on conflict do update set version = excluded.version, state = excluded.state
            where excluded.version >= version""",
            [user, kind, str(event["aggregateId"]), event["aggregateVersion"], state],
        )


def consume_topics(db: sqlite3.Connection, group: str, follow: bool) -> None:
    """Commits each batch to SQLite, and only then its offsets."""
    registry = SchemaRegistryClient({"url": os.environ["OUTFITGURU_REGISTRY_URL"]})
    decode = AvroDeserializer(registry)
    consumer = Consumer(
        {
            "bootstrap.servers": os.environ["OUTFITGURU_KAFKA_BROKERS"],
            "group.id": group,
            "auto.offset.reset": "earliest",
            "enable.auto.commit": False,
            "enable.partition.eof": True,
        }
    )
    prefix = os.environ.get("OUTFITGURU_TOPIC_PREFIX", "outfitguru")
    consumer.subscribe([f"{prefix}.{topic}" for topic in TOPICS])
    ended: set[tuple[str | None, int | None]] = set()
    try:
        while follow or not ended or len(ended) < len(consumer.assignment()):
            batch = consumer.consume(1000, timeout=0.2)
            with db:
                for record in batch:
                    if (error := record.error()) is None:
                        context = SerializationContext(record.topic() or "", MessageField.VALUE)
                        event = decode(record.value(), context)
                        apply_event(db, cast(dict[str, Any], event))
                    elif error.code() == KafkaError._PARTITION_EOF:
                        ended.add((record.topic(), record.partition()))
                    else:
                        raise KafkaException(error)
            if any(record.error() is None for record in batch):
                consumer.commit(asynchronous=False)
    finally:
        consumer.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help="the SQLite file")
    parser.add_argument("--group", default="python-example", help="a new file needs a new group")
    parser.add_argument("--no-follow", action="store_true", help="exit at the end of the topics")
    arguments = parser.parse_args()
    database = sqlite3.connect(arguments.database)
    database.executescript(TABLES)
    consume_topics(database, arguments.group, follow=not arguments.no_follow)
