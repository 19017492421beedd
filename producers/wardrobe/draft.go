package wardrobe

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/schemas"
)

// ItemDraft describes a new item. Omitted fields default to those of its type.
type ItemDraft struct {
	ID   *schemas.ID `json:"id,omitempty" doc:"The caller's own id for it"`
	Name string      `json:"name" maxLength:"200" example:"Navy coat"`
	Type string      `json:"type" maxLength:"60" example:"coat" doc:"A type from /v1/vocabulary, or any word if a slot is given"`
	ItemDetails
}

// ItemDetails are the parts of an item that have a default, or may be absent.
type ItemDetails struct {
	Slot            string             `json:"slot,omitempty" enum:"top,bottom,one_piece,mid_layer,outerwear,footwear,accessory,base_layer"`
	Colors          []string           `json:"colors,omitempty" maxItems:"10"`
	Formality       *schemas.Formality `json:"formality,omitempty"`
	Clo             *float64           `json:"clo,omitempty" minimum:"0" maximum:"5" doc:"Warmth: a t-shirt is 0.08, a coat 0.6"`
	Rain            string             `json:"rain,omitempty" enum:"damaged,none,resistant,waterproof"`
	WearsBeforeWash *int               `json:"wearsBeforeWash,omitempty" minimum:"0" maximum:"100" doc:"0 if wearing never makes it dirty"`
	Price           *schemas.Money     `json:"price,omitempty"`
	AcquiredOn      *string            `json:"acquiredOn,omitempty" format:"date"`
	ImageURL        *string            `json:"imageUrl,omitempty" maxLength:"2000" doc:"An http or https URL, which is never fetched"`
	Metadata        *schemas.JSON      `json:"metadata,omitempty" doc:"The caller's own object, up to 8 KiB"`
	Laundry         string             `json:"laundry,omitempty" enum:"clean,dirty"`
	Availability    string             `json:"availability,omitempty" enum:"available,lent,repair,stored"`
}

// ItemPatch changes the fields that it names. A new type leaves the other fields as they are.
type ItemPatch struct {
	Name *string `json:"name,omitempty" maxLength:"200"`
	Type *string `json:"type,omitempty" maxLength:"60"`
	ItemDetails
	// Cleared lists the fields that were sent as null.
	Cleared []string `json:"cleared,omitempty" hidden:"true"`
}

// Clearable lists the fields that a patch may set to null.
var Clearable = []string{"colors", "price", "acquiredOn", "imageUrl", "metadata"}

// UnmarshalJSON distinguishes a field that is null from one that is absent.
func (p *ItemPatch) UnmarshalJSON(data []byte) error {
	type withoutMethods ItemPatch
	var fields map[string]json.RawMessage
	err := cmp.Or(json.Unmarshal(data, (*withoutMethods)(p)), json.Unmarshal(data, &fields))
	p.Cleared = slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(name string) bool { return string(fields[name]) != "null" })
	return err
}

// newItem applies a type's defaults, and then the draft.
func newItem(id schemas.ID, draft ItemDraft, now time.Time) (item, error) {
	garmentType, isKnown := garment.FindType(draft.Type)
	if !isKnown && draft.Slot == "" {
		return item{}, apierror.Invalid("type", "is not a built-in type: give a slot too, or choose from /v1/vocabulary")
	} else if !isKnown {
		garmentType = garment.CustomType(draft.Type, draft.Slot)
	}
	created := newDefaultItem(id, draft.Name, garmentType, now)
	if draft.Laundry == Clean {
		draft.Laundry = "" // it is not a wash, which would cancel backdated wears
	}
	err := created.applyDetails(draft.ItemDetails, now)
	return created, err
}

func newDefaultItem(id schemas.ID, name string, garmentType garment.Type, addedAt time.Time) item {
	return item{Item: schemas.Item{
		ID: id, Name: name, Type: garmentType.Name, Slot: garmentType.Slot, Colors: []string{}, Formality: schemas.Formality(garmentType.Formality),
		Clo: garmentType.Clo, Rain: garmentType.Rain, WearsBeforeWash: garmentType.WearsBeforeWash, Availability: Available, AddedAt: addedAt,
	}}
}

func (i *item) applyPatch(patch ItemPatch, now time.Time) error {
	setIfPresent(&i.Name, patch.Name)
	if patch.Type != nil {
		i.Type = *patch.Type
		if garmentType, isKnown := garment.FindType(i.Type); isKnown {
			i.Type = garmentType.Name
		}
	}
	for _, field := range patch.Cleared {
		switch field {
		case "colors":
			i.Colors = []string{}
		case "price":
			i.Price = nil
		case "acquiredOn":
			i.AcquiredOn = nil
		case "imageUrl":
			i.ImageURL = nil
		case "metadata":
			i.Metadata = nil
		default:
			return apierror.Invalid(field, "cannot be null")
		}
	}
	return i.applyDetails(patch.ItemDetails, now)
}

func (i *item) applyDetails(details ItemDetails, now time.Time) (err error) {
	i.Slot, i.Rain, i.Availability = cmp.Or(details.Slot, i.Slot), cmp.Or(details.Rain, i.Rain), cmp.Or(details.Availability, i.Availability)
	i.AcquiredOn, i.ImageURL = cmp.Or(details.AcquiredOn, i.AcquiredOn), cmp.Or(details.ImageURL, i.ImageURL)
	setIfPresent(&i.Formality, details.Formality)
	setIfPresent(&i.Clo, details.Clo)
	setIfPresent(&i.WearsBeforeWash, details.WearsBeforeWash)
	if details.Colors != nil {
		i.Colors = slices.Clone(details.Colors)
	}
	storedPrice := i.Price
	if details.Price != nil {
		i.Price = &schemas.Money{Amount: details.Price.Amount, Currency: strings.ToUpper(details.Price.Currency)}
	}
	if details.Metadata != nil {
		i.Metadata, err = normalizeMetadata(*details.Metadata)
		if err != nil {
			return err
		}
	}
	if err := i.setLaundry(details.Laundry, now); err != nil {
		return err
	}
	return cmp.Or(checkItem(i.Item), checkNewCurrency(storedPrice, i.Price))
}

func setIfPresent[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
