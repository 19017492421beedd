package registry

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"

	"github.com/riferrei/srclient"
)

// A subject in IMPORT mode accepts only schemas with explicit ids.
const (
	modeImport    = "IMPORT"
	modeReadWrite = "READWRITE"
)

// errImportRejected means that the registry has no IMPORT mode, forbids it, or does not honor the requested id.
var errImportRejected = errors.New("the registry rejected the import")

// importEntries registers lost entries under their own ids, and skips those that the registry cannot import.
func (r restoration) importEntries(ctx context.Context, lost []lostEntry) error {
	entriesBySubject := map[string][]Entry{}
	for _, entry := range lost {
		for _, subject := range entry.subjects {
			entriesBySubject[subject] = slices.DeleteFunc(slices.Clone(r.entries), func(other Entry) bool { return other.TypeName != entry.TypeName })
		}
	}
	if err := r.clearSubjects(ctx, lost, entriesBySubject); err != nil {
		return err
	}
	for _, subject := range slices.Sorted(maps.Keys(entriesBySubject)) {
		importable, err := r.isImportable(ctx, subject, entriesBySubject[subject])
		if importable {
			err = r.importSubject(ctx, subject, entriesBySubject[subject])
		}
		if err != nil && !errors.Is(err, errImportRejected) {
			return fmt.Errorf("import subject %s: %w", subject, err)
		}
	}
	return nil
}

// isImportable reports whether an import would overwrite no version and no id. Not every registry checks that itself.
func (c *Client) isImportable(ctx context.Context, subject string, entries []Entry) (bool, error) {
	versions, err := c.ListVersions(ctx, subject)
	if err != nil || len(versions) > 0 {
		return false, err
	}
	lost, err := c.findLostEntries(ctx, entries)
	return err == nil && !slices.ContainsFunc(lost, func(entry lostEntry) bool { return entry.reassigned }), err
}

// clearSubjects deletes the subjects that were filled again under other ids, since only an empty subject can be imported.
// It deletes nothing unless their schemas are all stored, no other subject holds a lost id, and a trial import succeeds.
func (r restoration) clearSubjects(ctx context.Context, lost []lostEntry, entriesBySubject map[string][]Entry) error {
	var occupied []string
	for _, subject := range slices.Sorted(maps.Keys(entriesBySubject)) {
		versions, err := r.ListVersions(ctx, subject)
		if err != nil || slices.ContainsFunc(versions, func(version *srclient.Schema) bool { return !isReplaceable(version, entriesBySubject[subject]) }) {
			return err
		}
		if len(versions) > 0 {
			occupied = append(occupied, subject)
		}
	}
	if len(occupied) == 0 {
		return nil
	}
	if freed, err := r.wouldFreeIDs(ctx, occupied, lost); !freed {
		return err
	}
	if err := r.probeImport(ctx); errors.Is(err, errImportRejected) {
		return nil
	} else if err != nil {
		return err
	}

	err := r.confirm(fmt.Sprintf("%d subjects, such as %s, have other ids than stored events use. Delete them, and import the stored ids?", len(occupied), occupied[0]))
	if err != nil {
		return err
	}
	// All are deleted before any is imported, since one may hold another's id.
	for _, subject := range occupied {
		if err := r.deleteSubject(ctx, subject); err != nil {
			return err
		}
	}
	return nil
}

// isReplaceable reports whether entries has a copy of version's schema, and no older record depends on its id.
func isReplaceable(version *srclient.Schema, entries []Entry) bool {
	return slices.ContainsFunc(entries, func(entry Entry) bool {
		return hasSameEncoding(version.Schema(), entry.Schema) && !slices.Contains(entry.PreviousIDs, version.ID())
	})
}

// wouldFreeIDs reports whether deleting subjects would leave every lost id unassigned.
func (c *Client) wouldFreeIDs(ctx context.Context, subjects []string, lost []lostEntry) (bool, error) {
	for _, entry := range lost {
		if !entry.reassigned {
			continue
		}
		holders, err := c.newAPI(ctx).GetSubjectVersionsById(entry.ID)
		if err != nil && !isRejection(err) {
			return false, fmt.Errorf("list the subjects of schema %d: %w", entry.ID, err)
		}
		freed := len(holders) > 0 // An id with no listed subject belongs to a soft-deleted one.
		for _, holder := range holders {
			freed = freed && slices.Contains(subjects, holder.Subject)
		}
		if !freed {
			return false, nil
		}
	}
	return true, nil
}

// probeImport imports a placeholder into a temporary subject, under an id that neither the registry nor an entry uses.
func (r restoration) probeImport(ctx context.Context) error {
	subject := r.prefix + ".import-probe"
	if err := r.deleteIfPresent(ctx, subject); err != nil { // left by an interrupted run
		return err
	}
	for id := int64(1); id <= math.MaxInt32; id *= 2 {
		probe := Entry{ID: int(id), Version: 1, Schema: placeholderSchema}
		assigned, err := r.hasID(ctx, probe.ID)
		if err != nil {
			return err
		}
		if !assigned && !slices.ContainsFunc(r.entries, func(entry Entry) bool { return entry.ID == probe.ID }) {
			importErr := r.importSubject(ctx, subject, []Entry{probe})
			if err := r.deleteIfPresent(ctx, subject); err != nil {
				return err
			}
			return importErr
		}
	}
	return errImportRejected
}

// importSubject returns errImportRejected if repeating the import cannot succeed. Any other error is an outage.
func (c *Client) importSubject(ctx context.Context, subject string, entries []Entry) (err error) {
	defer func() {
		if isRejection(err) {
			err = fmt.Errorf("%w: %w", errImportRejected, err)
		}
	}()
	if err := c.setMode(ctx, subject, modeImport); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.setMode(context.WithoutCancel(ctx), subject, modeReadWrite)) }()
	for _, entry := range entries {
		var created struct{ ID int }
		body := map[string]any{"schema": entry.Schema, "id": entry.ID, "version": entry.Version}
		if err := c.sendRequest(ctx, http.MethodPost, "/subjects/"+url.PathEscape(subject)+"/versions", body, &created); err != nil {
			return err
		}
		if created.ID != entry.ID {
			return fmt.Errorf("%w: requested id %d, received %d", errImportRejected, entry.ID, created.ID)
		}
	}
	return nil
}

func (c *Client) setMode(ctx context.Context, subject, mode string) error {
	return c.sendRequest(ctx, http.MethodPut, "/mode/"+url.PathEscape(subject), map[string]string{"mode": mode}, nil)
}

func (c *Client) isImporting(ctx context.Context, subject string) bool {
	var result struct{ Mode string }
	return c.sendRequest(ctx, http.MethodGet, "/mode/"+url.PathEscape(subject), nil, &result) == nil && result.Mode == modeImport
}

func (c *Client) deleteIfPresent(ctx context.Context, subject string) error {
	versions, err := c.ListVersions(ctx, subject)
	if errors.Is(err, ErrUnauthorized) {
		return errImportRejected
	} else if len(versions) == 0 {
		return err
	}
	return c.deleteSubject(ctx, subject)
}

// deleteSubject deletes permanently. A registry without soft deletion reports the second request's subject as missing.
func (c *Client) deleteSubject(ctx context.Context, subject string) error {
	if err := c.newAPI(ctx).DeleteSubject(subject, true); err != nil && !isNotFound(err) {
		return fmt.Errorf("delete subject %s: %w", subject, err)
	}
	return nil
}
