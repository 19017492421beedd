package api

import (
	"context"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/processors/analytics"
)

func (s *server) registerAnalyticsRoutes() {
	const tag = tagHistory
	waitFor := []string{analytics.Processor.Name}
	registerRead(s, route{id: "get-analytics", tag: tag, pattern: "GET /analytics", waitFor: waitFor, summary: "Get the user's statistics"}, s.getAnalytics)
	registerRead(s, route{id: "list-item-usage", tag: tag, pattern: "GET /analytics/items", waitFor: waitFor, summary: "List each item's wear count and cost per wear"}, s.listItemUsage)
	registerOperation(s, route{id: "get-overall-analytics", tag: tag, pattern: "GET /v1/analytics", summary: "Get statistics across all users"}.buildOperation(auth.Read), s.getOverallAnalytics)
}

func (s *server) getAnalytics(ctx context.Context, in *ReadInput) (analytics.UserAnalytics, error) {
	return analytics.Reader{Pool: s.Reads}.GetUserReport(ctx, in.UserID)
}

func (s *server) listItemUsage(ctx context.Context, in *listInput) (Page[analytics.ItemUsage], error) {
	return listPage(in.PageInput, func(after string, limit int) ([]analytics.ItemUsage, string, error) {
		return analytics.Reader{Pool: s.Reads}.ListItemUsage(ctx, in.UserID, after, limit)
	})
}

func (s *server) getOverallAnalytics(ctx context.Context, _ *struct{}) (*bodyOnly[analytics.OverallAnalytics], error) {
	if err := getTicket(ctx).acquireWork(ctx, queryBytes); err != nil {
		return nil, err
	}
	defer getTicket(ctx).releaseWork()
	overall, err := analytics.Reader{Pool: s.Reads}.GetOverallReport(ctx)
	return &bodyOnly[analytics.OverallAnalytics]{overall}, err
}
