// Package currency lists the ISO 4217 codes.
package currency

import (
	"slices"
	"sync"

	current "github.com/bojanz/currency"
	historical "golang.org/x/text/currency"
)

// ListCodes returns every code in ascending order, including withdrawn ones and XXX. The caller must not modify it.
// It needs both libraries: x/text's table dates from 2017 and lacks VES, SLE and ZWG, and the other has only codes in use.
var ListCodes = sync.OnceValue(func() []string {
	codes := append([]string{historical.XXX.String()}, current.GetCurrencyCodes()...)
	for units := historical.Query(historical.Historical, historical.NonTender); units.Next(); {
		codes = append(codes, units.Unit().String())
	}
	slices.Sort(codes)
	return slices.Compact(codes)
})

// IsCode reports whether code is an upper-case ISO 4217 code.
func IsCode(code string) bool {
	_, found := slices.BinarySearch(ListCodes(), code)
	return found
}
