package charts

import (
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/text"
	"gridbook/solvers/joc"
)

var sweets = [...]struct {
	symbol byte
	name   string
	tone   Tone
}{{joc.Chocolate, "chocolate", Pink}, {joc.Juice, "juice", Yellow}, {joc.Candy, "candy", Green}}

// JocBoard draws a board's walls and sweets. A line of play, which is a start
// and then each cell that the token moves to, is drawn with its score. With no
// line, the board's starts are ringed.
func JocBoard(game *joc.Board, line ...joc.Cell) *Figure {
	game = game.Clone() // The table is made later.
	title := fmt.Sprintf("The %d×%d board", game.Rows, game.Cols)
	b := newBoard(title, describeLine(game, line), game.Rows, game.Cols, 1, 56, func(row, col int) string {
		return string(game.At(jocCell(row, col)))
	})
	letters, points, shapes, tips := b.layer(atMiddle), b.layer(atFoot), b.layer(asShape), b.layer(asTip)
	var bySymbol [256]cells
	b.each(func(row, col int) { bySymbol[game.At(jocCell(row, col))].add(row, col, 0) })
	b.area("empty", Plain, true, bySymbol[joc.Empty])
	for _, sweet := range sweets {
		name := sweet.name
		for _, c := range bySymbol[sweet.symbol] {
			row, col := c[1], c[0]
			score := game.Sweet(jocCell(row, col))
			name = sweet.name + ", " + text.Count(score, "point")
			letters.set(row, col, string(sweet.symbol))
			points.set(row, col, text.Signed(score))
			tips.set(row, col, name)
		}
		b.area(name, sweet.tone, true, bySymbol[sweet.symbol])
		b.explain(len(bySymbol[sweet.symbol]) > 0, keyEntry{Label: name, Text: string(sweet.symbol)})
	}
	if digits := slices.Concat(bySymbol['1' : '9'+1]...); len(digits) > 0 {
		for _, c := range digits {
			row, col := c[1], c[0]
			letters.set(row, col, game.SweetLabel(jocCell(row, col)))
			tips.set(row, col, "a sweet, "+text.Count(game.Sweet(jocCell(row, col)), "point"))
		}
		const name = "a sweet and its points"
		b.area(name, Violet, true, digits)
		b.explain(true, keyEntry{Label: name, Text: game.SweetLabel(jocCell(digits[0][1], digits[0][0]))})
	}
	b.walls(bySymbol[joc.Wall], tips)
	if len(line) == 0 {
		for _, start := range game.Starts {
			if b.contains(start.Row-1, start.Col-1) {
				shapes.set(start.Row-1, start.Col-1, "ring")
				tips.set(start.Row-1, start.Col-1, "a start")
			}
		}
		b.explain(len(game.Starts) > 0, keyEntry{Label: "start", Shape: "ring"})
	}
	b.play(line)
	return b.Figure
}

func jocCell(row, col int) joc.Cell { return joc.Cell{Row: row + 1, Col: col + 1} }

// large reports whether the cells will be too small for words until zoomed.
func (b *board) large() bool { return max(b.rows, b.cols) > 40 }

func (b *board) walls(data cells, tips *layer) {
	for _, c := range data {
		tips.set(c[1], c[0], "a wall")
	}
	tone := Solid
	if b.large() {
		tone = faint // So many solid specks would drown the rest.
	}
	b.area("wall", tone, false, data)
	b.explain(len(data) > 0, keyEntry{Label: "wall"})
}

// describeLine says how a line of play ends.
func describeLine(game *joc.Board, line []joc.Cell) string {
	if len(line) == 0 {
		return ""
	}
	end, err := game.Play(line...)
	if err != nil {
		return "Not a legal line of play: " + err.Error() + "."
	}
	score := fmt.Sprintf("From %v, Ana scores %d and Ion %d", line[0], end.Ana, end.Ion)
	switch {
	case !end.Over:
		return score + "; " + end.Turn.Name() + " is to move."
	case end.Ana == end.Ion:
		return score + "; " + end.Turn.Name() + " is stuck, so " + end.Winner().Name() + " wins."
	}
	return score + ", so " + end.Winner().Name() + " wins."
}

// play draws lines of play: a box round each start, and an arrow for each move.
func (b *board) play(lines ...[]joc.Cell) {
	var starts, visited, moves path
	for _, line := range lines {
		for i, c := range line {
			if !b.contains(c.Row-1, c.Col-1) {
				break
			}
			if i == 0 {
				starts.box(c.Row-1, c.Col-1, 1, 1)
				continue
			}
			visited.box(c.Row-1, c.Col-1, 1, 1)
			moves.arrow(line[i-1].Row-1, line[i-1].Col-1, c.Row-1, c.Col-1)
		}
	}
	width := float32(1.6)
	if b.large() {
		width = 4
	}
	b.line("visited", opts.LineStyle{Color: accent.light, Width: width}, visited)
	b.line("start", opts.LineStyle{Color: accent.light, Width: width + 2.4}, starts)
	b.line("moves", opts.LineStyle{Color: ink.light, Width: 2.4}, moves)
	b.explain(len(starts) > 0, keyEntry{Label: "start"})
	b.explain(len(visited) > 0, keyEntry{Label: "move", Shape: "arrow"})
}
