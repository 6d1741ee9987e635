package crosswordmodel

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/element"
)

var accents = []explorer.Option{{Value: "count", Label: "é is not e"}, {Value: element.Fold, Label: "é crosses e"}}

// under returns the board as the settings of s have it: with accents ignored, or not.
func (b *board) under(s explorer.State) *board {
	return b.folding(s.Setting(element.Accents, accents) == element.Fold)
}

func (b *board) folding(fold bool) *board {
	if !fold || b.FoldsAccents() {
		return b
	}
	if b.folded == nil {
		b.folded = &board{Puzzle: b.FoldAccents(), slots: b.slots}
	}
	return b.folded
}

// foldedSearch ends the name of a search that ignores accents, since its result may differ.
const foldedSearch = ", accents folded"

func (b *board) searchName(name string) string {
	if b.FoldsAccents() {
		return name + foldedSearch
	}
	return name
}

// hasAccents reports whether folding could make a difference.
func (b *board) hasAccents() bool {
	isAccent := func(r rune) bool { return unicode.Is(unicode.Mn, r) && unicode.Is(unicode.Inherited, r) }
	return slices.ContainsFunc(append(b.Words(), b.Grid()...), func(s string) bool {
		return strings.ContainsFunc(norm.NFD.String(s), isAccent)
	})
}
