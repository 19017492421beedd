package bisect_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/internal/bisect"
)

func TestRun_AttemptsHalvesInOrder(t *testing.T) {
	t.Parallel()
	errAborted := errors.New("aborted")
	// A batch that contains 'x' fails as a whole, each '?' fails individually, and a single '!' aborts.
	for _, test := range []struct {
		items           string
		expectedBatches []string
		expectedErr     error
	}{
		{"", nil, nil},
		{"abc", []string{"abc"}, nil},
		{"abxde", []string{"abxde", "ab", "xde", "x", "de"}, nil},
		{"a?b", []string{"a?b", "?"}, nil},
		{"!xcd", []string{"!xcd", "!x", "!"}, errAborted},
	} {
		var batches []string
		err := bisect.Run([]byte(test.items), func(batch []byte) ([]byte, error) {
			batches = append(batches, string(batch))
			switch {
			case string(batch) == "!":
				return nil, errAborted
			case len(batch) == 1:
				return nil, nil
			case slices.Contains(batch, 'x'):
				return batch, nil
			}
			return slices.DeleteFunc(batch, func(item byte) bool { return item != '?' }), nil
		})
		if !slices.Equal(batches, test.expectedBatches) || !errors.Is(err, test.expectedErr) {
			t.Errorf("items %q: attempted %q with error %v, expected %q with %v", test.items, batches, err, test.expectedBatches, test.expectedErr)
		}
	}
}
