package tromino

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// isTiling checks a grid in another way than Verify does: each number must be on
// three cells, and some 2×2 window must show all three.
func isTiling(b Board, grid [][]int) bool {
	pieces := (b.N*b.N - 1) / 3
	cells, whole := make([]int, pieces+1), make([]bool, pieces+1)
	for r, row := range grid {
		for c, number := range row {
			if number < 0 || number > pieces || (number == 0) != (b.Hole == Cell{r, c}) {
				return false
			}
			cells[number]++
			if r > 0 && c > 0 {
				window := []int{number, row[c-1], grid[r-1][c], grid[r-1][c-1]}
				slices.Sort(window)
				whole[window[1]] = whole[window[1]] || window[0] == window[2] || window[1] == window[3]
			}
		}
	}
	return !slices.Contains(whole[1:], false) && !slices.ContainsFunc(cells[1:], func(n int) bool { return n != 3 })
}

func TestEveryHoleOfSmallBoards(t *testing.T) {
	for n := 1; n <= 20; n++ {
		want := n * n
		if n%3 == 0 {
			want = 0
		} else if n == 5 {
			want = 9
		}
		tiled := 0
		for i := range n * n {
			hole := Cell{i / n, i % n}
			tiling, err := Solve(n, hole)
			if err != nil {
				continue
			}
			tiled++
			if !isTiling(tiling.Board, tiling.Grid) || n <= 16 && Verify(n, hole, tiling.Grid) != nil {
				t.Fatalf("n = %d, hole %v: not a tiling:\n%s", n, hole, tiling)
			}
		}
		if tiled != want || len(Holes(n)) != want {
			t.Errorf("n = %d: tiled with %d holes and listed %d, want %d", n, tiled, len(Holes(n)), want)
		}
	}
}

func TestLargerBoards(t *testing.T) {
	for n := 24; n <= 80; n++ {
		for _, hole := range []Cell{Random(n, n).Hole, {n - 1, 0}, {n / 2, n / 2}} {
			if tiling, err := Solve(n, hole); (err != nil) != (n%3 == 0) ||
				err == nil && !isTiling(tiling.Board, tiling.Grid) {
				t.Fatalf("n = %d, hole %v: %v", n, hole, err)
			}
		}
	}
}

func TestRefusedHolesReallyHaveNoTiling(t *testing.T) {
	for n := 1; n <= 6; n++ {
		var all uint64
		for i := range n * n {
			all |= bit(Cell{i / n, i % n})
		}
		for i := range n * n {
			hole := Cell{i / n, i % n}
			if _, ok := cover(all&^bit(hole), nil); ok != (Check(n, hole) == nil) {
				t.Errorf("n = %d, hole %v: exhaustive search says %v, Check says %v", n, hole, ok, Check(n, hole))
			}
		}
	}
}

func TestTreeDescribesTheTiling(t *testing.T) {
	for _, n := range []int{1, 2, 5, 7, 10, 11, 13, 14, 16, 17, 20, 22, 29} {
		for seed := range 10 {
			var traced []Piece
			tiling, err := Trace(n, Random(seed, n).Hole, func(p Piece) { traced = append(traced, p) })
			if err != nil {
				t.Fatal(err)
			}
			var preOrder []Piece
			deepest := 0
			var visit func(node *Node)
			visit = func(node *Node) {
				deepest = max(deepest, node.Depth)
				preOrder = append(preOrder, node.Pieces...)
				for _, child := range node.Children {
					if child.Parent != node.ID || child.Depth != node.Depth+1 {
						t.Fatalf("%+v is a child of %+v", child.Region, node.Region)
					}
					visit(child)
				}
				if len(preOrder) != node.First-1+node.Count() {
					t.Fatalf("%+v ends at piece %d", node.Region, len(preOrder))
				}
				for _, p := range preOrder[node.First-1:] {
					for _, c := range p.Cells {
						if !node.Contains(c) || c == node.Taken || tiling.Grid[c.Row][c.Col] != p.Number {
							t.Fatalf("piece %+v does not belong in %+v", p, node.Region)
						}
					}
				}
			}
			visit(tiling.Tree())
			if !slices.Equal(preOrder, traced) || !slices.Equal(tiling.Pieces(), traced) ||
				tiling.Levels() != deepest+1 {
				t.Fatalf("%+v: the tree, the pieces and the trace differ", tiling.Board)
			}
		}
	}
}

// powerBoards yields every hole up to 16×16, and some on larger boards.
func powerBoards(yield func(Board) bool) {
	for n := 1; n <= 256; n *= 2 {
		holes := []Cell{Random(1, n).Hole, {n - 1, n - 1}, {n / 2, n/2 - 1}, {n/2 - 1, n / 2}, {n - 1, 0}}
		if n <= 16 {
			holes = Holes(n)
		}
		for _, hole := range holes {
			if !yield(Board{n, hole}) {
				return
			}
		}
	}
}

func TestEncoderAndPieceAtAgreeWithSolve(t *testing.T) {
	var got strings.Builder
	e, number := NewEncoder(&got), 0
	for b := range powerBoards {
		got.Reset()
		number++
		tiling := MustSolve(b.N, b.Hole)
		if err := e.Encode(b); err != nil || got.String() != "CASE:"+strconv.Itoa(number)+"\n"+tiling.String() {
			t.Fatalf("%+v: got %.200q, %v", b, got.String(), err)
		}
		for i := range min(b.N*b.N, 1<<12) {
			c := Cell{i * 61 / b.N % b.N, i * 61 % b.N}
			if got, err := PieceAt(b.N, b.Hole, c); err != nil || got != tiling.Grid[c.Row][c.Col] {
				t.Fatalf("%+v: PieceAt(%v) = %d, %v", b, c, got, err)
			}
		}
	}
}

// The largest board has numbers of every length, up to eight digits.
func TestRowsOfTheLargestBoard(t *testing.T) {
	b, rng := Random(1, MaxSide), rand.New(rand.NewPCG(1, 2))
	for _, row := range []int{0, 16, b.Hole.Row, rng.IntN(b.N), b.N / 2, b.N - 1} {
		e := NewEncoder(nil)
		e.buf = make([]byte, 0, b.N*cellBytes)
		e.appendRow(b.N, row, b.Hole, 0, 0)
		var want []byte
		for col := range b.N {
			number, err := PieceAt(b.N, b.Hole, Cell{row, col})
			if err != nil {
				t.Fatal(err)
			}
			want = append(strconv.AppendInt(want, int64(number), 10), '\t')
		}
		if string(e.buf) != string(want) {
			t.Errorf("row %d differs from PieceAt", row)
		}
	}
}

func TestPieceAtItsLimit(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("needs 64-bit ints")
	}
	n := 1 << (strconv.IntSize / 2)
	if got, err := PieceAt(n, Cell{}, Cell{n - 1, n - 1}); err != nil || uint64(got) != (1<<64-1)/3 {
		t.Errorf("the last cell has piece %d, %v", got, err)
	}
	for _, c := range []struct {
		n        int
		hole, at Cell
	}{{2 * n, Cell{}, Cell{}}, {0, Cell{}, Cell{}}, {7, Cell{}, Cell{}}, {4, Cell{4, 4}, Cell{}},
		{4, Cell{}, Cell{0, -1}}} {
		if got, err := PieceAt(c.n, c.hole, c.at); err == nil {
			t.Errorf("%+v: got %d, want an error", c, got)
		}
	}
}

func TestEncoderErrors(t *testing.T) {
	for _, b := range []Board{{N: 7}, {N: 0}, {N: 2 * MaxSide}, {4, Cell{4, 0}}} {
		if NewEncoder(io.Discard).Encode(b) == nil {
			t.Errorf("%+v was written", b)
		}
	}
	r, w := io.Pipe()
	r.Close()
	if err := NewEncoder(w).Encode(Board{N: 4}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v from a closed pipe", err)
	}
}

func TestVerifyNamesTheFault(t *testing.T) {
	for want, grid := range map[string][][]int{
		"has 1 row, not 4":             {{0}},
		"row 1 has 0 cells":            {{0, 2, 3, 3}, nil, nil, nil},
		"piece 2 covers the hole":      {{2, 2, 3, 3}, {2, 2, 1, 3}, {4, 1, 1, 5}, {4, 4, 5, 5}},
		"no piece covers (3, 3)":       {{0, 2, 3, 3}, {2, 2, 1, 3}, {4, 1, 1, 5}, {4, 4, 5, 0}},
		"piece 2, at (0, 1), has 6":    {{0, 2, 3, 3}, {2, 2, 1, 3}, {4, 1, 1, 2}, {4, 4, 2, 2}},
		"(0, 2) and (0, 3), is not an": {{0, 2, 2, 2}, {3, 3, 1, 3}, {4, 1, 1, 5}, {4, 4, 5, 5}},
	} {
		if err := Verify(4, Cell{}, grid); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLayingByHand(t *testing.T) {
	b, grid := Board{4, Cell{0, 0}}, NewGrid(4)
	for _, c := range []struct {
		cells []Cell
		want  string
	}{
		{[]Cell{{0, 0}, {0, 1}, {1, 0}}, "(0, 0) is the hole"},
		{[]Cell{{3, 3}, {3, 4}, {2, 3}}, "(3, 4) is off the board"},
		{[]Cell{{1, 1}, {1, 2}, {1, 3}}, "a piece is an L"},
		{[]Cell{{1, 1}, {1, 1}, {2, 2}}, "a piece is an L"},
		{[]Cell{{1, 1}, {2, 2}}, "a piece is an L"},
		{[]Cell{{0, 2}, {1, 2}, {1, 1}}, ""},
		{[]Cell{{1, 1}, {2, 1}, {2, 2}}, "(1, 1) is already under piece 1"},
	} {
		if err := b.Lay(grid, c.cells...); (err == nil) != (c.want == "") ||
			err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.cells, err, c.want)
		}
	}
	if got, want := b.Stranded(grid), []Cell{{0, 1}, {0, 3}}; !slices.Equal(got, want) {
		t.Errorf("stranded: got %v, want %v", got, want)
	}

	tiling, grid := MustSolve(7, Cell{2, 3}), NewGrid(7)
	for _, p := range tiling.Pieces() {
		if err := tiling.Lay(grid, p.Cells[:]...); err != nil || tiling.Stranded(grid) != nil {
			t.Fatalf("piece %d: %v, stranding %v", p.Number, err, tiling.Stranded(grid))
		}
	}
	if !slices.EqualFunc(grid, tiling.Grid, slices.Equal) {
		t.Errorf("laid by hand: %v", grid)
	}
}

func BenchmarkEncode(b *testing.B) {
	board, e := Random(1, 2048), NewEncoder(io.Discard)
	for b.Loop() {
		if err := e.Encode(board); err != nil {
			b.Fatal(err)
		}
	}
}
