// Package action runs operations and records them in ops.actions: who requested each, its progress and its result.
// An action can be killed and run again.
package action

import (
	"context"
	"embed"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/ops"
)

//go:embed migrations
var migrations embed.FS

// Module owns the Postgres schema "ops".
var Module = module.Module{Name: "ops", Migrations: migrations}

// maxBulkActions bounds the total memory of a process that serves /v1/ops. Each bulk action bounds its own.
const maxBulkActions = 2

// Log is the record of actions. It also owns the goroutines of those that run in the background.
type Log struct {
	system          *ops.System
	bulkActionSlots *semaphore.Weighted

	backgroundCtx context.Context
	cancel        context.CancelFunc
	background    sync.WaitGroup
}

// NewLog returns the action log of a system.
func NewLog(system *ops.System) *Log {
	ctx, cancel := context.WithCancel(context.Background())
	return &Log{system: system, bulkActionSlots: semaphore.NewWeighted(maxBulkActions), backgroundCtx: ctx, cancel: cancel}
}

// Close cancels the actions that are running in the background, and waits for them.
func (l *Log) Close() {
	l.cancel()
	l.background.Wait()
}
