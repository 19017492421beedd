package api

import (
	"context"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

func (s *server) registerDeadLetterRoutes() {
	const path = processorPath + "/dead-letters"
	registerOpsRead(s, route{id: "list-dead-letters", listsRecords: true, pattern: "GET " + path, summary: "List a processor's dead letters"}, s.listDeadLetters)
	registerOpsRead(s, route{id: "group-dead-letters", pattern: "GET " + path + "/errors", summary: "Count dead letters by error, for the 100 most frequent errors"}, s.groupDeadLetters)
	registerOpsRead(s, route{id: "get-dead-letter", pattern: "GET " + path + "/{id}", summary: "Get a dead letter, decoded"}, s.getDeadLetter)
	registerOpsAction(s, route{id: "redrive-dead-letters", pattern: "POST " + path + "/redrive", summary: "Retry dead letters, in that processor only"}, s.prepareRedrive)
	registerOpsAction(s, route{id: "discard-dead-letters", pattern: "POST " + path + "/discard", summary: "Discard dead letters permanently"}, s.prepareDiscard)
}

// DeadLetterFilterInput selects the dead letters to list or count.
type DeadLetterFilterInput struct {
	ProcessorInput
	Error      string `query:"error" doc:"A substring of the error"`
	ExactError string `query:"exactError" doc:"The whole error, which selects exactly one group"`
	Topic      string `query:"topic"`
	UserID     string `query:"user"`
	Type       string `query:"type" doc:"An event type"`
}

func (in *DeadLetterFilterInput) buildFilter() ops.DeadLetterFilter {
	return ops.DeadLetterFilter{Error: in.Error, ExactError: in.ExactError, Topic: in.Topic, UserID: in.UserID, Type: in.Type}
}

type listDeadLettersInput struct {
	DeadLetterFilterInput
	PageInput
}

func (s *server) listDeadLetters(ctx context.Context, in *listDeadLettersInput) (Page[inspect.DeadLetterSummary], error) {
	return listPage(in.PageInput, func(after string, limit int) ([]inspect.DeadLetterSummary, string, error) {
		return s.Ops.Inspector.ListDeadLetters(ctx, in.Processor, in.buildFilter(), after, limit)
	})
}

func (s *server) groupDeadLetters(ctx context.Context, in *DeadLetterFilterInput) (Page[inspect.DeadLetterGroup], error) {
	groups, err := s.Ops.Inspector.GroupDeadLetters(ctx, in.Processor, in.buildFilter())
	return Page[inspect.DeadLetterGroup]{Items: groups}, err
}

type getDeadLetterInput struct {
	ProcessorInput
	ID schemas.ID `path:"id"`
}

func (s *server) getDeadLetter(ctx context.Context, in *getDeadLetterInput) (inspect.DeadLetterDetail, error) {
	return s.Ops.Inspector.GetDeadLetter(ctx, in.Processor, in.ID)
}

func (s *server) prepareRedrive(ctx context.Context, in *processorActionInput[repair.DeadLetterSelection]) (action.Action[processors.OutcomeCounts], error) {
	return s.Ops.Repair.Redrive(ctx, in.Processor, in.Body)
}

func (s *server) prepareDiscard(ctx context.Context, in *processorActionInput[repair.DeadLetterSelection]) (action.Action[repair.DiscardResult], error) {
	return s.Ops.Repair.Discard(ctx, in.Processor, in.Body)
}
