package crosswordmodel

import (
	"fmt"
	"slices"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/crossword"
)

const (
	listed   = 24 // how many of a slot's candidates are named
	fewWords = 60 // the longest list that is shown beside the steps
)

// slotsAt returns the slots through a cell, with the one in the direction of typing first.
func (b *board) slotsAt(s explorer.State, c explorer.Cell) []crossword.Slot {
	slots := b.SlotsAt(counted(c))
	if s.Scratch["direction"] == crossword.Down.String() {
		slices.Reverse(slots)
	}
	return slots
}

// choose selects a cell. A second press on it turns between across and down.
func (b *board) choose(s *explorer.State, c explorer.Cell) {
	name := counted(c).String()
	if slots := b.slotsAt(*s, c); len(slots) == 2 && s.Scratch["pressed"] == name {
		s.Jot("direction", slots[1].Dir.String())
	}
	s.Jot("pressed", name)
}

// pointed returns the slots that the user points at, in the grid or the graph.
func (b *board) pointed(s explorer.State) []crossword.Slot {
	if s.Hover != nil {
		return b.slotsAt(s, *s.Hover)
	}
	for i := 0; i < len(b.slots) && s.Node != ""; i++ {
		if b.slots[i].String() == s.Node {
			return []crossword.Slot{b.slots[i]}
		}
	}
	return nil
}

// candidates lists the words that a slot has left, and those that it just lost.
func candidates(slot crossword.Slot, left, lost []string) explorer.List {
	return explorer.List{
		Title: fmt.Sprintf("%v: %s", slot, text.Count(len(left), "candidate")),
		Items: append(chips(left, ""), chips(lost, explorer.Bad)...),
	}
}

// chips names the first words, and counts the rest.
func chips(words []string, tone explorer.Tone) (items []explorer.Note) {
	for _, word := range text.FirstFew(words, listed) {
		items = append(items, explorer.Note{Tone: tone, Text: word})
	}
	return items
}

// wordList lists the puzzle's words, and strikes out those in the grid.
func wordList(words, unused []string) explorer.List {
	list := explorer.List{Title: "The words"}
	for _, word := range words {
		item := explorer.Note{Tone: explorer.Spent, Text: word}
		if len(unused) > 0 && unused[0] == word { // both are in the list's order
			item.Tone, unused = "", unused[1:]
		}
		list.Items = append(list.Items, item)
	}
	return list
}
