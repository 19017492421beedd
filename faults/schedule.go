package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// meanFaultSpacing is the mean time between the starts of the faults of a round.
const meanFaultSpacing = 400 * time.Millisecond

// fault is one entry of the schedule.
type fault struct {
	*faultKind
	target string
	// startDelay is measured from the start of the round.
	startDelay time.Duration
	// randomValue determines the remaining choices, such as which instance of a role is affected.
	randomValue int
}

func (f fault) String() string { return fmt.Sprintf("%s (%s)", f.name, f.target) }

// round is a set of overlapping faults. Their targets differ, so one instance of each role and two brokers are always running.
type round []fault

// buildSchedule generates the rounds. Kinds come from a shuffled queue, so that each occurs once before any occurs again.
func buildSchedule(o options) (rounds []round, err error) {
	selectedKinds := slices.DeleteFunc(slices.Clone(faultKinds), func(k *faultKind) bool { return !strings.Contains(k.name, o.only) })
	if len(selectedKinds) == 0 {
		return nil, fmt.Errorf("-only %q matches no fault kind", o.only)
	} else if o.overlap < 1 {
		return nil, fmt.Errorf("-overlap must be at least 1, got %d", o.overlap)
	}
	random := rand.New(rand.NewPCG(o.seed, 0))
	var queue []*faultKind
	for n := range o.faults {
		if len(queue) == 0 {
			queue = slices.Clone(selectedKinds)
			random.Shuffle(len(queue), func(i, j int) { queue[i], queue[j] = queue[j], queue[i] })
		}
		f := fault{faultKind: queue[0], randomValue: random.IntN(1 << 20)}
		queue = queue[1:]

		// The fault joins the first round that has room for it.
		i := min(n, max(o.alone, 0))
		for ; ; i++ {
			if i == len(rounds) {
				rounds = append(rounds, nil)
			}
			if unusedTargets := rounds[i].filterUnusedTargets(f.targets); len(unusedTargets) > 0 && len(rounds[i]) < o.overlap && !rounds[i].conflictsWith(f.faultKind) {
				f.target = unusedTargets[random.IntN(len(unusedTargets))]
				break
			}
		}
		if others := len(rounds[i]); others > 0 {
			f.startDelay = rounds[i][others-1].startDelay + time.Duration(random.Int64N(int64(2*meanFaultSpacing)))
		}
		rounds[i] = append(rounds[i], f)
	}
	return rounds, nil
}

func (r round) filterUnusedTargets(targets []string) []string {
	return slices.DeleteFunc(slices.Clone(targets), func(target string) bool {
		return slices.ContainsFunc(r, func(f fault) bool { return f.target == target })
	})
}

func (r round) replacesPrimary() bool {
	return slices.ContainsFunc(r, func(f fault) bool { return f.prepare != nil })
}

func (r round) conflictsWith(k *faultKind) bool {
	return slices.ContainsFunc(r, func(f fault) bool { return f.rollsBack && k.defersWrites || k.rollsBack && f.defersWrites })
}

// estimateDuration is approximate, and serves only to spread the load over the rounds.
func estimateDuration(rounds []round) (total time.Duration) {
	for _, r := range rounds {
		total += 7*time.Second + time.Duration(len(r)-1)*2*time.Second
		if r.replacesPrimary() {
			total += 15 * time.Second
		}
	}
	return total
}
