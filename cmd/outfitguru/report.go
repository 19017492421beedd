package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
)

// table prints human-readable output in aligned columns.
type table struct{ writer *tabwriter.Writer }

// printResult prints value as JSON if --json is set, and otherwise the table that fill writes.
func (g *Globals) printResult(value any, fill func(table)) error {
	if g.JSON {
		return json.NewEncoder(os.Stdout).Encode(value)
	}
	t := table{tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	fill(t)
	return t.writer.Flush()
}

func (t table) printRow(cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		if at, isTime := cell.(time.Time); isTime {
			cell = at.Local().Format(time.DateTime)
		}
		texts[i] = strings.ReplaceAll(sanitizeText(fmt.Sprint(cell)), "\n", " ")
	}
	fmt.Fprintln(t.writer, strings.Join(texts, "\t"))
}

// printLine adds a line of text that does not affect column widths.
func (t table) printLine(format string, args ...any) { t.printRow(fmt.Sprintf(format, args...)) }

// sanitizeText replaces control characters, so that user input cannot inject terminal escape sequences.
func sanitizeText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
}

// promptForConfirmation prompts before data is discarded, unless --yes is set.
func (g *Globals) promptForConfirmation(format string, args ...any) error {
	if g.Yes {
		return nil
	}
	fmt.Fprintf(os.Stderr, format+" [y/N] ", args...)
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return errors.New("nothing was done: answer y, or pass --yes")
	}
	return nil
}
