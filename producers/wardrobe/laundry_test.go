package wardrobe_test

import (
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/writetest"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

type laundryStep func(tx *producers.TxContext, ids []schemas.ID) error

func subtractHours(hourCount int) time.Time {
	return writetest.Now.Add(-time.Duration(hourCount) * time.Hour)
}

func addWear(hoursAgo int) laundryStep {
	return func(tx *producers.TxContext, ids []schemas.ID) error {
		return writetest.DiscardResult(wardrobe.AddWear(tx, ids, subtractHours(hoursAgo)))
	}
}

func removeWear(hoursAgo int) laundryStep {
	return func(tx *producers.TxContext, ids []schemas.ID) error {
		return wardrobe.RemoveWear(tx, ids, subtractHours(hoursAgo))
	}
}

func recordWash(hoursAgo int) laundryStep {
	return func(tx *producers.TxContext, ids []schemas.ID) error {
		return writetest.DiscardResult(wardrobe.WashItems(tx, ids, subtractHours(hoursAgo)))
	}
}

func setLaundry(state string) laundryStep {
	return func(tx *producers.TxContext, ids []schemas.ID) error {
		return writetest.DiscardResult(wardrobe.UpdateItem(tx, ids[0], wardrobe.ItemPatch{ItemDetails: wardrobe.ItemDetails{Laundry: state}}, nil))
	}
}

// Each case runs once with a request for each step, and once with all steps in one request.
func TestLaundry_StateFollowsWearsAndWashes(t *testing.T) {
	f := writetest.New(t, wardrobe.Module)
	for name, test := range map[string]struct {
		wearsBeforeWash int
		steps           []laundryStep
		expectedState   string
		expectedVersion int64
	}{
		"below the limit":             {2, []laundryStep{addWear(5)}, wardrobe.Clean, 1},
		"at the limit":                {2, []laundryStep{addWear(5), addWear(4)}, wardrobe.Dirty, 2},
		"no limit":                    {0, []laundryStep{addWear(5), addWear(4)}, wardrobe.Clean, 1},
		"wash after the wears":        {2, []laundryStep{addWear(5), addWear(4), recordWash(3)}, wardrobe.Clean, 3},
		"wash backdated before wears": {2, []laundryStep{addWear(5), addWear(4), recordWash(6)}, wardrobe.Dirty, 2},
		"wear backdated before wash":  {1, []laundryStep{recordWash(3), addWear(5)}, wardrobe.Clean, 1},
		"wash that clears a wear":     {2, []laundryStep{addWear(5), recordWash(4), addWear(3)}, wardrobe.Clean, 2},
		"retracted wear":              {2, []laundryStep{addWear(5), addWear(4), removeWear(5)}, wardrobe.Clean, 3},
		"retracted surplus wear":      {1, []laundryStep{addWear(5), addWear(4), removeWear(5)}, wardrobe.Dirty, 2},
		"marked dirty":                {0, []laundryStep{setLaundry(wardrobe.Dirty), recordWash(1)}, wardrobe.Dirty, 2},
		"marked clean":                {1, []laundryStep{addWear(5), setLaundry(wardrobe.Clean)}, wardrobe.Clean, 3},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			user := f.NewUser(t)
			details := wardrobe.ItemDetails{WearsBeforeWash: &test.wearsBeforeWash}
			separateID, combinedID := addItem(user, details).ID, addItem(user, details).ID
			for _, step := range test.steps {
				// A repeated id counts once.
				testutil.RequireNoError(t, user.Execute(func(tx *producers.TxContext) error { return step(tx, []schemas.ID{separateID, separateID}) }))
			}
			testutil.RequireNoError(t, user.Execute(func(tx *producers.TxContext) error {
				for _, step := range test.steps {
					if err := step(tx, []schemas.ID{combinedID}); err != nil {
						return err
					}
				}
				return nil
			}))
			for mode, id := range map[string]schemas.ID{"separate requests": separateID, "one request": combinedID} {
				item := getItem(t, user, id)
				if item.Laundry != test.expectedState || item.Version != test.expectedVersion || item.Usable != (item.Laundry == wardrobe.Clean) {
					t.Errorf("%s: laundry = %s at version %d with usable = %t, expected %s at version %d", mode, item.Laundry, item.Version, item.Usable, test.expectedState, test.expectedVersion)
				}
			}
		})
	}
}

func TestResolvePastTime_EnforcesBounds(t *testing.T) {
	t.Parallel()
	now := writetest.Now
	for _, test := range []struct {
		at       *time.Time
		expected time.Time // zero for an error
	}{
		{nil, now},
		{new(now.Add(1500 * time.Nanosecond)), now.Add(time.Microsecond)},
		{new(now.Add(24 * time.Hour)), now.Add(24 * time.Hour)},
		{new(now.Add(24*time.Hour + time.Second)), time.Time{}},
		{new(time.Date(1899, time.December, 31, 0, 0, 0, 0, time.UTC)), time.Time{}},
	} {
		actual, err := wardrobe.ResolvePastTime("wornAt", test.at, now)
		if !actual.Equal(test.expected) || (err != nil) != test.expected.IsZero() {
			t.Errorf("ResolvePastTime(%v) = %v, %v; expected %v", test.at, actual, err, test.expected)
		}
	}
}
