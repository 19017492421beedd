package admission

import "sync"

// Quota grants or refuses weight at once. A credential may hold 3/4 of what other credentials leave free, and a user 3/4
// of what its credential's other users leave of that. So shares shrink as callers arrive, and some weight is always free.
type Quota struct {
	capacity int64

	mutex        sync.Mutex
	total        int64
	byCredential map[string]int64
	byUser       map[Caller]int64
}

// NewQuota returns a quota of which nothing is held.
func NewQuota(capacity int64) *Quota {
	return &Quota{capacity: capacity, byCredential: map[string]int64{}, byUser: map[Caller]int64{}}
}

// Lease is the weight that one request holds of a [Quota]. It is not safe for concurrent use.
type Lease struct {
	quota  *Quota
	caller Caller
	weight int64
}

// NewLease returns a lease of weight 0.
func (q *Quota) NewLease(caller Caller) Lease { return Lease{quota: q, caller: caller} }

// Weight returns what the lease holds.
func (l *Lease) Weight() int64 { return l.weight }

// Grow adds weight to the lease. After [ErrShareExceeded] or [ErrOverloaded] the lease is unchanged.
func (l *Lease) Grow(weight int64) error {
	q := l.quota
	q.mutex.Lock()
	defer q.mutex.Unlock()
	credentialWeight, userWeight := q.byCredential[l.caller.Credential], q.byUser[l.caller]
	credentialShare := (q.capacity - (q.total - credentialWeight)) * 3 / 4
	userShare := (credentialShare - (credentialWeight - userWeight)) * 3 / 4
	if userWeight+weight > userShare {
		if credentialWeight == l.weight {
			return ErrOverloaded // the credential has no other request to wait for
		}
		return ErrShareExceeded
	}
	l.add(weight)
	return nil
}

// Release returns all of the lease's weight. The lease may grow again afterwards.
func (l *Lease) Release() {
	if l.weight == 0 {
		return
	}
	l.quota.mutex.Lock()
	defer l.quota.mutex.Unlock()
	l.add(-l.weight)
}

func (l *Lease) add(weight int64) {
	l.weight += weight
	l.quota.total += weight
	addWeight(l.quota.byCredential, l.caller.Credential, weight)
	addWeight(l.quota.byUser, l.caller, weight)
}

func addWeight[Key comparable](weights map[Key]int64, key Key, weight int64) {
	weights[key] += weight
	if weights[key] == 0 {
		delete(weights, key)
	}
}
