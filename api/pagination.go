package api

import (
	"encoding/base64"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/text"
)

// PageInput is embedded in the input of every list.
type PageInput struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"100"`
	Cursor string `query:"cursor" maxLength:"1000" doc:"The nextCursor of the previous page"`
}

// Page is one page of a list.
type Page[Item any] struct {
	Items      []Item  `json:"items"`
	NextCursor *string `json:"nextCursor" doc:"Null on the last page. A page of large items may have fewer than limit items without being the last"`
}

// listPage calls a reader's keyset-paginated list, and converts between its keys and opaque cursors. list returns an
// empty nextKey on the last page.
func listPage[Item any](in PageInput, list func(after string, limit int) (items []Item, nextKey string, err error)) (Page[Item], error) {
	after, err := base64.RawURLEncoding.DecodeString(in.Cursor)
	if err != nil || text.CheckString("", string(after), len(after)) != nil {
		return Page[Item]{}, apierror.InvalidCursor()
	}
	items, nextKey, err := list(string(after), in.Limit)
	result := Page[Item]{Items: append([]Item{}, items...)}
	if nextKey != "" {
		result.NextCursor = new(base64.RawURLEncoding.EncodeToString([]byte(nextKey)))
	}
	return result, err
}
