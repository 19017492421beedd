package topics

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/schemas"
)

// Group is a set of topics that share a Spec.
type Group struct {
	Spec  Spec
	Names []string
}

// Layout lists every topic of an installation.
type Layout struct {
	Events, DeadLetters, Revocations Group
}

// Ensure creates the topics that do not exist, and returns the ids of the event topics.
func (l Layout) Ensure(ctx context.Context, client *kgo.Client) (map[string]schemas.ID, error) {
	for _, group := range []Group{l.DeadLetters, l.Revocations} {
		if len(group.Names) == 0 {
			continue // an empty list would request every topic's metadata
		}
		if _, err := Ensure(ctx, client, group.Spec, group.Names...); err != nil {
			return nil, err
		}
	}
	return Ensure(ctx, client, l.Events.Spec, l.Events.Names...)
}
