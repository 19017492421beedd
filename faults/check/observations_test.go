package check

import "testing"

func TestObservations_IgnoresOnlyErasuresBeforeGenerationReset(t *testing.T) {
	t.Parallel()
	e := newObservations(Input{})
	e.storedGenerations["reset"], e.storedGenerations["erased"] = minClockGeneration+5, 2
	for _, test := range []struct {
		name     string
		event    event
		expected bool
	}{
		{"an earlier erasure of a reset user", event{user: "reset", eventType: UserErased, generation: 1}, true},
		{"the erasure of the current generation", event{user: "reset", eventType: UserErased, generation: minClockGeneration + 5}, false},
		{"a reset user's data", event{user: "reset", eventType: itemAdded, generation: 1}, false},
		{"an earlier erasure of a user who was only erased", event{user: "erased", eventType: UserErased, generation: 1}, false},
	} {
		if actual := e.isErasureBeforeGenerationReset(&test.event); actual != test.expected {
			t.Errorf("%s: ignored = %v, expected %v", test.name, actual, test.expected)
		}
	}
}
