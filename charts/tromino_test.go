package charts_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"gridbook/charts"
	"gridbook/solvers/tromino"
)

// unitLines returns the midpoints of the cell sides that a line series covers.
func unitLines(t *testing.T, d drawing, name string) map[[2]float64]bool {
	sides := map[[2]float64]bool{}
	for _, s := range d.strokes(t, name) {
		for x := s[0][0]; x < s[1][0]; x++ {
			sides[[2]float64{x + 0.5, s[0][1]}] = true
		}
		for y := s[0][1]; y < s[1][1]; y++ {
			sides[[2]float64{s[0][0], y + 0.5}] = true
		}
	}
	return sides
}

func TestPiecesAreOutlinedNumberedAndColouredApart(t *testing.T) {
	for n := 1; n <= 40; n++ {
		for seed := 0; seed < 3 && n%3 != 0; seed++ {
			tiling := tromino.MustSolve(n, tromino.Random(seed, n).Hole)
			d := draw(t, charts.TrominoBoard(tiling))
			areas, outlines := d.areas(t), unitLines(t, d, "outlines")
			labels := map[string]int{}
			for cell, area := range areas {
				row, col := cell[0], cell[1]
				number := tiling.Grid[row][col]
				if label := d.words("middle", row, col); label == strconv.Itoa(number) {
					labels[label]++
				} else if label != "" || (area == "hole") != (number == 0) {
					t.Fatalf("%v: cell %v of piece %d shows %q as %s", tiling.Board, cell, number, label, area)
				}
				for _, step := range [][2]int{{0, 1}, {1, 0}} {
					r, c := row+step[0], col+step[1]
					if r == n || c == n {
						continue
					}
					apart := tiling.Grid[r][c] != number
					outlined := outlines[[2]float64{float64(col+c+1) / 2, float64(row+r+1) / 2}]
					if outlined != apart || (areas[[2]int{r, c}] != area) != apart {
						t.Fatalf("%v: between %v and (%d, %d): outline %v, colours %s and %s",
							tiling.Board, cell, r, c, outlined, area, areas[[2]int{r, c}])
					}
				}
			}
			if len(areas) != n*n || len(labels) != n*n/3 {
				t.Fatalf("%v: %d cells and %d numbers", tiling.Board, len(areas), len(labels))
			}
		}
	}
}

func TestQuadrantBordersThinWithDepth(t *testing.T) {
	tiling := tromino.MustSolve(32, tromino.Cell{Row: 5, Col: 9})
	d := draw(t, charts.TrominoBoard(tiling))
	for depth, side := 1, 32; side > 2; depth, side = depth+1, side/2 {
		name := "depth " + strconv.Itoa(depth)
		// Each call draws a cross, less the two sides under its centre piece.
		if got, want := len(unitLines(t, d, name)), 32*32/(side*side)*(2*side-2); got != want {
			t.Errorf("%s covers %d sides, want %d", name, got, want)
		}
		next := max(d.series("depth "+strconv.Itoa(depth+1)).LineStyle.Width, d.series("outlines").LineStyle.Width)
		if width := d.series(name).LineStyle.Width; width <= next {
			t.Errorf("%s is %v wide, and the next %v", name, width, next)
		}
	}
}

func TestPartialTilingsKeepTheirColours(t *testing.T) {
	tiling := tromino.MustSolve(8, tromino.Cell{Row: 2, Col: 2})
	final := draw(t, charts.TrominoBoard(tiling)).areas(t)
	for _, c := range []struct {
		figure *charts.Figure
		pieces []int
	}{
		{charts.TrominoDepth(tiling, 0), nil},
		{charts.TrominoDepth(tiling, 2), []int{1, 2, 7, 12, 17}},
		{charts.TrominoPartial(tiling, 4), []int{1, 2, 3, 4}},
	} {
		for cell, area := range draw(t, c.figure).areas(t) {
			want := "uncovered"
			if n := tiling.Grid[cell[0]][cell[1]]; n == 0 || slices.Contains(c.pieces, n) {
				want = final[cell]
			}
			if area != want {
				t.Errorf("%s: cell %v is %s, want %s", c.figure.Title.Title, cell, area, want)
			}
		}
	}
}

func TestWrongPiecesAreMarked(t *testing.T) {
	grid := [][]int{{1, 1, 2, 2}, {1, 0, 0, 2}, {3, 3, 3}}
	var wrong []int
	for cell, area := range draw(t, charts.TrominoGrid(grid, tromino.Cell{})).areas(t) {
		if strings.HasPrefix(area, "not one L") {
			wrong = append(wrong, grid[cell[0]][cell[1]])
		}
	}
	if slices.Sort(wrong); !slices.Equal(wrong, []int{1, 1, 1, 3, 3, 3}) {
		t.Errorf("the wrong cells hold %v, want piece 1, on the hole, and the straight piece 3", wrong)
	}
}

func TestRecursionTreeHasEveryCall(t *testing.T) {
	for _, n := range []int{2, 5, 14, 64} {
		tiling := tromino.MustSolve(n, tromino.Cell{})
		d := draw(t, charts.TrominoTree(tiling))
		calls := tiling.Nodes()
		if len(d.nodes(t)) != len(calls) || len(d.Series[0].Links) != len(calls)-1 {
			t.Fatalf("n = %d: %d nodes and %d edges for %d calls",
				n, len(d.nodes(t)), len(d.Series[0].Links), len(calls))
		}
		for _, e := range d.Series[0].Links {
			if id, _ := strconv.Atoi(e.Target); strconv.Itoa(calls[id-1].Parent) != e.Source {
				t.Fatalf("n = %d: call %d hangs from %s", n, id, e.Source)
			}
		}
	}
}
