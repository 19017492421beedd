package inspect

import (
	"cmp"
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// DeadLetterSummary is a dead letter, without its record.
type DeadLetterSummary struct {
	ID        schemas.ID  `json:"id"`
	Topic     string      `json:"topic"`
	Partition int32       `json:"partition"`
	Offset    int64       `json:"offset"`
	Error     string      `json:"error"`
	EventID   *schemas.ID `json:"eventId,omitempty"`
	Type      string      `json:"type"`
	UserID    string      `json:"userId"`
	Attempts  int         `json:"attempts"`
	FailedAt  time.Time   `json:"failedAt"`
}

// DeadLetterDetail is a dead letter with its record.
type DeadLetterDetail struct {
	DeadLetterSummary
	Record TopicRecord `json:"record"`
	Value  []byte      `json:"value" doc:"The record's raw value"`
}

// DeadLetterGroup counts the dead letters that have the same error.
type DeadLetterGroup struct {
	Error   string     `json:"error"`
	Count   int64      `json:"count"`
	Users   int64      `json:"users"`
	Example schemas.ID `json:"example" doc:"The id of one dead letter in the group"`
	Latest  time.Time  `json:"latest"`
}

// maxDeadLetterGroups bounds the result of [Inspector.GroupDeadLetters].
const maxDeadLetterGroups = 100

// ListDeadLetters returns a page of a processor's dead letters, and the cursor of the next page, which is empty after the last.
// They are in id order, which for events is the order in which they were written.
func (s *Inspector) ListDeadLetters(ctx context.Context, processor string, filter ops.DeadLetterFilter, cursor string, limit int) (page []DeadLetterSummary, nextCursor string, err error) {
	storeFilter, err := s.ResolveDeadLetterFilter(processor, filter)
	if err != nil {
		return nil, "", err
	}
	var afterID schemas.ID
	if cursor != "" {
		if err := afterID.UnmarshalText([]byte(cursor)); err != nil {
			return nil, "", apierror.InvalidCursor()
		}
	}
	rows, err := store.ListDeadLetterSummaries(ctx, s.Pool, storeFilter, afterID, limit+1)
	page = column.Extract(rows, func(row *store.DeadLetterSummary) DeadLetterSummary { return DeadLetterSummary(*row) })
	if len(page) > limit {
		return page[:limit], page[limit-1].ID.String(), nil
	}
	return page, "", err
}

// GroupDeadLetters counts a processor's dead letters by error. It returns the 100 largest groups.
func (s *Inspector) GroupDeadLetters(ctx context.Context, processor string, filter ops.DeadLetterFilter) ([]DeadLetterGroup, error) {
	storeFilter, err := s.ResolveDeadLetterFilter(processor, filter)
	if err != nil {
		return nil, err
	}
	groups, err := store.GroupDeadLetters(ctx, s.Pool, storeFilter, maxDeadLetterGroups)
	return column.Extract(groups, func(group *store.DeadLetterGroup) DeadLetterGroup {
		return DeadLetterGroup{Error: group.Error, Count: group.Count, Users: group.UserCount, Example: group.MinID, Latest: group.LastFailedAt}
	}), err
}

// GetDeadLetter returns the dead letter that has id, or whose event has it. Its record is decoded if possible.
func (s *Inspector) GetDeadLetter(ctx context.Context, processor string, id schemas.ID) (DeadLetterDetail, error) {
	notFoundErr := apierror.NotFound("%s has no dead letter %s", processor, id)
	page, _, err := s.ListDeadLetters(ctx, processor, ops.DeadLetterFilter{IDs: []schemas.ID{id}}, "", 1)
	if len(page) == 0 {
		return DeadLetterDetail{}, cmp.Or(err, notFoundErr)
	}
	letter, exists, err := store.FindDeadLetter(ctx, s.Pool, processor, page[0].ID)
	if !exists {
		return DeadLetterDetail{}, cmp.Or(err, notFoundErr)
	}
	records := []TopicRecord{s.decodeRecord(ctx, letter.Record)}
	if err := s.withholdRecords(ctx, records); err != nil {
		return DeadLetterDetail{}, err
	}
	if records[0].Withheld {
		letter.Record.Value = nil
	}
	return DeadLetterDetail{page[0], records[0], letter.Record.Value}, nil
}
