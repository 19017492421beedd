package commentparser

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a word or a punctuation mark in the lexicon's spelling, with its byte offsets in the text.
type word struct {
	text       string
	start, end int
}

var dropApostrophes = strings.NewReplacer("'", "", "’", "", "`", "")

// splitWords lowers case, drops apostrophes and expands contractions, so "Didn't" and "didnt" are both "did not".
func splitWords(text string) []word {
	words := make([]word, 0, len(text)/4+2)
	for offset := 0; offset < len(text); {
		end := findWordEnd(text, offset)
		if end == offset {
			_, size := utf8.DecodeRuneInString(text[offset:])
			end += size
			if mark := normalizePunctuation(text, offset, end); mark != "" {
				words = append(words, word{mark, offset, end})
			}
		} else {
			spelling := strings.ToLower(text[offset:end])
			if strings.ContainsAny(spelling, "'’`") {
				spelling = dropApostrophes.Replace(spelling)
			}
			for part := range strings.SplitSeq(getLexicon().normalizeSpelling(spelling), " ") {
				words = append(words, word{part, offset, end})
			}
		}
		offset = end
	}
	return words
}

// findWordEnd finds the end of the word that starts at start. Apostrophes and decimal points inside it are part of it.
func findWordEnd(text string, start int) int {
	end := start
	for i, r := range text[start:] {
		offset := start + i
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			end = offset + utf8.RuneLen(r)
		case end == start || end != offset:
			return end
		case r == '.' && isDigit(text, offset-1) && isDigit(text, offset+1):
		case r != '\'' && r != '’' && r != '`':
			return end
		}
	}
	return end
}

func isDigit(text string, offset int) bool {
	return offset < len(text) && '0' <= text[offset] && text[offset] <= '9'
}

// normalizePunctuation reduces punctuation to a full stop, a question mark or a comma. Other symbols count if the lexicon has them.
func normalizePunctuation(text string, start, end int) string {
	switch mark := text[start:end]; mark {
	case " ":
		return ""
	case ".", "!", "\n":
		return "."
	case ",", ";", ":", "(", ")", "–", "—", "…":
		return ","
	case "-":
		if findWordEnd(text, end) > end && start > 0 && text[start-1] != ' ' && text[start-1] != '-' {
			return "" // a hyphen, not a dash
		}
		return ","
	default:
		if getLexicon().phrases.next[mark] == nil {
			return ""
		}
		return mark
	}
}

// collapseRepeats shortens each run of three or more of a letter to keptCount: "sooo" becomes "so".
func collapseRepeats(text string, keptCount int) string {
	var collapsed strings.Builder
	for text != "" {
		run := 1
		for run < len(text) && text[run] == text[0] {
			run++
		}
		if run < 3 {
			collapsed.WriteString(text[:run])
		} else {
			collapsed.WriteString(text[:keptCount])
		}
		text = text[run:]
	}
	return collapsed.String()
}

func hasRepeatedLetters(text string) bool {
	for i := 2; i < len(text); i++ {
		if text[i-2] == text[i-1] && text[i-1] == text[i] {
			return true
		}
	}
	return false
}
