// Package userdata exports and erases all stored data of a user, across all modules.
package userdata

import (
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

// Service covers every table that holds user data.
type Service struct {
	Pool    *pgxpool.Pool
	Owners  []module.Module
	Runners []*processors.Runner
	Decoder *schemas.Decoder
}

// Erase removes the user from every table in one transaction. The processors' tables are cleared in that transaction,
// not when they receive the event, so that a lagging processor never shows the old data to the id's next owner.
func (s Service) Erase(w *producers.TxContext) {
	w.Erase(func(db postgres.Pipeline, generation int64) {
		for _, runner := range s.Runners {
			runner.Eraser.DeleteUserData(db, map[string]int64{w.UserID: generation})
		}
		for _, owner := range s.Owners {
			for _, table := range owner.Tables {
				db.Queue(`delete from `+table+` where user_id = $1`, w.UserID)
			}
		}
		action.QueueRemoveUserID(db, w.UserID)
	})
}

// Tables lists the tables of owners and processors.
func (s Service) Tables() (tables []string) {
	for _, owner := range s.Owners {
		tables = append(tables, owner.Tables...)
	}
	for _, runner := range s.Runners {
		tables = append(append(tables, runner.Processor().Tables...), runner.Processor().PreservedTables...)
	}
	return tables
}
