package exercise

import (
	"slices"
	"strings"

	"gridbook/charts"
	"gridbook/internal/problem/shrink"
	"gridbook/solvers/crossword"
)

// Crossword returns the statement's sample, and random puzzles of up to 5×5
// cells, with words of the letters a to e and no letter given. Among them are
// puzzles with no answer, with several, with spare words, and with a word listed
// twice. An answer of type crossword.Fill is drawn, and so is a []string that
// holds the rows of the grid.
func Crossword() Boards[*crossword.Puzzle] {
	return Boards[*crossword.Puzzle]{
		Examples: []*crossword.Puzzle{crossword.MustParse(crossword.Sample)},
		Random:   randomCrossword,
		Smaller:  shrink.Crossword,
		Text:     crosswordText,
		Draw:     drawCrossword,
	}
}

func randomCrossword(seed, size int) *crossword.Puzzle {
	side := min(3+size/4, 5)
	for try := seed << 10; ; try++ {
		grid := crossword.Scattered(try, side-seed%2, side, 30)
		p, err := crossword.Plant(try, grid, "abcde"[:3+seed%3])
		if err != nil || len(p.Slots()) == 0 {
			continue
		}
		words := slices.Clone(p.Words())
		switch seed % 7 {
		case 0:
			words = append(words, "e"+words[0][1:])
		case 1:
			words[0] = "e" + words[0][1:]
		case 2:
			words[0] += "a"
		}
		if p, err = crossword.New(grid, words); err == nil {
			return p
		}
	}
}

// crosswordText is in a form that crossword.Parse reads.
func crosswordText(p *crossword.Puzzle) string {
	return strings.Join(p.Grid(), "\n") + "\n" + strings.Join(p.Words(), " ")
}

func drawCrossword(title string, p *crossword.Puzzle, answer any) any {
	var fill crossword.Fill
	switch answer := answer.(type) {
	case nil:
		fill = p.Empty()
	case crossword.Fill:
		fill = answer
	case []string:
		if q, err := crossword.New(answer, p.Words()); err == nil && slices.Equal(q.Slots(), p.Slots()) {
			fill = q.Empty()
		}
	}
	if fill.Puzzle() == nil {
		return nil
	}
	return charts.CrosswordGrid(fill).Titled(title, "Words: "+strings.Join(p.Words(), ", "))
}
