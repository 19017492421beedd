// Package bisect isolates the items that make a batch fail, by retrying the batch in halves.
package bisect

// Attempt processes a non-empty batch. It returns the items to retry in halves, or an error to abort the bisection.
// It decides what the failure of a single item means: returning that item retries it, so it must not do so forever.
type Attempt[Item any] func(batch []Item) (failed []Item, err error)

// Run calls attempt with items, and then with each half of the items that failed, recursively and in order.
func Run[Item any](items []Item, attempt Attempt[Item]) error {
	if len(items) == 0 {
		return nil
	}
	failed, err := attempt(items)
	if err != nil {
		return err
	}
	return RunHalves(failed, attempt)
}

// RunHalves is like [Run] for items that have already failed as one batch.
func RunHalves[Item any](failed []Item, attempt Attempt[Item]) error {
	middle := len(failed) / 2
	if err := Run(failed[:middle:middle], attempt); err != nil {
		return err
	}
	return Run(failed[middle:], attempt)
}
