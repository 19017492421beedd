package admission

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

// fillQuota grows leases of weight 1 until one is refused.
func fillQuota(quota *Quota, getCaller func(index int) Caller) (leases []Lease, err error) {
	for {
		lease := quota.NewLease(getCaller(len(leases)))
		if err := lease.Grow(1); err != nil {
			return leases, err
		}
		leases = append(leases, lease)
	}
}

func TestQuota_LeavesWeightForOtherUsersAndCredentials(t *testing.T) {
	quota := NewQuota(1600)
	var allLeases []Lease
	for _, step := range []struct {
		name          string
		getCaller     func(int) Caller
		expectedCount int
	}{
		{"one user", func(int) Caller { return Caller{"a", "heavy"} }, 900},
		{"the credential's other users", func(index int) Caller { return Caller{"a", strconv.Itoa(index)} }, 299},
		{"a second credential", func(index int) Caller { return Caller{"b", strconv.Itoa(index)} }, 299},
		{"a third credential", func(index int) Caller { return Caller{"c", strconv.Itoa(index)} }, 75},
	} {
		leases, err := fillQuota(quota, step.getCaller)
		if len(leases) != step.expectedCount || !errors.Is(err, ErrShareExceeded) {
			t.Errorf("%s: %d leases and then %v, expected %d and ErrShareExceeded", step.name, len(leases), err, step.expectedCount)
		}
		allLeases = append(allLeases, leases...)
	}
	lease := quota.NewLease(Caller{"d", "new"})
	if err := lease.Grow(100); !errors.Is(err, ErrOverloaded) {
		t.Errorf("a credential that holds nothing got %v, expected ErrOverloaded", err)
	}
	for index := range allLeases {
		allLeases[index].Release()
		allLeases[index].Release()
	}
	if quota.total != 0 || len(quota.byCredential)+len(quota.byUser) != 0 {
		t.Errorf("after release: total %d, credentials %v, users %v", quota.total, quota.byCredential, quota.byUser)
	}
}

func TestQuota_DoesNotAllocate(t *testing.T) {
	quota := NewQuota(100)
	allocationCount := testing.AllocsPerRun(100, func() {
		lease := quota.NewLease(Caller{"a", "ann"})
		_ = lease.Grow(1)
		lease.Release()
	})
	if allocationCount != 0 {
		t.Errorf("%v allocations for each lease", allocationCount)
	}
}

func TestQueue_SharesAndTimeouts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := NewQueue(8)
		var releases []func(Cooldown)
		expectAcquire := func(caller Caller, weight int64, expectedErr error, expectedWait time.Duration) {
			t.Helper()
			start := time.Now()
			release, err := queue.Acquire(t.Context(), caller, weight)
			if !errors.Is(err, expectedErr) || time.Since(start) != expectedWait {
				t.Fatalf("%v: %v after %v, expected %v after %v", caller, err, time.Since(start), expectedErr, expectedWait)
			} else if err == nil {
				releases = append(releases, release)
			}
		}
		expectAcquire(Caller{"a", "heavy"}, 4, nil, 0)
		expectAcquire(Caller{"a", "heavy"}, 1, ErrShareExceeded, shareTimeout)
		expectAcquire(Caller{"a", "second"}, 2, nil, 0)
		expectAcquire(Caller{"a", "third"}, 1, ErrShareExceeded, shareTimeout)
		expectAcquire(Caller{"b", "first"}, 2, nil, 0)
		expectAcquire(Caller{"c", "first"}, 1, ErrOverloaded, capacityTimeout)
		for _, release := range releases {
			release(Cooldown{})
		}
		if len(queue.users.byKey)+len(queue.credentials.byKey) != 0 {
			t.Errorf("after release: users %v, credentials %v", queue.users.byKey, queue.credentials.byKey)
		}
		expectAcquire(Caller{"a", "heavy"}, 1000, nil, 0)
	})
}

func TestQueue_BacklogOfOneUserDoesNotDelayAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := NewQueue(4)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		for range 100 {
			go func() { _, _ = queue.Acquire(ctx, Caller{"a", "heavy"}, 1) }()
		}
		synctest.Wait()
		start := time.Now()
		if _, err := queue.Acquire(ctx, Caller{"a", "light"}, 1); err != nil || time.Since(start) != 0 {
			t.Errorf("%v after %v", err, time.Since(start))
		}
	})
}

func TestRateLimiter_EvictsLeastRecentlyUsedCredentials(t *testing.T) {
	limiter := NewRateLimiter()
	active := limiter.limiters.getOrCreate("active", 1, 1)
	for index := range maxTrackedKeys + 1000 {
		limiter.Allow(strconv.Itoa(index), 1)
		if index%1000 == 0 && limiter.limiters.getOrCreate("active", 1, 1) != active {
			t.Fatal("an active credential's limit was reset")
		}
	}
	if limiter.limiters.Len() != maxTrackedKeys {
		t.Errorf("%d credentials are tracked", limiter.limiters.Len())
	}
}
