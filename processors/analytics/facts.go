package analytics

import (
	"cmp"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/schemas"
)

// The kinds of aggregate.
const (
	itemKind     = "item"
	wearKind     = "wear"
	feedbackKind = "feedback"
	gapKind      = "gap"
	profileKind  = "profile"
)

const (
	defaultZone = "UTC"
	// otherType replaces every type that is not built in, so that no user's text reaches the overall figures.
	otherType = "other"
)

// aggregateKey identifies an aggregate.
type aggregateKey struct {
	userID, kind string
	id           schemas.ID
}

// newProfileKey takes no id, because a user has one profile.
func newProfileKey(userID string) aggregateKey {
	return aggregateKey{userID: userID, kind: profileKind}
}

// fact is the counted part of one version of a wear, feedback, gap or profile. It is a row of analytics.facts.
type fact struct {
	version int64
	wornAt  time.Time // zero once retracted
	itemIDs []schemas.ID
	rating  int    // zero once withdrawn
	label   string // a feedback's occasion, a gap's status or a profile's time zone
}

func (f fact) isEqual(other fact) bool {
	return f.version == other.version && f.wornAt.Equal(other.wornAt) && slices.Equal(f.itemIDs, other.itemIDs) &&
		f.rating == other.rating && f.label == other.label
}

// itemDescription is the counted part of an item. It excludes laundry state and availability.
type itemDescription struct {
	name, typeName, knownType   string
	acquiredOn, price, currency string // empty if not given
	addedAt, retiredAt          time.Time
}

func (d itemDescription) isOwned() bool { return !d.addedAt.IsZero() && d.retiredAt.IsZero() }

// update is the part of an event that this processor uses. An item has a description, and of the fact only the version.
type update struct {
	aggregateKey
	fact
	description *itemDescription
}

func extractUpdate(event schemas.Event) (update, bool) {
	meta := event.Meta()
	u := update{aggregateKey: aggregateKey{userID: meta.UserID, id: meta.AggregateID}, fact: fact{version: meta.AggregateVersion}}
	switch state := event.State().(type) {
	case *schemas.Item:
		u.kind, u.description = itemKind, describeItem(state)
	case *schemas.Wear:
		u.kind, u.itemIDs = wearKind, make([]schemas.ID, len(state.Items))
		for i, worn := range state.Items {
			u.itemIDs[i] = worn.ID
		}
		if !state.Retracted {
			u.wornAt = state.WornAt
		}
	case *schemas.Feedback:
		u.kind = feedbackKind
		if !state.Withdrawn {
			u.label, u.rating = state.Occasion, state.Rating
		}
	case *schemas.Gap:
		u.kind, u.label = gapKind, state.Status
	case *schemas.Profile:
		u.aggregateKey, u.label = newProfileKey(meta.UserID), cmp.Or(state.TimeZone, defaultZone)
	default:
		return update{}, false
	}
	return u, true
}

var builtInTypes = func() map[string]string {
	names := map[string]string{}
	for _, t := range garment.Types {
		names[t.Name] = t.Name
	}
	return names
}()

func describeItem(item *schemas.Item) *itemDescription {
	d := &itemDescription{name: item.Name, typeName: item.Type, knownType: cmp.Or(builtInTypes[item.Type], otherType), addedAt: item.AddedAt.UTC()}
	if item.AcquiredOn != nil {
		d.acquiredOn = *item.AcquiredOn
	}
	if item.Price != nil {
		d.price, d.currency = item.Price.Amount, item.Price.Currency
	}
	if item.RetiredAt != nil {
		d.retiredAt = item.RetiredAt.UTC()
	}
	return d
}
