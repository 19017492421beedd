package processors

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/processors/store"
)

// Controller stops and restarts a processor's group members, in every process.
type Controller struct{ *instance }

// Pause stops every member, and returns once none can commit another batch. They then leave the group.
// [Applier.Apply] and [Rebuilder.Rebuild] still work.
func (c *Controller) Pause(ctx context.Context) error {
	return store.PauseConsumer(ctx, c.config.DB, c.processor.Name)
}

// Resume ends a pause. For deadLetterAllDuration, members run with [Options.DeadLetterAllFailures].
func (c *Controller) Resume(ctx context.Context, deadLetterAllDuration time.Duration) error {
	return store.ResumeConsumer(ctx, c.config.DB, c.processor.Name, deadLetterAllDuration)
}

// Suspend is a pause that expires after duration, so a caller that is killed leaves nothing stopped. 0 ends it now.
func (c *Controller) Suspend(ctx context.Context, duration time.Duration) error {
	return store.SuspendConsumer(ctx, c.config.DB, c.processor.Name, duration)
}

// Halt makes members, replays and redrives fail with [ErrDiverged] and reason, until a recovery clears it.
func (c *Controller) Halt(ctx context.Context, reason string) error {
	return store.HaltConsumer(ctx, c.config.DB, c.processor.Name, reason)
}
