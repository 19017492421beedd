package analytics

import (
	"cmp"
	"fmt"
	"sync"
	"time"
	_ "time/tzdata" // days must follow any zone that a profile can name, on any host

	"github.com/shopspring/decimal"
)

// The figures that are counted, each with its key and what it sums.
const (
	itemsAdded     = "added"      // count: items, retired or not
	itemsRetired   = "retired"    // count: items
	outfitsWorn    = "worn"       // count: wears
	itemsNeverWorn = "never_worn" // count: owned items
	valueOwned     = "value"      // by currency; count: owned items with a price; amount: their prices
	costOfWears    = "cost"       // by currency; count: wears of items with a price, retired or not; amount: their prices
	ratingsGiven   = "ratings"    // by occasion; count: ratings; amount: their sum
	gapsByStatus   = "gaps"       // by status; count: gaps

	// The first three figures are also counted under these suffixes, by YYYY-MM-DD and by YYYY-MM.
	byDay   = "_by_day"
	byMonth = "_by_month"

	// Triggers add these to the overall figures.
	usersCounted = "users"      // count: users
	typeWears    = "type_wears" // by built-in type; count: wears of items
)

type counterKey struct{ userID, figure, key string }

type counter struct {
	count  int64
	amount decimal.Decimal
}

// counterDeltas holds changes to users' counters, which are the rows of analytics.tallies.
// A sign parameter is 1 to add a contribution and -1 to subtract it.
type counterDeltas map[counterKey]counter

func (t counterDeltas) addCount(userID, figure, key string, count int64) {
	mapKey := counterKey{userID, figure, key}
	sum := t[mapKey]
	sum.count += count
	t[mapKey] = sum
}

func (t counterDeltas) addCountAndAmount(userID, figure, key string, count int64, amount decimal.Decimal) {
	mapKey := counterKey{userID, figure, key}
	sum := t[mapKey]
	t[mapKey] = counter{sum.count + count, sum.amount.Add(amount)}
}

func (t counterDeltas) countByPeriod(userID, figure, day string, sign int64) {
	t.addCount(userID, figure, "", sign)
	t.addCount(userID, figure+byDay, day, sign)
	t.addCount(userID, figure+byMonth, day[:len("YYYY-MM")], sign)
}

func (t counterDeltas) countFact(key aggregateKey, f fact, zone string, sign int64) {
	switch {
	case key.kind == wearKind && !f.wornAt.IsZero():
		t.countByPeriod(key.userID, outfitsWorn, formatLocalDate(f.wornAt, zone), sign)
	case key.kind == feedbackKind && f.rating != 0:
		t.addCountAndAmount(key.userID, ratingsGiven, f.label, sign, decimal.NewFromInt(sign*int64(f.rating)))
	case key.kind == gapKind && f.label != "":
		t.addCount(key.userID, gapsByStatus, f.label, sign)
	}
}

// countDescription counts the part of an item's contribution that does not depend on its wears.
func (t counterDeltas) countDescription(userID string, d itemDescription, zone string, sign int64) error {
	if d.addedAt.IsZero() {
		return nil
	}
	addedOn := cmp.Or(d.acquiredOn, formatLocalDate(d.addedAt, zone))
	if !d.retiredAt.IsZero() {
		retiredOn := formatLocalDate(d.retiredAt, zone)
		t.countByPeriod(userID, itemsRetired, retiredOn, sign)
		addedOn = min(addedOn, retiredOn) // an item cannot be retired before it is added
	}
	t.countByPeriod(userID, itemsAdded, addedOn, sign)

	if d.price == "" {
		return nil
	}
	price, err := decimal.NewFromString(d.price)
	if err != nil {
		return fmt.Errorf("parse item price %q: %w", d.price, err)
	}
	price = price.Mul(decimal.NewFromInt(sign))
	t.addCountAndAmount(userID, costOfWears, d.currency, 0, price)
	if d.isOwned() {
		t.addCountAndAmount(userID, valueOwned, d.currency, sign, price)
	}
	return nil
}

// countItemWears counts the part of an item's contribution that depends on its wears.
func (t counterDeltas) countItemWears(userID string, i itemState, sign int64) {
	if i.price != "" {
		t.addCount(userID, costOfWears, i.currency, sign*i.wears)
	}
	if i.isOwned() && i.wears == 0 {
		t.addCount(userID, itemsNeverWorn, "", sign)
	}
}

// locationCache maps a zone name to its *time.Location, because loading one reads a file.
var locationCache sync.Map

// formatLocalDate returns the date in a time zone, or in UTC if the zone is unknown.
func formatLocalDate(at time.Time, zoneName string) string {
	zone, found := locationCache.Load(zoneName)
	if !found {
		loaded, _ := time.LoadLocation(zoneName)
		zone = cmp.Or(loaded, time.UTC)
		locationCache.Store(zoneName, zone)
	}
	return at.In(zone.(*time.Location)).Format(time.DateOnly)
}
