package api

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/ops/verify"
)

func (s *server) registerStatusRoutes() {
	registerOpsRead(s, route{id: "get-status", pattern: "GET /v1/ops/status", summary: "Get the system's health, with each active alert and its remediation"}, s.getStatus)
	registerOpsAction(s, route{id: "verify", pattern: "POST /v1/ops/verify", summary: "Audit the outbox against Kafka and the processors"}, s.prepareVerify)
}

func (s *server) getStatus(ctx context.Context, _ *struct{}) (status.SystemStatus, error) {
	return s.Ops.Status.Report(ctx)
}

func (s *server) prepareVerify(context.Context, *struct{}) (action.Action[verify.Verification], error) {
	return s.Ops.Verifier.Verify(), nil
}
