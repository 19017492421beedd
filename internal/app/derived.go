package app

import (
	"slices"

	"github.com/outfitguru/outfitguru/internal/consistency"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
)

// These are derived from the lists in modules.go.
var (
	// Owners describes the tables, topics and snapshots of the write modules.
	Owners = listOwners()
	// Restorers restore the write modules' aggregates from their events.
	Restorers = listRestorers()
	// emitters describes the output of the processors that emit. Their runners migrate and erase their tables.
	emitters = listEmitters()
)

func listOwners() (owners []module.Module) {
	for _, writeModule := range writeModules {
		owners = append(owners, writeModule.Module)
	}
	return owners
}

func listRestorers() (restorers producers.Restorers) {
	for _, writeModule := range writeModules {
		restorers = append(restorers, writeModule.Restorers...)
	}
	return restorers
}

func listEmitters() (modules []module.Module) {
	for _, processor := range Processors {
		if processor.Emits {
			output := processor.Output
			modules = append(modules, module.Module{Name: processor.Name, Topics: output.Topics, Snapshot: output.Snapshot, Restore: output.Restore})
		}
	}
	return modules
}

// listMigratedModules returns every module that has a Postgres schema.
func listMigratedModules() []module.Module {
	modules := slices.Concat(platformModules, Owners, []module.Module{{Name: store.ModuleName, Migrations: store.Migrations}})
	for _, processor := range Processors {
		modules = append(modules, module.Module{Name: processor.Name, Migrations: processor.Migrations})
	}
	return modules
}

// ProcessorNames returns the names of [Processors].
func ProcessorNames() (names []string) {
	for _, processor := range Processors {
		names = append(names, processor.Name)
	}
	return names
}

// buildStages derives each processor's upstream processors, direct and transitive, from the topics that it reads.
func buildStages(prefix string) []consistency.Stage {
	var stages []consistency.Stage
	upstreamByName := map[string][]string{}
	for _, processor := range Processors {
		stage := consistency.Stage{Name: processor.Name}
		for _, topic := range processor.Topics {
			index := slices.IndexFunc(emitters, func(emitter module.Module) bool { return slices.Contains(emitter.Topics, topic) })
			if index < 0 {
				stage.Written = append(stage.Written, topic.WithPrefix(prefix))
				continue
			}
			emitterName := emitters[index].Name
			stage.Derived = append(stage.Derived, topic.WithPrefix(prefix))
			stage.Upstream = slices.Concat(stage.Upstream, []string{emitterName}, upstreamByName[emitterName])
		}
		stages, upstreamByName[stage.Name] = append(stages, stage), stage.Upstream
	}
	return stages
}
