package shrink

import (
	"slices"

	"gridbook/solvers/crossword"
)

// Crossword cuts rows, columns and cells out of an answer and reads the
// words off again, which keeps a puzzle solvable. Then it makes the same cuts
// with the words left as they are, and then it drops words.
func Crossword(p *crossword.Puzzle) []*crossword.Puzzle {
	var smaller []*crossword.Puzzle
	add := func(grid, words []string) {
		s, err := crossword.New(grid, words)
		if err == nil && len(s.Slots()) > 0 && len(words) > 0 && len(s.Isolated()) == 0 {
			smaller = append(smaller, s)
		}
	}
	grids := cuts(p.Grid())
	if answer, err := crossword.Solve(p); err == nil {
		for i, filled := range cuts(answer.Grid()) {
			add(grids[i], append(wordsIn(filled), answer.Unused()...))
		}
	}
	for _, grid := range grids {
		add(grid, p.Words())
	}
	for i := range p.Words() {
		add(p.Grid(), slices.Delete(slices.Clone(p.Words()), i, i+1))
	}
	return smaller
}

// CrosswordParts returns puzzles that are parts of p's answer, with the words of
// that part and no others. It takes a grid of any size: a large one is only cropped.
func CrosswordParts(p *crossword.Puzzle) []*crossword.Puzzle {
	const fewCells = 64
	answer, err := crossword.Solve(p)
	if err != nil {
		return nil
	}
	grids, filled := crops(p.Grid()), crops(answer.Grid())
	if rows, cols := p.Size(); rows*cols <= fewCells {
		grids, filled = append(grids, cuts(p.Grid())...), append(filled, cuts(answer.Grid())...)
	}
	var parts []*crossword.Puzzle
	for i, grid := range grids {
		if part, err := crossword.New(withoutIsolated(grid), wordsIn(filled[i])); err == nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// crops returns the grid less a half, a quarter and an eighth of it, from each side in turn.
func crops(grid []string) [][]string {
	rows, cols := len(grid), len([]rune(grid[0]))
	columns := func(from, to int) (narrower []string) {
		for _, row := range grid {
			narrower = append(narrower, string([]rune(row)[from:to]))
		}
		return narrower
	}
	var all [][]string
	for _, share := range []int{2, 4, 8} {
		if n := rows / share; n > 0 {
			all = append(all, grid[:rows-n], grid[n:])
		}
		if n := cols / share; n > 0 {
			all = append(all, columns(0, cols-n), columns(n, cols))
		}
	}
	return all
}

// withoutIsolated blocks the open cells that are in no slot.
func withoutIsolated(grid []string) []string {
	p, err := crossword.New(grid, nil)
	if err != nil {
		return grid
	}
	return Blocked(grid, p.Isolated()...)
}

// Blocked returns a copy of a crossword's grid with blocks in the given cells.
func Blocked(grid []string, cells ...crossword.Cell) []string {
	grid = slices.Clone(grid)
	for _, c := range cells {
		grid[c.Row-1] = string(slices.Replace([]rune(grid[c.Row-1]), c.Col-1, c.Col, crossword.Block))
	}
	return grid
}

// cuts returns the grid without each row, without each column, and with each
// open cell blocked.
func cuts(grid []string) [][]string {
	var all [][]string
	for r := range grid {
		all = append(all, slices.Delete(slices.Clone(grid), r, r+1))
	}
	for c := range []rune(grid[0]) {
		narrower := make([]string, len(grid))
		for r, row := range grid {
			narrower[r] = string(slices.Delete([]rune(row), c, c+1))
		}
		all = append(all, narrower)
	}
	for r, row := range grid {
		for c, cell := range []rune(row) {
			if cell != crossword.Block {
				all = append(all, Blocked(grid, crossword.Cell{Row: r + 1, Col: c + 1}))
			}
		}
	}
	return all
}

// wordsIn returns the words of a filled grid, sorted to hide their places.
func wordsIn(filled []string) []string {
	p, err := crossword.New(filled, nil)
	if err != nil {
		return nil
	}
	var words []string
	for _, slot := range p.Slots() {
		words = append(words, p.Empty().Pattern(slot))
	}
	slices.Sort(words)
	return words
}
