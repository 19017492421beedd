package repair

import (
	"context"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// DeadLetterSelection selects the dead letters that match a filter. An empty filter requires All.
type DeadLetterSelection struct {
	ops.DeadLetterFilter
	All bool `json:"all,omitempty" doc:"Required if there is no id and no filter"`
}

// DiscardResult counts the discarded dead letters.
type DiscardResult struct {
	Discarded int `json:"discarded"`
}

// CountDeadLetters returns how many dead letters selection matches.
func (r *Repairer) CountDeadLetters(ctx context.Context, processor string, selection DeadLetterSelection) (int64, error) {
	selected, err := r.selectDeadLetters(ctx, processor, selection)
	return selected.count, err
}

// selectedDeadLetters is a validated [DeadLetterSelection], and how many dead letters it matched at countedAt.
type selectedDeadLetters struct {
	runner    *processors.Runner
	filter    store.DeadLetterFilter
	count     int64
	countedAt time.Time
}

func (r *Repairer) selectDeadLetters(ctx context.Context, processor string, selection DeadLetterSelection) (selected selectedDeadLetters, err error) {
	if selected.runner, err = r.FindRunner(processor); err != nil {
		return selected, err
	}
	if selected.filter, err = r.ResolveDeadLetterFilter(processor, selection.DeadLetterFilter); err != nil {
		return selected, err
	}
	if !selection.All && len(selection.IDs) == 0 && selection.Error+selection.ExactError+selection.Topic+selection.UserID+selection.Type == "" {
		return selected, apierror.Invalid("", "no dead letters are selected: give ids or a filter, or set all")
	}
	selected.count, selected.countedAt, err = store.CountDeadLetters(ctx, r.Pool, selected.filter)
	if err == nil && selected.count == 0 && len(selection.IDs) > 0 {
		err = apierror.NotFound("%s has no matching dead letter with an id in %.200s", processor, fmt.Sprint(selection.IDs))
	}
	return selected, err
}

// Redrive retries dead letters in that processor only: nothing is written to their source topics.
// A dead letter is deleted in the transaction that applies it, and remains if it fails again.
func (r *Repairer) Redrive(ctx context.Context, processor string, selection DeadLetterSelection) (action.Action[processors.OutcomeCounts], error) {
	selected, err := r.selectDeadLetters(ctx, processor, selection)
	kind := action.Kind{Name: "dlq redrive", IsBulk: true}
	return action.New(r.Actions, kind, action.WithTarget("processor", processor, selection), func(ctx context.Context, progress *action.Progress) (total processors.OutcomeCounts, err error) {
		err = r.forEachDeadLetterPage(ctx, selected, progress, func(page []store.DeadLetter) error {
			records := column.Extract(page, func(deadLetter *store.DeadLetter) *kgo.Record { return deadLetter.Record })
			counts, err := applyWithRetry(ctx, selected.runner, records, processors.Options{DeadLetterAllFailures: true})
			total.Add(counts)
			return err
		})
		if err == nil && total.Dead > 0 {
			err = selected.runner.DeadLetters.CopyToTopic(ctx)
		}
		return total, err
	}), err
}

// Discard deletes dead letters permanently. Their events count as handled, and no replay applies them.
func (r *Repairer) Discard(ctx context.Context, processor string, selection DeadLetterSelection) (action.Action[DiscardResult], error) {
	selected, err := r.selectDeadLetters(ctx, processor, selection)
	kind := action.Kind{Name: "dlq discard"}
	return action.New(r.Actions, kind, action.WithTarget("processor", processor, selection), func(ctx context.Context, progress *action.Progress) (result DiscardResult, err error) {
		err = r.forEachDeadLetterPage(ctx, selected, progress, func(page []store.DeadLetter) error {
			return ops.RetryContention(ctx, func() error {
				discarded, err := selected.runner.DeadLetters.Discard(ctx, column.Extract(page, func(deadLetter *store.DeadLetter) schemas.ID { return deadLetter.ID }))
				if err == nil {
					result.Discarded += discarded
				}
				return err
			})
		})
		return result, err
	}), err
}

// forEachDeadLetterPage visits each selected dead letter once. It omits one that has failed since the selection.
func (r *Repairer) forEachDeadLetterPage(ctx context.Context, selected selectedDeadLetters, progress *action.Progress, visit func([]store.DeadLetter) error) error {
	progress.Total.Store(selected.count)
	return store.ForEachDeadLetterPage(ctx, r.Pool, selected.filter, selected.countedAt, func(page []store.DeadLetter) error {
		if err := visit(page); err != nil {
			return err
		}
		progress.Done.Add(int64(len(page)))
		return nil
	})
}
