package cell

import (
	"go/format"
	"slices"
	"strings"
)

// Format returns a cell with its Go code as gofmt would have it, and its commands
// as they were. If the code does not parse, the error is an [*Error].
func Format(text string) (string, error) {
	text = normalize(text)
	if _, err := Parse("the cell", text); err != nil {
		return "", err
	}
	l := Outline(text)
	var b strings.Builder
	done := 0
	for chunks := l.Chunks; len(chunks) > 0; {
		// gofmt takes declarations or statements, but no mixture, and no command.
		start, n := chunks[0].Start, 1
		hasCommand := func(end int) bool {
			return slices.ContainsFunc(l.Commands, func(c Command) bool { return start <= c.Start && c.Start < end })
		}
		for n < len(chunks) && chunks[n].InMain == chunks[0].InMain && !hasCommand(chunks[n].End) {
			n++
		}
		end := chunks[n-1].End
		chunks = chunks[n:]
		if formatted, err := format.Source([]byte(l.Code[start:end])); err == nil && !hasCommand(end) {
			b.WriteString(strings.TrimRight(text[done:start], " \t"))
			b.WriteString(strings.TrimSpace(string(formatted)))
			done = end
		}
	}
	return b.String() + text[done:], nil
}
