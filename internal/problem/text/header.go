package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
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
			return nil, r.ErrorAt(instead.line, "found %s after the end of a case, expected the end of the file or %s; is a count in that case too low?", instead.quoted, expected)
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
		stop := skipped == maxTitleLines || r.rest.cut || isGridRow(line) || r.headers > 0 && (r.midLine || !isCaseTitle(line))
		if isMistypedHeader(line) || stop && instead.line == 0 {
			instead = suspect{r.line, Quote(bytes.TrimSpace(line))}
		}
		if stop {
			break
		}
		r.skipLine()
	}
	return false, instead
}

// isHeader reports whether line starts with n numbers, or is only numbers. One
// number before a word is a title ("2024 finals") even if n is 1.
func isHeader(line []byte, n int) bool {
	for count := 0; count < max(n, 2); count++ {
		if line = trimSeparators(line); len(line) == 0 || isComment(line) {
			return true
		}
		var field []byte
		field, line = cutField(line)
		if _, ok := parseInt(field); !ok {
			return false
		}
	}
	return true
}

// isMistypedHeader reports whether line may be a slip such as "5x6", "5.5 6" or "5 O".
func isMistypedHeader(line []byte) bool {
	others := 0
	for _, c := range string(line) {
		if !unicode.IsDigit(c) && !strings.ContainsRune(" \t,;xX×*", c) {
			others++
		}
	}
	return '0' <= line[0] && line[0] <= '9' && others <= 1
}

// isGridRow reports whether line is mostly dots and hashes, together or typed
// apart. It needs a dot, as hashes alone may be a banner around a title.
func isGridRow(line []byte) bool {
	first, _ := cutField(line)
	marks, others := 0, 0
	for field, rest := cutField(line); len(field) > 0; field, rest = cutField(rest) {
		if utf8.RuneCount(field) != utf8.RuneCount(first) {
			return false
		}
		for _, c := range string(field) {
			if c == '.' || c == '…' || c == '#' {
				marks++
			} else {
				others++
			}
		}
	}
	return marks >= others && bytes.ContainsAny(line, ".…")
}

// isCaseTitle reports whether line cannot be taken for words: it starts with a
// hash, ends in a colon, or is a name and then a number.
func isCaseTitle(line []byte) bool {
	line = bytes.TrimRight(line, " \t,;")
	first, rest := cutField(line)
	return line[0] == '#' || line[len(line)-1] == ':' ||
		!bytes.ContainsFunc(first, unicode.IsDigit) && bytes.ContainsFunc(rest, unicode.IsDigit)
}

// isComment reports whether line starts with "//", with Markdown's code fence, or
// with a "#" that stands alone before prose. In a grid typed apart, cells follow a "#".
func isComment(line []byte) bool {
	if line[0] != '#' {
		return line[0] == '/' && bytes.HasPrefix(line, []byte("//")) || line[0] == '`' && bytes.HasPrefix(line, []byte("```"))
	}
	if len(line) < 2 || !separator[line[1]] {
		return false
	}
	const lookAhead = 100
	for field, rest := cutField(line[1:min(len(line), lookAhead)]); len(field) > 0; field, rest = cutField(rest) {
		if field[0] == '.' || field[0] == '#' {
			break
		}
		if utf8.RuneCount(field) > 1 && bytes.ContainsFunc(field, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// list returns "a, b and c".
func list(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
