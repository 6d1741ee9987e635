package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// CutCluster splits s after its first grapheme cluster: what a reader takes for
// one letter, such as "कि", "ẹ́" or a flag. A dot or a hash is always one by itself,
// as it marks a cell of a grid.
func CutCluster(s string) (cluster, rest string) {
	if strings.HasPrefix(s, ".") || strings.HasPrefix(s, "#") {
		return s[:1], s[1:]
	}
	cluster, rest, _, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	for isConjunct(cluster, rest) {
		_, rest, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
		cluster = s[:len(s)-len(rest)]
	}
	return cluster, rest
}

// CountClusters returns how many grapheme clusters s has.
func CountClusters(s string) (n int) {
	for ; s != ""; n++ {
		_, s = CutCluster(s)
	}
	return n
}

// isConjunct reports whether a virama joins a cluster to the next, as in "स्ते".
// That is rule GB9c of Unicode 15.1, which uniseg does not have yet.
func isConjunct(cluster, rest string) bool {
	const viramas = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d" // Devanagari, Bengali, Gujarati, Odia, Telugu, Malayalam
	last, _ := utf8.DecodeLastRuneInString(cluster)
	next, _ := utf8.DecodeRuneInString(rest)
	sameScript := last>>7 == next>>7 // each has a block of 128
	return sameScript && strings.ContainsRune(viramas, last) && unicode.IsLetter(next)
}
