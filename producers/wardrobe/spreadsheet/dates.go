package spreadsheet

import (
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

var (
	dateOrders = [2]string{"dmy", "mdy"}
	// dateLayouts match a date's parts, joined by spaces, in each order. A leading year or a named month parses the same in both.
	dateLayouts = [2][]string{
		{"2006 1 2", "2 1 2006", "2 1 06", "20060102", "2 Jan 2006", "Jan 2 2006", "2006 Jan 2", "2 Jan 06", "Jan 2 06"},
		{"2006 1 2", "1 2 2006", "1 2 06", "20060102", "2 Jan 2006", "Jan 2 2006", "2006 Jan 2", "2 Jan 06", "Jan 2 06"},
	}
	daylessLayouts = []string{"2006", "2006 1", "1 2006", "Jan 2006", "2006 Jan", "Jan 06"}

	timeOfDay = regexp.MustCompile(`(?:t|,? +(?:at )?)\d\d?:\d\d.*$`)
	datePart  = regexp.MustCompile(`\d+|\pL+`)
	// yearAtEitherEnd matches 24-02-01.
	yearAtEitherEnd = regexp.MustCompile(`^\d\d-\d\d-\d\d$`)
	dateFillers     = newStringSet("st, nd, rd, th, of, the, 年, 月, 日, mon, monday, tue, tues, tuesday, wed, wednesday, thu, thur, thurs, thursday, fri, friday, sat, saturday, sun, sunday")
	longMonths      = newStringSet("january, february, march, april, june, july, august, sept, september, october, november, december")
)

// parseDateCandidates returns a date as YYYY-MM-DD, for each order.
func parseDateCandidates(value string) (dates [2]string) {
	if yearAtEitherEnd.MatchString(value) {
		return dates
	}
	parts := normalizeDateParts(value)
	return [2]string{parseDate(parts, dateLayouts[0]), parseDate(parts, dateLayouts[1])}
}

// lacksDay reports whether a value is only a year or a month, which is not an error but is not a date.
func lacksDay(value string) bool { return parseDate(normalizeDateParts(value), daylessLayouts) != "" }

// normalizeDateParts turns "Thursday, February 1st, 2024 09:30" into "feb 1 2024".
func normalizeDateParts(value string) string {
	var parts []string
	for _, part := range datePart.FindAllString(timeOfDay.ReplaceAllString(strings.ToLower(norm.NFKC.String(value)), ""), -1) {
		if longMonths[part] {
			parts = append(parts, part[:3])
		} else if !dateFillers[part] {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " ")
}

func parseDate(parts string, layouts []string) string {
	for _, layout := range layouts {
		if strings.Count(layout, " ") != strings.Count(parts, " ") {
			continue
		}
		if day, err := time.Parse(layout, parts); err == nil {
			return day.Format(time.DateOnly)
		}
	}
	return ""
}

// parseDateOrder returns the order that a heading such as "Bought (dd/mm/yyyy)" states, if any.
func parseDateOrder(heading string) string {
	heading = normalizeKey(heading)
	switch {
	case strings.Contains(heading, "ddmmyy"):
		return "dmy"
	case strings.Contains(heading, "mmddyy"):
		return "mdy"
	}
	return ""
}
