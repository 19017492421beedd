package api

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/producers/profile"
	"github.com/outfitguru/outfitguru/schemas"
)

func (s *server) registerHistoryRoutes() {
	registerRead(s, route{id: "list-history", tag: tagHistory, pattern: "GET /history", waitFor: []string{history.Processor.Name}, summary: "List wears, newest first"}, s.listHistory)
}

type listHistoryInput struct {
	ReadInput
	PageInput
	From     string     `query:"from" doc:"The start, inclusive: a date (YYYY-MM-DD) in the user's time zone, or an RFC 3339 time"`
	To       string     `query:"to" doc:"The end: a date, inclusive, or an RFC 3339 time, exclusive"`
	ItemID   schemas.ID `query:"itemId"`
	Occasion string     `query:"occasion"`
}

func (s *server) listHistory(ctx context.Context, in *listHistoryInput) (Page[history.HistoryEntry], error) {
	return listPage(in.PageInput, func(after string, limit int) ([]history.HistoryEntry, string, error) {
		filter, err := s.buildHistoryFilter(ctx, in)
		if err != nil {
			return nil, "", err
		}
		return history.Reader{Pool: s.Reads}.List(ctx, in.UserID, filter, after, limit)
	})
}

func (s *server) buildHistoryFilter(ctx context.Context, in *listHistoryInput) (filter history.Filter, err error) {
	filter.Occasion = in.Occasion
	if !in.ItemID.IsZero() {
		filter.ItemID = &in.ItemID
	}
	if in.Occasion != "" {
		err = occasion.CheckName("occasion", in.Occasion)
	}
	if err != nil || in.From == "" && in.To == "" {
		return filter, err
	}
	userProfile, err := profile.Reader{Pool: s.Reads}.Get(ctx, in.UserID)
	if err != nil {
		return filter, err
	}
	filter.From, err = parseTimeOrDate("from", in.From, userProfile.Zone(), 0)
	if err != nil {
		return filter, err
	}
	filter.To, err = parseTimeOrDate("to", in.To, userProfile.Zone(), 1)
	return filter, err
}

// parseTimeOrDate parses an RFC 3339 time, or a date, for which it returns the start of the day dayOffset days later in
// zone. An empty value gives the zero time.
func parseTimeOrDate(field, value string, zone *time.Location, dayOffset int) (time.Time, error) {
	if parsed, err := time.Parse(time.RFC3339, value); err == nil || value == "" {
		return parsed, nil
	}
	day, err := time.Parse(time.DateOnly, value)
	if err != nil {
		return day, apierror.Invalid(field, "must be a date (YYYY-MM-DD) or an RFC 3339 time, not %.40q", value)
	}
	day = day.AddDate(0, 0, dayOffset)
	start := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
	if start.Day() != day.Day() {
		_, start = start.ZoneBounds() // a daylight-saving transition skipped midnight
	}
	return start, nil
}
