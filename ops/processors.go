package ops

import (
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/processors"
)

// ProcessorNames returns the processors' names, in the order of Runners.
func (s *System) ProcessorNames() []string {
	return column.Extract(s.Runners, func(runner **processors.Runner) string { return (*runner).Processor().Name })
}

// FindRunner returns the named processor's runner, or a not-found error that lists the names.
func (s *System) FindRunner(name string) (*processors.Runner, error) {
	for _, runner := range s.Runners {
		if runner.Processor().Name == name {
			return runner, nil
		}
	}
	return nil, apierror.NotFound("there is no processor %q: choose from %s", name, strings.Join(s.ProcessorNames(), ", "))
}

// FindRebuildableRunner is like [System.FindRunner], but also rejects a processor that does not support a rebuild.
func (s *System) FindRebuildableRunner(name string) (*processors.Runner, error) {
	runner, err := s.FindRunner(name)
	if err != nil {
		return nil, err
	}
	if err := runner.Processor().CheckRebuildable(); err != nil {
		return nil, apierror.Invalid("processor", "%v", err)
	}
	return runner, nil
}

// CanRebuild reports whether the named processor exists and supports a rebuild.
func (s *System) CanRebuild(name string) bool {
	_, err := s.FindRebuildableRunner(name)
	return err == nil
}

// RepairCommand is [processors.Processor.RepairCommand] for one of [System.ProcessorNames].
func (s *System) RepairCommand(name, topic string) string {
	return s.Runners[slices.Index(s.ProcessorNames(), name)].Processor().RepairCommand(topic)
}
