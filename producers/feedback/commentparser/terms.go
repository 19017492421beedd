package commentparser

import "unicode/utf8"

// term is a phrase of the lexicon, or a word that it lacks.
type term struct {
	*sense
	word          // the phrase's last word, and the offsets of the whole phrase
	first int     // the index of its first word
	items itemSet // the worn item that a noun refers to
}

var (
	unknownSense = &sense{role: roleUnknown}
	fillerSense  = &sense{role: roleFiller}
)

// findTerms takes the longest phrase at each position, so that an idiom takes precedence over its words.
func findTerms(words []word) []term {
	terms := make([]term, 0, len(words))
	for first := 0; first < len(words); {
		meaning, last := unknownSense, first
		for current, i := &getLexicon().phrases, first; i < len(words); i++ {
			current = current.next[words[i].text]
			if current == nil {
				break
			}
			if current.sense != nil {
				meaning, last = current.sense, i
			}
		}
		terms = append(terms, term{sense: meaning, word: word{words[last].text, words[first].start, words[last].end}, first: first})
		first = last + 1
	}
	for i := range terms {
		if words[terms[i].first].text != terms[i].text { // a multi-word phrase has the same sense in any context
			continue
		}
		if meaning := findContextualSense(terms, i); meaning != nil {
			terms[i].sense = meaning
		}
	}
	return terms
}

// findContextualSense returns the sense of a word whose role depends on its neighbours, or nil: "pretty awful", "the fit", "so I left".
func findContextualSense(terms []term, i int) *sense {
	previous, next := getRoleAt(terms, i-1), getRoleAt(terms, i+1)
	subjectFollows := next == roleFirstPerson || (next == rolePronoun || next == roleDemonstrative) && getRoleAt(terms, i+2) == roleCopula
	switch text := terms[i].text; {
	case terms[i].role == roleDegree && text == "so" && (subjectFollows || next == rolePronoun || next == roleDeterminer):
		return &sense{role: roleConjunction}
	case terms[i].role == roleFiller && text == "as" && subjectFollows:
		return &sense{role: roleReason}
	case text == "most" && next == roleNoun:
		return &sense{role: roleOther}
	case terms[i].role != roleOpinion:
	case text == "pretty" && (next == roleOpinion || next == roleFlaw || next == roleTrait || next == roleTemperature):
		return &sense{role: roleDegree, value: 1}
	case (text == "fit" || text == "fits") && startsComplaint(terms[i+1:]):
		return &sense{role: roleCopula}
	case text == "fit" && (previous == roleDeterminer || previous == roleOpinion || previous == roleFlaw || previous == roleTrait) && next != roleNoun:
		return &sense{role: rolePart}
	case text == "well" && previous == roleStop && next != roleOpinion, text == "work" && (previous == roleDeterminer || next == roleNoun):
		return fillerSense
	}
	return nil
}

// startsComplaint reports whether terms start with a complaint, as after "fit" in "they fit a bit small".
func startsComplaint(terms []term) bool {
	for _, t := range terms[:min(len(terms), maxModifierCount)] {
		if t.role != roleDegree && t.role != roleFirstPerson {
			return t.role == roleFlaw || t.role == roleToo || t.role == roleOpinion && t.value < 0
		}
	}
	return false
}

// isForeign reports whether other languages' function words and non-ASCII words are at least as many as English function words.
func isForeign(terms []term) bool {
	englishCount, foreignCount := 0, 0
	for _, t := range terms {
		switch t.role {
		case roleForeign:
			foreignCount++
		case roleUnknown:
			if utf8.RuneCountInString(t.text) != len(t.text) {
				foreignCount++
			}
		case roleFiller, roleDeterminer, roleDemonstrative, roleCopula, roleAnd, roleContrast, rolePronoun, roleFirstPerson, roleToo, roleDegree:
			englishCount++
		}
	}
	return foreignCount > 0 && foreignCount >= englishCount
}

// getRoleAt returns the role of term i, or roleStop if i is out of range.
func getRoleAt(terms []term, i int) role {
	if i < 0 || i >= len(terms) {
		return roleStop
	}
	return terms[i].role
}

func (r role) isArticle() bool { return r == roleDeterminer || r == roleDemonstrative }

func (r role) endsClause() bool {
	switch r {
	case roleStop, roleQuestion, roleComma, roleAnd, roleConjunction, roleReason, roleContrast, roleConcession, roleCondition:
		return true
	}
	return false
}

func (r role) isEvaluative() bool {
	return r == roleOpinion || r == roleConclusion || r == roleLikeVerb || r == roleDiscomfort
}
