package crossword

import (
	"fmt"
	"slices"
	"strings"
)

// A Kind says what happened in a [Step].
type Kind string

// The kinds of step.
const (
	Choose  Kind = "choose"   // Word went into Slot, which had Left candidates
	Remove  Kind = "remove"   // Slot lost the Removed candidates, and has Left
	DeadEnd Kind = "dead end" // Slot has no candidate
	Undo    Kind = "undo"     // Word came out of Slot, and what it removed is back
	Found   Kind = "found"    // every slot has a word
)

// A Reason says why candidates were removed.
type Reason string

// The reasons to remove a candidate.
const (
	Clash     Reason = "clash"      // it disagrees at Cell with Word, which is in Cause
	UsedUp    Reason = "used up"    // it is Word, whose last copy went into Cause
	NoPartner Reason = "no partner" // no candidate of Cause agrees with it at Cell
)

// A Step is one event in a [Search]. The comments on [Kind] and [Reason] say
// which fields are set. A step may be kept: it is small, and its methods always
// describe the moment just after it.
type Step struct {
	Kind  Kind
	Depth int // words in the grid
	Slot  Slot
	Word  string
	Left  int

	Removed []string
	Reason  Reason
	Cause   Slot
	Cell    Cell

	puzzle  *Puzzle
	history *change
}

// Fill returns the words that were in the grid.
func (s Step) Fill() Fill {
	chosen := slices.Repeat([]int{none}, len(s.puzzle.slots))
	for c := s.history; c != nil; c = c.previous {
		if c.word != none {
			chosen[c.slot] = c.word
		}
	}
	return s.puzzle.fillOf(chosen)
}

// Candidates returns the words that the search held possible for a slot. A
// filled slot has only its word. Under a strategy that keeps no lists, they are
// the words that fit.
func (s Step) Candidates(slot Slot) []string {
	listsKept := s.history == nil
	for c := s.history; c != nil; c = c.previous {
		if c.slot == slot.Index {
			return s.puzzle.lexicon().names(c.after)
		}
		listsKept = c.before != nil
	}
	if listsKept {
		return s.puzzle.Candidates(slot)
	}
	return s.Fill().Candidates(slot)
}

// String says in one sentence what happened, and why.
func (s Step) String() string {
	switch s.Kind {
	case Choose:
		if s.Left == 1 {
			return fmt.Sprintf("Put %q in %v: it is the only candidate.", s.Word, s.Slot)
		}
		return fmt.Sprintf("Try %q in %v, one of %d candidates.", s.Word, s.Slot, s.Left)
	case Remove:
		return fmt.Sprintf("Remove %s from %v, leaving %d: %s.", listWords(s.Removed), s.Slot, s.Left, s.why())
	case DeadEnd:
		return fmt.Sprintf("Dead end: %v has no candidate left.", s.Slot)
	case Undo:
		return fmt.Sprintf("Take %q back out of %v.", s.Word, s.Slot)
	case Found:
		return "Every slot has a word: this is an answer."
	}
	return ""
}

func (s Step) why() string {
	switch s.Reason {
	case Clash:
		var a *alphabet
		if s.puzzle != nil {
			a = s.puzzle.alphabet
		}
		return fmt.Sprintf("%v puts %s at %v", s.Cause, a.quote(a.split(s.Word)[s.Cause.position(s.Cell)]), s.Cell)
	case UsedUp:
		return fmt.Sprintf("it is used in %v", s.Cause)
	}
	return fmt.Sprintf("no candidate of %v agrees at %v", s.Cause, s.Cell)
}

// listWords names a few words, and counts the rest.
func listWords(words []string) string {
	const most = 4
	var names []string
	for _, word := range words[:min(len(words), most)] {
		names = append(names, fmt.Sprintf("%q", word))
	}
	if len(words) > most {
		names[most-1] = fmt.Sprintf("%d more", len(words)-most+1)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
