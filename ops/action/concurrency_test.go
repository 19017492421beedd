package action

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestBulkActions_WaitForASlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := NewLog(nil)
		defer log.Close()
		var startedCount atomic.Int32
		finish := make(chan struct{})
		defer close(finish)
		startAction := func(ctx context.Context, isBulk bool) <-chan error {
			action := New(log, Kind{IsBulk: isBulk}, nil, func(context.Context, *Progress) (struct{}, error) {
				startedCount.Add(1)
				return <-finish, nil
			})
			result := make(chan error, 1)
			go func() {
				_, err := action.runWhenAdmitted(ctx, new(Progress))
				result <- err
			}()
			synctest.Wait()
			return result
		}
		expectStarted := func(expected int32) {
			t.Helper()
			synctest.Wait()
			if actual := startedCount.Load(); actual != expected {
				t.Fatalf("%d actions have started, expected %d", actual, expected)
			}
		}

		for range maxBulkActions + 1 {
			startAction(t.Context(), true)
		}
		expectStarted(maxBulkActions)

		ctx, cancel := context.WithCancel(t.Context())
		result := startAction(ctx, true)
		cancel()
		if err := <-result; !errors.Is(err, context.Canceled) {
			t.Fatalf("a canceled waiting action returned %v, expected context.Canceled", err)
		}

		finish <- struct{}{}
		expectStarted(maxBulkActions + 1)

		startAction(t.Context(), false) // every slot is taken again
		expectStarted(maxBulkActions + 2)
	})
}
