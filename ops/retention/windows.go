package retention

import (
	"cmp"
	"fmt"
	"time"
)

const day = 24 * time.Hour

// Windows holds the retention period of each table. A zero value selects the default.
type Windows struct {
	KeepOutbox        time.Duration `placeholder:"168h" help:"Retention of published outbox rows, which trace, verify and republish read. At least 1h."`
	KeepReplies       time.Duration `placeholder:"72h" help:"Retention of an Idempotency-Key and its stored reply. At least 72h."`
	KeepProcessed     time.Duration `placeholder:"168h" help:"Minimum retention of processed_events rows, which also stay while their event can be redelivered. At least 1h."`
	KeepActions       time.Duration `placeholder:"2160h" help:"Retention of the records of operators' actions. At least 24h."`
	HousekeepingEvery time.Duration `placeholder:"1h" help:"Interval between pruning runs, which the relay role performs. At least 1s."`
}

func (w Windows) withDefaults() Windows {
	return Windows{
		KeepOutbox: cmp.Or(w.KeepOutbox, 7*day), KeepReplies: cmp.Or(w.KeepReplies, 3*day), KeepProcessed: cmp.Or(w.KeepProcessed, 7*day),
		KeepActions: cmp.Or(w.KeepActions, 90*day), HousekeepingEvery: cmp.Or(w.HousekeepingEvery, time.Hour),
	}
}

// Check returns an error if a duration is below its minimum.
func (w Windows) Check() error {
	w = w.withDefaults()
	switch {
	case w.KeepOutbox < time.Hour:
		return fmt.Errorf("--keep-outbox must be at least 1h, got %s", w.KeepOutbox)
	case w.KeepReplies < 3*day:
		return fmt.Errorf("--keep-replies must be at least 72h, the documented lifetime of an Idempotency-Key, got %s", w.KeepReplies)
	case w.KeepProcessed < time.Hour:
		return fmt.Errorf("--keep-processed must be at least 1h, got %s", w.KeepProcessed)
	case w.KeepActions < day:
		return fmt.Errorf("--keep-actions must be at least 24h, got %s", w.KeepActions)
	case w.HousekeepingEvery < time.Second:
		return fmt.Errorf("--housekeeping-every must be at least 1s, got %s", w.HousekeepingEvery)
	}
	return nil
}
