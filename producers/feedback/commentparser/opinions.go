package commentparser

import "slices"

// opinionTotal accumulates the opinions of one polarity, as magnitudes from 0 to 1.
type opinionTotal struct{ sum, peak float64 }

const (
	negationScopeLength   = 5    // terms, unless the lexicon gives more
	excessValue           = -0.8 // "too tight"
	insufficientValue     = -0.7 // "not long enough"
	poorFitValue          = -0.5 // "a bit long", before its degree
	wishValue             = -0.5 // "I wish it had pockets", "it would be lovely if"
	neverAgainValue       = -0.9 // "never wearing those again"
	wearAgainValue        = 0.6  // "I will wear that again"
	negatedComplaintValue = 0.4  // "not itchy"
)

// modifierScope is the effect of a clause's earlier terms on the next opinion.
type modifierScope struct {
	negatedUntil   int     // the last term that a negation reaches
	isMitigated    bool    // after "hides" or "relieves", which negate a complaint but not praise
	strength       float64 // the product of the words of degree
	isHypothetical bool    // after a hope, fear or condition, where opinions do not count
	isAfterWould   bool    // after "would"
	isAboutWearer  bool    // the subject is the wearer
}

// scoreOpinions sets the clause's opinion totals and its warmth.
func (c *clause) scoreOpinions(before *clause) {
	s := modifierScope{negatedUntil: -1, strength: 1, isHypothetical: c.isQuestion && c.terms[0].role != roleNoun}
	if c.continuesList() { // "I expected a soft, thick coat" and "they don't slip, pinch or rub"
		s.isHypothetical = s.isHypothetical || before.endsHypothetical
		s.isMitigated = before.hasRole(roleNegator) && c.link == roleComma && c.hasRole(roleOr)
	}
	for i := 0; i < len(c.terms); i++ {
		t := &c.terms[i]
		negated := i <= s.negatedUntil
		switch t.role {
		case roleNegator:
			s.negatedUntil, s.strength = i+max(negationScopeLength, int(t.value)), 1
		case roleMitigator:
			s.isMitigated = !negated
			s.negatedUntil = -1
		case roleDegree:
			s.strength *= t.value
			continue
		case roleHypothetical, roleCondition:
			s.isHypothetical = true
		case roleWish:
			c.addOpinion(wishValue)
			s.isHypothetical = true
		case roleComparison:
			s.isHypothetical = s.isHypothetical || t.text == "than" || t.text == "unlike"
		case roleWould:
			s.isAfterWould = true
		case roleFirstPerson, rolePronoun, roleSetting:
			s.isAboutWearer = t.role == roleFirstPerson || s.isAboutWearer && t.role == roleSetting
		case roleConclusion:
			if !s.isHypothetical || t.value < 0 && c.terms[0].role != roleCondition {
				c.addOpinion(s.applyModifiers(t.value, negated))
			}
		default:
			value, length := c.scoreOpinionAt(i, &s)
			if length == 0 {
				break
			}
			if s.isAfterWould && !negated {
				value = c.adjustForWould(value)
			}
			if !s.isHypothetical {
				c.addOpinion(s.applyModifiers(value, negated || s.isMitigated && value < 0))
			}
			i += length - 1
			s.negatedUntil = -1
			if next := getRoleAt(c.terms, i+1); negated && (next == roleOr || next == roleOpinion && c.terms[i+1].value*value > 0) {
				s.negatedUntil = i + negationScopeLength
			}
		}
		if t.role != roleDeterminer {
			s.strength = 1
		}
	}
	if !c.hasOpinion() && !c.isQuestion && !c.isConditional {
		c.addOpinion(c.scoreWearIntent())
	}
	c.hasEllipsis = s.negatedUntil >= 0 && !s.isHypothetical && c.endsInNegation()
	if c.hasRole(roleTransient) {
		c.positive, c.negative = opinionTotal{}, opinionTotal{}
	} else if c.hasRole(roleAdvertised) && !c.hasRole(roleComparison) { // praise of the advertisement does not count for the garment
		c.positive = opinionTotal{}
	}
	last := c.terms[len(c.terms)-1].role
	c.endsHypothetical = s.isHypothetical && (last == roleOpinion || last == roleFlaw || last == roleTrait || last == roleTemperature)
}

// scoreWearIntent scores "never wearing those again" and "I will wear that again". "I wore it again" and "I can't wear it again" score 0.
func (c *clause) scoreWearIntent() float64 {
	verb := slices.IndexFunc(c.terms, func(t term) bool { return t.text == "wear" || t.text == "wearing" })
	if verb < 0 || c.terms[len(c.terms)-1].text != "again" {
		return 0
	}
	prefix := clause{terms: c.terms[:verb], roles: collectRoles(c.terms[:verb])}
	switch {
	case prefix.containsAnyWord("can", "could", "did", "was", "sure", "have", "only"):
	case prefix.hasRole(roleNegator):
		return neverAgainValue
	case prefix.containsAnyWord("will", "would", "definitely") && !prefix.hasRole(roleHypothetical):
		return wearAgainValue
	}
	return 0
}

// continuesList reports whether a clause has no subject or verb of its own.
func (c *clause) continuesList() bool {
	return (c.link == roleComma || c.link == roleAnd) && !c.hasRole(roleCopula) && !c.hasRole(roleFirstPerson) && !c.hasRole(rolePronoun)
}

// adjustForWould adjusts an opinion after "would". "It would be lovely if" is a complaint; "a 6 would be tight" is neutral.
func (c *clause) adjustForWould(value float64) float64 {
	switch {
	case value > 0 && c.isConditional:
		return wishValue
	case value < 0 && c.hasRole(roleCopula) && !c.hasRole(roleFirstPerson):
		return 0
	}
	return value
}

// scoreOpinionAt scores the opinion that starts at a term, before negation and degree. Its length is 0 if there is none.
func (c *clause) scoreOpinionAt(i int, s *modifierScope) (value float64, length int) {
	t, previous, next := &c.terms[i], getRoleAt(c.terms, i-1), getRoleAt(c.terms, i+1)
	negated := i <= s.negatedUntil
	gradable := next == roleFlaw || next == roleTrait || next == roleTemperature || next == roleOpinion
	switch {
	case t.role == roleToo && (gradable || next == roleUnknown || next == roleDegree || next == roleColor),
		t.text == "to" && (next == roleFlaw || next == roleOpinion && c.terms[i+1].value < 0) && (previous == roleCopula || previous == roleDegree):
		if next == roleTemperature {
			c.addWarmth(c.terms[i+1].value, s, negated)
			return 0, 2
		}
		return excessValue, 2
	case next == roleEnough && negated && t.role == roleTemperature:
		c.addWarmth(-t.value, s, false)
		return 0, 2
	case next == roleEnough && !negated && (t.role == roleFlaw || t.role == roleTrait):
		return negatedComplaintValue, 2
	case negated && (next == roleEnough && t.role != roleCopula || t.role == roleEnough):
		s.negatedUntil = -1
		if !s.isHypothetical {
			c.addOpinion(insufficientValue)
		}
		return 0, 2
	}
	switch t.role {
	case roleOpinion:
		if t.value > 0 || next != roleSetting || c.terms[i+1].text == "everything" { // "on slippery floors" is about the floors
			return t.value, 1
		}
	case roleLikeVerb:
		opensClause := previous == roleStop && (next == roleDemonstrative || next == rolePronoun || next == roleDeterminer && c.terms[i+1].text == "the")
		if opensClause || previous == roleFirstPerson || previous == roleNegator || s.isAboutWearer && (previous == roleDegree || c.terms[i-1].text == "do") {
			return t.value, 1
		}
	case roleRequirement:
		if negated {
			return t.value, 1
		}
	case roleFlaw:
		if next != roleNoun && next != rolePart && (previous == roleCopula || previous == roleDegree || previous == roleNegator) {
			return t.value, 1
		}
	case roleTrait:
		if previous == roleDegree && s.strength < 1 {
			return poorFitValue, 1
		}
	case roleDiscomfort:
		if s.isAboutWearer || !c.hasRole(rolePronoun) && !c.hasRole(roleSetting) {
			c.addWarmth(t.value, s, negated)
		}
	case roleTemperature:
		return c.scoreTemperatureAt(i, s), 1
	}
	return 0, 0
}

// scoreTemperatureAt distinguishes "I was cold" from "a cold day", and "I was a bit warm" from "a warm coat", which is praise.
func (c *clause) scoreTemperatureAt(i int, s *modifierScope) float64 {
	t, next, negated := &c.terms[i], getRoleAt(c.terms, i+1), i <= s.negatedUntil
	previous := getRoleAt(c.terms, i-1)
	switch {
	case next == roleSetting || previous.isArticle() && next != roleNoun:
	case t.text == "warm" && negated:
		c.addWarmth(-1, s, false)
	case t.text == "warm" && s.strength >= 1:
		return 0.5
	case next != roleNoun && t.text != "cool" && (s.isAboutWearer || s.strength < 1 && !c.hasRole(roleSetting)):
		c.addWarmth(t.value, s, negated)
	case t.text == "cool" && c.hasRole(roleNoun):
		return 0.5
	}
	return 0
}

func (c *clause) addWarmth(direction float64, s *modifierScope, negated bool) {
	if !negated && !s.isHypothetical {
		c.warmth += int(direction)
	}
}

// applyModifiers applies degree and negation: negated praise is a complaint, and a negated complaint is weak praise.
func (s *modifierScope) applyModifiers(value float64, negated bool) float64 {
	switch {
	case negated && value > 0:
		return -max(0.55, min(0.8, value))
	case negated && value < -0.9: // "not awful" and "I have never had shoes fall apart so fast" are not praise
		return 0
	case negated && value < 0:
		return negatedComplaintValue
	}
	return max(-1, min(1, value*max(0.4, s.strength)))
}

func (c *clause) addOpinion(value float64) {
	side := &c.positive
	if value < 0 {
		side, value = &c.negative, -value
	}
	side.sum += value
	side.peak = max(side.peak, value)
}

// endsInNegation reports whether only a garment follows the clause's last negation.
func (c *clause) endsInNegation() bool {
	for i := len(c.terms) - 1; i >= 0; i-- {
		if r := c.terms[i].role; r != roleNoun && r != roleColor && r != roleDegree && !r.isArticle() {
			return r == roleNegator && c.terms[i].text == "not"
		}
	}
	return false
}
