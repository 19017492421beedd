package consistency_test

import (
	"math"
	"testing"

	"github.com/outfitguru/outfitguru/internal/consistency"
)

func FuzzToken(f *testing.F) {
	for _, seed := range []string{"", "t", "t0", "t1z", "T1", "t-1", "t+1", "t01", "t1Z", "t1y2p0ij32e8e7", "t1y2p0ij32e8e8"} {
		f.Add(seed, int64(len(seed)))
	}
	f.Fuzz(func(t *testing.T, token string, id int64) {
		if outboxID, err := consistency.Parse(token); err == nil && (outboxID < 0 || consistency.Token(outboxID) != token) {
			t.Errorf("%q was parsed as %d", token, outboxID)
		}
		if outboxID, err := consistency.Parse(consistency.Token(id)); id >= 0 && (err != nil || outboxID != id) {
			t.Errorf("the token of %d was parsed as %d, %v", id, outboxID, err)
		}
	})
}

func TestParse_AcceptsOnlyTheCanonicalEncoding(t *testing.T) {
	t.Parallel()
	for token, expected := range map[string]int64{"t0": 0, "t1z": 71, "t1y2p0ij32e8e7": math.MaxInt64} {
		if actual, err := consistency.Parse(token); err != nil || actual != expected {
			t.Errorf("Parse(%q) = %d, %v; expected %d", token, actual, err, expected)
		}
	}
	for _, token := range []string{"", "t", "1z", "T1z", "t1Z", "t01", "t-1", "t+1", "t1 ", "t1y2p0ij32e8e8"} {
		if outboxID, err := consistency.Parse(token); err == nil {
			t.Errorf("Parse(%q) = %d, expected an error", token, outboxID)
		}
	}
}
