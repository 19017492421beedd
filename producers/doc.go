// Package producers is the unit of work: it commits the aggregates, the response and the events of a write together.
//
// A use case is a plain function of a [TxContext]. It reads and saves aggregates through a [Table], and does no I/O of
// its own. So all waiting requests share one transaction, and one statement for each table.
//
// # The contract of a use case
//
//   - [Table.Get] returns the row's current state, including the use case's own saves. "Not found" is always true.
//   - A use case may read any number of rows, in any order.
//   - A use case may be stopped inside Get and run again from the start, and only its last run counts. It must therefore
//     have no side effects outside its TxContext.
//   - Each row that is not loaded yet costs a round trip. [Table.Prefetch] loads several in one, and never changes a result.
//
// # Invariants
//
//   - A user's row is locked before any of that user's data is read.
//   - A response is returned only after it has committed durably. A rejected request stores nothing.
//   - A request whose idempotency key has a stored response gets that response, and changes nothing.
//   - No request waits for a batch to fill or for another user's lock, and none fails because another did.
package producers
