package registry

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// maxReservedID is the highest id that placeholders are registered to reach. It bounds their number.
const maxReservedID = 1000

// placeholderSchema needs more bytes than any event has, so no record decodes with it by accident.
const placeholderSchema = `{"type": "record", "name": "Placeholder", "namespace": "com.outfitguru.registry", ` +
	`"fields": [{"name": "padding", "type": {"type": "fixed", "name": "Padding", "size": 1048576}}]}`

// registerEntries registers lost entries without IMPORT mode, and returns them with the ids that the registry assigned.
// Most registries assign ids in sequence, so registering in id order recovers each id that the sequence has not passed.
func (r restoration) registerEntries(ctx context.Context, lost []lostEntry) (registered []Entry, err error) {
	// Entries whose ids are reassigned come last, so that they do not consume ids that others can recover.
	slices.SortFunc(lost, func(a, b lostEntry) int {
		if a.reassigned == b.reassigned {
			return cmp.Compare(a.ID, b.ID)
		} else if a.reassigned {
			return 1
		}
		return -1
	})
	sequence := idSequence{restoration: r}
	replacementConfirmed := false
	for _, entry := range lost {
		id := 0
		if !entry.reassigned {
			if err := sequence.advanceTo(ctx, entry.ID-1); err != nil {
				return nil, err
			}
			if id, err = r.ensureSchema(ctx, entry.subjects[0], entry.Schema); err != nil {
				return nil, fmt.Errorf("register version %d of %s: %w", entry.Version, entry.TypeName, err)
			}
		}
		if id != entry.ID && !replacementConfirmed {
			err := r.confirm(fmt.Sprintf("The registry cannot restore id %d for version %d of %s. Publish events with new ids where the old ones cannot be restored?",
				entry.ID, entry.Version, entry.TypeName))
			if err != nil {
				return nil, err
			}
			replacementConfirmed = true
		}
		if entry.ID, err = r.registerWithoutConflict(ctx, entry.subjects, entry.Entry, r.entries); err != nil {
			return nil, fmt.Errorf("register version %d of %s: %w", entry.Version, entry.TypeName, err)
		}
		sequence.highestID = max(sequence.highestID, entry.ID)
		registered = append(registered, entry.Entry)
	}
	return registered, nil
}

// idSequence advances the registry's id sequence past the ids that other schemas had before the reset.
type idSequence struct {
	restoration
	// highestID is the highest id that the registry is known to have assigned.
	highestID        int
	placeholderCount int
}

// advanceTo registers placeholders until the registry has assigned id or a higher one.
func (s *idSequence) advanceTo(ctx context.Context, id int) error {
	if id <= s.highestID || id > maxReservedID {
		return nil
	}
	if assigned, err := s.hasID(ctx, id); assigned || err != nil {
		return err
	}
	subject := s.prefix + ".reserved-ids"
	if s.placeholderCount == 0 {
		if err := s.confirm(fmt.Sprintf("The registry cannot import ids. Register placeholder schemas in %s, so that it assigns id %d again?", subject, id+1)); err != nil {
			return err
		}
	}
	for s.highestID < id && s.placeholderCount < maxReservedID {
		s.placeholderCount++
		assignedID, err := s.createSchema(ctx, subject, buildVariant(placeholderSchema, s.placeholderCount))
		if err != nil {
			return fmt.Errorf("register a placeholder in %s: %w", subject, err)
		}
		s.highestID = max(s.highestID, assignedID)
	}
	return nil
}
