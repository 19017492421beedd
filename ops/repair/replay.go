package repair

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// ReplayRequest is a range of a processor's topics.
type ReplayRequest struct {
	From    string `json:"from" doc:"A position: start, end, a time, a duration ago (2h) or [TOPIC:]PARTITION:OFFSET,..."`
	To      string `json:"to,omitempty" doc:"A position, which is not included. The end by default"`
	UserID  string `json:"userId,omitempty"`
	Reapply bool   `json:"reapply,omitempty" doc:"Also apply the events that were applied before"`
	DryRun  bool   `json:"dryRun,omitempty"`
}

// ReplayResult counts a range's records by outcome.
type ReplayResult struct {
	processors.OutcomeCounts
	Cut []ops.OffsetRange `json:"cut" doc:"The requested offsets that retention had deleted. A rebuild does not need them"`
}

// Replay applies a range of records in a processor, without changing its group's offsets.
func (r *Repairer) Replay(ctx context.Context, processor string, request ReplayRequest) (none action.Action[ReplayResult], err error) {
	runner, err := r.FindRunner(processor)
	now := time.Now()
	from, fromErr := ops.ParsePosition("from", request.From, now)
	to, toErr := ops.ParsePosition("to", cmp.Or(request.To, "end"), now)
	switch err = cmp.Or(err, fromErr, toErr, ops.CheckUserID(request.UserID)); {
	case err != nil:
		return none, err
	case request.Reapply && !runner.Processor().Converges:
		return none, apierror.Invalid("reapply", "%s does not declare that it converges, so reapplying an event could count it twice", processor)
	case !to.Time.IsZero() && to.Time.Before(from.Time), from.End && !to.End, request.To == "start" && request.From != "start":
		return none, apierror.Invalid("to", "%q is before from (%q)", request.To, request.From)
	}
	resolved, err := r.ResolveRange(ctx, runner.Topics(), from, to, request.UserID)

	kind := action.Kind{Name: "replay", IsBulk: true}
	return action.New(r.Actions, kind, action.WithTarget("processor", processor, request), func(ctx context.Context, progress *action.Progress) (ReplayResult, error) {
		progress.Total.Store(resolved.Size())
		result := ReplayResult{Cut: append([]ops.OffsetRange{}, resolved.Expired...)}
		options := processors.Options{Reapply: request.Reapply, RepairID: schemas.NewID(), DryRun: request.DryRun, CircuitBreaker: new(processors.CircuitBreaker)}
		apply := func(records []*kgo.Record) error {
			defer progress.Done.Add(int64(len(records)))
			if request.UserID != "" {
				records = slices.DeleteFunc(records, func(record *kgo.Record) bool { return string(record.Key) != request.UserID })
			}
			counts, err := applyWithRetry(ctx, runner, records, options)
			result.Add(counts)
			return err
		}
		for _, topic := range runner.Topics() {
			ranges := slices.DeleteFunc(slices.Clone(resolved.Retained), func(offsetRange ops.OffsetRange) bool { return offsetRange.Topic != topic })
			if err := r.Scan(ctx, ranges, apply); err != nil {
				return result, err
			}
		}
		if result.Dead == 0 || request.DryRun {
			return result, nil
		}
		return result, runner.DeadLetters.CopyToTopic(ctx)
	}), err
}

func applyWithRetry(ctx context.Context, runner *processors.Runner, records []*kgo.Record, options processors.Options) (counts processors.OutcomeCounts, err error) {
	err = ops.RetryContention(ctx, func() error {
		earlierAppliedCount := counts.Applied
		counts, err = runner.Applier.Apply(ctx, records, options)
		if !options.Reapply && !options.DryRun {
			// This attempt skips the records that an earlier one applied.
			counts.Applied, counts.Skipped = counts.Applied+earlierAppliedCount, max(0, counts.Skipped-earlierAppliedCount)
		}
		return err
	})
	return counts, err
}
