package scan

import (
	"bytes"
	"strings"

	"gridbook/internal/text"
)

// maxTitleLines is how far to look for a header before deciding that this is no puzzle.
const maxTitleLines = 1000

// Header reads one whole number for each name, such as "the number of rows".
//
// It skips any lines of prose above the text's first header. Above a later one,
// where a stray line may be the overflow of the case before, it skips only
// comments and titles such as "Puzzle 2" or "Hard:".
func (r *Reader) Header(names ...string) ([]int, error) {
	if found, instead := r.skipTitles(len(names)); !found {
		expected := "a header with " + list(names)
		switch {
		case instead.line == 0:
			return nil, r.Errorf("found no header before the end of the file, expected %s", expected)
		case r.headers > 0:
			return nil, r.ErrorAt(instead.line,
				"found %s after the end of a case, expected the end of the file or %s; "+
					"is a count in that case too low?", instead.quoted, expected)
		}
		return nil, r.ErrorAt(instead.line, "found %s, expected %s", instead.quoted, expected)
	}
	r.headers++
	values := make([]int, len(names))
	for i, name := range names {
		var err error
		if values[i], err = r.Int(name); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// HasHeader reports whether s, after any titles, starts with a header of n
// numbers, and not with a bare grid.
func HasHeader(s string, n int) bool {
	found, _ := NewReader("", strings.NewReader(s)).skipTitles(n)
	return found
}

// A suspect is a line that stands where a header should.
type suspect struct {
	line   int
	quoted string
}

// skipTitles moves to a header of n numbers. If there is none, it returns the
// line most likely meant as one, or else the line at which it gave up.
func (r *Reader) skipTitles(n int) (found bool, instead suspect) {
	for skipped := 0; r.More(); skipped++ {
		line := r.rest.text
		if isHeader(line, n) {
			return true, suspect{}
		}
		s := shapeOf(line)
		// Above a later header, a stray line may be the overflow of the case before.
		isTitle := !s.isGridRow() && (r.headers == 0 || !r.midLine && s.isCaseTitle())
		giveUp := !isTitle || r.rest.cut || skipped == maxTitleLines
		if s.isMistypedHeader() || giveUp && instead.line == 0 {
			instead = suspect{r.line, text.Quote(bytes.TrimSpace(line))}
		}
		if giveUp {
			break
		}
		r.skipLine()
	}
	return false, instead
}

// isHeader reports whether line starts with n numbers, or is only numbers. One
// number before a word is a title ("2024 finals") even if n is 1.
func isHeader(line []byte, n int) bool {
	for range max(n, 2) {
		field, rest := cutField(line)
		if _, isNumber := parseInt(field); !isNumber {
			return len(field) == 0 || isComment(trimSeparators(line))
		}
		line = rest
	}
	return true
}

// list returns "a, b and c".
func list(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
