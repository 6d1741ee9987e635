package tromino

import (
	"strconv"
	"strings"
)

// A Tiling is a board covered with pieces.
type Tiling struct {
	Board
	Grid [][]int // Grid[row][col] is the number of the piece there, or 0 for the hole
}

// A Piece is one L, and the step of the recursion that laid it.
type Piece struct {
	Number int     // from 1, in the order laid
	Cells  [3]Cell // in reading order
	Region Region  // the part of the board that was being tiled
}

// Solve tiles the n×n board that has the given hole. If it cannot be done, the
// error is that of [Check].
func Solve(n int, hole Cell) (*Tiling, error) { return Trace(n, hole, nil) }

// MustSolve is like [Solve], but panics if there is no tiling.
func MustSolve(n int, hole Cell) *Tiling {
	t, err := Solve(n, hole)
	if err != nil {
		panic(err)
	}
	return t
}

// Trace is [Solve] with a hook, which it calls as each piece is laid. The hook may be nil.
func Trace(n int, hole Cell, hook func(Piece)) (*Tiling, error) {
	if err := Check(n, hole); err != nil {
		return nil, err
	}
	t := &Tiling{Board: Board{n, hole}, Grid: NewGrid(n)}
	t.walk(nil, func(p Piece) {
		for _, c := range p.Cells {
			t.Grid[c.Row][c.Col] = p.Number
		}
		if hook != nil {
			hook(p)
		}
	})
	return t, nil
}

// A tiler is the state of the recursion: its counters, and whom it tells.
type tiler struct {
	pieces, regions int
	onRegion        func(Region) // may be nil
	onPiece         func(Piece)
}

// walk runs the recursion on a board that can be tiled.
func (b Board) walk(onRegion func(Region), onPiece func(Piece)) {
	t := tiler{onRegion: onRegion, onPiece: onPiece}
	t.tile(square(0, 0, b.N, b.Hole), Region{Depth: -1})
}

// tile covers r, which is a part of parent.
func (t *tiler) tile(r, parent Region) {
	t.regions++
	r.ID, r.Parent, r.Depth, r.First = t.regions, parent.ID, parent.Depth+1, t.pieces+1
	if t.onRegion != nil {
		t.onRegion(r)
	}
	switch r.Kind {
	case Quadrants:
		t.tileQuadrants(r)
	case Core:
		t.tileCore(r)
	case Strip:
		t.tileStrip(r)
	case Base:
		t.tileBase(r)
	}
}

// tileQuadrants covers a square whose side is a power of two.
func (t *tiler) tileQuadrants(r Region) {
	if r.Rows == 1 {
		return // its one cell is taken
	}
	var quadrants [4]Region
	centre := make([]Cell, 0, 3)
	for i := range quadrants {
		q := r.quadrant(i)
		if q.Taken != r.Taken {
			centre = append(centre, q.Taken)
		}
		quadrants[i] = q
	}
	t.lay(r, [3]Cell(centre))
	if r.Rows > 2 {
		for _, q := range quadrants {
			t.tile(q, r)
		}
	}
}

// quadrant returns r's top-left, top-right, bottom-left or bottom-right quarter,
// for i from 0 to 3. Its taken cell is r's if it holds that, and otherwise the one
// at r's centre, which the centre piece covers.
func (r Region) quadrant(i int) Region {
	half, down, across := r.Rows/2, i/2, i%2
	q := square(r.Top+down*half, r.Left+across*half, half, r.Taken)
	if !q.Contains(r.Taken) {
		q.Taken = Cell{r.Top + half - 1 + down, r.Left + half - 1 + across}
	}
	return q
}

func (t *tiler) lay(r Region, cells [3]Cell) {
	t.pieces++
	t.onPiece(Piece{t.pieces, cells, r})
}

// Pieces returns the pieces in the order laid, so piece k is at index k−1.
func (t *Tiling) Pieces() []Piece {
	pieces := make([]Piece, 0, t.N*t.N/3)
	t.walk(nil, func(p Piece) { pieces = append(pieces, p) })
	return pieces
}

// String returns the rows as the judge prints them: numbers with tabs between.
func (t *Tiling) String() string {
	var s strings.Builder
	for _, row := range t.Grid {
		for col, number := range row {
			if col > 0 {
				s.WriteByte('\t')
			}
			s.WriteString(strconv.Itoa(number))
		}
		s.WriteByte('\n')
	}
	return s.String()
}

// Output returns judge output with a case for each tiling.
func Output(tilings ...*Tiling) string {
	var s strings.Builder
	for i, t := range tilings {
		s.WriteString("CASE:" + strconv.Itoa(i+1) + "\n" + t.String())
	}
	return s.String()
}

// NewGrid returns n rows of n zeros: a board with no pieces on it.
func NewGrid(n int) [][]int { return newGrid(n, n) }

func newGrid(rows, cols int) [][]int {
	cells, grid := make([]int, rows*cols), make([][]int, rows)
	for i := range grid {
		grid[i] = cells[i*cols : (i+1)*cols : (i+1)*cols]
	}
	return grid
}
