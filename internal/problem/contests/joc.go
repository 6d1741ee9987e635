package contests

import (
	"math/rand/v2"
	"slices"
	"strings"

	"gridbook/charts"
	"gridbook/internal/problem/shrink"
	"gridbook/kernel_ext/exercise/contest"
	"gridbook/solvers/joc"
)

// The statement's limits.
const (
	jocLeastSide  = 2
	jocMostSide   = 100
	jocMostStarts = 100
)

// jocFewCells is the largest board that is worth shrinking cell by cell.
const jocFewCells = 400

// Joc returns the contest of joc. An input has one board, so each asks about many starts.
func Joc() contest.Problem[string] {
	return contest.Problem[string]{
		Title: "Joc", Statement: jocStatement, Files: "joc", Solution: program(answerJoc), Tests: jocTests(),
		Boards: contest.Boards[string]{Examples: []string{joc.Sample}, Random: randomJoc, Smaller: smallerJoc, Draw: drawJoc},
	}
}

const jocStatement = `A token stands on a board. Ana and Ion take turns to move it, Ana first: one cell down, right, or
diagonally down and right, and never off the board or onto a wall. Whoever moves onto a sweet scores it: 1 for C, 3 for S
and 5 for B. The game ends when the player to move cannot. The higher score wins; on equal scores, the player who could
not move loses. Who wins with best play?

## Input

The numbers of rows and of columns, each from 2 to 100. Then the rows, in which a dot is an empty cell and # is a wall.
Then the number of starts, at most 100, and the row and the column of each, counted from 1. A start is an empty cell.

## Output

For each start, a line with ANA or ION.`

func drawJoc(title, input string, _ any) any {
	return charts.JocBoard(joc.MustParse(input)).Titled(title, "")
}

func jocTests() []test {
	drawn := func(name, grid string) test {
		return named(name, func() string { return withStarts(1, joc.MustParse(grid)) })
	}
	random := func(name string, seed, rows, cols int, walls, sweets float64) test {
		return named(name, func() string { return withStarts(seed, joc.RandomMix(seed, rows, cols, walls, sweets)) })
	}
	const side = jocMostSide
	return []test{
		drawn("between-two-walls", ".#\n#."),
		drawn("no-move", ".#\n##"),
		drawn("greed-loses", ".SB\n.C#"),
		drawn("every-move-loses", ".CB\n###"),
		// Two moves give equal scores, and only one wins: once the first, and once the last.
		drawn("tie-won-to-the-right", "..\nS#\nS#"),
		drawn("tie-won-downwards", ".SS\n.##"),
		random("few-sweets", 1, 10, 10, 0.15, 0.08),
		random("many-sweets", 2, 9, 12, 0.1, 0.6),
		random("many-walls", 3, 14, 12, 0.4, 0.2),
		random("widest", 4, jocLeastSide, side, 0.05, 0.3),
		random("tallest", 5, side, jocLeastSide, 0.05, 0.3),
		named("largest-lead", largestLead),
		random("largest-empty", 6, side, side, 0, 0),
		random("largest-few-sweets", 7, side, side, 0.1, 0.02),
		random("largest", 8, side, side, 0.1, 0.4),
	}
}

// withStarts returns a board as an input that asks about its first empty cell, and
// as many others as the statement allows.
func withStarts(seed int, b *joc.Board) string {
	starts := slices.DeleteFunc(b.Cells(), func(c joc.Cell) bool { return b.At(c) != joc.Empty })
	others := starts[1:]
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	rng.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	b.Starts = starts[:min(len(starts), jocMostStarts)]
	return b.String()
}

// largestLead is a corridor along the top and down the right, in which every candy
// falls to the same player. Leads reach the hundreds, either way.
func largestLead() string {
	const side = jocMostSide
	b := joc.New(side, side)
	for _, c := range b.Cells() {
		symbol := byte(joc.Empty)
		switch {
		case c.Row > 1 && c.Col < side || c.Row == 1 && c.Col == side: // with no corner, there is no choice
			symbol = joc.Wall
		case c.Row == 1 && c.Col%2 == 0, c.Row > 1 && c.Row%2 == 0:
			symbol = joc.Candy
		}
		_ = b.Set(c, symbol) // both are valid
	}
	// Without its candy, this cell is a start from which they fall to the second player.
	_ = b.Set(joc.Cell{Row: 1, Col: 2}, joc.Empty)
	return withStarts(1, b)
}

func randomJoc(seed, size int) string {
	side := jocLeastSide + 1 + size/2
	sweets := []float64{0.1, 0.3, 0.6}[seed%3] // few of them bring out the ties
	return withStarts(seed, joc.RandomMix(seed, side-seed%2, side-seed/2%2, 0.15, sweets))
}

func answerJoc(input string) string {
	var output strings.Builder
	for _, winner := range joc.Solve(joc.MustParse(input)).Winners() {
		output.WriteString(winner.String() + "\n")
	}
	return output.String()
}

// smallerJoc drops starts until one is left, and then cuts the board around it.
func smallerJoc(input string) []string {
	b := joc.MustParse(input)
	var smaller []string
	add := func(s *joc.Board) {
		if min(s.Rows, s.Cols) >= jocLeastSide && len(s.Starts) > 0 && s.String() != input {
			smaller = append(smaller, s.String())
		}
	}
	for starts := range fewer(b.Starts) {
		s := b.Clone()
		s.Starts = starts
		add(s)
	}
	// The token never goes up or left, so all that lies there can go at once.
	first := b.Starts[0]
	add(shrink.JocWithout(b, joc.Cell{Row: 1, Col: 1}, min(first.Row, b.Rows-1)-1, min(first.Col, b.Cols-1)-1))
	for _, keep := range []int{4, 6, 7} { // eighths of a side
		add(b.Resized(max(b.Rows*keep/8, jocLeastSide), b.Cols))
		add(b.Resized(b.Rows, max(b.Cols*keep/8, jocLeastSide)))
	}
	if b.Rows*b.Cols <= jocFewCells {
		for _, s := range shrink.Joc(b) {
			add(s)
		}
	}
	return smaller
}
