package commentparser

// clause is a run of terms with one topic.
type clause struct {
	terms         []term
	roles         uint64 // a bit for each role among the terms
	link          role   // the role of the term that opened it: a stop, a comma, "and", a contrast and so on
	isException   bool   // it was opened by "except" or the like
	isEcho        bool   // it was opened by "and so did" or the like
	sentenceIndex int
	isQuestion    bool // its sentence is a question
	isConditional bool // its sentence has a condition

	positive, negative opinionTotal
	hasEllipsis        bool // it ends on an elliptical negation, as in "but the shoes didn't"
	endsHypothetical   bool // it ends on a quality that is hypothetical
	warmth             int
	weight             float64

	named itemSet // the worn items that it names as its subject
	topic itemSet // the worn items that its opinions are about
}

func (c *clause) hasOpinion() bool { return c.positive.sum+c.negative.sum > 0 }

func (c *clause) hasRole(r role) bool { return c.roles&(1<<r) != 0 }

func collectRoles(terms []term) (roles uint64) {
	for i := range terms {
		roles |= 1 << terms[i].role
	}
	return roles
}

// splitClauses splits at punctuation and conjunctions, and between two statements that have neither.
func splitClauses(terms []term) []clause {
	clauses := make([]clause, 0, len(terms)/4+1)
	start, link, sentence, sentenceStart, isConditional := 0, roleStop, 0, 0, false
	for i := 0; i <= len(terms); i++ {
		r := getRoleAt(terms, i)
		isConditional = isConditional || r == roleCondition
		if !r.endsClause() {
			continue
		}
		if i == start && r == roleCondition {
			continue
		}
		marked := start > 0 && terms[start-1].role.endsClause() && terms[start-1].value == 1
		isException, isEcho := marked && link != roleAnd, marked && link == roleAnd
		for run := terms[start:i]; len(run) > 0; link = roleComma {
			length := findStatementEnd(run)
			if isException {
				length = findExceptionEnd(run[:length])
			}
			clauses = append(clauses, clause{
				terms: run[:length], roles: collectRoles(run[:length]), link: link,
				isException: isException, isEcho: isEcho, sentenceIndex: sentence, weight: 1,
			})
			run, isException, isEcho = run[length:], false, false
		}
		if i > start || r == roleContrast || r == roleConcession || link == roleComma {
			link = r
		}
		start = i + 1
		if r == roleCondition {
			start = i
		}
		if r == roleStop || r == roleQuestion {
			for j := sentenceStart; j < len(clauses); j++ {
				clauses[j].isQuestion, clauses[j].isConditional = r == roleQuestion, isConditional
			}
			link, sentence, sentenceStart, isConditional = roleStop, sentence+1, len(clauses), false
		}
	}
	return clauses
}

// findStatementEnd returns the length of the first statement in a run-on such as "loved the coat hated the shoes" or
// "coat great shoes awful".
func findStatementEnd(terms []term) int {
	firstNoun, lastNoun, firstOpinion := -1, -1, -1
	for i := range terms {
		switch r := terms[i].role; {
		case r.isEvaluative() || r == roleToo:
			if firstOpinion < 0 {
				firstOpinion = i
			}
		case r != roleNoun || isSecondaryNoun(terms, i):
		case firstNoun < 0:
			firstNoun, lastNoun = i, i
		case firstOpinion >= 0:
			if boundary := findSecondStatement(terms, lastNoun, i, firstOpinion < firstNoun); boundary > 0 {
				return boundary
			}
			lastNoun = i
		}
	}
	return len(terms)
}

// findSecondStatement returns the start of the statement about the second of two nouns, or 0 if it has none.
func findSecondStatement(terms []term, first, second int, opinionLeads bool) int {
	for i := first + 1; opinionLeads && i < second; i++ {
		if r := terms[i].role; r.isEvaluative() || r == roleNegator {
			return i
		}
	}
	for i := second + 1; i < min(len(terms), second+maxModifierCount+1); i++ {
		if r := terms[i].role; r.isEvaluative() || r == roleCopula || r == roleToo || r == roleNegator {
			for terms[second-1].role.isArticle() || terms[second-1].role == roleColor {
				second--
			}
			return second
		}
	}
	return 0
}

// findIntroducer returns the role of the word that introduces the noun at i, and whether the noun has a demonstrative.
func findIntroducer(terms []term, i int) (r role, hasDemonstrative bool) {
	for j := i - 1; j >= max(0, i-maxModifierCount-1); j-- {
		switch r := terms[j].role; {
		case r == roleAccompaniment || r == roleComparison:
			return r, hasDemonstrative
		case terms[j].text == "without":
			return roleComparison, false
		case r == roleLikeVerb && terms[j].text == "like" && getRoleAt(terms, j+1) == roleDeterminer && len(terms[j+1].text) == 1:
			return roleComparison, false // "like a tent"
		case r.isArticle():
			hasDemonstrative = r == roleDemonstrative
		case r != roleOr && r != roleOther && getRoleAt(terms, j+1).isArticle(), r == roleCopula, r == rolePronoun, r == roleFirstPerson, r == roleNegator:
			return roleUnknown, hasDemonstrative
		}
	}
	return roleUnknown, hasDemonstrative
}

// isSecondaryNoun reports whether a noun is only something that the subject is worn with or compared to.
func isSecondaryNoun(terms []term, i int) bool {
	r, hasDemonstrative := findIntroducer(terms, i)
	return r == roleComparison || r == roleAccompaniment && !hasDemonstrative
}

const (
	beforeContrastWeight = 0.35 // "pretty, but it itches" is about the itch
	concessionWeight     = 0.4  // "although it creases, I love it" is about the love
	rejectionWeight      = 1.6  // "a nice coat, just not for me" is a rejection
)

// assignClauseWeights lowers the weight of a concession or of a clause before a contrast, and raises that of a rejection.
func assignClauseWeights(clauses []clause) {
	isBeforeContrast, hasLaterOpinion := false, false
	for i := len(clauses) - 1; i >= 0; i-- {
		c := &clauses[i]
		if c.link == roleConcession {
			c.weight *= concessionWeight
		} else if isBeforeContrast && !c.hasRole(roleConclusion) {
			c.weight *= beforeContrastWeight
		}
		if c.hasRole(roleConclusion) && c.positive.sum == 0 {
			c.weight *= rejectionWeight
		}
		if c.link == roleReason && i > 0 && clauses[i-1].negative.sum > clauses[i-1].positive.sum { // "a shame, as it is pretty"
			c.positive.sum *= concessionWeight
		}
		hasLaterOpinion = hasLaterOpinion || c.hasOpinion()
		isBeforeContrast = isBeforeContrast || hasLaterOpinion && c.link == roleContrast
		if i > 0 && clauses[i-1].sentenceIndex != c.sentenceIndex {
			isBeforeContrast, hasLaterOpinion = hasLaterOpinion && c.link == roleContrast, false
		}
	}
}
