package shrink

import (
	"slices"

	"gridbook/solvers/joc"
)

// Joc cuts out rows and columns, and then makes cells plainer. Each board keeps a start.
func Joc(b *joc.Board) []*joc.Board {
	var smaller []*joc.Board
	add := func(s *joc.Board) {
		if len(s.Starts) > 0 {
			smaller = append(smaller, s)
		}
	}
	for row := b.Rows; row >= 1 && b.Rows > 1; row-- {
		add(JocWithout(b, joc.Cell{Row: row}, 1, 0))
	}
	for col := b.Cols; col >= 1 && b.Cols > 1; col-- {
		add(JocWithout(b, joc.Cell{Col: col}, 0, 1))
	}
	plainer := map[byte][]byte{
		joc.Wall:      {joc.Empty},
		joc.Chocolate: {joc.Empty},
		joc.Juice:     {joc.Empty, joc.Chocolate},
		joc.Candy:     {joc.Empty, joc.Chocolate, joc.Juice},
	}
	for digit := byte('1'); digit <= '9'; digit++ {
		plainer[digit] = []byte(".123456789")[:digit-'0']
	}
	for i := range b.Rows * b.Cols {
		c := joc.Cell{Row: 1 + i/b.Cols, Col: 1 + i%b.Cols}
		for _, symbol := range plainer[b.At(c)] {
			s := b.Clone()
			_ = s.Set(c, symbol)
			add(s)
		}
	}
	return smaller
}

// JocWithout returns b less so many rows and so many columns, from those of a cell on.
func JocWithout(b *joc.Board, first joc.Cell, rows, cols int) *joc.Board {
	s := joc.New(b.Rows-rows, b.Cols-cols)
	for _, to := range s.Cells() {
		from := to
		if to.Row >= first.Row {
			from.Row += rows
		}
		if to.Col >= first.Col {
			from.Col += cols
		}
		_ = s.Set(to, b.At(from)) // both are valid
		if slices.Contains(b.Starts, from) {
			s.Starts = append(s.Starts, to)
		}
	}
	return s
}
