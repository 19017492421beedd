package registry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/twmb/avro"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/schemas"
)

// verifyConcurrency is the number of requests that [Client.Verify] has in flight.
const verifyConcurrency = 4

// ErrReset means that the registry does not have a schema under the id that events are published with.
var ErrReset = errors.New("the registry has been reset or replaced")

// Entry is a version of an event type, and the id that its events are published with.
type Entry struct {
	ID       int
	TypeName string
	Version  int
	Schema   string
	// PreviousIDs are the ids that [Client.Restore] has replaced. Older records still carry them.
	PreviousIDs []int
}

func (e Entry) isSameVersion(other Entry) bool {
	return e.TypeName == other.TypeName && e.Version == other.Version
}

// lostEntry is an entry whose id the registry does not resolve to its schema.
type lostEntry struct {
	Entry
	// reassigned is true if the id resolves to another schema, and false if it is unknown.
	reassigned bool
	subjects   []string
}

// Verify returns [ErrReset] if an id is unknown or resolves to another schema, and [ErrUnauthorized] if the
// credentials are refused. Any other error is an outage. It makes one GET request for each entry.
func (c *Client) Verify(ctx context.Context, entries []Entry) error {
	lost, err := c.findLostEntries(ctx, entries)
	if err != nil || len(lost) == 0 {
		return err
	}
	return fmt.Errorf("%w: %d of %d schema ids are unknown or reassigned, such as id %d for version %d of %s; run `outfitguru schemas restore`",
		ErrReset, len(lost), len(entries), lost[0].ID, lost[0].Version, lost[0].TypeName)
}

func (c *Client) findLostEntries(ctx context.Context, entries []Entry) (lost []lostEntry, err error) {
	texts := make([]string, len(entries))
	requests, ctx := errgroup.WithContext(ctx)
	requests.SetLimit(verifyConcurrency)
	for i, entry := range entries {
		requests.Go(func() (err error) {
			texts[i], err = c.Schema(ctx, entry.ID)
			if errors.Is(err, schemas.ErrNoSuchSchema) {
				return nil
			}
			return err
		})
	}
	if err := requests.Wait(); err != nil {
		return nil, err
	}
	for i, entry := range entries {
		if !hasSameEncoding(texts[i], entry.Schema) {
			lost = append(lost, lostEntry{Entry: entry, reassigned: texts[i] != ""})
		}
	}
	return lost, nil
}

// hasSameEncoding compares canonical forms, since each registry prints a schema in its own way.
func hasSameEncoding(a, b string) bool {
	first, firstErr := avro.Parse(a)
	second, secondErr := avro.Parse(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first.Canonical(), second.Canonical())
}

// Restore makes the registry resolve every entry again. It imports the entries under their own ids where the registry
// allows that, and registers the others. It returns the entries that were lost, each with the id that it has now;
// the caller must store those that changed. entries are ordered by type name and version.
//
// confirm is called before subjects are deleted, ids are reserved or ids are replaced. Its error stops the restore.
func (c *Client) Restore(ctx context.Context, catalog *schemas.Catalog, entries []Entry, prefix string, confirm func(question string) error) ([]Entry, error) {
	r := restoration{Client: c, catalog: catalog, entries: entries, prefix: prefix, confirm: confirm}
	lost, err := r.findLostSubjects(ctx)
	if err != nil || len(lost) == 0 {
		return nil, err
	}
	if err := r.importEntries(ctx, lost); err != nil {
		return nil, err
	}
	remaining, err := r.findLostSubjects(ctx)
	if err != nil {
		return nil, err
	}
	restored, err := r.registerEntries(ctx, remaining)
	if err != nil {
		return nil, err
	}
	for _, entry := range lost {
		if !slices.ContainsFunc(restored, entry.isSameVersion) {
			restored = append(restored, entry.Entry)
		}
	}
	return restored, nil
}

// restoration holds the arguments of one call of [Client.Restore].
type restoration struct {
	*Client
	catalog *schemas.Catalog
	entries []Entry
	prefix  string
	confirm func(question string) error
}

// findLostSubjects returns the lost entries with their subjects.
func (r restoration) findLostSubjects(ctx context.Context) ([]lostEntry, error) {
	lost, err := r.findLostEntries(ctx, r.entries)
	for i, entry := range lost {
		eventType := r.catalog.TypeByName(entry.TypeName)
		if eventType == nil {
			return nil, fmt.Errorf("%w: event type %s is from a later release; run `outfitguru schemas restore` from that release", ErrReset, entry.TypeName)
		}
		lost[i].subjects = listSubjects(eventType, r.prefix)
	}
	return lost, err
}
