package history

import "github.com/outfitguru/outfitguru/schemas"

// aggregateKey identifies a wear, or the feedback on it.
type aggregateKey struct {
	userID     string
	wearID     schemas.ID
	isFeedback bool
}

// update is one version of an aggregate. A tombstone has only its key and version.
type update struct {
	aggregateKey
	version int64

	wear    *schemas.Wear
	rating  *int
	comment string
}

func extractUpdate(event schemas.Event) (update, bool) {
	meta := event.Meta()
	u := update{aggregateKey: aggregateKey{userID: meta.UserID, wearID: meta.AggregateID}, version: meta.AggregateVersion}
	switch state := event.State().(type) {
	case *schemas.Wear:
		if !state.Retracted {
			u.wear = state
		}
	case *schemas.Feedback:
		u.isFeedback = true
		if !state.Withdrawn {
			u.rating, u.comment = &state.Rating, state.Comment
		}
	default:
		return update{}, false
	}
	return u, true
}

// keepLatestVersions keeps the highest version of each aggregate.
func keepLatestVersions(updates []update) (wears, feedback []update) {
	latestIndexes := make(map[aggregateKey]int, len(updates))
	for i, u := range updates {
		if latestIndex, found := latestIndexes[u.aggregateKey]; !found || u.version >= updates[latestIndex].version {
			latestIndexes[u.aggregateKey] = i
		}
	}
	for i, u := range updates {
		switch {
		case latestIndexes[u.aggregateKey] != i:
		case u.isFeedback:
			feedback = append(feedback, u)
		default:
			wears = append(wears, u)
		}
	}
	return wears, feedback
}
