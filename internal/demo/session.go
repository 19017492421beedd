package demo

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/schemas"
)

// session calls the API and prints the steps. After the first error it does nothing.
type session struct {
	ctx               context.Context
	user              *client.User
	out               io.Writer
	err               error
	stepCount         int
	printedEventCount int
	itemNames         map[string]string // by item id
}

func (s *session) printStep(format string, args ...any) {
	s.stepCount++
	if s.err == nil {
		fmt.Fprintf(s.out, "\n%d. %s\n", s.stepCount, fmt.Sprintf(format, args...))
	}
}

func (s *session) printLine(format string, args ...any) {
	if s.err == nil {
		fmt.Fprintf(s.out, "   "+format+"\n", args...)
	}
}

func (s *session) sendRequest(method, path string, body, result any) {
	const maxAttempts = 6 // each waits for the API's consistency timeout; processors may still be joining their groups
	for attempt := 1; s.err == nil; attempt++ {
		reply, err := s.user.Call(s.ctx, method, path, body, nil)
		switch stale := reply.Header.Get("Stale-Processors"); {
		case err != nil || stale == "":
			s.err = cmp.Or(err, reply.Decode(result))
			return
		case attempt == maxAttempts:
			s.err = fmt.Errorf("these processors are lagging: %s; see `outfitguru status`", stale)
		}
	}
}

// anyEvent has a field for each state type in the scenario.
type anyEvent struct {
	schemas.Envelope
	Item       *schemas.Item
	Wear       *schemas.Wear
	Feedback   *schemas.Feedback
	Preference *schemas.Preference
	Gap        *schemas.Gap
}

// printNewEvents waits for the processors, and prints the events published since the previous call.
func (s *session) printNewEvents() {
	var export struct{ Events []anyEvent }
	s.sendRequest(http.MethodGet, "/export", nil, &export)
	if s.err != nil {
		return
	}
	for _, event := range export.Events[s.printedEventCount:] {
		marker := "*"
		if event.CausationID != nil {
			marker = "  ->"
		}
		s.printLine("  %-25s %s", marker+" "+event.EventType, s.summarizeEvent(event))
	}
	s.printedEventCount = len(export.Events)
}

func (s *session) summarizeEvent(e anyEvent) (text string) {
	switch {
	case e.Item != nil:
		return e.Item.Name + ", " + e.Item.Laundry
	case e.Wear != nil:
		return fmt.Sprintf("%d items, %s", len(e.Wear.Items), e.Wear.Occasion)
	case e.Feedback != nil:
		text = fmt.Sprint("rated ", e.Feedback.Rating)
		for _, verdict := range e.Feedback.Reading {
			text += fmt.Sprintf(", %s %+.1f", s.itemNames[verdict.ItemID.String()], verdict.Sentiment)
		}
	case e.Preference != nil:
		return fmt.Sprintf("%s %+.2f", cmp.Or(s.itemNames[e.Preference.Subject], e.Preference.Subject), e.Preference.Score)
	case e.Gap != nil:
		return fmt.Sprintf("%s, %s, priority %s", e.Gap.Category, e.Gap.Reason, e.Gap.Priority)
	}
	return text
}
