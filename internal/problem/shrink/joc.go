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
		add(jocWithout(b, row, 0))
	}
	for col := b.Cols; col >= 1 && b.Cols > 1; col-- {
		add(jocWithout(b, 0, col))
	}
	plainer := map[byte][]byte{
		joc.Wall:      {joc.Empty},
		joc.Chocolate: {joc.Empty},
		joc.Juice:     {joc.Empty, joc.Chocolate},
		joc.Candy:     {joc.Empty, joc.Chocolate, joc.Juice},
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

// jocWithout returns b less one row or one column; the other argument is 0.
func jocWithout(b *joc.Board, row, col int) *joc.Board {
	s := joc.New(b.Rows-min(row, 1), b.Cols-min(col, 1))
	for i := range s.Rows * s.Cols {
		to := joc.Cell{Row: 1 + i/s.Cols, Col: 1 + i%s.Cols}
		from := to
		if row > 0 && to.Row >= row {
			from.Row++
		}
		if col > 0 && to.Col >= col {
			from.Col++
		}
		_ = s.Set(to, b.At(from))
		if slices.Contains(b.Starts, from) {
			s.Starts = append(s.Starts, to)
		}
	}
	return s
}
