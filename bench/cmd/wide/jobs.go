package main

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/auth"
)

// timeSetUp times the jobs whose cost should not depend on the amount of data, and an import.
func (o *jobTimer) timeSetUp(dir string, rows int) {
	key, _, err := o.env.Keys.Create(o.ctx, "spare", auth.Scopes, "")
	file := filepath.Join(dir, "wardrobe.csv")
	o.err = cmp.Or(o.err, err, os.WriteFile(file, generateCSV(rows), 0o600))
	if o.err != nil {
		return
	}
	o.placeholders["KEY"], o.placeholders["FILE"], o.placeholders["URL"], o.placeholders["ADDRESS"] = key.ID, file, o.process.API().URL, o.process.Address
	for _, command := range []string{
		"setup", "health --listen ADDRESS", "keys create", "keys list", "keys revoke KEY", "schemas check", "schemas restore", "debezium config",
		"import FILE --user new --api-url URL",
	} {
		o.timeCommandOnly(command)
	}
}

func (o *jobTimer) timeQueries() {
	o.timeQuery("status", "/status")
	o.timeQuery("trace EVENT", "/trace?id=EVENT")
	o.timeQuery("offsets show gaps", "/groups/gaps/offsets")
	o.timeQuery("actions", "/actions")
	o.timeCommandOnly("tail wears --no-follow")
	o.timeRoutes("/v1/ops/topics/wears/records", "/v1/ops/topics/wears/records?user=USER", "/v1/analytics", "/v1/vocabulary", "/metrics",
		"/console", "/console/events?topic=wears", "/console/trace?id=EVENT", "/console/repairs", "/console/users", "/console/user?user=USER")
	o.timeAction("verify", "/verify", fields{})
}

func (o *jobTimer) timeRepairs() {
	o.timeAction("pause gaps", "/processors/gaps/pause", fields{})
	o.timeAction("resume gaps", "/processors/gaps/resume", fields{})
	o.timeAction("offsets reset gaps --to end", "/groups/gaps/offsets/reset", fields{"to": "end"})
	o.timeAction("replay analytics --from start", "/processors/analytics/replay", fields{"from": "start"})
	o.timeAction("replay analytics --from start --reapply", "/processors/analytics/replay", fields{"from": "start", "reapply": true})
	for _, name := range o.env.Ops.ProcessorNames() {
		o.timeAction("rebuild "+name, "/processors/"+name+"/rebuild", fields{})
	}
}

// timeRepublishing comes last, since these jobs add events.
func (o *jobTimer) timeRepublishing() {
	o.timeAction("republish --from start --topic wears", "/republish", fields{"from": "start", "topic": "wears"})
	o.timeAction("backfill --topic wears", "/backfill", fields{"topic": "wears"})
	o.timeAction("recover --dry-run", "/recover", fields{"dryRun": true})
	o.timeAction("recover", "/recover", fields{})
}

func (o *jobTimer) timeDeadLetters(count int) {
	const deadLettersPath = "/processors/history/dead-letters"
	population := workload.NewPopulation(5, count, 1)
	_, err := o.process.NewDriver(64).Run(o.ctx, population.GenerateSeedWrites())
	o.err = cmp.Or(o.err, err)
	if !o.prepareJob() {
		return
	}
	o.prepare = func() error { return o.createDeadLetters(population) }
	o.timeAction("dlq redrive history --all", deadLettersPath+"/redrive", fields{"all": true})
	o.timeAction("dlq discard history --all", deadLettersPath+"/discard", fields{"all": true})
	o.prepare = nil

	started := time.Now()
	o.err = cmp.Or(o.err, o.createDeadLetters(population))
	o.table.addCell("Make the dead letters", "%s | %s", notApplicable, formatDuration(time.Since(started)))
	var id string
	o.err = cmp.Or(o.err, o.env.Pool.QueryRow(o.ctx, `select max(id::text) from processing.dead_letters`).Scan(&id))
	o.placeholders["LETTER"] = id
	o.timeQuery("dlq list history", deadLettersPath)
	o.timeQuery("dlq list history --by-error", deadLettersPath+"/errors")
	o.timeQuery("dlq show history LETTER", deadLettersPath+"/LETTER")
	o.timeRoutes("/console/dead-letters")
}

// createDeadLetters makes history fail on one wear of each user, with a constraint that it drops afterwards.
func (o *jobTimer) createDeadLetters(population *workload.Population) error {
	var wears []workload.Request
	for _, user := range population.Users {
		wears = append(wears, population.GenerateWearHistory(user, 1)[0])
	}
	if _, err := o.env.Pool.Exec(o.ctx, `alter table history.wears add constraint always_fails check (false) not valid`); err != nil {
		return err
	}
	if err := o.runAction("/processors/history/resume", fields{"deadLetterFailures": true}); err != nil {
		return err
	}
	_, err := o.process.NewDriver(64).Run(o.ctx, wears)
	if err := cmp.Or(err, o.process.Drain(o.ctx)); err != nil {
		return err
	}
	_, err = o.env.Pool.Exec(o.ctx, `alter table history.wears drop constraint always_fails`)
	return err
}
