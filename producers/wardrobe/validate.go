package wardrobe

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/currency"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/schemas"
)

// The limits of a wardrobe and of an item.
const (
	MaxItems           = 20_000
	maxNameLength      = 200
	maxWordLength      = 60
	maxColorCount      = 10
	maxClo             = 5
	maxWearsBeforeWash = 100
	maxURLLength       = 2000
	MaxMetadataBytes   = 8 << 10
	maxMetadataDepth   = 10
)

// Available is the one availability in which an item can be worn.
const Available = "available"

// Availabilities lists the values of an item's availability.
var Availabilities = []string{Available, "lent", "repair", "stored"}

var (
	decimalPattern      = regexp.MustCompile(`^(0|[1-9][0-9]{0,11})(\.[0-9]{1,4})?$`)
	currencyCodePattern = regexp.MustCompile(`^[A-Z]{3}$`)
)

// checkItem returns the first rule that an item breaks.
func checkItem(i schemas.Item) error {
	return cmp.Or(
		text.CheckRequired("name", i.Name, maxNameLength),
		text.CheckRequired("type", i.Type, maxWordLength),
		checkOneOf("slot", i.Slot, garment.Slots),
		checkColors(i.Colors),
		checkRange("formality.min", i.Formality.Min, 0, len(garment.FormalityNames)-1),
		checkRange("formality.max", i.Formality.Max, i.Formality.Min, len(garment.FormalityNames)-1),
		checkRange("clo", i.Clo, 0, maxClo),
		checkOneOf("rain", i.Rain, garment.RainRatings),
		checkRange("wearsBeforeWash", i.WearsBeforeWash, 0, maxWearsBeforeWash),
		checkPrice(i.Price),
		checkDate(i.AcquiredOn),
		checkURL(i.ImageURL),
		checkOneOf("availability", i.Availability, Availabilities),
	)
}

func checkOneOf(field, value string, allowed []string) error {
	if !slices.Contains(allowed, value) {
		return apierror.Invalid(field, "must be one of %s", strings.Join(allowed, ", "))
	}
	return nil
}

func checkRange[N int | float64](field string, value, minValue, maxValue N) error {
	if value >= minValue && value <= maxValue {
		return nil
	}
	return apierror.Invalid(field, "must be from %v to %v", minValue, maxValue)
}

func checkColors(colors []string) error {
	if len(colors) > maxColorCount {
		return apierror.Invalid("colors", "must be at most %d", maxColorCount)
	}
	for index, color := range colors {
		if text.CheckRequired("", color, maxWordLength) != nil {
			return text.CheckRequired(fmt.Sprintf("colors[%d]", index), color, maxWordLength)
		}
	}
	return nil
}

func checkPrice(price *schemas.Money) error {
	if price == nil {
		return nil
	}
	if !decimalPattern.MatchString(price.Amount) {
		return apierror.Invalid("price.amount", `must be a decimal such as "120.00": no sign, up to 12 digits and 4 decimal places`)
	}
	if !currencyCodePattern.MatchString(price.Currency) {
		return newCurrencyError()
	}
	return nil
}

// checkNewCurrency is separate from check because earlier releases stored any three letters, and those items stay valid.
func checkNewCurrency(stored, updated *schemas.Money) error {
	if updated == nil || currency.IsCode(updated.Currency) || stored != nil && stored.Currency == updated.Currency {
		return nil
	}
	return newCurrencyError()
}

func newCurrencyError() error {
	return apierror.Invalid("price.currency", "must be an ISO 4217 code such as EUR")
}

func checkDate(date *string) error {
	if date == nil {
		return nil
	}
	if day, err := time.Parse(time.DateOnly, *date); err != nil || day.Year() < 1900 || day.Year() > 2200 {
		return apierror.Invalid("acquiredOn", "must be a date from 1900 to 2200, as YYYY-MM-DD")
	}
	return nil
}

// checkURL allows only URLs that are safe to embed in a web page.
func checkURL(address *string) error {
	if address == nil {
		return nil
	}
	if parsed, err := url.Parse(*address); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return apierror.Invalid("imageUrl", "must be an http or https URL")
	}
	return text.CheckString("imageUrl", *address, maxURLLength)
}

// normalizeMetadata returns an object in its canonical compact form, with its numbers as they were written.
func normalizeMetadata(metadata schemas.JSON) (*schemas.JSON, error) {
	decoder := json.NewDecoder(strings.NewReader(string(metadata)))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil || object == nil {
		return nil, apierror.Invalid("metadata", "must be a JSON object")
	}
	if err := checkJSON(object, maxMetadataDepth); err != nil {
		return nil, err
	}
	compact, err := json.Marshal(object)
	if len(compact) > MaxMetadataBytes {
		return nil, apierror.Invalid("metadata", "must be at most %d bytes", MaxMetadataBytes)
	}
	return new(schemas.JSON(compact)), err
}

func checkJSON(value any, depth int) (err error) {
	if depth < 0 {
		return apierror.Invalid("metadata", "must be nested at most %d deep", maxMetadataDepth)
	}
	switch value := value.(type) {
	case string:
		return text.CheckString("metadata", value, MaxMetadataBytes)
	case []any:
		for _, element := range value {
			err = cmp.Or(err, checkJSON(element, depth-1))
		}
	case map[string]any:
		for key, element := range value {
			err = cmp.Or(err, checkJSON(key, depth), checkJSON(element, depth-1))
		}
	}
	return err
}
