// Package text validates free text from users. Valid text is stored and returned unchanged.
package text

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/outfitguru/outfitguru/internal/apierror"
)

// CheckString rejects text that is longer than limit characters, or that Postgres could not store.
func CheckString(field, text string, limit int) error {
	length := utf8.RuneCountInString(text)
	switch {
	case length > limit:
		return apierror.Invalid(field, "must be at most %d characters, not %d", limit, length)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return apierror.Invalid(field, "must be UTF-8 text without NUL characters")
	}
	return nil
}

// CheckAll rejects a value that holds, at any depth, text that Postgres could not store or a number that JSON cannot represent.
func CheckAll(value any) error {
	data, err := json.Marshal(value)
	decoder := jsontext.NewDecoder(bytes.NewReader(data))
	for err == nil {
		var token jsontext.Token
		token, err = decoder.ReadToken()
		if err == nil {
			err = CheckString(string(decoder.StackPointer()), token.String(), math.MaxInt)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// CheckRequired is [CheckString] for text that must not be blank.
func CheckRequired(field, text string, limit int) error {
	if strings.TrimSpace(text) == "" {
		return apierror.Invalid(field, "must not be blank")
	}
	return CheckString(field, text, limit)
}
