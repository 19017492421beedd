package gaps

import (
	"maps"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// maxInlineDislikes is the most dislikes that a user can have with all of them stored in the standing column.
const maxInlineDislikes = 32

// splitOverflowDislikes moves the dislikes of custom words out of a summary that has more than maxInlineDislikes.
// They go to the overflow_dislikes column, whose TOAST data a wear does not rewrite. The previous release reads only the
// standing column, so the built-in colours and types, whose number is bounded, always stay there.
func splitOverflowDislikes(s userSummary) (inline userSummary, overflow map[string]versioned[bool]) {
	if len(s.Dislikes) <= maxInlineDislikes {
		return s, nil
	}
	overflow = maps.Clone(s.Dislikes)
	s.Dislikes = map[string]versioned[bool]{}
	for word, dislike := range overflow {
		_, isColor := garment.FindColor(word)
		_, isType := garment.FindType(word)
		if isColor || isType {
			s.Dislikes[word] = dislike
			delete(overflow, word)
		}
	}
	return s, overflow
}

// mergeOverflowDislikes reverses splitOverflowDislikes. A word is in both only if the previous release has written it
// since, and then the higher version applies.
func (s *userSummary) mergeOverflowDislikes(overflow map[string]versioned[bool]) {
	for word, dislike := range overflow {
		if dislike.Version >= s.Dislikes[word].Version {
			s.Dislikes[word] = dislike
		}
	}
}
