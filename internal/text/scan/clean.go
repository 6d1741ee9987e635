package scan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/text"
)

// clean rewrites, in buf, a line that is not plain ASCII: in NFC, with ASCII separators
// and line ends, and without invisible characters or a spreadsheet's quotes.
func clean(buf, line []byte) ([]byte, error) {
	if fault := text.Check(line); fault != nil {
		return nil, fault
	}
	out := buf[:0]
	for _, r := range string(line) {
		switch {
		case ' ' <= r && r <= '~':
			out = append(out, byte(r))
		case r == '\u0085', r == '\u2028', r == '\u2029':
			out = append(out, '\n')
		case isSpace(r):
			out = append(out, ' ')
		case isComma(r):
			out = append(out, ',')
		case r == '“', r == '”', r == '„':
			out = append(out, '"')
		case unicode.Is(unicode.Cf, r): // byte-order marks, zero-width spaces, direction marks
		case unicode.IsControl(r):
			msg := fmt.Sprintf("found the control character %U, expected plain text; save it as UTF-8", r)
			return nil, &text.Error{Msg: msg}
		case r == utf8.RuneError:
			return nil, &text.Error{Msg: "found a damaged character; retype it, and save it as UTF-8"}
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return unquote(norm.NFC.Bytes(out)), nil
}

// isSpace counts the end-of-file marks of DOS and Unix as white space.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\x1a' || r == '\x04' }

func isComma(r rune) bool { return strings.ContainsRune(",;，；、،؛", r) }

// unquote blanks the double quotes that enclose whole fields, as a spreadsheet
// writes them. A quote with no partner, or inside a field, is a character like any other.
func unquote(line []byte) []byte {
	edge := func(i int) bool { return i < 0 || i == len(line) || separator[line[i]] || line[i] == '\n' }
	open := -1
	for i, b := range line {
		switch {
		case b != '"':
		case open >= 0 && edge(i+1):
			line[open], line[i], open = ' ', ' ', -1
		case edge(i - 1):
			open = i
		}
	}
	return line
}
