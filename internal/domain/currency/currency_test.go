package currency_test

import (
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/domain/currency"
)

func TestIsCode(t *testing.T) {
	for codes, expected := range map[string]bool{"EUR USD XXX VES SLE ZWG XCG MRU DEM HRK BGN": true, "AAA ZZZ TBD eur EURO": false} {
		for code := range strings.FieldsSeq(codes) {
			if actual := currency.IsCode(code); actual != expected {
				t.Errorf("IsCode(%q) = %v", code, actual)
			}
		}
	}
}
