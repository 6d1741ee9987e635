package judge

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"gridbook/kernel_ext/exercise/contest"
)

// How much of a text a report shows.
const (
	shownLines = 14
	shownWidth = 100
)

// Report describes a failure: why, the input, and what was expected and what came.
func (r Result) Report() string {
	var b strings.Builder
	section := func(title, text string, first int) {
		if text != "" {
			fmt.Fprintf(&b, "\n%s:\n%s", title, excerpt(text, first))
		}
	}
	fmt.Fprintf(&b, "%s: %s\n", r.Verdict, r.Why)
	section("input", r.Input, 0)
	if r.Verdict == WrongAnswer {
		// Both start a little above the first line that differs, if that would be out of sight.
		first := contest.FirstDifference(r.Expected, r.Output) - shownLines/2
		if first < shownLines/2 {
			first = 0
		}
		section("expected", r.Expected, first)
		section("output", r.Output, first)
	}
	// Go names the cause of a crash first, and Python last.
	section("standard error", r.Stderr, 0)
	if lines := strings.Count(r.Stderr, "\n"); lines > shownLines {
		section("its end", r.Stderr, max(shownLines, lines-shownLines/2))
	}
	return b.String()
}

// excerpt indents some lines of a text, from the given one, and counts the others.
func excerpt(text string, first int) string {
	var b strings.Builder
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	first = min(first, len(lines))
	end := min(first+shownLines, len(lines))
	if first > 0 {
		fmt.Fprintf(&b, "  (from line %d)\n", first+1)
	}
	for _, line := range lines[first:end] {
		b.WriteString("  " + printable(strings.TrimSuffix(line, "\r")) + "\n")
	}
	if end < len(lines) {
		fmt.Fprintf(&b, "  (%d lines in all)\n", len(lines))
	}
	return b.String()
}

// printable cuts a long line, and spells out the characters that a terminal would obey.
func printable(line string) string {
	var b strings.Builder
	for _, r := range line {
		switch {
		case b.Len() >= shownWidth:
			return b.String() + "…"
		case r == '\t' || unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
