package spreadsheet

import (
	"bytes"

	"github.com/outfitguru/outfitguru/producers/wardrobe"
)

// maxEscapeBytes is the most that one byte of text takes in JSON, as in \u003c.
const maxEscapeBytes = 6

// EstimateSize returns upper bounds for a file's rows and for the text that it expands to, without parsing it.
func EstimateSize(chunks [][]byte) (rowCount, textBytes int) {
	rowCount, cellCount, byteCount := 1, 0, 0
	for _, chunk := range chunks {
		for _, separator := range []byte(",;\t|") {
			cellCount += bytes.Count(chunk, []byte{separator})
		}
		rowCount += bytes.Count(chunk, []byte("\n")) + bytes.Count(chunk, []byte("\r")) - bytes.Count(chunk, []byte("\r\n"))
		byteCount += len(chunk)
	}
	return min(rowCount, MaxRows), min(maxEscapeBytes*(byteCount+(cellCount+rowCount)*maxHeadingLength), MaxTextBytes)
}

// measureDraft returns the size in JSON of a draft's free text.
func measureDraft(draft wardrobe.ItemDraft) int {
	byteCount := measureJSON(draft.Name) + measureJSON(draft.Type) + measureJSON(valueOrEmpty(draft.ImageURL)) + measureJSON(valueOrEmpty(draft.Metadata))
	for _, color := range draft.Colors {
		byteCount += measureJSON(color) + stringHeaderBytes
	}
	return byteCount
}

// stringHeaderBytes is the memory that an element of a []string takes besides its text.
const stringHeaderBytes = 16

// measureJSON returns the size of a text after the escapes that multiply it.
func measureJSON(text string) int {
	byteCount := len(text)
	for _, character := range text {
		if character < ' ' || character == '<' || character == '>' || character == '&' || character == '\u2028' || character == '\u2029' {
			byteCount += maxEscapeBytes - 1
		}
	}
	return byteCount
}
