package commentparser

// subjectKind says how a clause's topic is determined.
type subjectKind uint8

const (
	subjectImplied  subjectKind = iota // it has a pronoun, a part or no subject, and inherits its neighbour's topic
	subjectExplicit                    // it names a garment, worn or not
	subjectOther                       // it is about the day, the place or the outfit as a whole
)

// assignTopics decides which worn items each clause is about.
func (o outfit) assignTopics(clauses []clause) {
	subjects := make([]subjectKind, len(clauses))
	var current itemSet
	hasExplicitSubject, firstPending := false, 0 // the clauses from firstPending on have found no topic in this sentence
	for i := range clauses {
		c := &clauses[i]
		if i > 0 && clauses[i-1].sentenceIndex != c.sentenceIndex {
			hasExplicitSubject, firstPending = false, i
		}
		if i > 0 && c.link != roleStop && c.isNounOnly() && clauses[i-1].endsInSecondaryNoun() { // "with jeans and boots"
			c.terms[len(c.terms)-1].sense = fillerSense
			c.roles = collectRoles(c.terms)
		}
		subjects[i] = c.findSubject()
		switch subjects[i] {
		case subjectExplicit:
			c.topic = c.named
			for j := firstPending; !hasExplicitSubject && !c.isException && !c.hasEllipsis && j < i; j++ { // "Soft, warm and pretty coat"
				if clauses[j].topic == 0 || !clauses[j].hasRole(rolePronoun) && !clauses[j].hasRole(rolePart) {
					clauses[j].topic = c.named
				}
			}
			current, hasExplicitSubject = c.named, true
		case subjectOther:
			current, firstPending = 0, i+1
		case subjectImplied:
			var previousTopic itemSet
			if hasExplicitSubject || c.link != roleStop || c.hasRole(rolePronoun) || c.hasRole(roleDemonstrative) || c.hasRole(rolePart) || !c.hasRole(roleFirstPerson) {
				previousTopic = current
			}
			unnamed := (i == 0 || subjects[i-1] == subjectImplied && !hasExplicitSubject) && (c.findAccompanyingItems() == 0 || !c.hasRole(roleCopula))
			c.topic = o.inferTopic(c, previousTopic, unnamed)
			if c.topic != 0 {
				current = c.topic
			}
		}
	}
	shareAcrossLists(clauses)
	resolveEllipticalNegations(clauses)
	resolveExceptions(clauses)
}

func (c *clause) findSubject() subjectKind {
	found, isAboutSetting := false, false
	for i := range c.terms {
		switch t := &c.terms[i]; {
		case t.role == roleSetting:
			isAboutSetting = isAboutSetting || !isAdverbial(c.terms, i)
		case t.role == roleNoun && !isSecondaryNoun(c.terms, i):
			if !found || c.named == 0 || getRoleAt(c.terms, i-1) == roleOr || getRoleAt(c.terms, i-2) == roleOr {
				c.named |= t.items
			}
			found = true
		}
	}
	switch accompanying := c.findAccompanyingItems(); {
	case found:
		return subjectExplicit
	case accompanying != 0 && c.hasRole(roleFirstPerson) && c.hasOpinion() && !c.hasRole(rolePronoun): // "I struggled with the boots"
		c.named = accompanying
		return subjectExplicit
	case isAboutSetting && !c.hasRole(rolePart) && !c.hasRole(roleDemonstrative) && (c.hasRole(roleCopula) || c.hasOpinion()):
		return subjectOther
	}
	return subjectImplied
}

// findAccompanyingItems is the set of worn items that a clause names after "with" and the like.
func (c *clause) findAccompanyingItems() (items itemSet) {
	for i := range c.terms {
		if c.terms[i].role != roleNoun {
			continue
		}
		if r, _ := findIntroducer(c.terms, i); r == roleAccompaniment {
			items |= c.terms[i].items
		}
	}
	return items
}

// isAdverbial distinguishes "great for the party" and "hurt all day" from "the party was great" and "a great party".
func isAdverbial(terms []term, i int) bool {
	for j := i - 1; j >= max(0, i-maxModifierCount); j-- {
		if r := terms[j].role; r == roleFiller || r == roleAccompaniment || r == roleComparison || r == rolePart {
			return true
		} else if r == roleCopula || r == roleFirstPerson {
			break
		}
	}
	return i == 0 && getRoleAt(terms, 1) == roleFirstPerson
}

// inferTopic resolves a part ("the soles") to the item that has it, or else returns the previous topic.
// If nothing has been named and only one item is worn, "it" is that item.
func (o outfit) inferTopic(c *clause, previousTopic itemSet, unnamed bool) itemSet {
	for i := range c.terms {
		t := &c.terms[i]
		if t.role != rolePart || len(t.kinds) == 0 {
			continue
		}
		owners := o.filterItems(func(w *wornItem) bool { return w.isAnyOf(t.kinds) })
		if owners&previousTopic != 0 {
			return owners & previousTopic
		}
		if owners != 0 && (previousTopic == 0 || !c.hasRole(rolePronoun)) {
			return owners.keepIfSingle()
		}
	}
	if previousTopic == 0 && unnamed && len(o) == 1 {
		return 1
	}
	return previousTopic
}

// isNounOnly reports whether a clause only names a garment, as the members of a list do.
func (c *clause) isNounOnly() bool {
	for i := range c.terms {
		r := c.terms[i].role
		if r != roleNoun && r != roleColor && !r.isArticle() && r != roleToo && getRoleAt(c.terms, i+1) != roleNoun {
			return false
		}
	}
	return c.hasRole(roleNoun) && !c.hasOpinion() && !c.hasEllipsis
}

// shareAcrossLists gives each member of "loved the coat and the hat" or "the coat and hat were great" the opinion.
func shareAcrossLists(clauses []clause) {
	inList := func(i int) bool {
		return 0 < i && i < len(clauses) && (clauses[i].link == roleAnd || clauses[i].link == roleComma)
	}
	for first := 0; first < len(clauses); first++ {
		var members itemSet
		end := first
		for end < len(clauses) && (end == first || inList(end)) && clauses[end].isNounOnly() {
			members |= clauses[end].named
			end++
		}
		if end == first {
			continue
		}
		backward := inList(first) && (clauses[first-1].endsInNoun() || clauses[first].isEcho)
		forward := inList(end) && clauses[end].hasRole(roleNoun)
		if forward && (!backward || clauses[end].link == roleAnd && clauses[end-1].link != roleAnd) {
			clauses[end].topic |= members
		} else if backward {
			clauses[first-1].topic |= members
		}
		first = end - 1
	}
}

func (c *clause) endsInNoun() bool {
	last := len(c.terms) - 1
	return c.terms[last].role == roleNoun && !isSecondaryNoun(c.terms, last)
}

func (c *clause) endsInSecondaryNoun() bool {
	last := len(c.terms) - 1
	return c.terms[last].role == roleNoun && isSecondaryNoun(c.terms, last)
}
