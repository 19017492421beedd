package commentparser

import (
	"slices"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// itemSet has a bit for each worn item.
type itemSet uint64

const (
	maxItemCount     = 64
	maxModifierCount = 4 // how many words before a noun may describe it
)

func (s itemSet) hasItem(item int) bool { return s&(1<<item) != 0 }

// keepIfSingle returns the set if it has one member, and otherwise the empty set: an ambiguous mention gets no verdict.
func (s itemSet) keepIfSingle() itemSet {
	if s&(s-1) != 0 {
		return 0
	}
	return s
}

// wornItem is an item with the words that may refer to it.
type wornItem struct {
	Item
	name     []word
	typeName string // the built-in type, or the last word of a custom one
}

type outfit []wornItem

func newOutfit(worn []Item) outfit {
	o := make(outfit, min(len(worn), maxItemCount))
	for i := range o {
		o[i] = wornItem{Item: worn[i], name: splitWords(worn[i].Name)}
		if t, found := garment.FindType(worn[i].Type); found {
			o[i].typeName = t.Name
		} else if words := splitWords(worn[i].Type); len(words) > 0 {
			o[i].typeName = words[len(words)-1].text
		}
	}
	return o
}

func (o outfit) filterItems(predicate func(*wornItem) bool) itemSet {
	var set itemSet
	for i := range o {
		if predicate(&o[i]) {
			set |= 1 << i
		}
	}
	return set
}

func (w *wornItem) isAnyOf(kinds []string) bool {
	return slices.Contains(kinds, w.Slot) || slices.Contains(kinds, w.typeName)
}

func (w *wornItem) isCalled(text string) bool {
	return isSameNoun(w.typeName, text) || slices.ContainsFunc(w.name, func(n word) bool { return isSameNoun(n.text, text) })
}

func isSameNoun(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || len(b) == len(a)+1 && len(a) > 2 && b[len(a)] == 's' && b[:len(a)] == a
}

var nounSense = &sense{role: roleNoun}

// markMentions reduces each mention of a garment to one noun, and sets the worn item that it refers to, if any.
func (o outfit) markMentions(terms []term, words []word) []term {
	for i := range terms {
		t := &terms[i]
		switch {
		case t.role == roleNoun || o.isOwnWord(terms, i):
			if t.role != roleNoun {
				t.sense = nounSense
			}
			t.items = o.resolveNoun(terms[max(0, i-maxModifierCount):i], t)
			o.demoteToPart(t)
		case t.role == rolePronoun && getRoleAt(terms, i-1) == roleColor: // "the black ones"
			colorName := terms[i-1].exact
			t.sense, t.items = nounSense, o.filterItems(func(w *wornItem) bool { return w.hasColor(colorName) }).keepIfSingle()
		}
		o.markWholeName(terms[:i+1], words)
		if t.role == roleNoun && getRoleAt(terms, i-1) == roleNoun { // "sweater dress" is one garment
			if t.items == 0 {
				t.items = terms[i-1].items
			}
			terms[i-1].sense, terms[i-1].items = fillerSense, 0
		}
	}
	return terms
}

// isOwnWord reports whether a word that the lexicon lacks is an item's custom type or, after an article, part of its name.
func (o outfit) isOwnWord(terms []term, i int) bool {
	text, afterArticle := terms[i].text, getRoleAt(terms, i-1).isArticle()
	return terms[i].role == roleUnknown && getRoleAt(terms, i+1) != roleNoun && o.filterItems(func(w *wornItem) bool {
		return isSameNoun(w.typeName, text) || (afterArticle || len(w.name) == 1) && w.isCalled(text)
	}) != 0
}

// markWholeName marks an item's full name as one mention, if terms ends with one, so that "Comfy jumper" is not praise.
func (o outfit) markWholeName(terms []term, words []word) {
	last := &terms[len(terms)-1]
	end := last.first + 1
	for end < len(words) && words[end].end <= last.end {
		end++
	}
	length := 0
	named := o.filterItems(func(w *wornItem) bool {
		n := len(w.name)
		found := n >= 2 && n <= end && slices.EqualFunc(w.name, words[end-n:end], func(a, b word) bool { return a.text == b.text })
		if found {
			length = max(length, n)
		}
		return found
	})
	if named == 0 {
		return
	}
	for i := range o {
		if len(o[i].name) < length {
			named &^= 1 << i
		}
	}
	for i := len(terms) - 2; i >= 0 && terms[i].first >= end-length; i-- {
		terms[i].sense, terms[i].items = fillerSense, 0
	}
	if last.role != roleNoun {
		last.sense = nounSense
	}
	last.items = named.keepIfSingle()
}

// resolveNoun returns the one worn item that best matches a noun and the words before it.
func (o outfit) resolveNoun(before []term, head *term) itemSet {
	var best itemSet
	bestScore := 1
	for i := range o {
		if score := o[i].scoreMatch(before, head); score > bestScore {
			best, bestScore = 1<<i, score
		} else if score == bestScore {
			best |= 1 << i
		}
	}
	return best.keepIfSingle()
}

// scoreMatch returns 0 if the noun cannot refer to the item, and more for each word that matches it.
func (w *wornItem) scoreMatch(before []term, head *term) int {
	var score int
	switch {
	case head.exact != "" && head.exact == w.typeName || w.isCalled(head.text):
		score = 3
	case slices.Contains(head.kinds, w.Slot):
		score = 2
	case slices.Contains(head.kinds, w.typeName):
		score = 1
	default:
		return 0
	}
	rightColor, wrongColor := false, false
	for _, t := range slices.Backward(before) {
		if t.role == roleOther {
			return 0
		}
		if t.role != roleColor && t.role != roleUnknown && t.role != rolePart && t.role != roleTrait && t.role != roleSetting && t.role != roleNoun {
			break
		}
		if w.isCalled(t.text) || t.role == roleColor && w.hasColor(t.exact) {
			score, rightColor = score+3, rightColor || t.role == roleColor
		} else if t.role == roleColor && len(w.Colors) > 0 {
			wrongColor = true
		}
	}
	if wrongColor && !rightColor {
		return 0
	}
	return score
}

// hasColor allows for loose naming: navy is blue, and charcoal is grey.
func (w *wornItem) hasColor(colorName string) bool {
	return w.isCalled(colorName) || slices.ContainsFunc(w.Colors, func(c string) bool {
		key := garment.NormalizeColor(c)
		return key == colorName || broadColors[key] == colorName || isSameNoun(lastWord(c), colorName)
	})
}

func lastWord(text string) string {
	words := splitWords(text)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1].text
}

var broadColors = map[string]string{
	"navy": "blue", "denim": "blue", "teal": "green", "turquoise": "blue", "charcoal": "grey", "olive": "green",
	"burgundy": "red", "tan": "brown", "camel": "brown", "cream": "white", "lavender": "purple", "mustard": "yellow",
}

// nounsThatAreParts lists the garments that are also parts of others, by the slots that have such a part.
var nounsThatAreParts = map[string]*sense{
	"top":   {role: rolePart, kinds: []string{garment.OnePiece}},
	"skirt": {role: rolePart, kinds: []string{garment.OnePiece}},
	"heel":  {role: rolePart, kinds: []string{garment.Footwear}},
	"heels": {role: rolePart, kinds: []string{garment.Footwear}},
	"belt":  {role: rolePart, kinds: []string{garment.OnePiece, garment.Outerwear}},
	"tie":   {role: rolePart, kinds: []string{garment.OnePiece}},
}

// demoteToPart treats "the skirt" as part of a dress if no skirt was worn.
func (o outfit) demoteToPart(t *term) {
	asPart := nounsThatAreParts[t.text]
	if asPart == nil || t.items != 0 || o.filterItems(func(w *wornItem) bool { return w.scoreMatch(nil, t) > 0 }) != 0 {
		return
	}
	if o.filterItems(func(w *wornItem) bool { return w.isAnyOf(asPart.kinds) }) != 0 {
		t.sense = asPart
	}
}
