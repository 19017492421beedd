// Package feedback owns users' ratings of and comments on their wears. The preferences processor derives preferences from them.
package feedback

import (
	"context"
	"embed"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wears"
	"github.com/outfitguru/outfitguru/schemas"
)

const maxCommentLength = 4000

//go:embed migrations
var migrations embed.FS

var (
	// A wear's feedback is one aggregate under the wear's id, so that replacing it is one event.
	feedbackByWear = &producers.Table[schemas.Feedback]{
		Name:            "feedback.feedback",
		IsTombstone:     func(f schemas.Feedback) bool { return f.Withdrawn },
		IsReplacedWhole: true,
		BuildEvent: func(f schemas.Feedback, _ int64) schemas.Event {
			if f.Withdrawn {
				return &schemas.FeedbackWithdrawn{FeedbackEvent: schemas.FeedbackEvent{Feedback: f}}
			}
			return &schemas.FeedbackSubmitted{FeedbackEvent: schemas.FeedbackEvent{Feedback: f}}
		},
	}
	// wearIDs maps the id of each submission to the id of its wear.
	wearIDs = &producers.Table[schemas.ID]{Name: "feedback.ids"}
)

// Module describes the feedback's tables.
var Module = producers.WriteModule{
	Module: module.Module{
		Name: "feedback", Migrations: migrations, Tables: []string{feedbackByWear.Name, wearIDs.Name},
		Topics: []schemas.Topic{schemas.FeedbackTopic}, Snapshot: feedbackByWear.Snapshot,
	},
	Restorers: producers.Restorers{Restorer},
}

// FeedbackDraft is a user's opinion of a wear.
type FeedbackDraft struct {
	ID      *schemas.ID     `json:"id,omitempty" doc:"The caller's own id for it"`
	WearID  schemas.ID      `json:"wearId"`
	Rating  int             `json:"rating" minimum:"1" maximum:"5"`
	Comment string          `json:"comment,omitempty" maxLength:"4000" example:"The coat worked, but I hated these shoes"`
	Items   []ItemSentiment `json:"items,omitempty" maxItems:"30" doc:"These override what the comment says of the same items"`
}

// ItemSentiment is a user's own verdict on one worn item.
type ItemSentiment struct {
	ItemID    schemas.ID `json:"itemId"`
	Sentiment float64    `json:"sentiment" minimum:"-1" maximum:"1"`
}

// GivenFeedback is feedback as the API returns it.
type GivenFeedback struct {
	schemas.Feedback
	producers.Versioned
}

// Identity returns the id.
func (f GivenFeedback) Identity() schemas.ID { return f.ID }

// SubmitFeedback records feedback on a wear, and replaces any earlier feedback on it.
func SubmitFeedback(tx *producers.TxContext, draft FeedbackDraft) (GivenFeedback, error) {
	if err := text.CheckString("comment", draft.Comment, maxCommentLength); err != nil {
		return GivenFeedback{}, err
	}
	wears.PrefetchWear(tx, draft.WearID)
	feedbackByWear.Prefetch(tx, draft.WearID)
	link, err := wearIDs.New(tx, draft.ID)
	if err != nil {
		return GivenFeedback{}, err
	}
	wear, found := wears.FindWear(tx, draft.WearID)
	if !found {
		return GivenFeedback{}, apierror.Invalid("wearId", "the user has no wear %s", draft.WearID)
	}
	row, _ := feedbackByWear.Get(tx, wear.ID)
	row.State, err = buildFeedback(link.ID, draft, wear)
	if err != nil {
		return GivenFeedback{}, err
	}
	link.State = wear.ID
	wearIDs.SaveWithoutEvent(tx, link)
	feedbackByWear.Save(tx, &row)
	return GivenFeedback{row.State, row.Versioned()}, nil
}

// WithdrawFeedback deletes feedback that is at one of expectedVersions.
func WithdrawFeedback(tx *producers.TxContext, id schemas.ID, expectedVersions []int64) error {
	link, found := wearIDs.Get(tx, id)
	if !found {
		return newFeedbackNotFoundError(id)
	}
	row, _ := feedbackByWear.Get(tx, link.State)
	if row.State.ID != id {
		return newFeedbackNotFoundError(id)
	}
	if err := row.CheckVersion(expectedVersions); err != nil {
		return err
	}
	withdrawRow(tx, row)
	return nil
}

// RetractWear retracts a wear, and its feedback with it.
func RetractWear(tx *producers.TxContext, wearID schemas.ID, expectedVersions []int64) error {
	feedbackByWear.Prefetch(tx, wearID)
	if err := wears.RetractWear(tx, wearID, expectedVersions); err != nil {
		return err
	}
	if row, found := feedbackByWear.Get(tx, wearID); found {
		withdrawRow(tx, row)
	}
	return nil
}

func withdrawRow(tx *producers.TxContext, row producers.Row[schemas.Feedback]) {
	if !row.State.Withdrawn {
		// The tombstone drops the comment, since the user has withdrawn it.
		row.State.Withdrawn, row.State.Comment, row.State.Reading = true, "", []schemas.Verdict{}
		feedbackByWear.Save(tx, &row)
	}
}

func newFeedbackNotFoundError(id schemas.ID) error {
	return apierror.NotFound("the user has no feedback %s, or it was replaced or withdrawn", id)
}

// Reader reads the current state of feedback.
type Reader struct{ Pool *pgxpool.Pool }

// Get returns feedback that is neither replaced nor withdrawn.
func (r Reader) Get(ctx context.Context, userID string, id schemas.ID) (GivenFeedback, error) {
	rows, err := feedbackByWear.Select(ctx, r.Pool, userID,
		`and live and id = (select (state #>> '{}')::uuid from feedback.ids where user_id = $1 and id = $2)`, id)
	if err != nil {
		return GivenFeedback{}, err
	} else if len(rows) == 0 || rows[0].State.ID != id {
		return GivenFeedback{}, newFeedbackNotFoundError(id)
	}
	return GivenFeedback{rows[0].State, rows[0].Versioned()}, nil
}
