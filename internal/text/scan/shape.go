package scan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A shape is the fields of a line, with each character replaced by its class:
//
//	.  a dot or an ellipsis     9  a digit
//	#  a hash                   x  a sign for "times", as in 5x6
//	:  a colon                  a  anything else
//
// So "Puzzle 2:" has the shape {"aaaaaa", "9:"}. A line that is no header is told
// apart by its shape alone.
type shape []string

// shapeOf returns the shape of a line that has a field.
func shapeOf(line []byte) shape {
	isSeparator := func(r rune) bool { return r < utf8.RuneSelf && separator[r] }
	fields := strings.FieldsFunc(string(line), isSeparator)
	for i := range fields {
		fields[i] = strings.Map(classOf, fields[i])
	}
	return fields
}

func classOf(r rune) rune {
	switch {
	case r == '.', r == '#', r == ':':
		return r
	case r == '…':
		return '.'
	case unicode.IsDigit(r):
		return '9'
	case strings.ContainsRune("xX×*", r):
		return 'x'
	}
	return 'a'
}

// count returns how many characters of the line are of some classes.
func (s shape) count(classes string) (n int) {
	for _, field := range s {
		for _, class := range classes {
			n += strings.Count(field, string(class))
		}
	}
	return n
}

// isGridRow reports whether the line is mostly dots and hashes, together or evenly
// apart. It needs a dot, as hashes alone may be a banner around a title.
func (s shape) isGridRow() bool {
	uneven := slices.ContainsFunc(s, func(field string) bool { return len(field) != len(s[0]) })
	return !uneven && s.count(".") > 0 && s.count(".#") >= s.count("a9x:")
}

// isCaseTitle reports whether the line cannot be taken for words, as with "#2",
// "Hard:" or "Puzzle 2".
func (s shape) isCaseTitle() bool {
	isNumberedName := s[:1].count("9") == 0 && s.count("9") > 0
	return s[0][0] == '#' || strings.HasSuffix(s[len(s)-1], ":") || isNumberedName
}

// isMistypedHeader reports whether the line is numbers but for one slip, as with
// "5x6", "5.5 6" or "5 O". It only chooses the line that an error names.
func (s shape) isMistypedHeader() bool { return s[0][0] == '9' && s.count("a.#:") <= 1 }
