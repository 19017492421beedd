package api

import (
	"github.com/outfitguru/outfitguru/schemas"
)

// Inputs that several resources share.
type (
	// createInput is a write that has only a body.
	createInput[Draft any] struct {
		WriteInput
		Body Draft
	}
	// deleteInput is a write that deletes one aggregate.
	deleteInput struct {
		WriteInput
		Precondition
		ID schemas.ID `path:"id"`
	}
	// getInput is a read of one aggregate.
	getInput struct {
		ReadInput
		ID schemas.ID `path:"id"`
	}
	// listInput is a read of a list that has no filter.
	listInput struct {
		ReadInput
		PageInput
	}
)

// bodyOnly is an input or output that has only a body.
type bodyOnly[Body any] struct{ Body Body }
