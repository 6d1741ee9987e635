package scan

import (
	"bytes"
	"math"

	"gridbook/internal/text"
)

// Int reads a whole number that fits in 32 bits, so that the product of two
// cannot overflow an int64. what names it in errors: "the number of starts".
func (r *Reader) Int(what string) (int, error) {
	if !r.More() {
		return 0, r.Errorf("found the end of the file, expected %s", what)
	}
	field, cut := r.field()
	n, ok := parseInt(field)
	switch {
	case !ok:
		return 0, r.Errorf("found %s, expected %s, a whole number", text.Quote(field), what)
	case cut, n > math.MaxInt32, n < -math.MaxInt32:
		return 0, r.Errorf("found %s for %s, which is far past the limit", text.Quote(field), what)
	}
	return int(n), nil
}

// IsInt reports whether [Reader.Int] takes field for a whole number.
func IsInt(field string) bool {
	_, ok := parseInt([]byte(field))
	return ok
}

// parseInt also takes a spreadsheet's "5.0", the halves of "(2, 1)", and
// full-width digits. Past 32 bits, the value is only known to be that large.
func parseInt(field []byte) (n int64, ok bool) {
	if n, ok := parseDigits(field); ok {
		return n, true
	}
	field = bytes.Map(func(c rune) rune {
		if c == '−' {
			return '-'
		}
		return narrow(c)
	}, field)
	field = bytes.TrimRight(bytes.TrimLeft(field, "(["), ")]")
	// Not "5.000", which is five thousand in much of the world.
	field = bytes.TrimSuffix(field, []byte(".0"))
	field = bytes.TrimSuffix(field, []byte(".00"))
	if digits, minus := bytes.CutPrefix(field, []byte("-")); minus {
		n, ok = parseDigits(digits)
		return -n, ok
	}
	return parseDigits(bytes.TrimPrefix(field, []byte("+")))
}

func parseDigits(field []byte) (n int64, ok bool) {
	for _, c := range field {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = min(n*10+int64(c-'0'), math.MaxInt32+1)
	}
	return n, len(field) > 0
}

// narrow maps the full-width digits and punctuation of East Asian keyboards to ASCII.
func narrow(c rune) rune {
	if '！' <= c && c <= '９' {
		return c - '！' + '!'
	}
	return c
}
