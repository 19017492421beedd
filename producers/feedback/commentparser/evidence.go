package commentparser

import "math"

const (
	complaintWeight  = 1.4 // users soften a complaint with praise far more often than the reverse
	minMargin        = 0.3 // the share of the evidence by which one side must lead
	minEvidence      = 0.15
	minStrongOpinion = 0.5 // a weaker opinion counts only if nothing contradicts it
)

// evidence is the sum of a comment's opinions about one item.
type evidence struct {
	positive, negative    opinionTotal
	isHedged              bool // there is a contrast or a condition
	hasUnresolvedContrast bool // it ends on a "but" clause with no recognized opinion, which may reverse the rest
}

func collectEvidence(item int, clauses []clause) (e evidence) {
	for i := range clauses {
		c := &clauses[i]
		if !c.topic.hasItem(item) {
			continue
		}
		e.isHedged = e.isHedged || c.link == roleContrast || c.isConditional
		e.hasUnresolvedContrast = (e.hasUnresolvedContrast || c.link == roleContrast) && !c.hasOpinion() && c.warmth == 0
		e.positive = opinionTotal{e.positive.sum + c.weight*c.positive.sum, max(e.positive.peak, c.positive.peak)}
		e.negative = opinionTotal{e.negative.sum + c.weight*c.negative.sum*complaintWeight, max(e.negative.peak, c.negative.peak)}
	}
	return e
}

// computeSentiment returns the strongest opinion of the dominant polarity, reduced by the other. An ambiguous case is 0.
func (e evidence) computeSentiment() float64 {
	margin, total := math.Abs(e.positive.sum-e.negative.sum), e.positive.sum+e.negative.sum
	peak := e.positive.peak
	isAmbiguous := e.hasUnresolvedContrast || peak < minStrongOpinion && (e.isHedged || e.negative.sum > 0)
	if e.negative.sum > e.positive.sum {
		peak = -e.negative.peak
		isAmbiguous = e.negative.peak < minStrongOpinion && (e.hasUnresolvedContrast || e.positive.peak >= minStrongOpinion)
	}
	if isAmbiguous || margin < minEvidence || margin < minMargin*total {
		return 0
	}
	return math.Round(100*peak*(1+margin/total)/2) / 100
}
