package app

import (
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/schemas"
)

func TestModules_EachTopicHasOnePublisherThatPrecedesItsConsumers(t *testing.T) {
	t.Parallel()
	publishers := map[schemas.Topic]string{}
	addPublisher := func(name string, topics []schemas.Topic) {
		for _, topic := range topics {
			if other, exists := publishers[topic]; exists {
				t.Errorf("topic %s is published by both %s and %s", topic, other, name)
			}
			if !slices.Contains(schemas.DefaultCatalog.Topics(), topic) {
				t.Errorf("%s publishes topic %s, which has no event type in schemas.DefaultCatalog", name, topic)
			}
			publishers[topic] = name
		}
	}
	for _, writeModule := range writeModules {
		addPublisher(writeModule.Name, writeModule.Topics)
	}
	for _, processor := range Processors {
		for _, topic := range processor.Topics {
			if publishers[topic] == "" {
				t.Errorf("processor %s reads topic %s, which no module registered before it publishes", processor.Name, topic)
			}
		}
		addPublisher(processor.Name, processor.Output.Topics)
	}
	for _, topic := range schemas.DefaultCatalog.Topics() {
		if publishers[topic] == "" {
			t.Errorf("topic %s is in no write module's Topics and no processor's Output.Topics", topic)
		}
	}
}

func TestModules_EachPublisherSupportsSnapshotAndRestore(t *testing.T) {
	t.Parallel()
	for _, writeModule := range writeModules {
		if writeModule.Snapshot == nil || len(writeModule.Restorers) == 0 {
			t.Errorf("write module %s must set Snapshot and Restorers", writeModule.Name)
		}
	}
	for _, processor := range Processors {
		output := processor.Output
		if hasOutput := len(output.Topics) > 0 && output.Snapshot != nil && output.Restore != nil; hasOutput != processor.Emits {
			t.Errorf("processor %s must set both Emits and every field of Output, or neither", processor.Name)
		}
	}
}
