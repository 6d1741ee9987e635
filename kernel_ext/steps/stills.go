package steps

import (
	"fmt"
	"slices"

	"gridbook/internal/display/markup"
)

const maxStills = 12

// A still is one step, drawn as an ordinary figure.
type still struct {
	number     int
	sentence   string
	html, text string // of its figure
}

// still draws the latest step.
func (r *Recording) still() still {
	s := still{number: r.count, sentence: r.last.Say}
	if r.figure != nil {
		s.html, s.text, _ = markup.Figure(r.figure) // The timeline reports a figure that cannot be drawn.
	}
	return s
}

// stills are the steps that may be printed.
type stills struct {
	chosen  []still
	refused int // chosen when there were enough
	latest  int // the number of the last step that was chosen

	// Where the middle will be is not known until the end. One of steps 1, 2, 4, 8
	// and so on is always in the middle third.
	doubling []still
}

func (s *stills) consider(number int, draw func() still) {
	if s.latest == 0 && number == 1<<len(s.doubling) {
		s.doubling = append(s.doubling, draw())
	}
}

func (s *stills) choose(number int, draw func() still) {
	switch {
	case number == s.latest:
	case len(s.chosen) < maxStills:
		s.chosen = append(s.chosen, draw())
	default:
		s.refused++
	}
	s.latest = number
}

// printed returns the stills of a recording whose last step has the given number.
func (s *stills) printed(last int, draw func() still) []still {
	if len(s.chosen) > 0 {
		return s.chosen
	}
	first, middle := s.doubling[0], s.doubling[0]
	for _, candidate := range s.doubling {
		if 3*candidate.number <= 2*last {
			middle = candidate
		}
	}
	return slices.CompactFunc([]still{first, middle, draw()}, func(a, b still) bool { return a.number == b.number })
}

func (s *stills) note() string {
	if s.refused == 0 {
		return ""
	}
	return fmt.Sprintf("Only the first %d of %d stills are kept.", maxStills, maxStills+s.refused)
}
