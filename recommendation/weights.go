package recommendation

// costPoints is the unit of cost: the outfit with the fewest is best. They are integers, so sums are exact in any order.
type costPoints = int

// The weights. They are initial values, not yet tuned on real feedback.
const (
	// Formality, scaled by the occasion's importance.
	overdressedCost     = 200 // for each level
	underdressedCost    = 2 * overdressedCost
	formalityCentreCost = 40  // for each level between the centres of the two ranges, so that the most typical item ranks first
	outdoorShare        = 0.5 // of these, for a coat or an accessory, which is removed indoors
	tailoringBonus      = 240 // subtracted for a tailored jacket over separates, from level formalLevel
	formalLevel         = 4

	// Warmth, for the square of the deviation in clo.
	coldOutdoorsCost     = 3500
	hotOutdoorsCost      = 2000
	indoorDeviationCost  = 2000
	noCoatCost           = 40 // for each degree below coatBelowC
	outOfSeasonCost      = 25 // for each degree that is too cold for bare skin, or too hot for boots, jeans or a coat
	winterAccessoryBonus = 60 // subtracted for a hat, a scarf or gloves below winterAccessoriesBelowC

	// Rain. Heavy rain doubles each.
	rainExposureCost      = 240 // with no cover
	resistantCoatExposure = 0.3 // of that, under a coat that only resists water
	plainCoatExposure     = 0.5 // and under any other that rain does not damage
	wetFeetCost           = 40
	rainDamageCost        = 150 // for an item that rain damages, and for sandals

	// Preferences.
	likingWeight      = 200 // times score times confidence
	strongDislikeCost = 150
	attributeShare    = 0.5 // of an opinion of its colour or type, which applies to an item without an opinion of its own
	wornTodayCost     = 120 // falls linearly to 0 over recentWearDays

	// Composition.
	optionalItemCost        = 40 // for any optional item, so that one is added only if it lowers another cost
	clashCost               = 70 // for each clashing pair of colours or styles
	wrongPurposeCost        = 150
	swimwearCost            = 2000
	emptySlotCost           = 1_000_000 // outweighs all else, so an outfit is complete whenever it can be
	repeatedItemCost        = 80        // for each garment that an alternative shares with an earlier outfit
	maxAlternativeExtraCost = 600       // an alternative this far behind the best is not offered
	halfScoreCost           = 1000      // the points that give a score of 0.5
	scoreSpread             = 400
)

// The thresholds.
const (
	indoorMinClo            = 0.5
	indoorMaxClo            = 1.0
	toleranceClo            = 0.08 // an outdoor deviation that costs nothing
	noticeableClo           = 0.25 // a deviation that the explanation mentions
	exerciseClo             = 0.35 // subtracted from the requirement for a workout
	thermalClo              = 0.1  // from which a base layer is worn for warmth
	coatBelowC              = 12
	coatLimitC              = 34 // times (1 - clo): a parka is too much above 10 °C, a jacket above 20
	hotAboveC               = 25
	exposedSkinBelowC       = 18
	exposedLegsBelowC       = 10 // a skirt or a dress is chilly
	warmAccessoriesBelowC   = 8  // hats, scarves, gloves and thermals are no help above this
	winterAccessoriesBelowC = 3
	windChillFromMs         = 3   // wind beyond this chills
	chillPerMs              = 0.5 // in degrees
	maxChillC               = 6
	umbrellaMaxMs           = 11
	recentWearDays          = 7
	clashFromHue            = 50 // degrees; closer hues are shades of one colour
	clashToHue              = 130
	noticeableC             = 3 // degrees too cold for an item that the explanation mentions
	noticeableLike          = 0.08
)
