package commentparser

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// sense is what a phrase means.
type sense struct {
	role  role
	value float64
	kinds []string // the types and slots that a noun may stand for, or that have a part
	exact string   // the type or colour that the phrase names
}

// trieNode is a node in the trie of phrases, which has an edge for each word.
type trieNode struct {
	next  map[string]*trieNode
	sense *sense
}

type lexicon struct {
	phrases   trieNode
	spellings map[string]string
}

//go:embed lexicon/*.txt
var lexiconFiles embed.FS

var getLexicon = sync.OnceValue(loadLexicon)

// loadLexicon merges the files with the garment vocabulary. The files are embedded, so an error in one panics.
func loadLexicon() *lexicon {
	l := &lexicon{spellings: map[string]string{}}
	for _, name := range []string{"spellings", "grammar", "praise", "complaints", "garments", "foreign"} {
		text, err := lexiconFiles.ReadFile("lexicon/" + name + ".txt")
		if err == nil {
			err = l.parseFile(string(text))
		}
		if err != nil {
			panic(fmt.Errorf("lexicon %s: %w", name, err))
		}
	}
	for _, c := range garment.Colors {
		l.phrases.insertPattern([]string{c.Name}, &sense{role: roleColor, exact: c.Name})
	}
	for _, t := range garment.Types {
		for _, name := range append([]string{t.Name}, t.Synonyms...) {
			l.addType(strings.Split(garment.NormalizeWord(name), "_"), t.Name)
		}
	}
	return l
}

// addType adds a type's name in singular and plural. If the files list it as a noun, it keeps their wider meanings too.
func (l *lexicon) addType(phrase []string, typeName string) {
	head := phrase[len(phrase)-1]
	for _, form := range []string{head, inflectStem(head)[1], strings.TrimSuffix(head, "s")} {
		current := &l.phrases
		for _, word := range append(slices.Clip(phrase[:len(phrase)-1]), form) {
			current = current.getOrCreateChild(word)
		}
		if current.sense == nil {
			current.sense = &sense{role: roleNoun, exact: typeName}
		} else if current.sense.role == roleNoun && current.sense.exact == "" {
			current.sense = &sense{role: roleNoun, exact: typeName, kinds: current.sense.kinds}
		}
	}
}

// parseFile reads a file in the format that lexicon/grammar.txt describes.
func (l *lexicon) parseFile(text string) error {
	var current *sense
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			var err error
			current, err = parseHeading(line)
			if err != nil {
				return err
			}
			continue
		}
		for entry := range strings.SplitSeq(line, ", ") {
			if from, to, found := strings.Cut(entry, " = "); found {
				l.spellings[from] = to
			} else {
				l.phrases.insertPattern(strings.Fields(entry), current)
			}
		}
	}
	return nil
}

func parseHeading(line string) (*sense, error) {
	fields := strings.Fields(strings.Trim(line, "[]"))
	s := &sense{role: roleNames[fields[0]]}
	if s.role == roleUnknown {
		return nil, fmt.Errorf("heading %s: unknown role", line)
	}
	for _, field := range fields[1:] {
		if value, err := strconv.ParseFloat(field, 64); err == nil {
			s.value = value
		} else if t, _ := garment.FindType(field); t.Name == field || slices.Contains(garment.Slots, field) {
			s.kinds = append(s.kinds, field)
		} else {
			return nil, fmt.Errorf("heading %s: %q is not a number, type or slot", line, field)
		}
	}
	return s, nil
}

// insertPattern inserts every phrase that a pattern expands to. A phrase keeps its first sense.
func (n *trieNode) insertPattern(pattern []string, s *sense) {
	if len(pattern) == 0 {
		if n.sense == nil {
			n.sense = s
		}
		return
	}
	choices := pattern[0]
	if len(choices) > 1 && strings.HasSuffix(choices, "?") {
		choices = choices[:len(choices)-1]
		n.insertPattern(pattern[1:], s)
	}
	for choice := range strings.SplitSeq(choices, "|") {
		forms := []string{choice}
		if stem, found := strings.CutSuffix(choice, "+"); found {
			forms = inflectStem(stem)
		}
		for _, form := range forms {
			n.getOrCreateChild(form).insertPattern(pattern[1:], s)
		}
	}
}

func (n *trieNode) getOrCreateChild(word string) *trieNode {
	if n.next == nil {
		n.next = map[string]*trieNode{}
	}
	if n.next[word] == nil {
		n.next[word] = &trieNode{}
	}
	return n.next[word]
}

// inflectStem returns a stem with its -s, -ed and -ing forms. Some are not words, and never match.
func inflectStem(stem string) []string {
	body, last := stem[:len(stem)-1], stem[len(stem)-1:]
	switch {
	case last == "e":
		return []string{stem, stem + "s", stem + "d", body + "ing"}
	case last == "y" && !strings.ContainsAny(body[len(body)-1:], "aeiou"):
		return []string{stem, body + "ies", body + "ied", stem + "ing"}
	case last == "s" || last == "x" || strings.HasSuffix(stem, "ch") || strings.HasSuffix(stem, "sh"):
		return []string{stem, stem + "es", stem + "ed", stem + "ing"}
	}
	return []string{stem, stem + "s", stem + "ed", stem + "ing", stem + last + "ed", stem + last + "ing"}
}

// normalizeSpelling returns the one or more words under which the lexicon lists a lower-case word.
func (l *lexicon) normalizeSpelling(text string) string {
	if hasRepeatedLetters(text) {
		if short := collapseRepeats(text, 2); l.phrases.next[short] != nil {
			return short
		}
		text = collapseRepeats(text, 1)
	}
	if spelling, found := l.spellings[text]; found {
		return spelling
	}
	return text
}
