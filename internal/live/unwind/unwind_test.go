package unwind

import (
	"regexp"
	"strings"
	"testing"
)

// In each program, "@" marks where a call must be inserted.
func TestInsert(t *testing.T) {
	for name, marked := range map[string]string{
		"none":     "func a() { b() }; func b() {}",
		"direct":   "func a() {@ a() }; func b() { a() }",
		"mutual":   "func a() {@ b() }; func b() {@ a() }",
		"method":   "func (t *T) size() int {@ return t.left.size() }",
		"closure":  "func a() { var visit func(); visit = func() {@ visit() }; sort(func() { visit() }) }",
		"memoised": "func a() { fib = memo(func() {@ fib() }) }",
		"nested":   "func a() {@ f := func() {@ a() }; f() }",
		"broken":   "func a() { a( }",
	} {
		changed, found := Insert([]string{"package main\n" + strings.ReplaceAll(marked, "@", "")})
		_, got, _ := strings.Cut(changed[0], "\n")
		got = regexp.MustCompile(`gridbook_count\.Call\(\);/\*.*?\*/`).ReplaceAllString(got, "@")
		if got != marked || found != strings.Contains(marked, "@") || found != strings.Contains(changed[0], Package) {
			t.Errorf("%s: got %v and\n%s\nwant calls as in\n%s", name, found, changed[0], marked)
		}
	}
}
