package api

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/inspect"
)

func (s *server) registerEventRoutes() {
	registerOpsRead(s, route{id: "list-records", listsRecords: true, pattern: "GET /v1/ops/topics/{topic}/records", summary: "List a topic's records, decoded"}, s.listRecords)
	registerOpsRead(s, route{id: "get-trace", listsRecords: true, pattern: "GET /v1/ops/trace", summary: "Trace an event from its commit to the events that it caused"}, s.getTrace)
}

type listRecordsInput struct {
	Topic  string `path:"topic" doc:"An event topic or a dead-letter topic, with or without the prefix"`
	From   string `query:"from" doc:"Read forward from this position: start, a time, a duration ago (2h) or PARTITION:OFFSET,... Default: newest first"`
	UserID string `query:"user"`
	Type   string `query:"type"`
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"100"`
	Cursor string `query:"cursor" maxLength:"20000" doc:"The nextCursor of the previous page. With a filter, a page may be empty without being the last"`
}

func (s *server) listRecords(ctx context.Context, in *listRecordsInput) (Page[inspect.TopicRecord], error) {
	return listPage(PageInput{in.Limit, in.Cursor}, func(after string, limit int) ([]inspect.TopicRecord, string, error) {
		return s.Ops.Inspector.Browse(ctx, inspect.RecordQuery{Topic: in.Topic, From: in.From, UserID: in.UserID, Type: in.Type}, after, limit)
	})
}

type getTraceInput struct {
	ID string `query:"id" required:"true" maxLength:"255" doc:"An event id or a correlation id"`
}

func (s *server) getTrace(ctx context.Context, in *getTraceInput) (inspect.Trace, error) {
	return s.Ops.Inspector.Trace(ctx, in.ID)
}
