package processors

import (
	"sync"
)

// circuitBreakerThreshold is the number of users for whom one event type fails, with no success in between, at which
// the failure is attributed to the handler instead of the events.
const circuitBreakerThreshold = 10

// CircuitBreaker keeps a defective handler from turning every event into a dead letter.
// The zero value is ready to use. It is safe for concurrent use.
type CircuitBreaker struct {
	mutex sync.Mutex
	// failedUserIDs holds, by event type, the users for whom it has failed since it last succeeded.
	failedUserIDs map[string]map[string]bool
}

func (b *CircuitBreaker) recordFailure(d *delivery) (isOpen bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	meta := d.event.Meta()
	if b.failedUserIDs == nil {
		b.failedUserIDs = map[string]map[string]bool{}
	}
	if b.failedUserIDs[meta.EventType] == nil {
		b.failedUserIDs[meta.EventType] = map[string]bool{}
	}
	b.failedUserIDs[meta.EventType][meta.UserID] = true
	return len(b.failedUserIDs[meta.EventType]) >= circuitBreakerThreshold
}

func (b *CircuitBreaker) recordSuccesses(applied []*delivery) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, d := range applied {
		delete(b.failedUserIDs, d.event.Meta().EventType)
	}
}
