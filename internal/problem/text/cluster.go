package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// CutCluster splits s after its first grapheme cluster: what a reader takes for
// one letter, such as "कि", "ẹ́" or a flag. A dot or a hash is always one by itself,
// as it marks a cell of a grid.
//
// The rules are those of Unicode's Annex 29, for text in NFC with no controls. They
// are stated here, and tested against a library, because a cell that imports a
// solver must build offline with no module but those of the first release.
func CutCluster(s string) (cluster, rest string) {
	last, end := utf8.DecodeRuneInString(s)
	if last == '.' || last == '#' {
		return s[:end], s[end:]
	}
	for count := 1; end < len(s); count++ {
		r, size := utf8.DecodeRuneInString(s[end:])
		if !continues(last, r, count) {
			break
		}
		last, end = r, end+size
	}
	return s[:end], s[end:]
}

// CountClusters returns how many grapheme clusters s has.
func CountClusters(s string) (n int) {
	for ; s != ""; n++ {
		_, s = CutCluster(s)
	}
	return n
}

const (
	firstMark = '\u0300' // nothing before it continues a cluster
	joiner    = '\u200d'

	// viramas join two consonants into one letter in Devanagari, Bengali, Gujarati,
	// Odia, Telugu and Malayalam.
	viramas = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d"
)

// attached holds what belongs to the character before it, and is no mark.
var attached = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x0e33, Hi: 0x0eb3, Stride: 0x80}, // the vowel am, in Thai and in Lao
		{Lo: 0x1160, Hi: 0x11ff, Stride: 1},    // the vowels and finals of an old Hangul syllable
		{Lo: 0x200c, Hi: joiner, Stride: 1},
		{Lo: 0xff9e, Hi: 0xff9f, Stride: 1}, // the voicing of half-width kana
	},
	R32: []unicode.Range32{
		{Lo: 0x1f3fb, Hi: 0x1f3ff, Stride: 1}, // skin tones
		{Lo: 0xe0020, Hi: 0xe007f, Stride: 1}, // the tags of a region's flag
	},
}

// continues reports whether r belongs to a cluster of count characters that ends in last.
func continues(last, r rune, count int) bool {
	switch {
	case r < firstMark:
		return false
	case unicode.In(r, unicode.Mark, attached):
		return true
	case unicode.Is(unicode.Regional_Indicator, r): // a flag is two of them
		return count == 1 && unicode.Is(unicode.Regional_Indicator, last)
	case last == joiner:
		return unicode.Is(unicode.So, r) // several emoji as one
	}
	sameScript := last>>7 == r>>7 // each has a block of 128
	return sameScript && strings.ContainsRune(viramas, last) && unicode.IsLetter(r)
}
