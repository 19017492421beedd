package feedback_test

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/feedback"
	"github.com/outfitguru/outfitguru/producers/internal/writetest"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wears"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// newUserWithWear returns a user who has worn a coat and boots, in that order.
func newUserWithWear(t *testing.T) (*writetest.User, wears.LoggedWear) {
	user := writetest.New(t, wardrobe.Module, wears.Module, feedback.Module).NewUser(t)
	return user, writetest.MustExecute(user, func(tx *producers.TxContext) (wears.LoggedWear, error) {
		draft := wears.WearDraft{Occasion: "office"}
		for _, itemType := range []string{"coat", "boots"} {
			item, err := wardrobe.AddItem(tx, wardrobe.ItemDraft{Name: itemType, Type: itemType})
			if err != nil {
				return wears.LoggedWear{}, err
			}
			draft.ItemIDs = append(draft.ItemIDs, item.ID)
		}
		return wears.LogWear(tx, draft)
	})
}

func submitFeedback(user *writetest.User, draft feedback.FeedbackDraft) feedback.GivenFeedback {
	return writetest.MustExecute(user, func(tx *producers.TxContext) (feedback.GivenFeedback, error) {
		return feedback.SubmitFeedback(tx, draft)
	})
}

func TestSubmit_ExplicitSentimentOverridesComment(t *testing.T) {
	user, wear := newUserWithWear(t)
	bootsID := wear.ItemIDs[1]
	for _, test := range []struct {
		items            []feedback.ItemSentiment
		expectedSource   string
		expectedPositive bool
	}{
		{nil, schemas.FromComment, false},
		{[]feedback.ItemSentiment{{ItemID: bootsID, Sentiment: 0.5}}, schemas.FromStructured, true},
	} {
		verdicts := submitFeedback(user, feedback.FeedbackDraft{WearID: wear.ID, Rating: 3, Comment: "I hated these boots", Items: test.items}).Reading
		if len(verdicts) != 1 || verdicts[0].ItemID != bootsID || verdicts[0].Source != test.expectedSource || (verdicts[0].Sentiment > 0) != test.expectedPositive {
			t.Errorf("verdicts = %+v, expected one on the boots with source %s and positive = %t", verdicts, test.expectedSource, test.expectedPositive)
		}
	}
}

func TestFeedback_ReplaceAndWithdraw(t *testing.T) {
	user, wear := newUserWithWear(t)
	first := submitFeedback(user, feedback.FeedbackDraft{WearID: wear.ID, Rating: 2})
	second := submitFeedback(user, feedback.FeedbackDraft{ID: new(schemas.NewID()), WearID: wear.ID, Rating: 5, Comment: "Lovely coat"})
	user.AssertEvents("FeedbackSubmitted")
	user.AssertLoadRounds(1)
	reader := feedback.Reader{Pool: user.Pool}
	if actual, err := reader.Get(t.Context(), user.ID, second.ID); err != nil || actual.Rating != 5 || actual.Version != 2 {
		t.Errorf("feedback = %+v, %v; expected rating 5 at version 2", actual, err)
	}
	user.AssertRejected(apierror.CodeNotFound, "", func(tx *producers.TxContext) error { return feedback.WithdrawFeedback(tx, first.ID, nil) })
	user.AssertRejected(apierror.CodeVersionMismatch, "", func(tx *producers.TxContext) error { return feedback.WithdrawFeedback(tx, second.ID, []int64{1}) })

	for _, expectedEvents := range [][]string{{"FeedbackWithdrawn"}, nil} {
		testutil.RequireNoError(t, user.Execute(func(tx *producers.TxContext) error { return feedback.WithdrawFeedback(tx, second.ID, nil) }))
		user.AssertEvents(expectedEvents...)
		user.AssertLoadRounds(2) // the feedback's id leads to its wear's
	}
	for _, id := range []schemas.ID{first.ID, second.ID} {
		if _, err := reader.Get(t.Context(), user.ID, id); err == nil {
			t.Errorf("Get returned feedback %s, which was replaced or withdrawn", id)
		}
	}
	if testutil.QueryValue[bool](t, user.Pool, `select state::text like '%Lovely%' from feedback.feedback`) {
		t.Error("the tombstone still has the comment")
	}
}

func TestRetractWear_WithdrawsFeedback(t *testing.T) {
	user, wear := newUserWithWear(t)
	draft := feedback.FeedbackDraft{WearID: wear.ID, Rating: 4}
	submitFeedback(user, draft)
	testutil.RequireNoError(t, user.Execute(func(tx *producers.TxContext) error { return feedback.RetractWear(tx, wear.ID, nil) }))
	user.AssertEvents("WearRetracted", "FeedbackWithdrawn")
	user.AssertLoadRounds(2)
	user.AssertRejected(apierror.CodeInvalid, "wearId", func(tx *producers.TxContext) error {
		return writetest.DiscardResult(feedback.SubmitFeedback(tx, draft))
	})
}

func TestSubmit_InvalidDraftsAreRejected(t *testing.T) {
	user, wear := newUserWithWear(t)
	usedID := submitFeedback(user, feedback.FeedbackDraft{WearID: wear.ID, Rating: 3}).ID
	coat := feedback.ItemSentiment{ItemID: wear.ItemIDs[0]}
	for _, test := range []struct {
		code  apierror.Code
		field string
		draft feedback.FeedbackDraft
	}{
		{apierror.CodeConflict, "id", feedback.FeedbackDraft{ID: &usedID, WearID: wear.ID}},
		{apierror.CodeInvalid, "wearId", feedback.FeedbackDraft{WearID: schemas.NewID()}},
		{apierror.CodeInvalid, "comment", feedback.FeedbackDraft{WearID: wear.ID, Comment: "a\x00b"}},
		{apierror.CodeInvalid, "items[0].itemId", feedback.FeedbackDraft{WearID: wear.ID, Items: []feedback.ItemSentiment{{ItemID: schemas.NewID()}}}},
		{apierror.CodeInvalid, "items[1].itemId", feedback.FeedbackDraft{WearID: wear.ID, Items: []feedback.ItemSentiment{coat, coat}}},
	} {
		user.AssertRejected(test.code, test.field, func(tx *producers.TxContext) error {
			return writetest.DiscardResult(feedback.SubmitFeedback(tx, test.draft))
		})
	}
}
