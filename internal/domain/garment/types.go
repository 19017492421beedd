package garment

import "strings"

// Type supplies the defaults of an item, each of which the item may override.
type Type struct {
	Name            string    `json:"name"`
	Slot            Slot      `json:"slot"`
	Formality       Formality `json:"formality"`
	Clo             float64   `json:"clo"`
	Rain            Rain      `json:"rain"`
	WearsBeforeWash int       `json:"wearsBeforeWash" doc:"0 means that wearing never makes it dirty"`
	Synonyms        []string  `json:"synonyms" doc:"Other words for it"`
}

// Types lists the built-in types.
var Types = []Type{
	newType("t_shirt", Top, 0, 1, 0.08, RainNone, 1, "tshirt, tee, tee shirt"),
	newType("tank", Top, 0, 1, 0.06, RainNone, 1, "tank top, tanktop, cami, camisole"),
	newType("polo", Top, 1, 2, 0.17, RainNone, 1, "polo shirt"),
	newType("shirt", Top, 1, 3, 0.25, RainNone, 2, "button down, button up, flannel"),
	newType("dress_shirt", Top, 2, 5, 0.25, RainNone, 2, "formal shirt"),
	newType("blouse", Top, 1, 4, 0.20, RainNone, 2, ""),
	newType("tunic", Top, 1, 3, 0.22, RainNone, 2, ""),
	newType("kurta", Top, 1, 4, 0.25, RainNone, 2, "kurti"),
	newType("bodysuit", Top, 1, 3, 0.10, RainNone, 1, "body suit"),
	newType("sports_top", Top, 0, 0, 0.06, RainNone, 1, "sports bra, workout top, gym top"),

	newType("jeans", Bottom, 1, 2, 0.24, RainNone, 6, "denims"),
	newType("trousers", Bottom, 1, 3, 0.20, RainNone, 4, "pants, culottes, cords"),
	newType("dress_trousers", Bottom, 3, 5, 0.24, RainNone, 4, "dress pants, slacks, suit trousers, suit pants"),
	newType("chinos", Bottom, 1, 3, 0.18, RainNone, 4, "khakis"),
	newType("shorts", Bottom, 0, 1, 0.08, RainNone, 3, "bermudas"),
	newType("skirt", Bottom, 1, 4, 0.16, RainNone, 4, "skort"),
	newType("leggings", Bottom, 0, 1, 0.15, RainNone, 1, "yoga pants"),
	newType("joggers", Bottom, 0, 1, 0.28, RainNone, 3, "sweatpants, track pants, sweats"),

	newType("dress", OnePiece, 1, 4, 0.33, RainNone, 2, "frock, sundress"),
	newType("gown", OnePiece, 4, 5, 0.40, RainDamaged, 2, "evening dress, ball gown"),
	newType("jumpsuit", OnePiece, 1, 3, 0.40, RainNone, 2, "romper, playsuit, overalls, dungarees"),
	newType("sari", OnePiece, 2, 5, 0.50, RainDamaged, 2, "saree"),
	newType("kaftan", OnePiece, 1, 3, 0.35, RainNone, 2, "caftan"),
	newType("swimsuit", OnePiece, 0, 0, 0.03, RainNone, 1, "bathing suit, bikini, swimwear"),

	newType("sweater", MidLayer, 1, 3, 0.30, RainNone, 5, "jumper, pullover, turtleneck"),
	newType("cardigan", MidLayer, 1, 3, 0.25, RainNone, 5, "cardi"),
	newType("hoodie", MidLayer, 0, 1, 0.34, RainNone, 5, "hoody, sweatshirt"),
	newType("fleece", MidLayer, 0, 1, 0.35, RainNone, 6, ""),
	newType("vest", MidLayer, 1, 4, 0.13, RainNone, 6, "waistcoat, gilet"),
	newType("blazer", MidLayer, 2, 4, 0.36, RainNone, 10, "sport coat, sports jacket"),
	newType("suit_jacket", MidLayer, 3, 5, 0.44, RainNone, 10, "dinner jacket, tuxedo jacket"),

	newType("jacket", Outerwear, 0, 2, 0.40, RainNone, 10, "bomber, windbreaker"),
	newType("raincoat", Outerwear, 0, 3, 0.30, Waterproof, 10, "rain jacket, rain coat, anorak, mac"),
	newType("trench", Outerwear, 2, 5, 0.45, RainResistant, 10, "trench coat, trenchcoat"),
	newType("coat", Outerwear, 1, 5, 0.60, RainNone, 10, "overcoat, peacoat, topcoat"),
	newType("puffer", Outerwear, 0, 2, 0.65, RainResistant, 10, "puffer jacket, down jacket"),
	newType("parka", Outerwear, 0, 2, 0.70, RainResistant, 10, ""),

	newType("sneakers", Footwear, 0, 2, 0.02, RainNone, 0, "trainers, running shoes, tennis shoes"),
	newType("dress_shoes", Footwear, 3, 5, 0.02, RainNone, 0, "oxfords, brogues, derbies"),
	newType("loafers", Footwear, 2, 4, 0.02, RainNone, 0, "moccasins"),
	newType("flats", Footwear, 1, 4, 0.02, RainNone, 0, "ballet flats, ballerinas"),
	newType("heels", Footwear, 2, 5, 0.02, RainNone, 0, "high heels, pumps, stilettos, wedges"),
	newType("boots", Footwear, 1, 3, 0.10, RainResistant, 0, "booties, ankle boots"),
	newType("rain_boots", Footwear, 0, 1, 0.10, Waterproof, 0, "wellies, wellingtons, rubber boots"),
	newType("sandals", Footwear, 0, 2, 0.01, RainNone, 0, "flip flops, slides"),
	newType("heeled_sandals", Footwear, 2, 5, 0.01, RainNone, 0, "dress sandals, strappy heels, peep toes"),

	newType("hat", Accessory, 0, 3, 0.03, RainNone, 0, "beret"),
	newType("beanie", Accessory, 0, 3, 0.05, RainNone, 0, "woolly hat, bobble hat, toque"),
	newType("cap", Accessory, 0, 1, 0.01, RainNone, 0, "baseball cap, visor"),
	newType("hair_accessory", Accessory, 0, 5, 0, RainNone, 0, "headband, hair bow, hair clip, scrunchie"),
	newType("scarf", Accessory, 0, 5, 0.05, RainNone, 0, "shawl, scarves"),
	newType("gloves", Accessory, 0, 5, 0.05, RainNone, 0, "mittens"),
	newType("tie", Accessory, 3, 5, 0, RainNone, 0, "necktie, bow tie"),
	newType("belt", Accessory, 1, 5, 0, RainNone, 0, ""),
	newType("bag", Accessory, 0, 5, 0, RainNone, 0, "handbag, purse, tote, backpack, clutch"),
	newType("jewellery", Accessory, 1, 5, 0, RainNone, 0, "jewelry, necklace, earrings, bracelet, ring, watch"),
	newType("glasses", Accessory, 0, 5, 0, RainNone, 0, "sunglasses"),
	newType("umbrella", Accessory, 0, 5, 0, Waterproof, 0, "brolly"),

	newType("thermals", BaseLayer, 0, 5, 0.30, RainNone, 2, "long johns, long underwear"),
	newType("tights", BaseLayer, 0, 5, 0.03, RainNone, 1, "stockings, pantyhose"),
	newType("socks", BaseLayer, 0, 5, 0.03, RainNone, 1, ""),
}

// defaultTypeBySlot names the type whose defaults apply to a custom type.
var defaultTypeBySlot = map[Slot]string{
	Top: "shirt", Bottom: "trousers", OnePiece: "jumpsuit", MidLayer: "sweater",
	Outerwear: "jacket", Footwear: "flats", Accessory: "belt", BaseLayer: "tights",
}

var typesByWord = func() map[string]Type {
	index := map[string]Type{}
	for _, t := range Types {
		index[strings.TrimSuffix(t.Name, "s")] = t // but not for a synonym: an oxford may be a shirt
		for _, word := range append([]string{t.Name}, t.Synonyms...) {
			index[NormalizeWord(word)], index[Pluralize(NormalizeWord(word))] = t, t
		}
	}
	return index
}()

func newType(name string, slot Slot, minLevel, maxLevel int, clo float64, rain Rain, wearsBeforeWash int, synonyms string) Type {
	words := []string{}
	if synonyms != "" {
		words = strings.Split(synonyms, ", ")
	}
	return Type{name, slot, Formality{minLevel, maxLevel}, clo, rain, wearsBeforeWash, words}
}

// NormalizeWord returns a word's canonical spelling: "T-Shirt" becomes "t_shirt".
func NormalizeWord(word string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(word), "-", " ")), "_")
}

// Pluralize returns the regular plural of a lower-case word, or the word itself if it is already plural.
func Pluralize(word string) string {
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(word, suffix) }
	switch {
	case hasSuffix("ss"), hasSuffix("ch"), hasSuffix("sh"):
		return word + "es"
	case hasSuffix("s"):
		return word
	}
	return word + "s"
}

// FindType finds a built-in type by its name, a synonym or the plural of either, however it is spaced or capitalised.
func FindType(word string) (Type, bool) {
	t, found := typesByWord[NormalizeWord(word)]
	return t, found
}

// CustomType returns a type that is not built in, with the defaults of its slot.
func CustomType(name string, slot Slot) Type {
	t := typesByWord[defaultTypeBySlot[slot]]
	t.Name, t.Synonyms = name, nil
	return t
}
