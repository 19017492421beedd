package garment

// Color is a built-in colour. Items may have other colours too, about which nothing is assumed.
type Color struct {
	Name    string `json:"name"`
	Neutral bool   `json:"neutral" doc:"Clashes with no other colour"`
	Hue     int    `json:"hue" doc:"Degrees on the colour wheel; 0 for a neutral"`
}

// Colors lists the built-in colours.
var Colors = []Color{
	{"black", true, 0}, {"white", true, 0}, {"grey", true, 0}, {"charcoal", true, 0}, {"navy", true, 0},
	{"beige", true, 0}, {"cream", true, 0}, {"tan", true, 0}, {"camel", true, 0}, {"khaki", true, 0},
	{"brown", true, 0}, {"denim", true, 0}, {"silver", true, 0}, {"gold", true, 0},
	{"red", false, 0}, {"coral", false, 15}, {"rust", false, 20}, {"orange", false, 30}, {"mustard", false, 50},
	{"yellow", false, 55}, {"olive", false, 75}, {"green", false, 125}, {"teal", false, 180},
	{"turquoise", false, 175}, {"blue", false, 220}, {"lavender", false, 265}, {"purple", false, 280},
	{"pink", false, 335}, {"burgundy", false, 345},
}

var colorSynonyms = map[string]string{
	"gray": "grey", "ivory": "cream", "off_white": "cream", "navy_blue": "navy",
	"maroon": "burgundy", "violet": "purple", "lilac": "lavender",
}

var colorsByName = func() map[string]Color {
	index := map[string]Color{}
	for _, color := range Colors {
		index[color.Name] = color
	}
	for synonym, name := range colorSynonyms {
		index[synonym] = index[name]
	}
	return index
}()

// FindColor finds a built-in colour by its name or a synonym.
func FindColor(word string) (Color, bool) {
	color, found := colorsByName[NormalizeWord(word)]
	return color, found
}

// NormalizeColor returns a colour's canonical spelling, which is the same for "Gray" and "grey".
func NormalizeColor(word string) string {
	if color, found := FindColor(word); found {
		return color.Name
	}
	return NormalizeWord(word)
}
