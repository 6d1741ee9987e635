package charts

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/text"
	"gridbook/solvers/crossword"
)

// CrosswordGrid draws a puzzle's grid with its slot numbers, and the words of a
// fill: none for p.Empty(), some, or all. The given slots are lit. A cell where
// two words disagree shows both letters.
func CrosswordGrid(fill crossword.Fill, lit ...crossword.Slot) *Figure {
	p := fill.Puzzle()
	if p == nil {
		return Grid("The fill has no puzzle", nil)
	}
	rows, cols := p.Size()
	clashes := clashesOf(fill)
	entry := func(row, col int) string {
		c := crossword.Cell{Row: row + 1, Col: col + 1}
		if both, ok := clashes[c]; ok {
			return both
		}
		return fill.Letter(c)
	}
	b := newBoard(fmt.Sprintf("The %d×%d grid", rows, cols), describeFill(fill), rows, cols, 1, 52, entry)
	letters, corners, shapes := b.layer(atMiddle), b.layer(atLeft), b.layer(asShape)
	tips := [2]*layer{b.layer(asTip), b.layer(asTip)}
	for _, s := range p.Slots() {
		if b.contains(s.Start.Row-1, s.Start.Col-1) {
			corners.set(s.Start.Row-1, s.Start.Col-1, strconv.Itoa(s.Number))
			b.tipAlong(tips[s.Dir], s, describeSlot(fill, s))
		}
	}
	shine := map[crossword.Cell]bool{}
	var outlines path
	for _, s := range lit {
		end := s.Cell(s.Len - 1)
		outlines.box(s.Start.Row-1, s.Start.Col-1, end.Row-s.Start.Row+1, end.Col-s.Start.Col+1)
		for _, c := range s.Cells() {
			shine[c] = true
		}
	}
	var open, blocks, given, shining, wrong cells
	b.each(func(row, col int) {
		c := crossword.Cell{Row: row + 1, Col: col + 1}
		area := &open
		switch {
		case p.At(c) == crossword.Block:
			blocks.add(row, col, 0)
			return
		case clashes[c] != "":
			area = &wrong
			shapes.set(row, col, "corner")
		case shine[c]:
			area = &shining
		case p.At(c) != crossword.Open:
			area = &given
		}
		area.add(row, col, 0)
		if letter := entry(row, col); letter != string(crossword.Open) {
			letters.set(row, col, letter)
		}
	})
	b.area("open", Plain, true, open)
	b.area("lit", Yellow, true, shining)
	b.area("given letter", Grey, true, given)
	b.area("the words disagree", Red, true, wrong)
	tone := Solid
	if 2*len(blocks) > b.rows*b.cols && b.rows*b.cols > 64 {
		tone = faint // A large grid that is mostly blocks would print as a slab of ink.
	}
	b.area("block", tone, false, blocks)
	b.explain(len(given) > 0, keyEntry{Label: "given letter"})
	b.explain(len(wrong) > 0, keyEntry{Label: "the words disagree", Shape: "corner"})
	b.frame(ink, 2)
	b.line("lit slots", opts.LineStyle{Color: accent.light, Width: 3.5}, outlines)
	return b.Figure
}

func (b *board) tipAlong(tips *layer, s crossword.Slot, tip string) {
	for _, c := range s.Cells() {
		if b.contains(c.Row-1, c.Col-1) {
			tips.set(c.Row-1, c.Col-1, tip)
		}
	}
}

func describeFill(fill crossword.Fill) string {
	p := fill.Puzzle()
	slots, open := len(p.Slots()), len(fill.OpenSlots())
	switch open {
	case slots:
		return text.Count(slots, "slot") + " and " + text.Count(len(p.Words()), "word") + "."
	case 0:
		return "Every slot has a word."
	}
	return fmt.Sprintf("%d of %s filled.", slots-open, text.Count(slots, "slot"))
}

func describeSlot(fill crossword.Fill, s crossword.Slot) string {
	if word := fill.Word(s); word != "" {
		return s.String() + ": " + word
	}
	return s.String() + ": " + text.Count(s.Len, "letter")
}

// clashesOf returns, for each cell where two words disagree, both letters.
func clashesOf(fill crossword.Fill) map[crossword.Cell]string {
	clashes := map[crossword.Cell]string{}
	for _, x := range fill.Puzzle().Crossings() {
		a, b := fill.Puzzle().Letters(fill.Word(x.A)), fill.Puzzle().Letters(fill.Word(x.B))
		if x.I >= len(a) || x.J >= len(b) || strings.EqualFold(a[x.I], b[x.J]) {
			continue
		}
		// Letters that differ may still match, in a puzzle that ignores accents.
		if !fill.Puzzle().Empty().With(x.B, fill.Word(x.B)).Fits(x.A, fill.Word(x.A)) {
			clashes[x.Cell] = a[x.I] + "/" + b[x.J]
		}
	}
	return clashes
}

// listSome writes the first few of a list of words.
func listSome(list []string, most int) string { return strings.Join(text.FirstFew(list, most), ", ") }
