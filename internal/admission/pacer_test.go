package admission

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestPacer_LimitsBytesOnlyWhileAnotherCallerIsActive(t *testing.T) {
	const bytesPerSecond, pageBytes = 8 << 20, 1 << 20
	oneUser := func(int) Caller { return Caller{"a", "heavy"} }
	manyUsers := func(index int) Caller { return Caller{"a", strconv.Itoa(index)} }
	for _, test := range []struct {
		name                    string
		getCaller               func(index int) Caller
		other                   *Caller
		requestCount, bodyBytes int
		expected                time.Duration
	}{
		{"a lone user", oneUser, nil, 81, pageBytes, 0},
		{"a lone credential", manyUsers, nil, 81, pageBytes, 0},
		{"large pages beside another user", oneUser, &Caller{"a", "light"}, 81, pageBytes, 10 * time.Second},
		{"small pages beside another user", oneUser, &Caller{"a", "light"}, 288, 100, time.Second},
		{"large pages of many users beside another credential", manyUsers, &Caller{"b", "light"}, 321, pageBytes + RequestBytes, 10 * time.Second},
		{"small pages of many users beside another credential", manyUsers, &Caller{"b", "light"}, 5000, 100, 0},
		{"imports beside another user", oneUser, &Caller{"a", "light"}, 10, 100 << 20, 10 * maxCooldown},
	} {
		synctest.Test(t, func(t *testing.T) {
			pacer, queue, startedAt := NewPacer(bytesPerSecond), NewQueue(4), time.Now()
			for index := range test.requestCount {
				caller := test.getCaller(index)
				if test.other != nil {
					pacer.RecordRequest(*test.other)
				}
				pacer.RecordRequest(caller)
				release, err := queue.Acquire(t.Context(), caller, 1)
				if err != nil {
					t.Fatalf("%s: request %d: %v", test.name, index, err)
				}
				cooldown := pacer.Charge(caller, test.bodyBytes)
				release(cooldown)
				time.Sleep(max(cooldown.User, cooldown.Credential))
			}
			if actual := time.Since(startedAt).Round(10 * time.Millisecond); actual != test.expected {
				t.Errorf("%s took %s, expected %s", test.name, actual, test.expected)
			}
		})
	}
}

func TestQueue_CooldownDelaysOnlyItsUser(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, startedAt := NewQueue(4), time.Now()
		for _, step := range []struct {
			caller   Caller
			expected time.Duration
		}{{Caller{"a", "heavy"}, 0}, {Caller{"a", "light"}, 0}, {Caller{"a", "heavy"}, time.Second}} {
			release, err := queue.Acquire(t.Context(), step.caller, 4)
			if err != nil || time.Since(startedAt) != step.expected {
				t.Fatalf("%v: %v after %s, expected a grant after %s", step.caller, err, time.Since(startedAt), step.expected)
			}
			release(Cooldown{User: time.Second})
		}
	})
}
