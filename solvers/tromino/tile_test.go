package tromino

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// canTile tries every piece over the first "." of a picture. It shares nothing with the search.
func canTile(picture []byte, width int) bool {
	first := slices.Index(picture, '.')
	if first < 0 {
		return true
	}
	for _, steps := range [][2]int{{1, width}, {1, width + 1}, {width, width + 1}, {width - 1, width}} {
		a, b := first+steps[0], first+steps[1]
		if b < len(picture) && picture[a] == '.' && picture[b] == '.' { // a line's end is never "."
			rest := slices.Clone(picture)
			if rest[first], rest[a], rest[b] = 'x', 'x', 'x'; canTile(rest, width) {
				return true
			}
		}
	}
	return false
}

// expect fails the test unless Tile gives a tiling, or else a proof, as wanted. It says which.
func expect(t *testing.T, s *Shape, want bool) (outcome string) {
	t.Helper()
	grid, err := Tile(s)
	none, proved := errors.AsType[*NoTiling](err)
	if err == nil {
		err = s.Verify(grid)
	}
	if want && err != nil || !want && !proved {
		t.Fatalf("got %v, want a tiling: %v, for\n%s", err, want, s)
	}
	if proved {
		return fmt.Sprint(none.Reason, none.Cells != nil)
	}
	return "tiled"
}

// holed returns a rectangle with about so many random holes, and a multiple of 3 cells.
func holed(rng *rand.Rand, rows, cols, holes int) *Shape {
	s := Rectangle(rows, cols)
	holes = min(holes+(rows*cols-holes%3+3)%3, rows*cols)
	for _, i := range rng.Perm(rows * cols)[:holes] {
		s.holes[i] = true
	}
	return s
}

func TestSearchAgainstBruteForce(t *testing.T) {
	outcomes := map[string]int{}
	try := func(s *Shape) { outcomes[expect(t, s, canTile([]byte(s.String()), s.Cols+1))]++ }
	for set := range 1 << 12 { // every shape within 3×4
		s := Rectangle(3, 4)
		for i := range s.holes {
			s.holes[i] = set>>i&1 == 1
		}
		try(s)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		rows, cols := 2+rng.IntN(7), 2+rng.IntN(7)
		try(holed(rng, rows, cols, rng.IntN(1+rows*cols/4)))
	}
	for _, outcome := range []string{"tiled", "0 false", "0 true", "1 true", "2 false"} {
		if outcomes[outcome] < 10 {
			t.Errorf("too few shapes gave %q: %v", outcome, outcomes)
		}
	}
}

// Chu and Johnsonbaugh: a rectangle with sides of 2 or more can be tiled if 3 divides its area, unless it is 3×odd.
func TestRectangles(t *testing.T) {
	sizes := [][2]int{{3, 255}, {127, 3}, {3, 256}, {5, 255}, {99, 7}, {63, 65}, {128, 126}}
	for i := range 24 * 24 {
		sizes = append(sizes, [2]int{1 + i/24, 1 + i%24})
	}
	for _, size := range sizes {
		short, long := min(size[0], size[1]), max(size[0], size[1])
		expect(t, Rectangle(size[0], size[1]), short > 1 && short*long%3 == 0 && (short != 3 || long%2 == 0))
	}
}

// Ash and Golomb: if 3 divides its area less one, a rectangle with sides of 2 or more can be tiled with
// its hole anywhere, unless one side is 5, or one is 2 and the other is not. A hole in a corner always works.
func TestRectanglesWithOneHole(t *testing.T) {
	for rows := 2; rows <= 11; rows++ {
		for cols := rows; cols <= 14; cols++ {
			if rows*cols%3 != 1 {
				continue
			}
			expect(t, Rectangle(rows, cols, Cell{rows - 1, 0}), true)
			every := true
			for _, hole := range Rectangle(rows, cols).Cells() {
				s := Rectangle(rows, cols, hole)
				_, err := Tile(s)
				every = every && err == nil
				if expect(t, s, err == nil); rows == cols && (err == nil) != (Check(rows, hole) == nil) {
					t.Errorf("the search and the recursion disagree on\n%s", s)
				}
			}
			if want := rows != 5 && (rows != 2 || cols == 2); every != want {
				t.Errorf("%d×%d can be tiled with every hole: got %v, want %v", rows, cols, every, want)
			}
		}
	}
}

// A shape that is made of pieces has a tiling, however many holes lie between them.
func TestShapesMadeOfPieces(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, side := range []int{12, 20, 30, 40} {
		for _, tries := range []int{1, 4, 20} {
			whole, s := Rectangle(side, side), Rectangle(side, side)
			s.holes = slices.Repeat([]bool{true}, side*side)
			for range tries * side * side / 2 {
				piece := shift(shapes[rng.IntN(4)], rng.IntN(side), rng.IntN(side))
				if !slices.ContainsFunc(piece[:], func(c Cell) bool { return !whole.Open(c) || s.Open(c) }) {
					for _, c := range piece {
						_ = s.SetHole(c, false)
					}
				}
			}
			expect(t, s, true)
		}
	}
}

func TestGivingUpIsNoProof(t *testing.T) {
	for _, s := range []*Shape{Rectangle(60, 60), Rectangle(7, 255)} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Search(ctx, s, func(Progress) { cancel() })
		cancel()
		_, proved := errors.AsType[*NoTiling](err)
		if proved || !errors.Is(err, ErrGaveUp) || !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestParseShape(t *testing.T) {
	for in, want := range map[string]string{
		"\ufeff#..\r\n. . #\r\n\r\n": "#..\n..#\n",
		"// an L\n#,#\n.,.":          "##\n..\n",
		"2 3":                        "...\n...\n",
		"1 3\n…":                     "...\n",
		"2 0 1":                      ".#\n..\n",
		"1\n2\n0 1\n":                ".#\n..\n",
		"1\n4\n":                     "line 2: found the end of the file",
		"2 2\n..\n":                  "line 1: found a picture of 1×2 cells, expected 2×2",
		"...\n ..\n":                 `line 2: found 2 cells (".."), expected 3`,
		".x\n":                       `line 1: found ".x"`,
		"0 5":                        "line 1: found a shape of 0×5",
		"9000 9000":                  "line 1: found a shape of 9000×9000",
		strings.Repeat(".", 257):     "line 1: found a shape of 1×257",
		Sample:                       "line 1: found 2 cases",
	} {
		s, err := ParseShape(in)
		if err == nil && s.String() != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", in, s, err, want)
		}
	}
}

func ExampleTile() {
	for _, picture := range []string{"#..\n...\n.##", "...\n...\n.#.", "#.#\n#.#\n...\n.##", "3 3"} {
		fmt.Println(Tile(MustParseShape(picture)))
	}
	// Output:
	// [[0 2 2] [1 1 2] [1 0 0]] <nil>
	// [] the shape has 8 cells to cover, and pieces of 3 leave 2 over
	// [] (0, 1) is stranded: no piece fits over it
	// [] a complete search tried 4 pieces, and every way leads to a dead end
}
