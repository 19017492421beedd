package api

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/repair"
)

func (s *server) registerRepairRoutes() {
	registerOpsAction(s, route{id: "republish", pattern: "POST /v1/ops/republish", summary: "Republish retained outbox rows with their original event ids"}, s.prepareRepublish)
	registerOpsAction(s, route{id: "backfill", pattern: "POST /v1/ops/backfill", summary: "Publish current state and tombstones"}, s.prepareBackfill)
	registerOpsAction(s, route{id: "recover", pattern: "POST /v1/ops/recover", summary: "Reconcile Postgres and Kafka after a loss of topics or a database restore"}, s.prepareRecover)
}

func (s *server) prepareRepublish(ctx context.Context, in *bodyOnly[repair.RepublishRequest]) (action.Action[repair.RepublishResult], error) {
	return s.Ops.Repair.Republish(ctx, in.Body)
}

func (s *server) prepareBackfill(_ context.Context, in *bodyOnly[repair.BackfillRequest]) (action.Action[repair.BackfillResult], error) {
	return s.Ops.Repair.Backfill(in.Body)
}

func (s *server) prepareRecover(_ context.Context, in *bodyOnly[recovery.RecoverRequest]) (action.Action[recovery.RecoverResult], error) {
	return s.Ops.Recovery.Recover(in.Body), nil
}
