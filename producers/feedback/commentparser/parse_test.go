package commentparser_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/producers/feedback/commentparser"
)

var officeOutfit = []commentparser.Item{
	{Name: "Wool coat", Type: "coat", Slot: garment.Outerwear, Colors: []string{"navy"}},
	{Name: "White shirt", Type: "dress_shirt", Slot: garment.Top, Colors: []string{"white"}},
	{Name: "Grey trousers", Type: "dress_trousers", Slot: garment.Bottom, Colors: []string{"grey"}},
	{Name: "Black oxfords", Type: "dress_shoes", Slot: garment.Footwear, Colors: []string{"black"}},
}

// formatSigns returns a character for each worn item: + for praise, - for a complaint and . for no verdict.
func formatSigns(comment string, worn []commentparser.Item) string {
	marks := []byte(strings.Repeat(".", len(worn)))
	for _, v := range commentparser.Read(comment, worn).Verdicts {
		marks[v.Item] = '+'
		if v.Sentiment < 0 {
			marks[v.Item] = '-'
		}
	}
	return string(marks)
}

func checkSigns(t *testing.T, worn []commentparser.Item, expectedByComment map[string]string) {
	t.Helper()
	for comment, expected := range expectedByComment {
		if actual := formatSigns(comment, worn); actual != expected {
			t.Errorf("%q: got %s, expected %s", comment, actual, expected)
		}
	}
}

func TestRead_ReturnsSentimentAndExcerpt(t *testing.T) {
	t.Parallel()
	for comment, expected := range map[string][]commentparser.Verdict{
		"The coat worked, but I hated these shoes": {{Item: 0, Sentiment: 0.6, Text: "The coat worked"}, {Item: 3, Sentiment: -0.95, Text: "I hated these shoes"}},
		"the shoes hurt":               {{Item: 3, Sentiment: -0.8, Text: "the shoes hurt"}},
		"Shirt too tight!":             {{Item: 1, Sentiment: -0.8, Text: "Shirt too tight"}},
		"The trousers are a bit long.": {{Item: 2, Sentiment: -0.33, Text: "The trousers are a bit long"}},
	} {
		if actual := commentparser.Read(comment, officeOutfit).Verdicts; !reflect.DeepEqual(actual, expected) {
			t.Errorf("%q: got %v, expected %v", comment, actual, expected)
		}
	}
}

func TestRead_AssignsOpinionsToItems(t *testing.T) {
	t.Parallel()
	checkSigns(t, officeOutfit, map[string]string{ // coat, shirt, trousers, shoes
		"the shoes werent comfortable":                    "...-",
		"The shirt didn’t itch or crease":                 ".+..",
		"The pants are not long enough":                   "..-.",
		"I wanted to love this coat":                      "-...",
		"I wish the coat had pockets":                     "-...",
		"The shirt would be lovely if it were longer":     ".-..",
		"I was worried the shoes would hurt":              "....",
		"Pretty shirt, but it runs small":                 ".-..",
		"Although it creases, I love the shirt":           ".+..",
		"I'm sending the oxfords back, they pinch":        "...-",
		"I couldn't be happier with this coat":            "+...",
		"loved the coat hated the shoes":                  "+..-",
		"coat great shoes awful":                          "+..-",
		"Loved the coat and the shirt":                    "++..",
		"The coat, shirt and shoes were sooo good":        "++.+",
		"The coat worked but the shoes didn't":            "+..-",
		"I wore the coat. It was perfect.":                "+...",
		"The soles were slippery":                         "...-",
		"The shirt looked great with the trousers":        ".+..",
		"The shoes were comfier than my boots":            "...+",
		"Wore the coat, and the scarf was itchy":          "....",
		"My brown shoes are awful":                        "....",
		"My other coat is lovely":                         "....",
		"I wore the coat. The party was awful.":           "....",
		"It was great":                                    "....",
		"Le blazer est horrible mais la coat est superbe": "....",
	})
}

func TestRead_IgnoresAmbiguousEvidence(t *testing.T) {
	t.Parallel()
	for _, comment := range []string{
		"The shirt is pretty, but oh, that collar",
		"I love the trousers but they are a bit long",
		"The coat is fine if it stays indoors",
		"Size up in these shoes",
		"I loved the coat in the photo",
		"The shoes pinched at first",
		"I hoped for a soft, elegant coat",
		"I usually hate coats",
		"A smaller coat would be tight",
		"Most shoes hurt",
	} {
		if actual := formatSigns(comment, officeOutfit); actual != "...." {
			t.Errorf("%q: got %s, expected no verdict", comment, actual)
		}
	}
	jeans := []commentparser.Item{{Name: "Jeans", Type: "jeans", Slot: garment.Bottom}}
	if actual := formatSigns("It looks great with jeans", jeans); actual != "." {
		t.Errorf("praise of something else reached the jeans: %s", actual)
	}
}

func TestRead_TakesPolarityFromContext(t *testing.T) {
	t.Parallel()
	checkSigns(t, officeOutfit, map[string]string{ // coat, shirt, trousers, shoes
		"The shoes have no arch support":             "...-",
		"The shoes fit a little narrow":              "...-",
		"The shoes were a tight fit":                 "...-",
		"The shoes won't stop squeaking":             "...-",
		"The shoes were great until the sole split":  "...-",
		"These are not good sturdy shoes":            "...-",
		"The shoes don't rub, pinch or squeak":       "...+",
		"The shoes are good on slippery floors":      "...+",
		"Great shoes for people with sore feet":      "...+",
		"The shoes are the perfect fit":              "...+",
		"Lovely coat, I couldn't make it work":       "-...",
		"The shoes are wide enough":                  "...+",
		"Once broken in, the shoes were lovely":      "...+",
		"I don't think that this is a nice shirt":    ".-..",
		"The shirt hides my flaws":                   ".+..",
		"Disappointed, because the coat is pretty":   "-...",
		"A nice coat, just not for me":               "-...",
		"The trousers are darker than in the photos": "..-.",
	})
}

func TestRead_DistinguishesSimilarItems(t *testing.T) {
	t.Parallel()
	worn := []commentparser.Item{
		{Name: "Silk scarf", Type: "scarf", Slot: garment.Accessory, Colors: []string{"red"}},
		{Name: "Comfy scarf", Type: "scarf", Slot: garment.Accessory, Colors: []string{"gray"}},
		{Name: "Old Faithful", Type: "dirndl", Slot: garment.OnePiece},
	}
	checkSigns(t, worn, map[string]string{
		"The scarf itched":       "...",
		"The grey scarf itched":  ".-.",
		"The silk scarf itched":  "-..",
		"Loved the red one":      "+..",
		"I wore the comfy scarf": "...",
		"Old Faithful was great": "..+",
		"The dirndl pinched":     "..-",
	})
}

func TestRead_ReportsWearerWarmth(t *testing.T) {
	t.Parallel()
	for comment, expected := range map[string]int{
		"Too cold": -1, "I was freezing": -1, "The coat wasn't warm enough": -1, "The coat was too warm": 1,
		"I was sweating all day": 1, "It was a cold day": 0, "I wasn't too hot": 0,
	} {
		if actual := commentparser.Read(comment, officeOutfit); actual.Warmth != expected || len(actual.Verdicts) > 0 {
			t.Errorf("%q: got %v, expected warmth %d alone", comment, actual, expected)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"", "like", "too", "if, if? not the \xff", "didn't love the coat - or it's shoes", "great with jeans and boots"} {
		f.Add(seed, "Old coat")
	}
	f.Fuzz(func(t *testing.T, comment, name string) {
		worn := append([]commentparser.Item{{Name: name, Type: name, Slot: garment.Top, Colors: []string{name}}}, officeOutfit...)
		last := -1
		for _, v := range commentparser.Read(comment, worn).Verdicts {
			passage, _, _ := strings.Cut(v.Text, " … ")
			if size := math.Abs(v.Sentiment); v.Item <= last || !(size > 0 && size <= 1) || passage == "" || !strings.Contains(comment, passage) {
				t.Errorf("bad verdict %v after item %d", v, last)
			}
			last = v.Item
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const short = "The coat worked, but I hated these shoes. "
	for name, comment := range map[string]string{"short": short, "long": strings.Repeat(short, 95), "run-on": strings.Repeat("like a coat cold ", 235)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				commentparser.Read(comment, officeOutfit)
			}
		})
	}
}
