package wardrobe_test

import (
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/writetest"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func addItem(user *writetest.User, details wardrobe.ItemDetails) wardrobe.WardrobeItem {
	draft := wardrobe.ItemDraft{ID: new(schemas.NewID()), Name: "Navy coat", Type: "coat", ItemDetails: details}
	return writetest.MustExecute(user, func(tx *producers.TxContext) (wardrobe.WardrobeItem, error) { return wardrobe.AddItem(tx, draft) })
}

func getItem(t *testing.T, user *writetest.User, id schemas.ID) wardrobe.WardrobeItem {
	t.Helper()
	item, err := wardrobe.Reader{Pool: user.Pool}.Get(t.Context(), user.ID, id)
	testutil.RequireNoError(t, err)
	return item
}

func TestItem_Lifecycle(t *testing.T) {
	user := writetest.New(t, wardrobe.Module).NewUser(t)
	metadata := schemas.JSON(`{"note": "<b> & é"}`)
	id := addItem(user, wardrobe.ItemDetails{Metadata: &metadata}).ID
	user.AssertEvents("ClothingItemAdded")
	user.AssertLoadRounds(1)

	change := func(patch wardrobe.ItemPatch) func(*producers.TxContext) error {
		return func(tx *producers.TxContext) error {
			return writetest.DiscardResult(wardrobe.UpdateItem(tx, id, patch, nil))
		}
	}
	retire := func(tx *producers.TxContext) error { return wardrobe.RetireItem(tx, id, nil) }
	for _, step := range []struct {
		name            string
		useCase         func(*producers.TxContext) error
		expectedEvents  []string
		expectedVersion int64
	}{
		{"rename", change(wardrobe.ItemPatch{Name: new("Blue coat")}), []string{"ClothingItemUpdated"}, 2},
		{"same name", change(wardrobe.ItemPatch{Name: new("Blue coat")}), nil, 2},
		{"same metadata", change(wardrobe.ItemPatch{ItemDetails: wardrobe.ItemDetails{Metadata: &metadata}}), nil, 2},
		{"clear metadata", change(wardrobe.ItemPatch{Cleared: []string{"metadata"}}), []string{"ClothingItemUpdated"}, 3},
		{"retire", retire, []string{"ClothingItemRetired"}, 4},
		{"retire again", retire, nil, 4},
	} {
		testutil.RequireNoError(t, user.Execute(step.useCase))
		user.AssertEvents(step.expectedEvents...)
		user.AssertLoadRounds(1)
		if version := getItem(t, user, id).Version; version != step.expectedVersion {
			t.Errorf("%s: version = %d, expected %d", step.name, version, step.expectedVersion)
		}
	}
	user.AssertRejected(apierror.CodeConflict, "", change(wardrobe.ItemPatch{Name: new("Old coat")}))
}

func TestItem_InvalidRequestsAreRejected(t *testing.T) {
	f := writetest.New(t, wardrobe.Module)
	user := f.NewUser(t)
	id, otherUsersID := addItem(user, wardrobe.ItemDetails{}).ID, addItem(f.NewUser(t), wardrobe.ItemDetails{}).ID
	add := func(draft wardrobe.ItemDraft) func(*producers.TxContext) error {
		return func(tx *producers.TxContext) error { return writetest.DiscardResult(wardrobe.AddItem(tx, draft)) }
	}
	for _, test := range []struct {
		code    apierror.Code
		field   string
		useCase func(*producers.TxContext) error
	}{
		{apierror.CodeConflict, "id", add(wardrobe.ItemDraft{ID: &id, Name: "Hat", Type: "hat"})},
		{apierror.CodeInvalid, "id", add(wardrobe.ItemDraft{ID: &schemas.ID{}, Name: "Hat", Type: "hat"})},
		{apierror.CodeInvalid, "name", add(wardrobe.ItemDraft{Type: "hat"})},
		{apierror.CodeInvalid, "type", add(wardrobe.ItemDraft{Name: "Toga", Type: "not a built-in type"})},
		{apierror.CodeInvalid, "price.amount", add(wardrobe.ItemDraft{Name: "Hat", Type: "hat", ItemDetails: wardrobe.ItemDetails{Price: &schemas.Money{Amount: "-1", Currency: "EUR"}}})},
		{apierror.CodeVersionMismatch, "", func(tx *producers.TxContext) error { return wardrobe.RetireItem(tx, id, []int64{2}) }},
		{apierror.CodeNotFound, "", func(tx *producers.TxContext) error { return wardrobe.RetireItem(tx, otherUsersID, nil) }},
		{apierror.CodeInvalid, "itemIds[1]", func(tx *producers.TxContext) error {
			return writetest.DiscardResult(wardrobe.WashItems(tx, []schemas.ID{id, otherUsersID}, tx.Now))
		}},
	} {
		user.AssertRejected(test.code, test.field, test.useCase)
	}
}

func TestAdd_CountsEveryItemOfARequestAgainstMaxItems(t *testing.T) {
	user := writetest.New(t, wardrobe.Module).NewUser(t)
	firstID := addItem(user, wardrobe.ItemDetails{}).ID
	testutil.Exec(t, user.Pool, `update wardrobe.sizes set state = to_json($1::integer)`, wardrobe.MaxItems-1)
	addTwoItems := func(tx *producers.TxContext) (err error) {
		for count := 0; count < 2 && err == nil; count++ {
			_, err = wardrobe.AddItem(tx, wardrobe.ItemDraft{Name: "Hat", Type: "hat"})
		}
		return err
	}
	user.AssertRejected(apierror.CodeInvalid, "", addTwoItems)
	testutil.RequireNoError(t, user.Execute(func(tx *producers.TxContext) error { return wardrobe.RetireItem(tx, firstID, nil) }))
	testutil.RequireNoError(t, user.Execute(addTwoItems))
	user.AssertEvents("ClothingItemAdded", "ClothingItemAdded")
}

func TestImport_AddsOnlyValidNewDrafts(t *testing.T) {
	user := writetest.New(t, wardrobe.Module).NewUser(t)
	existingID, newID := addItem(user, wardrobe.ItemDetails{}).ID, schemas.NewID()
	drafts := []wardrobe.ItemDraft{
		{ID: &existingID, Name: "Coat", Type: "coat"}, {ID: &newID, Name: "Hat", Type: "hat"},
		{ID: &newID, Name: "Hat", Type: "hat"}, {ID: new(schemas.NewID()), Type: "hat"},
	}
	results := writetest.MustExecute(user, func(tx *producers.TxContext) ([]wardrobe.ImportResult, error) {
		return wardrobe.ImportItems(tx, drafts)
	})
	user.AssertEvents("ClothingItemAdded")
	user.AssertLoadRounds(1)
	var actual [][2]bool
	for _, result := range results {
		actual = append(actual, [2]bool{result.Existed, result.Err != nil})
	}
	if expected := [][2]bool{{true, false}, {false, false}, {true, false}, {false, true}}; !slices.Equal(actual, expected) {
		t.Errorf("(existed, invalid) = %v, expected %v", actual, expected)
	}
	if itemCount := testutil.QueryValue[int](t, user.Pool, `select state::text::integer from wardrobe.sizes`); itemCount != 2 {
		t.Errorf("item count = %d, expected 2", itemCount)
	}
}
