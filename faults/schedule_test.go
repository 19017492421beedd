package main

import (
	"reflect"
	"testing"
)

func TestBuildSchedule_IsDeterministicAndRespectsConstraints(t *testing.T) {
	t.Parallel()
	for seed := range uint64(50) {
		o := options{seed: seed, faults: 10 * len(faultKinds), alone: len(faultKinds), overlap: 8}
		rounds, err := buildSchedule(o)
		if again, _ := buildSchedule(o); err != nil || !reflect.DeepEqual(rounds, again) {
			t.Fatalf("seed %d does not determine the schedule: %v", seed, err)
		}
		injectionCounts, alone := map[*faultKind]int{}, map[*faultKind]bool{}
		for n, faults := range rounds {
			if len(faults) > o.overlap || n < o.alone && len(faults) > 1 {
				t.Errorf("seed %d: round %d has %d faults", seed, n, len(faults))
			}
			targets := map[string]bool{}
			for _, f := range faults {
				if targets[f.target] {
					t.Errorf("seed %d: round %d has two faults on %s", seed, n, f.target)
				}
				if faults.conflictsWith(f.faultKind) {
					t.Errorf("seed %d: round %d has a fault that must not overlap with %s", seed, n, f)
				}
				targets[f.target], alone[f.faultKind] = true, alone[f.faultKind] || n < o.alone
				injectionCounts[f.faultKind]++
			}
		}
		for _, k := range faultKinds {
			if injectionCounts[k] != 10 || !alone[k] {
				t.Errorf("seed %d: %q occurs %d times, expected 10; one of them alone: %t", seed, k.name, injectionCounts[k], alone[k])
			}
		}
	}
}
