// Package commentparser extracts an opinion of each worn item from an English comment.
//
// Parsing has five steps: words, terms (the phrases of the lexicon),
// mentions of garments, clauses with their opinions, and the topics that those opinions are about.
// A wrong verdict corrupts a preference, so every step returns nothing for ambiguous input.
package commentparser

import (
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// Item is one worn item.
type Item struct {
	Name, Type string
	Slot       garment.Slot
	Colors     []string
}

// Verdict is the wearer's opinion of one item.
type Verdict struct {
	Item      int     // index into the worn items
	Sentiment float64 // from -1 to 1, never 0
	Text      string  // the supporting clauses, verbatim; " … " replaces any omitted between them
}

// Reading is the result of parsing a comment.
type Reading struct {
	Verdicts []Verdict // at most one for each item, in the order of the worn items
	Warmth   int       // -1 if the wearer was too cold, +1 if too warm, else 0
}

// Read parses a comment on an outfit. It is pure, and linear in the length of the comment.
// Only the first 64 worn items can be mentioned; a wear has at most 30.
func Read(comment string, worn []Item) Reading {
	words := splitWords(comment)
	terms := findTerms(words)
	if isForeign(terms) {
		return Reading{}
	}
	outfit := newOutfit(worn)
	clauses := splitClauses(outfit.markMentions(terms, words))
	warmth, before := 0, &clause{}
	for i := range clauses {
		clauses[i].scoreOpinions(before)
		before = &clauses[i]
		warmth += clauses[i].warmth
	}
	assignClauseWeights(clauses)
	outfit.assignTopics(clauses)

	reading := Reading{Warmth: max(-1, min(1, warmth))}
	for item := range outfit {
		if sentiment := collectEvidence(item, clauses).computeSentiment(); sentiment != 0 {
			reading.Verdicts = append(reading.Verdicts, Verdict{item, sentiment, extractExcerpt(item, clauses, comment)})
		}
	}
	return reading
}

// extractExcerpt returns the clauses that name an item or have an opinion of it.
func extractExcerpt(item int, clauses []clause, comment string) string {
	var passages []string
	start, last := 0, -2
	for i := range clauses {
		c := &clauses[i]
		if !c.topic.hasItem(item) || !c.hasOpinion() && !c.named.hasItem(item) {
			continue
		}
		if last != i-1 {
			start, passages = c.terms[0].start, append(passages, "")
		}
		passages[len(passages)-1], last = comment[start:c.terms[len(c.terms)-1].end], i
	}
	return strings.Join(passages, " … ")
}
