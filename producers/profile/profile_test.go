package profile_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/writetest"
	"github.com/outfitguru/outfitguru/producers/profile"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func setProfile(draft profile.ProfileDraft, expectedVersions ...int64) func(*producers.TxContext) error {
	return func(tx *producers.TxContext) error {
		return writetest.DiscardResult(profile.SetProfile(tx, draft, expectedVersions))
	}
}

func TestSet_NormalizesAndEmitsOnlyChanges(t *testing.T) {
	user := writetest.New(t, profile.Module).NewUser(t)
	for _, step := range []struct {
		draft           profile.ProfileDraft
		expectedEvents  []string
		expectedProfile string
	}{
		{profile.ProfileDraft{TimeZone: "Europe/Lisbon", Likes: []string{"Skirts", "skirt", "Grays"}}, []string{"ProfileUpdated"}, "1 Europe/Lisbon [skirt grey]"},
		{profile.ProfileDraft{TimeZone: "Europe/Lisbon", Likes: []string{"skirt", "grey"}}, nil, "1 Europe/Lisbon [skirt grey]"},
		{profile.ProfileDraft{}, []string{"ProfileUpdated"}, "2 UTC []"},
	} {
		testutil.RequireNoError(t, user.Execute(setProfile(step.draft)))
		user.AssertEvents(step.expectedEvents...)
		user.AssertLoadRounds(1)
		stored, err := profile.Reader{Pool: user.Pool}.Get(t.Context(), user.ID)
		if actual := fmt.Sprint(stored.Version, " ", stored.TimeZone, " ", stored.Likes); err != nil || actual != step.expectedProfile {
			t.Errorf("profile = %s, %v; expected %s", actual, err, step.expectedProfile)
		}
	}
}

func TestProfile_InvalidRequestsAreRejected(t *testing.T) {
	user := writetest.New(t, profile.Module).NewUser(t)
	addPlan := func(draft profile.PlanDraft) func(*producers.TxContext) error {
		return func(tx *producers.TxContext) error { return writetest.DiscardResult(profile.AddPlan(tx, draft)) }
	}
	for _, test := range []struct {
		code    apierror.Code
		field   string
		useCase func(*producers.TxContext) error
	}{
		{apierror.CodeVersionMismatch, "", setProfile(profile.ProfileDraft{}, 1)},
		{apierror.CodeInvalid, "timeZone", setProfile(profile.ProfileDraft{TimeZone: "Local"})},
		{apierror.CodeInvalid, "usualOccasions[0]", setProfile(profile.ProfileDraft{UsualOccasions: []string{"unknown"}})},
		{apierror.CodeInvalid, "dislikes[0]", setProfile(profile.ProfileDraft{Likes: []string{"skirt"}, Dislikes: []string{"Skirts"}})},
		{apierror.CodeInvalid, "occasion", addPlan(profile.PlanDraft{Occasion: "unknown", StartsAt: writetest.Now})},
		{apierror.CodeInvalid, "startsAt", addPlan(profile.PlanDraft{Occasion: "wedding"})},
		{apierror.CodeNotFound, "", func(tx *producers.TxContext) error { return profile.CancelPlan(tx, schemas.NewID(), nil) }},
	} {
		user.AssertRejected(test.code, test.field, test.useCase)
	}
}

func TestPlans_AreListedInOrderWithoutCancelledOnes(t *testing.T) {
	user := writetest.New(t, profile.Module).NewUser(t)
	idsByDay := map[int]schemas.ID{}
	for _, day := range []int{3, -1, 1, 4, 2} {
		draft := profile.PlanDraft{Occasion: "wedding", StartsAt: writetest.Now.Add(time.Duration(day) * 24 * time.Hour)}
		idsByDay[day] = writetest.MustExecute(user, func(tx *producers.TxContext) (profile.UserPlan, error) { return profile.AddPlan(tx, draft) }).ID
	}
	user.AssertEvents("OccasionPlanned")
	for _, expectedEvents := range [][]string{{"PlanCancelled"}, nil} {
		testutil.RequireNoError(t, user.Execute(func(tx *producers.TxContext) error { return profile.CancelPlan(tx, idsByDay[2], nil) }))
		user.AssertEvents(expectedEvents...)
	}

	reader := profile.Reader{Pool: user.Pool}
	firstPage, cursor, err := reader.ListPlans(t.Context(), user.ID, writetest.Now, "", 2)
	testutil.RequireNoError(t, err)
	secondPage, cursor, err := reader.ListPlans(t.Context(), user.ID, writetest.Now, cursor, 2)
	testutil.RequireNoError(t, err)
	var actual []schemas.ID
	for _, plan := range slices.Concat(firstPage, secondPage) {
		actual = append(actual, plan.ID)
	}
	if expected := []schemas.ID{idsByDay[1], idsByDay[3], idsByDay[4]}; !slices.Equal(actual, expected) || cursor != "" {
		t.Errorf("plans = %v with cursor %q, expected %v and no cursor", actual, cursor, expected)
	}
}

func TestDismissals_EmitOnlyChanges(t *testing.T) {
	user := writetest.New(t, profile.Module).NewUser(t)
	gapID := schemas.NewID()
	for _, step := range []struct {
		reason          string // empty to undo the dismissals
		isChange        bool
		expectedReasons string
	}{
		{"missing", true, `["missing"]`}, {"missing", false, `["missing"]`}, {"disliked", true, `["missing","disliked"]`}, {"", true, `[]`}, {"", false, `[]`},
	} {
		testutil.RequireNoError(t, user.Execute(func(tx *producers.TxContext) error {
			if step.reason == "" {
				profile.UndismissGap(tx, gapID)
			} else {
				profile.DismissGap(tx, gapID, "footwear", step.reason)
			}
			return nil
		}))
		if step.isChange {
			user.AssertEvents("GapDismissalChanged")
		} else {
			user.AssertEvents()
		}
		if actual := testutil.QueryValue[string](t, user.Pool, `select state ->> 'reasons' from profile.dismissals`); actual != step.expectedReasons {
			t.Errorf("reasons = %s, expected %s", actual, step.expectedReasons)
		}
	}
}
