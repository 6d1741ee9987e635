package text

import (
	"fmt"
	"strconv"
)

// Count returns "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Signed writes a number with its sign, and a true minus: +3, 0 or −2.
func Signed(n int) string {
	switch {
	case n > 0:
		return "+" + strconv.Itoa(n)
	case n < 0:
		return "−" + strconv.Itoa(-n)
	}
	return "0"
}

// FirstFew names at most n items, and then counts the rest, as "and 3 more".
func FirstFew[T any](items []T, n int) (names []string) {
	for _, item := range items[:min(n, len(items))] {
		names = append(names, fmt.Sprint(item))
	}
	if len(items) > n {
		names = append(names, fmt.Sprintf("and %d more", len(items)-n))
	}
	return names
}
