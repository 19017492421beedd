package profile

import (
	"strings"
	"testing"
)

func TestNormalizeSubject_ResolvesOrExplains(t *testing.T) {
	t.Parallel()
	for word, expected := range map[string]string{
		"Skirts": "skirt", "dresses": "dress", "T-shirts": "t_shirt", "jumpers": "sweater", "scarves": "scarf", "sandal": "sandals",
		"oxfords": "dress_shoes", "Grays": "grey", "navy blue": "navy", "denim": "denim", "khakis": "chinos",
		"Clay": "clay", "capes": "capes", "denim jacket": "denim_jacket", "blue green": "blue_green",
	} {
		if actual, err := normalizeSubject("likes[0]", word); actual != expected || err != nil {
			t.Errorf("%q: actual = %q, %v, expected %q", word, actual, err, expected)
		}
	}
	for word, expected := range map[string]string{
		"shoes": "name types", "Footwear": "name types", "tops": "name types", "accessories": "name types", "one-piece": "name types",
		"Black oxfords": "give its id", "brown shoes": "give its id",
	} {
		if _, err := normalizeSubject("likes[0]", word); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: error = %v, expected one that contains %q", word, err, expected)
		}
	}
}
