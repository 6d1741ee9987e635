// Package names compares people's names as files, course sites and class lists spell them.
package names

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Name is a name's words, in lower case and without accents or apostrophes.
type Name []string

// Of returns the words of a name.
func Of(name string) Name {
	plain := strings.Map(func(r rune) rune {
		const firstAccent, lastAccent = '\u0300', '\u036f' // other marks are vowels, in scripts that have them
		if firstAccent <= r && r <= lastAccent || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// Same reports whether two names have the same words, in any order. Canvas runs
// them together, surname first, so "popana" is the same as "Ana Pop".
func (a Name) Same(b Name) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) != 1 {
		return len(a) == len(b) && a.Within(b) && b.Within(a)
	}
	size := 0
	for _, word := range b {
		size += len(word)
	}
	for i := 0; size == len(a[0]) && i < len(b); i++ {
		if a[0] == strings.Join(slices.Concat(b[i:], b[:i]), "") {
			return true
		}
	}
	return false
}

// Within reports whether b has all the words of a, which has some.
func (a Name) Within(b Name) bool {
	return len(a) > 0 && !slices.ContainsFunc(a, func(word string) bool { return !slices.Contains(b, word) })
}

// Overlaps reports whether two names are the same, or one is a part of the other.
func (a Name) Overlaps(b Name) bool { return a.Same(b) || a.Within(b) || b.Within(a) }

// Like reports whether two names could be one person's: one is a part of the
// other, but for a slip in each word, or they differ only as "apop" does from "Ana Pop".
func (a Name) Like(b Name) bool { return a.Same(b) || a.abridges(b) || b.abridges(a) }

func (a Name) abridges(b Name) bool {
	if len(a) == 1 && len(b) > 1 {
		last := b[len(b)-1]
		if a[0] == initial(b[0])+last || a[0] == initial(last)+b[0] || oneSlip(a[0], strings.Join(b, "")) ||
			slices.ContainsFunc(b, func(word string) bool { return len(word) > 3 && strings.HasSuffix(a[0], word) }) {
			return true
		}
	}
	for _, word := range a {
		near := func(other string) bool {
			return word == other || oneSlip(word, other) || len(a) > 1 && word == initial(other)
		}
		if !slices.ContainsFunc(b, near) {
			return false
		}
	}
	return len(a) > 0
}

func initial(word string) string { return string([]rune(word)[:1]) }

// oneSlip reports whether two long words differ by a letter that is added or changed,
// or by two that are swapped. Numbers that differ are different.
func oneSlip(a, b string) bool {
	const shortest = 4
	x, y := []rune(a), []rune(b)
	if min(len(x), len(y)) < shortest {
		return false
	}
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	if slices.ContainsFunc(x, unicode.IsDigit) || slices.ContainsFunc(y, unicode.IsDigit) {
		return false
	}
	return len(x) <= 1 && len(y) <= 1 || len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
}

// A Set hands out names that differ in more than case.
type Set map[string]bool

// Claim returns a name, with a number after it if it is taken.
func (taken Set) Claim(name string) string {
	free := name
	for n := 2; taken[strings.ToLower(free)]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[strings.ToLower(free)] = true
	return free
}
