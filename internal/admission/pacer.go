package admission

import (
	"hash/maphash"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// RequestBytes is the weight of any request: its goroutine, headers, buffers and bodies up to this size.
	RequestBytes = 32 << 10
	// burstBytes is what a caller may process without delay after an idle period.
	burstBytes = 1 << 20
	// usersPerCredential is a credential's rate, as a multiple of a user's.
	usersPerCredential = 4
	// maxCooldown is below shareTimeout, so that a caller who sends one request at a time is never refused.
	maxCooldown = 1500 * time.Millisecond
	// activityWindow is how long a caller counts as active after a request.
	activityWindow = time.Second
)

// Cooldown is how long a finished request keeps its user's and its credential's share of a [Queue].
type Cooldown struct{ User, Credential time.Duration }

// Pacer shares processor time, which a [Queue] does not: one request at a time can keep a core busy.
// It limits the bytes per second of each user and of each credential, but only while another is active.
type Pacer struct {
	bytesPerSecond int
	// Keys are hashed with seed, because a user id would keep its request's whole URL in memory.
	seed               maphash.Seed
	users, credentials pace
}

// NewPacer returns a pacer that has seen no caller. bytesPerSecond is a user's rate.
func NewPacer(bytesPerSecond int) *Pacer {
	return &Pacer{bytesPerSecond, maphash.MakeSeed(), pace{limiters: newLimiterCache[uint64]()}, pace{limiters: newLimiterCache[uint64]()}}
}

// RecordRequest marks the caller as active.
func (p *Pacer) RecordRequest(caller Caller) {
	now := time.Now()
	p.users.recordRequest(maphash.Comparable(p.seed, caller), now)
	p.credentials.recordRequest(maphash.String(p.seed, caller.Credential), now)
}

// Charge counts the body bytes of a finished request, and returns the cooldown that pays for them.
// A credential pays only for bytes above RequestBytes, so its rate of ordinary requests is not limited.
func (p *Pacer) Charge(caller Caller, bodyBytes int) Cooldown {
	return Cooldown{
		User:       p.users.charge(maphash.Comparable(p.seed, caller), max(bodyBytes, RequestBytes), p.bytesPerSecond),
		Credential: p.credentials.charge(maphash.String(p.seed, caller.Credential), bodyBytes-RequestBytes, usersPerCredential*p.bytesPerSecond),
	}
}

// pace holds the limiters of one kind of key, and the last two distinct keys that sent a request.
type pace struct {
	limiters limiterCache[uint64]

	mutex              sync.Mutex
	lastKey            uint64
	lastAt, previousAt time.Time
}

func (p *pace) recordRequest(key uint64, now time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if key != p.lastKey {
		p.lastKey, p.previousAt = key, p.lastAt
	}
	p.lastAt = now
}

func (p *pace) isAnotherActive(key uint64, now time.Time) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	otherAt := p.lastAt
	if key == p.lastKey {
		otherAt = p.previousAt
	}
	return now.Sub(otherAt) < activityWindow
}

func (p *pace) charge(key uint64, byteCount, bytesPerSecond int) (cooldown time.Duration) {
	now := time.Now()
	if byteCount <= 0 || !p.isAnotherActive(key, now) {
		return 0
	}
	limiter := p.limiters.getOrCreate(key, rate.Limit(bytesPerSecond), burstBytes)
	// One reservation cannot exceed the burst. Bytes beyond maxCooldown are forgiven, so no debt outlasts it.
	for ; byteCount > 0; byteCount -= burstBytes {
		reservation := limiter.ReserveN(now, min(byteCount, burstBytes))
		cooldown = reservation.DelayFrom(now)
		if cooldown > maxCooldown {
			reservation.CancelAt(now)
			return maxCooldown
		}
	}
	return cooldown
}
