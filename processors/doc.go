// Package processors runs Kafka consumers that apply each event exactly once to Postgres.
//
// A [Processor] is a name, its topics and a function over a batch of events. [Run] does everything else.
// For more control, [New] returns a [Runner], which consumes. Its [Applier] applies a batch, and its other fields
// administer the processor. Package [store] holds the runtime's tables and their SQL.
//
// Invariants:
//   - A batch's state, its processed-event entries and the events that it emits commit in one transaction.
//     Offsets are committed only afterwards.
//   - A user's row is locked before any of their data is read, so one transaction at a time applies their events.
//   - A group member defers the records of a locked user, and holds their partitions' offsets. Other users do not wait.
//   - A record from before a user's erasure is skipped. The first event from after it deletes the user's rows.
//   - An event with a generation or version that its publisher cannot have reached is a poison message, and raises neither.
//   - A transient error is retried with offsets held. A poison message becomes a dead letter, in Postgres and then on
//     a topic, before its offset is committed. Consecutive failures for many users open a circuit breaker, and are
//     retried like a transient error.
//   - Live records, replays and redrives all go through [Applier.Apply].
package processors
