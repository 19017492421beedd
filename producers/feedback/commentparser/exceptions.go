package commentparser

import "slices"

// impliedComplaintStrength is the strength of a complaint that is implied only as the opposite of praise.
const impliedComplaintStrength = 0.6

// getOppositeValue returns the opinion that a clause implies about whatever is contrasted with it.
func (c *clause) getOppositeValue() float64 {
	switch {
	case c.positive.sum > c.negative.sum:
		return -impliedComplaintStrength
	case c.positive.sum < c.negative.sum:
		return minStrongOpinion
	}
	return 0
}

// resolveEllipticalNegations scores "the coat worked but the shoes didn't" as the opposite of the previous clause.
func resolveEllipticalNegations(clauses []clause) {
	for i := 1; i < len(clauses); i++ {
		c, before := &clauses[i], &clauses[i-1]
		if c.hasEllipsis && !c.hasOpinion() && before.sentenceIndex == c.sentenceIndex && (before.getOppositeValue() < 0 || c.link == roleContrast) {
			c.addOpinion(before.getOppositeValue())
		}
	}
}

// resolveExceptions gives the garments after "except" the opposite of the opinion from which they are excepted.
func resolveExceptions(clauses []clause) {
	for i := range clauses {
		c, before := &clauses[i], &clause{sentenceIndex: -1}
		if i > 0 {
			before = &clauses[i-1]
		}
		ofEverything := before.sentenceIndex == c.sentenceIndex && before.containsAnyWord("everything") && !before.hasRole(roleNoun)
		if !c.isException && (!ofEverything || c.link != roleContrast) {
			continue
		}
		end, excepted := i, itemSet(0)
		for ; end < len(clauses) && clauses[end].isNounOnly() && (end == i || clauses[end].link == roleAnd || clauses[end].link == roleComma); end++ {
			excepted |= clauses[end].named
		}
		after := &clause{}
		if end < len(clauses) && clauses[end].sentenceIndex == c.sentenceIndex {
			after = &clauses[end]
		}
		var value float64
		switch {
		case ofEverything && len(before.terms) == 1 && after.hasRole(roleNoun): // "everything but the shoes was great"
			value, excepted = after.getOppositeValue(), excepted|after.named
			after.topic &^= excepted
		case end == i:
			continue
		case before.sentenceIndex != c.sentenceIndex && after.hasOpinion() && after.link == roleComma: // "apart from the shoes, it was great"
			after.topic &^= excepted
			if !after.hasRole(roleNoun) {
				value = after.getOppositeValue()
			}
		case !after.hasOpinion() || after.topic&excepted == 0: // unless the next clause has its own opinion of them
			value = before.getOppositeValue()
		}
		if value != 0 {
			c.positive, c.negative, c.topic, c.weight = opinionTotal{}, opinionTotal{}, excepted, 1
			c.addOpinion(value)
		}
	}
}

// findExceptionEnd returns the index of the omitted comma in "apart from the shoes it was great".
func findExceptionEnd(terms []term) int {
	for i := 1; i < min(len(terms), maxModifierCount+2); i++ {
		if r := terms[i].role; terms[i-1].role == roleNoun && (r == roleFirstPerson || r == rolePronoun || r == roleSetting || r == roleDeterminer) {
			return i
		}
	}
	return len(terms)
}

func (c *clause) containsAnyWord(words ...string) bool {
	return slices.ContainsFunc(c.terms, func(t term) bool { return slices.Contains(words, t.text) })
}
