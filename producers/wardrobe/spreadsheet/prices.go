package spreadsheet

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/outfitguru/outfitguru/internal/domain/currency"
	"github.com/outfitguru/outfitguru/schemas"
)

// noCurrency is the ISO 4217 code for none.
const noCurrency = "XXX"

var (
	decimalMarks = [2]string{"point", "comma"}
	// numberPatterns match a number with each decimal mark. Digits are grouped in threes, or as in India.
	numberPatterns = [2]*regexp.Regexp{
		regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$`),
		regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?$`),
	}
	groupSeparatorRemover = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "’", "")
	priceParts            = regexp.MustCompile(`^((?:[\pL\p{Sc}]*\pL\.|[\pL\p{Sc} ]*)) ?([.,]?\d(?:[\d., '’]*\d)?)(?:[.,][-–])?([\pL\p{Sc} ]*)\.?$`)
	headingWord           = regexp.MustCompile(`[\pL\p{Sc}]*\p{Sc}|[\pL\d]+`)
	noPriceWords          = newStringSet("free, gift, gifted, present, inherited, handmedown, handmade")

	// currencySymbols maps a symbol to the space-separated codes that it may mean.
	currencySymbols = map[string]string{
		"€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₴": "UAH",
		"₦": "NGN", "₱": "PHP", "₫": "VND", "฿": "THB", "zł": "PLN", "kč": "CZK", "円": "JPY", "us$": "USD", "ca$": "CAD", "c$": "CAD",
		"a$": "AUD", "au$": "AUD", "nz$": "NZD", "hk$": "HKD", "s$": "SGD", "mx$": "MXN", "r$": "BRL",
		"$": dollarCodes, "dollars": dollarCodes, "¥": "JPY CNY", "kr": "SEK NOK DKK ISK", "rs": "INR PKR LKR NPR", "fr": "CHF XOF XAF",
	}
)

const dollarCodes = "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP BRL"

func (r *rowParser) parsePrice(row row, entry *Entry, addToMetadata func(column int)) error {
	value := r.getValue(row, priceField)
	if value == "" || noPriceWords[normalizeKey(value)] {
		addToMetadata(r.columns[priceField])
		return nil
	}
	amount, problem := r.amountFormat.parseValue(value)
	if exact := parseAmountCandidates(value)[0]; r.getValue(row, idField) != "" && row.getCell(r.columns[priceField]) == "'"+exact {
		amount, problem = exact, "" // as exported
	}
	if problem != "" {
		return r.newCellError(row, priceField, problem)
	}
	_, priceCurrencies := splitPrice(value)
	columnCurrencies := r.getValue(row, currencyField)
	columnCurrencies = cmp.Or(lookUpCurrencies(columnCurrencies), strings.ToUpper(columnCurrencies))
	if isSingleCurrency(priceCurrencies) && columnCurrencies != "" && !strings.Contains(columnCurrencies, priceCurrencies) {
		return r.newCellError(row, currencyField, "is not the currency of the price beside it: keep one of them")
	}
	code := r.defaultCurrency
	switch possible := cmp.Or(priceCurrencies, columnCurrencies); {
	case isSingleCurrency(priceCurrencies):
		code = priceCurrencies
	case isSingleCurrency(columnCurrencies):
		code = columnCurrencies
	case isSingleCurrency(r.headingCurrency) && (possible == "" || strings.Contains(possible, r.headingCurrency)):
		code = r.headingCurrency
	case columnCurrencies != "" && lookUpCurrencies(r.getValue(row, currencyField)) == "":
		return r.newCellError(row, currencyField, "is not a currency code such as EUR")
	default:
		entry.hasDefaultCurrency = true
	}
	entry.Draft.Price = &schemas.Money{Amount: amount, Currency: code}
	return nil
}

func isSingleCurrency(currencies string) bool { return len(currencies) == len(noCurrency) }

func looksLikePrice(value string) bool { return hasDigit(value) || noPriceWords[normalizeKey(value)] }

// splitPrice splits "€ 12,50" into its number and its possible currencies. Both are empty if value is not a price.
func splitPrice(value string) (number, currencies string) {
	parts := priceParts.FindStringSubmatch(norm.NFKC.String(value))
	if parts == nil {
		return "", ""
	}
	for mark := range strings.FieldsSeq(parts[1] + " " + parts[3]) {
		switch named := lookUpCurrencies(mark); {
		case named != "" && (currencies == "" || strings.Contains(currencies, named)):
			currencies = named
		case named == "" || !strings.Contains(named, currencies):
			return "", ""
		}
	}
	return parts[2], currencies
}

// parseAmountCandidates returns a price as a plain decimal, for each decimal mark.
func parseAmountCandidates(value string) (amounts [2]string) {
	number, _ := splitPrice(value)
	for n, numeral := range numberPatterns {
		if parts := numeral.FindStringSubmatch(number); parts != nil && number != "" {
			whole := cmp.Or(strings.TrimLeft(groupSeparatorRemover.Replace(parts[1]), "0"), "0")
			amounts[n] = strings.TrimSuffix(whole+"."+parts[2], ".")
		}
	}
	return amounts
}

// cutCurrency splits a heading such as "Price in €" into the key of its other words and its possible currencies.
func cutCurrency(heading string) (rest, currencies string) {
	for _, word := range headingWord.FindAllString(heading, -1) {
		if named := lookUpCurrencies(word); named != "" {
			currencies = named
		} else if !strings.EqualFold(word, "in") {
			rest += normalizeKey(word)
		}
	}
	return rest, currencies
}

// lookUpCurrencies lists the codes that a symbol or a code may mean, separated by spaces.
func lookUpCurrencies(mark string) string {
	return cmp.Or(currencySymbols[strings.ToLower(strings.TrimSuffix(mark, "."))], parseISOCode(strings.Trim(mark, "$")))
}

func parseISOCode(text string) string {
	if code := strings.ToUpper(text); currency.IsCode(code) {
		return code
	}
	return ""
}
