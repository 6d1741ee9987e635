package joc

import (
	"io"
	"iter"

	"gridbook/internal/text/scan"
)

// Answers reads boards in the judge's format, one after another, and yields the
// winners from each board's starts. Bad input yields an error, and ends it.
//
// It agrees with [Solve], but keeps no table: it takes about one byte for a cell
// and one for a start, and holds one board at a time.
func Answers(name string, in io.Reader) iter.Seq2[[]Player, error] {
	return scan.Cases(name, in, answer)
}

func answer(r *scan.Reader, later bool) ([]Player, error) {
	b, err := readGrid(r, later)
	if err != nil {
		return nil, err
	}
	losses := sweep(b, stripWidth)
	var winners []Player
	err = readStarts(r, b, func(c Cell) { winners = append(winners, losses.winner(c)) })
	if err != nil {
		return nil, err
	}
	return winners, nil
}

// The sweep packs a Value in one number, 4×Lead + 1 if MovesLast and 4×Lead − 1
// if not. Then a better value is a larger number, the other player's view is its
// negative, and the mover wins when it is positive. A cell's gain, what moving
// onto it is worth, is 4×Sweet less its value; a value is the largest of three gains.
//
// No value passes ±10¹⁰, so a wall's gain stays close to blocked, far below any other.
const (
	stuck   = -1
	blocked = -1 << 40

	// stripWidth columns are swept at a time, so that a row of gains stays in
	// the processor's cache however wide the board is.
	stripWidth = 4096
)

// worths holds 4×Sweet for each symbol.
var worths = func() (worths [256]int64) {
	for symbol, sweet := range points {
		worths[symbol] = 4 * int64(sweet)
	}
	worths[Wall] = blocked
	return worths
}()

// A lossMap has a bit for each cell, set if the mover loses there.
type lossMap struct {
	bits   []byte
	stride int // bytes in a row
}

func (m lossMap) winner(c Cell) Player {
	row, col := c.Row-1, c.Col-1
	return Player(m.bits[row*m.stride+col/8] >> (col % 8) & 1)
}

// sweep solves b in upright strips, from right to left. width is a multiple of 8.
func sweep(b *Board, width int) lossMap {
	m := lossMap{stride: (b.Cols + 7) / 8}
	m.bits = make([]byte, b.Rows*m.stride)
	gains := make([]int64, min(width, b.Cols))
	var edge []int64 // the gains of the column to the right of the strip
	if b.Cols > width {
		edge = make([]int64, b.Rows)
		fill(edge, blocked)
	}
	for left := (b.Cols - 1) / width * width; left >= 0; left -= width {
		gains := gains[:min(width, b.Cols-left)]
		fill(gains, blocked)
		right, diagonal := int64(blocked), int64(blocked)
		for i := b.Rows - 1; i >= 0; i-- {
			if edge != nil {
				right, diagonal = edge[i], right
			}
			sweepRow(b.row(i)[left:], gains, m.bits[i*m.stride+left/8:], right, diagonal)
			if edge != nil {
				edge[i] = gains[0]
			}
		}
	}
	return m
}

// sweepRow replaces the gains of the row below with those of cells, and records
// the losses. It takes eight cells, one byte of losses, at a time.
func sweepRow(cells []byte, gains []int64, losses []byte, right, diagonal int64) {
	whole, w := len(gains)&^7, &worths
	s := sweeper{right: right, rightWorth: right, diagonal: diagonal}
	for j := len(gains) - 1; j >= whole; j-- {
		s = s.step(w[cells[j]], &gains[j])
		losses[j/8] = byte(s.losses)
	}
	for j := whole - 8; j >= 0; j -= 8 {
		c, g := (*[8]byte)(cells[j:]), (*[8]int64)(gains[j:])
		s = s.step(w[c[7]], &g[7])
		s = s.step(w[c[6]], &g[6])
		s = s.step(w[c[5]], &g[5])
		s = s.step(w[c[4]], &g[4])
		s = s.step(w[c[3]], &g[3])
		s = s.step(w[c[2]], &g[2])
		s = s.step(w[c[1]], &g[1])
		s = s.step(w[c[0]], &g[0])
		losses[j/8] = byte(s.losses)
	}
}

// A sweeper is what one cell of a row hands to the cell on its left.
type sweeper struct {
	right, diagonal int64  // gains
	rightWorth      int64  // near blocked if the cell on the right is a wall
	losses          uint64 // a bit for each cell passed, the latest lowest
}

// step replaces the gain of the cell below with that of this cell.
//
// Work that leads from one gain to the next cannot overlap, so it is only a max
// and a subtraction: the test for a stuck player uses the right cell's worth, not
// its gain, and a wall needs no test at all. Nothing here compiles to a branch.
func (s sweeper) step(worth int64, gain *int64) sweeper {
	down := *gain
	value := max(down, s.diagonal)
	if value+s.rightWorth < blocked*3/2 { // both are blocked
		value = stuck
	}
	value = max(value, s.right)
	*gain = worth - value
	return sweeper{worth - value, down, worth, s.losses<<1 | uint64(value)>>63}
}

// usual is 1 for each symbol that is written in its usual way.
var usual = [256]byte{Empty: 1, Wall: 1, Chocolate: 1, Juice: 1, Candy: 1, '1': 1, 1, 1, 1, 1, 1, 1, 1, 1}

// usualPrefix returns the length of a start of row that needs no rewriting.
func usualPrefix(row []byte) int {
	rest, u := row, &usual
	for len(rest) >= 8 && u[rest[0]]&u[rest[1]]&u[rest[2]]&u[rest[3]]&u[rest[4]]&u[rest[5]]&u[rest[6]]&u[rest[7]] == 1 {
		rest = rest[8:]
	}
	return len(row) - len(rest)
}

func fill(s []int64, v int64) {
	for i := range s {
		s[i] = v
	}
}
