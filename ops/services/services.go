// Package services wires the subpackages of ops together, for the command line, the API and other programs.
package services

import (
	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/revocation"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/doctor"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/ops/verify"
	"github.com/outfitguru/outfitguru/producers"
)

// Config is [ops.Config], and the settings that only recovery and the doctor need.
type Config struct {
	ops.Config
	TopicLayout topics.Layout
	Restorers   producers.Restorers
	Revocations revocation.Replicator
	Checks      doctor.Config
}

// Set has one service for each job. They share the System and the action log.
type Set struct {
	*ops.System
	// Config is the argument of [New].
	Config Config

	Actions    *action.Log
	Status     *status.Reporter
	Inspector  *inspect.Inspector
	Verifier   *verify.Verifier
	Groups     *groups.Controller
	Repair     *repair.Repairer
	Divergence *divergence.Detector
	Recovery   *recovery.Recoverer
}

// New returns the services. They connect to nothing until they are used.
func New(config Config) *Set {
	system := ops.NewSystem(config.Config)
	s := &Set{System: system, Config: config, Actions: action.NewLog(system), Inspector: inspect.New(system), Divergence: divergence.NewDetector(system)}
	s.Status = &status.Reporter{System: system, Checker: &doctor.Checker{Config: config.Checks, Kafka: system.Kafka}, Divergence: s.Divergence}
	s.Verifier = &verify.Verifier{System: system, Actions: s.Actions}
	s.Groups = &groups.Controller{System: system, Actions: s.Actions}
	s.Repair = &repair.Repairer{System: system, Actions: s.Actions}
	s.Recovery = &recovery.Recoverer{
		System: system, Actions: s.Actions, Divergence: s.Divergence, Groups: s.Groups, Repair: s.Repair,
		TopicLayout: config.TopicLayout, Restorers: config.Restorers, Revocations: config.Revocations,
	}
	return s
}

// Close cancels the background actions, waits for them, and closes the Kafka client.
func (s *Set) Close() {
	s.Actions.Close()
	s.System.Close()
}
