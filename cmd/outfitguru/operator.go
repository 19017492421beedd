package main

// operatorCommands are the commands that call the ops packages.
type operatorCommands struct {
	Status  statusCommand  `cmd:"" group:"Inspection" help:"Report health, lag and problems, with a remediation for each problem."`
	Doctor  doctorCommand  `cmd:"" group:"Inspection" help:"Check the services' settings and privileges against the requirements of the delivery guarantees."`
	Tail    tailCommand    `cmd:"" group:"Inspection" help:"Print the records of a topic, decoded."`
	Trace   traceCommand   `cmd:"" group:"Inspection" help:"Trace an event from its commit to the events that it caused."`
	Verify  verifyCommand  `cmd:"" group:"Inspection" help:"Verify that each retained event was published and processed."`
	Actions actionsCommand `cmd:"" group:"Inspection" help:"List recent operator actions."`

	DLQ       dlqCommand       `cmd:"" name:"dlq" group:"Repair" help:"List, show, redrive or discard dead letters."`
	Pause     pauseCommand     `cmd:"" group:"Repair" help:"Pause every instance of a processor."`
	Resume    resumeCommand    `cmd:"" group:"Repair" help:"Resume a paused processor."`
	Replay    replayCommand    `cmd:"" group:"Repair" help:"Reprocess a range of a processor's topics while it runs."`
	Rebuild   rebuildCommand   `cmd:"" group:"Repair" help:"Recompute a processor's state from its publishers' snapshots."`
	Offsets   offsetsCommand   `cmd:"" group:"Repair" help:"Show or move any consumer group's offsets."`
	Republish republishCommand `cmd:"" group:"Repair" help:"Publish retained outbox rows again, with their original event ids."`
	Backfill  backfillCommand  `cmd:"" group:"Repair" help:"Publish current state and tombstones."`
	Recover   recoverCommand   `cmd:"" group:"Repair" help:"Reconcile Postgres and Kafka after Kafka loses data or Postgres is restored."`
}
