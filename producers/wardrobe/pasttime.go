package wardrobe

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/producers"
)

// maxClockSkew is how far in the future a wear or a wash may be dated. A whole day allows for a device's fast clock,
// and for an outfit that is logged the night before.
const maxClockSkew = 24 * time.Hour

// ResolvePastTime validates the time of a wear or a wash, and returns now if at is nil. field names it in errors.
func ResolvePastTime(field string, at *time.Time, now time.Time) (time.Time, error) {
	switch {
	case at == nil:
		return now, nil
	case at.After(now.Add(maxClockSkew)):
		return time.Time{}, apierror.Invalid(field, "must not be more than a day in the future")
	case at.Year() < 1900:
		return time.Time{}, apierror.Invalid(field, "must not be before 1900")
	}
	return producers.TruncateToMicroseconds(*at), nil
}
