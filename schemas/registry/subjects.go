package registry

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/riferrei/srclient"

	"github.com/outfitguru/outfitguru/schemas"
)

// Register registers every version of eventType, makes its subjects FULL_TRANSITIVE, and returns the versions' ids.
// A version in stored keeps its id, and no other version is given an id that stored uses.
// It writes only what is missing, so read access is enough once another account has registered the same schemas.
func (c *Client) Register(ctx context.Context, eventType *schemas.EventType, prefix string, stored ...Entry) (ids []int, err error) {
	subjects := listSubjects(eventType, prefix)
	ids = make([]int, len(eventType.Versions))
	for i, text := range eventType.Versions {
		entry := Entry{TypeName: eventType.Name, Version: i + 1, Schema: text}
		if index := slices.IndexFunc(stored, entry.isSameVersion); index >= 0 {
			ids[i] = stored[index].ID // A registry may have several ids for one schema.
			_, err = c.registerInSubjects(ctx, subjects, text)
		} else {
			ids[i], err = c.registerWithoutConflict(ctx, subjects, entry, stored)
		}
		if err != nil {
			return nil, fmt.Errorf("register version %d of %s: %w", entry.Version, eventType.Name, err)
		}
	}
	return ids, nil
}

func listSubjects(eventType *schemas.EventType, prefix string) (subjects []string) {
	for _, topic := range eventType.Topics {
		subjects = append(subjects, eventType.Subject(topic, prefix))
	}
	return subjects
}

// registerWithoutConflict returns an id for entry that stored does not use for another schema. A registry gives equal
// schemas one id, so after a conflict it registers a variant. Each attempt consumes an id, which bounds the loop.
func (c *Client) registerWithoutConflict(ctx context.Context, subjects []string, entry Entry, stored []Entry) (int, error) {
	var usedIDs []int
	for _, other := range stored {
		if !entry.isSameVersion(other) {
			usedIDs = slices.Concat(usedIDs, []int{other.ID}, other.PreviousIDs)
		}
	}
	for attempt := 0; ; attempt++ {
		id, err := c.registerInSubjects(ctx, subjects, buildVariant(entry.Schema, attempt))
		if err != nil || !slices.Contains(usedIDs, id) {
			return id, err
		}
		if attempt >= len(usedIDs) {
			return 0, fmt.Errorf("after %d attempts the registry assigns id %d, which stored events use for another schema", attempt+1, id)
		}
	}
}

// buildVariant adds a property to a record's schema, which changes its id and not its encoding. Variant 0 is text.
func buildVariant(text string, number int) string {
	if number == 0 {
		return text
	}
	return strings.Replace(text, "{", fmt.Sprintf(`{"outfitguruVariant": %d, `, number), 1)
}

// registerInSubjects returns the id that text has in the first subject.
func (c *Client) registerInSubjects(ctx context.Context, subjects []string, text string) (firstID int, err error) {
	for i, subject := range subjects {
		id, err := c.ensureSchema(ctx, subject, text)
		if err != nil {
			return 0, fmt.Errorf("subject %s: %w", subject, err)
		}
		// A registry may reject a compatibility level for a subject that does not exist yet.
		if err := c.ensureFullTransitive(ctx, subject); err != nil {
			return 0, err
		}
		if i == 0 {
			firstID = id
		}
	}
	return firstID, nil
}

// ensureSchema returns the id of text in subject, and registers it if the subject lacks it.
func (c *Client) ensureSchema(ctx context.Context, subject, text string) (int, error) {
	id, err := c.findSchema(ctx, subject, text)
	if id != 0 || err != nil {
		return id, err
	}
	id, err = c.createSchema(ctx, subject, text)
	// An interrupted import leaves its subject in IMPORT mode, which rejects a schema that has no id.
	if hasCode(err, codeNotPermitted) && c.isImporting(ctx, subject) {
		if err = c.setMode(ctx, subject, modeReadWrite); err == nil {
			id, err = c.createSchema(ctx, subject, text)
		}
	}
	if err == nil {
		return id, nil
	}
	// Apicurio rejects the second of two concurrent registrations.
	if id, _ = c.findSchema(ctx, subject, text); id != 0 {
		return id, nil
	}
	return 0, err
}

func (c *Client) createSchema(ctx context.Context, subject, text string) (int, error) {
	created, err := c.newAPI(ctx).CreateSchema(subject, text, srclient.Avro)
	if err != nil {
		return 0, err
	}
	return created.ID(), nil
}

// findSchema returns the id of text in subject, or 0 if the subject lacks it.
func (c *Client) findSchema(ctx context.Context, subject, text string) (int, error) {
	found, err := c.newAPI(ctx).LookupSchema(subject, text, srclient.Avro)
	if err == nil {
		return found.ID(), nil
	} else if !isNotFound(err) {
		return 0, err
	}
	// srclient replaces newlines, and Apicurio compares bytes, so the lookup misses a file that another client registered.
	versions, err := c.ListVersions(ctx, subject)
	for _, version := range versions {
		if slices.Equal(strings.Fields(version.Schema()), strings.Fields(text)) {
			return version.ID(), nil
		}
	}
	return 0, err
}

// ListVersions returns the schemas in a subject, or none if there is no such subject.
func (c *Client) ListVersions(ctx context.Context, subject string) ([]*srclient.Schema, error) {
	api := c.newAPI(ctx)
	numbers, err := api.GetSchemaVersions(subject)
	if err != nil && !isNotFound(err) {
		return nil, fmt.Errorf("fetch %s from the registry: %w", subject, err)
	}
	versions := make([]*srclient.Schema, len(numbers))
	for i, number := range numbers {
		if versions[i], err = api.GetSchemaByVersion(subject, number); err != nil {
			return nil, fmt.Errorf("fetch version %d of %s from the registry: %w", number, subject, err)
		}
	}
	return versions, nil
}

// IsFullTransitive reports whether a subject is FULL_TRANSITIVE.
func (c *Client) IsFullTransitive(ctx context.Context, subject string) (bool, error) {
	level, err := c.newAPI(ctx).GetCompatibilityLevel(subject, true)
	if hasCode(err, codeNoSuchSubject, codeNoLevel) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("read the compatibility of %s: %w", subject, err)
	}
	return *level == srclient.FullTransitive, nil
}

func (c *Client) ensureFullTransitive(ctx context.Context, subject string) error {
	if isFullTransitive, err := c.IsFullTransitive(ctx, subject); isFullTransitive || err != nil {
		return err
	}
	if _, err := c.newAPI(ctx).ChangeSubjectCompatibilityLevel(subject, srclient.FullTransitive); err != nil {
		// Apicurio rejects the second of two concurrent changes.
		if isFullTransitive, _ := c.IsFullTransitive(ctx, subject); !isFullTransitive {
			return fmt.Errorf("set the compatibility of %s: %w", subject, err)
		}
	}
	return nil
}
