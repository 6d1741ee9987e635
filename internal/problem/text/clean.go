package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// A cleaner rewrites lines that are not plain ASCII. It remembers which
// encodings it has met, as a file that mixes them cannot be read with certainty.
type cleaner struct {
	sawUTF8, sawWindows bool
	buf                 []byte
}

// clean returns line as UTF-8 in NFC, with ASCII separators and line ends, and
// without invisible characters or a spreadsheet's quotes.
func (c *cleaner) clean(line []byte) ([]byte, error) {
	windows := !utf8.Valid(line)
	out, ascii := c.buf[:0], true
	for len(line) > 0 {
		r, size := utf8.DecodeRune(line)
		if windows {
			r, size = charmap.Windows1252.DecodeByte(line[0]), 1
		}
		line, ascii = line[size:], ascii && r < utf8.RuneSelf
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
			msg := fmt.Sprintf("found the control character %U, expected text; is this a text file?", r)
			return nil, &Error{Msg: msg}
		case r == utf8.RuneError:
			return nil, &Error{Msg: "found a damaged character, expected text in UTF-8, UTF-16 or Windows-1252; " +
				"retype it and save as UTF-8"}
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	c.buf = out
	if !ascii {
		c.sawWindows = c.sawWindows || windows
		c.sawUTF8 = c.sawUTF8 || !windows
		if c.sawWindows && c.sawUTF8 {
			return nil, &Error{Msg: mixedEncodings}
		}
		out = norm.NFC.Bytes(out)
	}
	return unquote(out), nil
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
