package explorer_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gridbook/internal/dev/testenv/browser"
	"gridbook/solvers/tromino"
)

// hardShape strews pieces until few more fit. So it has a tiling, but one that takes long to find.
func hardShape() string {
	const side = 128
	rng, s := rand.New(rand.NewPCG(1, 1)), tromino.Rectangle(side, side)
	for _, c := range s.Cells() {
		_ = s.SetHole(c, true)
	}
	for range 3 * side * side {
		row, col, lacks := rng.IntN(side-1), rng.IntN(side-1), rng.IntN(4)
		block := []tromino.Cell{{Row: row, Col: col}, {Row: row, Col: col + 1}, {Row: row + 1, Col: col},
			{Row: row + 1, Col: col + 1}}
		if piece := slices.Delete(block, lacks, lacks+1); !slices.ContainsFunc(piece, s.Open) {
			for _, c := range piece {
				_ = s.SetHole(c, false)
			}
		}
	}
	return s.String()
}

func testShapes(t *testing.T, b *browser.Browser) {
	u := open(t, b, "tromino", "")
	u.press("kind=shape")
	u.drag(u.cell(2, 2), u.cell(2, 3))
	u.sees(".gbx-status", "64 cells to cover")
	u.drag(u.cell(0, 0), u.cell(0, 3))
	u.until(`$(".gbx-status").innerText.includes("takes 20 pieces")`)
	drawn := u.board()
	u.reload()
	u.hasBoard(drawn)
	u.Axe()

	u.press("paste")
	u.fill("text", hardShape())
	u.press("load")
	u.until(`$(".gbx-progress").innerText.includes("pieces tried")`)
	u.press("cancel")
	u.sees(".gbx-side", "not known yet", "stopped", "Search again")
	u.press("undo")
	u.hasBoard(drawn)
}
