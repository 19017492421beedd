package groups

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
)

// memberLeaveTimeout allows for the session timeout of a member that was killed.
const memberLeaveTimeout = 45 * time.Second

// GroupOffsets is the progress of a consumer group.
type GroupOffsets struct {
	Group   string        `json:"group"`
	Members int           `json:"members"`
	Items   []GroupOffset `json:"items"`
}

// GroupOffset is a group's progress in one partition.
type GroupOffset struct {
	Topic     string `json:"topic"`
	Partition int32  `json:"partition"`
	Offset    *int64 `json:"offset" doc:"Null if the group has committed none. For a processor whose offset has expired, its stored position"`
	Start     int64  `json:"start"`
	End       int64  `json:"end"`
	Lag       int64  `json:"lag"`
}

// ResetRequest gives the position to move a group to.
type ResetRequest struct {
	To     string   `json:"to" doc:"A position: start, end, a time, a duration ago (2h) or [TOPIC:]PARTITION:OFFSET,..."`
	Topics []string `json:"topics,omitempty" doc:"By default, the topics that the group reads"`
	DryRun bool     `json:"dryRun,omitempty"`
}

// ResetResult lists the offset changes that were made or, in a dry run, would be.
type ResetResult struct {
	Group string            `json:"group"`
	Items []OffsetMove      `json:"items"`
	Cut   []ops.OffsetRange `json:"cut" doc:"The offsets after the position that retention had deleted"`
}

// CountMovedOffsets returns how many offsets the moves skip, and how many will be consumed again.
func (r ResetResult) CountMovedOffsets() (skipped, repeated int64) {
	for _, move := range r.Items {
		from := *cmp.Or(move.From, new(int64))
		skipped, repeated = skipped+max(0, move.To-from), repeated+max(0, from-move.To)
	}
	return skipped, repeated
}

// OffsetMove is a change to one of a group's offsets.
type OffsetMove struct {
	Topic     string `json:"topic"`
	Partition int32  `json:"partition"`
	From      *int64 `json:"from" doc:"Null if the group had committed none"`
	To        int64  `json:"to"`
}

// consumerGroup is Kafka's state of a group.
type consumerGroup struct {
	name        string
	runner      *processors.Runner // nil unless the group is one of our processors'
	memberCount int
	committed   kadm.OffsetResponses
	admin       *kadm.Client
}

// describeGroup reads a group's state, given its name or its processor's.
func (c *Controller) describeGroup(ctx context.Context, name string) (consumerGroup, error) {
	g := consumerGroup{name: name}
	for _, runner := range c.Runners {
		if name == runner.Group() || name == runner.Processor().Name {
			g.name, g.runner = runner.Group(), runner
		}
	}
	client, err := c.Kafka()
	if err = cmp.Or(text.CheckRequired("group", name, 249), err); err != nil {
		return g, err
	}
	ctx, cancel := context.WithTimeout(ctx, ops.KafkaTimeout)
	defer cancel()
	g.admin = kadm.NewClient(client)
	described, err := g.admin.DescribeGroups(ctx, g.name)
	g.memberCount, err = len(described[g.name].Members), cmp.Or(err, described.Error())
	if err == nil {
		g.committed, err = g.admin.FetchOffsets(ctx, g.name)
	}
	if err = cmp.Or(err, g.committed.Error()); err != nil && !errors.Is(err, kerr.GroupIDNotFound) {
		return g, fmt.Errorf("read the group %s: %w", g.name, err)
	}
	if g.runner == nil {
		return g, nil
	}
	g.committed, err = g.runner.Offsets.FillExpired(ctx, g.committed)
	return g, err
}

func (g consumerGroup) listTopics() []string {
	if g.runner != nil {
		return g.runner.Topics()
	}
	return slices.Sorted(maps.Keys(g.committed))
}

func (g consumerGroup) findCommittedOffset(offsetRange ops.OffsetRange) *int64 {
	if committed, found := g.committed.Lookup(offsetRange.Topic, offsetRange.Partition); found && committed.At >= 0 {
		return &committed.At
	}
	return nil
}

// ReadOffsets returns the offsets of any group, given its name or its processor's.
func (c *Controller) ReadOffsets(ctx context.Context, group string) (GroupOffsets, error) {
	g, err := c.describeGroup(ctx, group)
	if err != nil {
		return GroupOffsets{}, err
	} else if len(g.listTopics()) == 0 {
		return GroupOffsets{}, apierror.NotFound("there is no group %q, or it has committed no offset", group)
	}
	retained, err := c.ListRetainedRanges(ctx, g.listTopics()...)
	result := GroupOffsets{Group: g.name, Members: g.memberCount}
	for _, offsetRange := range retained {
		item := GroupOffset{offsetRange.Topic, offsetRange.Partition, g.findCommittedOffset(offsetRange), offsetRange.From, offsetRange.To, offsetRange.To - offsetRange.From}
		if item.Offset != nil {
			item.Lag = max(0, offsetRange.To-max(offsetRange.From, *item.Offset))
		}
		result.Items = append(result.Items, item)
	}
	c.excludeMarkers(ctx, result.Items)
	return result, err
}

// ResetOffsets moves a group to a position. One of our processors is suspended meanwhile; any other group must have no members.
func (c *Controller) ResetOffsets(ctx context.Context, group string, request ResetRequest) (action.Action[ResetResult], error) {
	g, plan, err := c.planReset(ctx, group, request)
	if err == nil && g.runner == nil && g.memberCount > 0 && !request.DryRun {
		err = newActiveGroupError(g)
	}
	return action.New(c.Actions, action.Kind{Name: "offsets reset"}, action.WithTarget("group", group, request), func(ctx context.Context, _ *action.Progress) (_ ResetResult, err error) {
		if request.DryRun {
			return plan, nil
		}
		if g.runner != nil {
			if err := g.runner.Controller.Suspend(ctx, memberLeaveTimeout+ops.KafkaTimeout); err != nil {
				return plan, err
			}
			defer func() { err = errors.Join(err, g.runner.Controller.Suspend(context.WithoutCancel(ctx), 0)) }()
		}
		return plan, c.MoveGroup(ctx, g.name, plan.Items)
	}), err
}

// PlanReset returns the moves that [Controller.ResetOffsets] would make, and records no action.
func (c *Controller) PlanReset(ctx context.Context, group string, request ResetRequest) (ResetResult, error) {
	_, plan, err := c.planReset(ctx, group, request)
	return plan, err
}

func (c *Controller) planReset(ctx context.Context, group string, request ResetRequest) (g consumerGroup, plan ResetResult, err error) {
	to, err := ops.ParsePosition("to", request.To, time.Now())
	if err != nil {
		return g, plan, err
	}
	if g, err = c.describeGroup(ctx, group); err != nil {
		return g, plan, err
	}
	var topics []string
	for _, name := range request.Topics {
		if !slices.Contains(g.listTopics(), name) {
			if name, err = c.FindTopic(name); err != nil {
				return g, plan, err
			} else if g.runner != nil && !slices.Contains(g.listTopics(), name) {
				return g, plan, apierror.Invalid("topics", "%s does not read %s", group, name)
			}
		}
		topics = append(topics, name)
	}
	if topics == nil {
		topics = g.listTopics()
	}
	if len(topics) == 0 {
		return g, plan, apierror.NotFound("there is no group %q, or it has committed no offset: list its topics to create offsets for it", group)
	}
	resolved, err := c.ResolveRange(ctx, topics, to, ops.Position{End: true}, "")
	if apiErr, isAPIError := errors.AsType[*apierror.Error](err); isAPIError {
		apiErr.Field = "to"
	}
	plan = ResetResult{Group: g.name, Cut: append([]ops.OffsetRange{}, resolved.Expired...)}
	for _, offsetRange := range resolved.Retained {
		plan.Items = append(plan.Items, OffsetMove{offsetRange.Topic, offsetRange.Partition, g.findCommittedOffset(offsetRange), offsetRange.From})
	}
	return g, plan, err
}

// MoveGroup commits offsets once the group's members have left.
func (c *Controller) MoveGroup(ctx context.Context, name string, moves []OffsetMove) error {
	offsets := kadm.Offsets{}
	for _, move := range moves {
		offsets.AddOffset(move.Topic, move.Partition, move.To, -1)
	}
	for startedAt := time.Now(); ; {
		g, err := c.describeGroup(ctx, name)
		if err != nil {
			return err
		}
		if g.memberCount == 0 {
			commitCtx, cancel := context.WithTimeout(ctx, ops.KafkaTimeout)
			err = g.admin.CommitAllOffsets(commitCtx, g.name, offsets)
			cancel()
			// These errors mean that a member joined between the description and the commit.
			if !errors.Is(err, kerr.UnknownMemberID) && !errors.Is(err, kerr.RebalanceInProgress) {
				return err
			}
		}
		if g.runner == nil || time.Since(startedAt) > memberLeaveTimeout {
			return newActiveGroupError(g)
		}
		if err := backoff.Sleep(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
}

func newActiveGroupError(g consumerGroup) error {
	return apierror.New(apierror.CodeConflict, "", "the group %s is active, and Kafka resets offsets only for a group without members: stop its consumers first", g.name)
}
