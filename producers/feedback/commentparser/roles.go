package commentparser

// role is a phrase's grammatical function. The lexicon's files describe each above its phrases.
type role uint8

const (
	roleUnknown role = iota
	roleFiller
	roleDeterminer
	roleDemonstrative
	roleCopula
	roleStop
	roleQuestion
	roleComma
	roleAnd
	roleOr
	roleConjunction
	roleReason
	roleContrast
	roleConcession
	roleNegator
	roleMitigator
	roleDegree
	roleToo
	roleEnough
	roleHypothetical
	roleCondition
	roleWould
	roleWish
	roleAdvertised
	roleTransient
	roleAccompaniment
	roleComparison
	roleOther
	roleFirstPerson
	rolePronoun
	roleSetting
	roleForeign
	roleOpinion
	roleConclusion
	roleLikeVerb
	roleRequirement
	roleFlaw
	roleTrait
	roleTemperature
	roleDiscomfort
	roleColor
	rolePart
	roleNoun
)

// roleNames maps the headings of the lexicon's files to roles.
var roleNames = map[string]role{
	"filler": roleFiller, "determiner": roleDeterminer, "demonstrative": roleDemonstrative, "copula": roleCopula,
	"stop": roleStop, "question": roleQuestion, "comma": roleComma, "and": roleAnd,
	"or": roleOr, "conjunction": roleConjunction, "contrast": roleContrast, "concession": roleConcession,
	"negator": roleNegator, "degree": roleDegree, "too": roleToo, "enough": roleEnough,
	"hypothetical": roleHypothetical, "condition": roleCondition, "would": roleWould, "wish": roleWish,
	"advertised": roleAdvertised, "accompaniment": roleAccompaniment, "comparison": roleComparison, "other": roleOther,
	"firstperson": roleFirstPerson, "pronoun": rolePronoun, "setting": roleSetting, "foreign": roleForeign,
	"opinion": roleOpinion, "conclusion": roleConclusion, "likeverb": roleLikeVerb, "flaw": roleFlaw,
	"trait": roleTrait, "temperature": roleTemperature, "discomfort": roleDiscomfort, "color": roleColor,
	"part": rolePart, "noun": roleNoun, "reason": roleReason, "mitigator": roleMitigator,
	"transient": roleTransient, "requirement": roleRequirement,
}
