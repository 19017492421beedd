package preferences

import (
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/schemas"
)

// The parameters of the rules. They are initial values, not yet tuned on real feedback.
const (
	structuredWeight = 1.0
	commentWeight    = 0.8
	ratingWeight     = 0.25
	halfLife         = 180 * 24 * time.Hour

	priorWeight           = 2 // the weight of the neutral prior, which evidence has to outweigh
	maxStrongDislikeScore = -0.4
	minStrongDislikeWears = 2
	maxWarmthClo          = 0.3 // about a sweater
)

// The kinds of preference.
const (
	KindItem   = "item"
	KindColor  = "color"
	KindType   = "type"
	KindWarmth = "warmth"
)

// Warmth is the one subject of [KindWarmth].
const Warmth = "warmth"

const (
	fromRating = "rating"
	like       = "like"
	dislike    = "dislike"
)

// subject is what a preference is about.
type subject struct{ kind, name string }

// parseEvidenceSubject returns the subject of an evidence entry, whose name is an item id or Warmth.
func parseEvidenceSubject(name string) subject {
	if name == Warmth {
		return subject{KindWarmth, name}
	}
	return subject{KindItem, name}
}

// parseStatedSubject returns the subject of an entry in a profile's likes or dislikes.
func parseStatedSubject(word string) subject {
	if id, err := schemas.ParseID(word); err == nil {
		return subject{KindItem, id.String()}
	}
	if color, known := garment.FindColor(word); known {
		return subject{KindColor, color.Name}
	}
	return subject{KindType, garment.NormalizeWord(word)}
}

// statedPreferences maps each subject name in a profile to like or dislike.
type statedPreferences map[string]string

func extractStatedPreferences(profile *schemas.Profile) statedPreferences {
	stated := statedPreferences{}
	for _, word := range profile.Likes {
		stated[parseStatedSubject(word).name] = like
	}
	for _, word := range profile.Dislikes {
		stated[parseStatedSubject(word).name] = dislike
	}
	return stated
}

// getForSubject returns like, dislike or "". It checks the kind, since a custom type may share its name with another subject.
func (s statedPreferences) getForSubject(target subject) string {
	if value := s[target.name]; value != "" && parseStatedSubject(target.name) == target {
		return value
	}
	return ""
}

// itemAttributes is an item's normalized type, and its normalized colours separated by spaces.
type itemAttributes struct{ typeName, colors string }

func extractAttributes(item schemas.WornItem) itemAttributes {
	colors := make([]string, len(item.Colors))
	for i, color := range item.Colors {
		colors[i] = garment.NormalizeColor(color)
	}
	slices.Sort(colors)
	return itemAttributes{garment.NormalizeWord(item.Type), strings.Join(slices.Compact(colors), " ")}
}

// evidenceEntry is the evidence from one wear's feedback about one item, or about warmth.
type evidenceEntry struct {
	subject         string
	value, weight   float64
	source, excerpt string
	itemAttributes
}

// extractEvidence converts feedback into evidence entries.
func extractEvidence(feedback *schemas.Feedback) (entries []evidenceEntry) {
	if feedback.Withdrawn {
		return nil
	}
	rating := float64(feedback.Rating-3) / 2
	explained := isRatingExplained(feedback, rating)
	for _, item := range feedback.Items {
		entry := evidenceEntry{value: rating, weight: ratingWeight, source: fromRating}
		if i := slices.IndexFunc(feedback.Reading, func(v schemas.Verdict) bool { return v.ItemID == item.ID }); i >= 0 {
			verdict := feedback.Reading[i]
			entry = evidenceEntry{value: verdict.Sentiment, weight: commentWeight, source: verdict.Source, excerpt: verdict.Text}
			if verdict.Source == schemas.FromStructured {
				entry.weight = structuredWeight
			}
		} else if explained {
			continue
		}
		entry.subject, entry.itemAttributes = item.ID.String(), extractAttributes(item)
		entries = append(entries, entry)
	}
	if feedback.Warmth != 0 { // negated, because a wearer who was too cold prefers more insulation
		entries = append(entries, evidenceEntry{subject: Warmth, value: float64(-feedback.Warmth), weight: commentWeight, source: schemas.FromComment})
	}
	return entries
}

// isRatingExplained reports whether the verdicts or the warmth account for the rating, which is then not evidence about the other items.
func isRatingExplained(feedback *schemas.Feedback, rating float64) bool {
	return feedback.Warmth != 0 && rating <= 0 ||
		slices.ContainsFunc(feedback.Reading, func(v schemas.Verdict) bool { return rating == 0 || v.Sentiment*rating > 0 })
}
