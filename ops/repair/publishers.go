package repair

import (
	"cmp"
	"slices"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

// publisher is a set of modules that append to the outbox under the same per-user lock. A repair that appends takes that
// lock too, so it preserves the user's event order, and an erasure either deletes its rows or precedes them.
type publisher struct {
	modules   []module.Module
	topics    []string
	users     userbatch.Population
	lockUsers func(db postgres.Pipeline, userIDs []string) (generations map[string]int64)
}

// listPublishers returns the publishers of one event topic, or of all if topicName is empty.
func (r *Repairer) listPublishers(topicName string) (found []publisher, err error) {
	topics := r.Catalog.Topics()
	if topicName != "" {
		name, err := r.FindTopic(topicName)
		i := slices.Index(r.EventTopics(), name)
		if i < 0 {
			return nil, cmp.Or(err, apierror.Invalid("topic", "%s is not an event topic", name))
		}
		topics = topics[i : i+1]
	}
	addPublisher := func(p publisher, modules ...module.Module) {
		p.modules = filterByTopics(modules, topics)
		for _, publishingModule := range p.modules {
			p.topics = append(p.topics, column.Extract(publishingModule.Topics, func(topic *schemas.Topic) string { return topic.WithPrefix(r.Prefix) })...)
		}
		if len(p.modules) > 0 {
			found = append(found, p)
		}
	}
	addPublisher(publisher{users: userbatch.Writers, lockUsers: producers.LockUsers}, r.WriteModules...)
	for _, emitter := range r.Emitters {
		runner, err := r.FindRunner(emitter.Name)
		if err != nil {
			return nil, err
		}
		addPublisher(publisher{users: userbatch.Writers.WithProcessorUsers(runner.Processor()), lockUsers: func(db postgres.Pipeline, ids []string) map[string]int64 {
			return store.QueueLockUsers(db, runner.Processor().Name, ids).Generations
		}}, emitter)
	}
	return found, nil
}

func filterByTopics(modules []module.Module, topics []schemas.Topic) []module.Module {
	return slices.DeleteFunc(slices.Clone(modules), func(p module.Module) bool {
		return !slices.ContainsFunc(p.Topics, func(topic schemas.Topic) bool { return slices.Contains(topics, topic) })
	})
}
