package exercise

import (
	"fmt"
	"slices"
	"strings"

	"gridbook/charts"
	"gridbook/internal/problem/shrink"
	"gridbook/solvers/joc"
)

// jocSide bounds random and shrunk boards, so that a check can afford to play
// every game on them.
const jocSide = 6

// Joc returns joc boards that each have one start, b.Starts[0]: the statement's
// sample with each of its starts, and random boards of up to 6×6 cells. An answer
// of type []joc.Cell is drawn if it is a line of play from the start.
func Joc() Boards[*joc.Board] {
	var examples []*joc.Board
	sample := joc.MustParse(joc.Sample)
	for _, start := range sample.Starts {
		b := sample.Clone()
		b.Starts = []joc.Cell{start}
		examples = append(examples, b)
	}
	return Boards[*joc.Board]{
		Examples: examples,
		Random:   randomJoc,
		Smaller:  smallerJoc,
		Copy:     (*joc.Board).Clone,
		Text:     func(b *joc.Board) string { return b.Grid() + "start " + strings.Trim(fmt.Sprint(b.Starts), "[]") },
		Draw:     drawJoc,
	}
}

func randomJoc(seed, size int) *joc.Board {
	side := min(2+size/2, jocSide)
	// Boards with few sweets bring out the ties.
	b := joc.RandomMix(seed, side-seed%2, side-seed/2%2, 0.2, []float64{0.15, 0.4, 0.7}[seed%3])
	if seed%5 == 0 { // so that an answer cannot assume the corner
		start := joc.Cell{Row: min(2, b.Rows), Col: min(2, b.Cols)}
		_ = b.Set(start, joc.Empty)
		b.Starts = []joc.Cell{start}
	}
	return b
}

// smallerJoc keeps within jocSide from its first step.
func smallerJoc(b *joc.Board) []*joc.Board {
	if b.Rows <= jocSide && b.Cols <= jocSide {
		return shrink.Joc(b)
	}
	if corner := b.Resized(min(b.Rows, jocSide), min(b.Cols, jocSide)); len(corner.Starts) > 0 {
		return []*joc.Board{corner}
	}
	return nil
}

func drawJoc(title string, b *joc.Board, answer any) any {
	if answer == nil {
		return charts.JocBoard(b).Titled(title, "")
	}
	line, _ := answer.([]joc.Cell)
	if _, err := b.Play(line...); err != nil || len(line) == 0 || !slices.Contains(b.Starts, line[0]) {
		return nil
	}
	return charts.JocBoard(b, line...).Titled(title, "")
}
