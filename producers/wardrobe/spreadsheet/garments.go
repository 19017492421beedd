package spreadsheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/schemas"
)

// garmentTerm is what a word implies about an item: its slot, and its built-in type or "".
type garmentTerm struct{ slot, typeName string }

// maxTermWords is the most words in a term.
const maxTermWords = 3

var (
	// sheetWords adds the words of spreadsheets to the vocabulary, by slot or by type.
	sheetWords = map[string]string{
		garment.Top:       "upper body, topwear, crop top",
		garment.Bottom:    "lower body, bottomwear",
		garment.OnePiece:  "full body, whole body, all in one",
		garment.MidLayer:  "layer, layering",
		garment.Outerwear: "outer, outer layer, outwear",
		garment.Footwear:  "shoes, mules, clogs, slippers",
		garment.Accessory: "accessories",
		garment.BaseLayer: "underwear, lingerie, hosiery, intimates, undershirt",
		"tank":            "vest top",
		"jeans":           "boot cut",
		"sweater":         "knitwear, knits",
		"swimsuit":        "swim, swimming",
		"hair_accessory":  "bow",
		"hat":             "headwear",
		"bag":             "crossbody",
		"jewellery":       "hoops",
		"glasses":         "sunnies, eyewear",
	}
	// adjectives name a garment only when they stand alone: "Tight" does, and "Tight dress" names one garment, not two.
	adjectives = newStringSet("short, tight, flat, sweat, cord, denim, khaki, knit, slack, swim, outer, layer, bow")
	// nonGarmentPhrases contain a garment's word but name no garment.
	nonGarmentPhrases = newStringSet("capsleeve, capsleeves, captoe, tiedye, tiefront, tieneck, tiewaist, hightop, hightops, lowtop, lowtops")
	// broadTypes are often used for their whole slot, so the name may override them: jeans are listed under Pants.
	broadTypes = newStringSet("shirt, trousers, dress, sweater, coat, jacket, boots, hat")
	// subsumedSlots lists, for a slot, the other slots whose items users list under it.
	subsumedSlots = map[string][]string{
		garment.Top:       {garment.MidLayer, garment.BaseLayer},
		garment.Bottom:    {garment.BaseLayer},
		garment.Accessory: {garment.BaseLayer},
	}
	groupTitles   = newStringSet("tops, bottoms, fullbody, dresses, knitwear, outerwear, shoes, footwear, accessories, underwear")
	athleticWords = newStringSet("workout, gym, athletic, activewear, sportswear, yoga, running")
	athleticKinds = newStringSet("sport, sports, active, exercise, fitness")
	athleticTypes = map[string]string{garment.Top: "sports_top", garment.Footwear: "sneakers"}
	// nameSuffixSeparator starts the part of a name that follows its head noun: "Coat with belt".
	nameSuffixSeparator = regexp.MustCompile(` (?:(?i:with|for|w/)|[-–]) |[,(]`)
)

// termsByKey holds every word for a garment by its key, in the singular and the plural.
var termsByKey = func() map[string]garmentTerm {
	index, others := map[string]garmentTerm{}, map[string]garmentTerm{}
	add := func(t garmentTerm, name string, synonyms ...string) {
		for _, word := range slices.Concat([]string{name}, synonyms, strings.Split(sheetWords[name], ", ")) {
			word = normalizeKey(word)
			if word != "" {
				index[word], others[garment.Pluralize(word)], others[strings.TrimSuffix(word, "s")] = t, t, t
			}
		}
	}
	for _, slot := range garment.Slots {
		add(garmentTerm{slot: slot}, slot)
	}
	for _, t := range garment.Types {
		add(garmentTerm{t.Slot, t.Name}, t.Name, t.Synonyms...)
	}
	for word, t := range others {
		index[word] = cmp.Or(index[word], t)
	}
	return index
}()

// findTerms lists the garments that words name, last first, since the last is the head noun: a shirt dress is a dress.
func findTerms(words []string) (found []garmentTerm) {
	for end := len(words); end > 0; end-- {
		for start := max(0, end-maxTermWords); start < end; start++ {
			phrase := strings.Join(words[start:end], "")
			if t, known := termsByKey[phrase]; known && (!adjectives[phrase] || len(words) == 1) {
				found = append(found, t)
			} else if !nonGarmentPhrases[phrase] {
				continue
			}
			end = start + 1
		}
	}
	return found
}

// itemDescription is a row's cells that describe the item, from the most general to the most specific.
type itemDescription struct{ slot, category, typeName, name string }

type classification struct {
	garmentTerm
	formality *schemas.Formality
}

// classifyItem determines slot and type. Each cell may refine the more general ones, and never contradicts them.
func classifyItem(described itemDescription) classification {
	category, typeWords := splitWords(described.slot+" "+described.category), splitWords(described.typeName)
	var found garmentTerm
	found.refineWith(findTerms(category), true)
	// A type that does not fit alone may fit with its category: under Shoes, "Dress" means dress shoes.
	named, combined := findTerms(typeWords), termsByKey[normalizeKey(described.typeName+described.category)]
	if !found.refineWith(named, true) && (combined.typeName == "" || !found.refineWith([]garmentTerm{combined}, true)) && found.typeName == "" && len(named) > 0 {
		found.typeName = named[0].typeName // a vest under Outerwear is a vest, worn outside
		if found.slot == garment.Top && named[0].slot == garment.Outerwear {
			found.slot = garment.Outerwear
		}
	}
	// "Coats & Jackets" does not say which.
	mayReplaceType := broadTypes[found.typeName] || strings.ContainsAny(cmp.Or(described.typeName, described.category), "&/,")
	for _, part := range nameSuffixSeparator.Split(described.name, 2) {
		if found.refineWith(findTerms(splitWords(part)), mayReplaceType) {
			break
		}
	}
	if all := findTerms(slices.Concat(typeWords, splitWords(described.name))); found.slot == garment.Footwear &&
		slices.Contains(all, termsByKey["heels"]) && slices.Contains(all, termsByKey["sandals"]) {
		found.typeName = "heeled_sandals" // one word is often the name, and the other the type
	}
	if slot := termsByKey[normalizeKey(described.slot)]; slot.typeName == "" && slot.slot != "" {
		found.slot = slot.slot
	}
	result := classification{garmentTerm: found}
	if athleticKinds[normalizeKey(described.typeName)] || athleticKinds[normalizeKey(described.category)] ||
		slices.ContainsFunc(slices.Concat(category, typeWords, splitWords(described.name)), func(word string) bool { return athleticWords[word] }) {
		result.typeName, result.formality = cmp.Or(found.typeName, athleticTypes[found.slot]), &schemas.Formality{}
		if found.slot != garment.Top && found.slot != garment.Bottom {
			result.formality.Max = 1 // running shoes and a gym bag also go with jeans
		}
	}
	result.typeName = cmp.Or(result.typeName, garment.NormalizeWord(described.typeName), found.slot)
	return result
}

// refineWith adopts the first candidates that are consistent with t, and reports whether they gave a type.
func (t *garmentTerm) refineWith(candidates []garmentTerm, mayReplaceType bool) bool {
	for _, candidate := range candidates {
		switch {
		case t.typeName != "" && (!mayReplaceType || candidate.slot != t.slot || candidate.typeName == ""):
		case t.slot == "" || candidate.slot == t.slot || slices.Contains(subsumedSlots[t.slot], candidate.slot):
			*t = candidate
			if t.typeName != "" {
				return true
			}
		}
	}
	return false
}
