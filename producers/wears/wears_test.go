package wears_test

import (
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/writetest"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wears"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// newUserWithOutfit returns a user with a T-shirt, which one wear makes dirty, and jeans.
func newUserWithOutfit(t *testing.T) (user *writetest.User, itemIDs []schemas.ID) {
	user = writetest.New(t, wardrobe.Module, wears.Module).NewUser(t)
	for _, itemType := range []string{"t_shirt", "jeans"} {
		item := writetest.MustExecute(user, func(tx *producers.TxContext) (wardrobe.WardrobeItem, error) {
			return wardrobe.AddItem(tx, wardrobe.ItemDraft{Name: itemType, Type: itemType})
		})
		itemIDs = append(itemIDs, item.ID)
	}
	return user, itemIDs
}

func TestWear_LogAndRetract(t *testing.T) {
	user, itemIDs := newUserWithOutfit(t)
	assertShirtLaundry := func(expected string) {
		t.Helper()
		if shirt, err := (wardrobe.Reader{Pool: user.Pool}).Get(t.Context(), user.ID, itemIDs[0]); err != nil || shirt.Laundry != expected {
			t.Errorf("laundry = %s, %v; expected %s", shirt.Laundry, err, expected)
		}
	}
	draft := wears.WearDraft{ID: new(schemas.NewID()), ItemIDs: append(itemIDs, itemIDs[0]), Occasion: "office"}
	writetest.MustExecute(user, func(tx *producers.TxContext) (wears.LoggedWear, error) { return wears.LogWear(tx, draft) })
	user.AssertEvents("OutfitWorn", "ClothingItemUpdated")
	user.AssertLoadRounds(1)
	assertShirtLaundry(wardrobe.Dirty)
	reader := wears.Reader{Pool: user.Pool}
	wear, err := reader.Get(t.Context(), user.ID, *draft.ID)
	if err != nil || !slices.Equal(wear.ItemIDs, itemIDs) || !wear.WornAt.Equal(writetest.Now) || wear.Items[1].Type != "jeans" {
		t.Errorf("wear = %+v, %v; expected the items %v, worn now", wear, err, itemIDs)
	}

	retract := func(tx *producers.TxContext) error { return wears.RetractWear(tx, wear.ID, nil) }
	testutil.RequireNoError(t, user.Execute(retract))
	user.AssertEvents("WearRetracted", "ClothingItemUpdated")
	user.AssertLoadRounds(2) // the wear names its items
	assertShirtLaundry(wardrobe.Clean)
	if _, err := reader.Get(t.Context(), user.ID, wear.ID); err == nil {
		t.Error("Get returned a retracted wear")
	}
	testutil.RequireNoError(t, user.Execute(retract))
	user.AssertEvents()
}

func TestWear_InvalidRequestsAreRejected(t *testing.T) {
	user, itemIDs := newUserWithOutfit(t)
	logWear := func(draft wears.WearDraft) func(*producers.TxContext) error {
		return func(tx *producers.TxContext) error { return writetest.DiscardResult(wears.LogWear(tx, draft)) }
	}
	wearID := schemas.NewID()
	testutil.RequireNoError(t, user.Execute(logWear(wears.WearDraft{ID: &wearID, ItemIDs: itemIDs[1:], Occasion: "office"})))
	for _, test := range []struct {
		code    apierror.Code
		field   string
		useCase func(*producers.TxContext) error
	}{
		{apierror.CodeConflict, "id", logWear(wears.WearDraft{ID: &wearID, ItemIDs: itemIDs, Occasion: "office"})},
		{apierror.CodeInvalid, "occasion", logWear(wears.WearDraft{ItemIDs: itemIDs, Occasion: "unknown"})},
		{apierror.CodeInvalid, "wornAt", logWear(wears.WearDraft{ItemIDs: itemIDs, Occasion: "office", WornAt: new(writetest.Now.Add(25 * time.Hour))})},
		{apierror.CodeInvalid, "itemIds[1]", logWear(wears.WearDraft{ItemIDs: []schemas.ID{itemIDs[0], schemas.NewID()}, Occasion: "office"})},
		{apierror.CodeNotFound, "", func(tx *producers.TxContext) error { return wears.RetractWear(tx, schemas.NewID(), nil) }},
		{apierror.CodeVersionMismatch, "", func(tx *producers.TxContext) error { return wears.RetractWear(tx, wearID, []int64{2}) }},
	} {
		user.AssertRejected(test.code, test.field, test.useCase)
	}
}
