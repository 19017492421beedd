// Package validate checks restored events against the rules that their requests had to pass.
package validate

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/schemas"
)

var validators = sync.Pool{New: func() any { return huma.NewModelValidator() }}

// CheckConstraints applies the limits in a draft's struct tags, as the API does to a request's body.
func CheckConstraints(draft any) error {
	var value any
	data, err := json.Marshal(draft)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		return err
	}
	validator := validators.Get().(*huma.ModelValidator)
	defer validators.Put(validator)
	// The detail's own text would quote the value, which may be personal data.
	if detail, found := errors.AsType[*huma.ErrorDetail](errors.Join(validator.Validate(reflect.TypeOf(draft), value)...)); found {
		return fmt.Errorf("%s: %s", detail.Location, detail.Message)
	}
	return nil
}

// CheckAggregateID returns an error if stateID is zero, or differs from the id in the event's envelope.
func CheckAggregateID(event schemas.Event, stateID schemas.ID) error {
	if aggregateID := event.Meta().AggregateID; aggregateID != stateID || stateID.IsZero() {
		return fmt.Errorf("aggregateId is %s, and the state's id is %s", aggregateID, stateID)
	}
	return nil
}
