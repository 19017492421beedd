package ops

import (
	"cmp"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// CheckUserID validates the optional userId of a request.
func CheckUserID(id string) error {
	if id != "" && !schemas.IsValidUserID(id) {
		return apierror.Invalid("userId", "must be UTF-8 text of up to %d bytes, got %.80q", schemas.MaxUserIDBytes, id)
	}
	return nil
}

// DeadLetterFilter selects a processor's dead letters. A dead letter must match every field that is set.
type DeadLetterFilter struct {
	IDs        []schemas.ID `json:"ids,omitempty" doc:"Ids of dead letters, or of their events"`
	Error      string       `json:"error,omitempty" doc:"Text that the error contains"`
	ExactError string       `json:"exactError,omitempty" doc:"The whole error message, which selects exactly one group"`
	Topic      string       `json:"topic,omitempty"`
	UserID     string       `json:"userId,omitempty"`
	Type       string       `json:"type,omitempty" doc:"A type of event"`
}

// ResolveDeadLetterFilter validates filter and the processor's name, and expands the topic to its full name.
func (s *System) ResolveDeadLetterFilter(processor string, filter DeadLetterFilter) (store.DeadLetterFilter, error) {
	_, err := s.FindRunner(processor)
	err = cmp.Or(err, text.CheckString("error", filter.Error, 2000), text.CheckString("exactError", filter.ExactError, 2000),
		text.CheckString("type", filter.Type, 200), CheckUserID(filter.UserID))
	if err == nil && filter.Topic != "" {
		filter.Topic, err = s.FindTopic(filter.Topic)
	}
	return store.DeadLetterFilter{
		Consumer: processor, IDs: filter.IDs, ErrorSubstring: filter.Error, ExactError: filter.ExactError,
		Topic: filter.Topic, UserID: filter.UserID, EventType: filter.Type,
	}, err
}
