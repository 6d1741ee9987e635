package charts

import (
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/text"
	"gridbook/solvers/joc"
)

// JocHeatmap draws the score-difference table: in each cell, the lead that Ana
// ends with if the game starts there, and the winner. A cell's tooltip works its
// value out from the three moves. The best line from each start is drawn.
func JocHeatmap(t *joc.Table, starts ...joc.Cell) *Figure {
	subtitle := "Each cell has the final lead of the player to move, and who wins if Ana starts there."
	var lines [][]joc.Cell
	for _, start := range starts {
		if !t.Board.Wall(start) {
			lines = append(lines, t.BestLine(start))
		}
	}
	if len(starts) == 1 && len(lines) == 0 {
		subtitle += fmt.Sprintf(" No game can start on %v.", starts[0])
	} else if len(starts) == 1 && t.Board.CheckStart(starts[0]) == nil {
		subtitle += " " + describeLine(t.Board, lines[0])
	}
	b := heatmap("Who wins from each cell, and by how much?", subtitle, t, func(joc.Cell) bool { return true })
	b.play(lines...)
	return b.Figure
}

// JocPartial draws the table when the solver has filled only its first cells.
// The last of them is lit, with the cells that its value comes from.
func JocPartial(t *joc.Table, filled int) *Figure {
	known := map[joc.Cell]bool{}
	var last joc.Cell
	joc.Trace(t.Board, func(s joc.Step) {
		if len(known) < filled {
			known[s.Cell], last = true, s.Cell
		}
	})
	subtitle := ""
	if len(known) > 0 {
		subtitle = workOut(t, last)
	}
	title := "The table after " + text.Count(len(known), "cell")
	b := heatmap(title, subtitle, t, func(c joc.Cell) bool { return known[c] })
	b.sources(t, last)
	return b.Figure
}

// JocMoves draws the whole table with one cell lit, and the cells that its value
// comes from.
func JocMoves(t *joc.Table, c joc.Cell) *Figure {
	title := fmt.Sprintf("Where does the value of %v come from?", c)
	b := heatmap(title, workOut(t, c), t, func(joc.Cell) bool { return true })
	b.sources(t, c)
	return b.Figure
}

func heatmap(title, subtitle string, t *joc.Table, known func(joc.Cell) bool) *board {
	game := t.Board
	b := newBoard(title, subtitle, game.Rows, game.Cols, 1, 64, func(row, col int) string {
		switch c := jocCell(row, col); {
		case game.Wall(c):
			return "#"
		case known(c):
			return text.Signed(t.Lead(c)) + " " + t.Winner(c).Name()
		}
		return ""
	})
	leads, winners, corners, shapes := b.layer(atMiddle), b.layer(atFoot), b.layer(atRight), b.layer(asShape)
	verdicts, workings := b.layer(asTip), [3]*layer{b.layer(asTip), b.layer(asTip), b.layer(asTip)}
	verdictOf, workingOf := memo(verdict), memo(working)
	var values, walls, unknown cells
	example := "" // of a sweet, for the key
	b.each(func(row, col int) {
		c := jocCell(row, col)
		if label := game.SweetLabel(c); label != "" {
			corners.set(row, col, label)
			if example = max(example, label); len(label) > 1 {
				example = "S3"
			}
		}
		if game.Wall(c) {
			walls.add(row, col, 0)
			return
		}
		if !known(c) {
			unknown.add(row, col, 0)
			return
		}
		values.add(row, col, t.Lead(c))
		leads.set(row, col, text.Signed(t.Lead(c)))
		winners.set(row, col, t.Winner(c).Name())
		if t.Winner(c) == joc.Ion {
			shapes.set(row, col, "corner")
		}
		verdicts.set(row, col, verdictOf(t.Value(c)))
		for i, option := range t.Options(c) {
			option.To = joc.Cell{} // The same sum in another place has the same words.
			workings[i].set(row, col, workingOf(option))
		}
	})
	b.area("lead", Plain, true, values)
	b.area("not yet known", Grey, true, unknown)
	b.scale(t)
	b.explain(true, keyEntry{Label: "Ion wins", Shape: "corner"})
	b.explain(example != "", keyEntry{Label: "a sweet and its points", Text: example})
	b.walls(walls, verdicts)
	b.explain(len(unknown) > 0, keyEntry{Label: "not yet known"})
	return b
}

// scale colours the leads, on a scale that has 0 in its middle. It spans the
// whole table, so that a cell keeps its colour while the table fills; but on a
// large board the rarest leads are beyond its ends, or all others would be pale.
func (b *board) scale(t *joc.Table) {
	var sizes []int
	b.each(func(row, col int) {
		lead := t.Lead(jocCell(row, col))
		sizes = append(sizes, max(lead, -lead))
	})
	slices.Sort(sizes)
	most, beyond := max(1, sizes[len(sizes)-1]), ""
	if usual := max(1, sizes[len(sizes)*97/100]); len(sizes) > 200 && usual < most {
		most, beyond = usual, " or more"
	}
	b.VisualMapList = []opts.VisualMap{{
		Show: opts.Bool(false), Min: float32(-most), Max: float32(most),
		Text:    []string{fmt.Sprintf("Ana by %d%s", most, beyond), fmt.Sprintf("Ion by %d%s", most, beyond)},
		InRange: &opts.VisualMapInRange{Color: lights(diverging[:])},
	}}
}

// memo returns f with its results remembered.
func memo[K comparable](f func(K) string) func(K) string {
	known := map[K]string{}
	return func(k K) string {
		if _, ok := known[k]; !ok {
			known[k] = f(k)
		}
		return known[k]
	}
}

// verdict says who wins a game that starts on a cell of the given value.
func verdict(v joc.Value) string {
	switch {
	case v.Lead > 0:
		return fmt.Sprintf("Ana wins by %d.", v.Lead)
	case v.Lead < 0:
		return fmt.Sprintf("Ion wins by %d.", -v.Lead)
	case v.MovesLast:
		return "Equal scores: Ion is stuck, so Ana wins."
	}
	return "Equal scores: Ana is stuck, so Ion wins."
}

// sum writes what a move is worth: its sweet, less the lead that it hands over.
func sum(o joc.Option) string {
	next := text.Signed(o.Next.Lead)
	if o.Next.Lead != 0 {
		next = "(" + next + ")"
	}
	return fmt.Sprintf("%d − %s = %s", o.Sweet, next, text.Signed(o.Value.Lead))
}

// working is a move's line in a tooltip.
func working(o joc.Option) string {
	line := o.Direction.String() + ": "
	if !o.Legal {
		return line + "blocked"
	}
	line += "sweet " + sum(o)
	if o.Value.Lead == 0 && o.Value.MovesLast {
		line += ", and moves last"
	} else if o.Value.Lead == 0 {
		line += ", and ends stuck"
	}
	if o.Best {
		line += " (best)"
	}
	return line
}

// workOut says in a sentence how a cell gets its value.
func workOut(t *joc.Table, c joc.Cell) string {
	if t.Board.Wall(c) {
		return fmt.Sprintf("The token cannot stand on %v.", c)
	}
	sums := ""
	for _, o := range t.Options(c) {
		if o.Legal {
			sums += fmt.Sprintf("%v, %s; ", o.Direction, sum(o))
		}
	}
	if sums == "" {
		return fmt.Sprintf("There is no move from %v, so its lead is 0 and the mover is stuck.", c)
	}
	return fmt.Sprintf("A move from %v is worth its sweet less the lead there: %sthe best is %s.",
		c, sums, text.Signed(t.Lead(c)))
}

// sources lights a cell, with an arrow to each cell that it can move to.
func (b *board) sources(t *joc.Table, c joc.Cell) {
	if t.Board.Wall(c) {
		return
	}
	var lit, from, best, others path
	lit.box(c.Row-1, c.Col-1, 1, 1)
	for _, o := range t.Options(c) {
		if !o.Legal {
			continue
		}
		from.box(o.To.Row-1, o.To.Col-1, 1, 1)
		if o.Best {
			best.arrow(c.Row-1, c.Col-1, o.To.Row-1, o.To.Col-1)
		} else {
			others.arrow(c.Row-1, c.Col-1, o.To.Row-1, o.To.Col-1)
		}
	}
	b.line("sources", opts.LineStyle{Color: accent.light, Width: 1.6}, from)
	b.line("this cell", opts.LineStyle{Color: accent.light, Width: 4}, lit)
	b.line("other moves", opts.LineStyle{Color: ink.light, Width: 1.1}, others)
	b.line("best moves", opts.LineStyle{Color: ink.light, Width: 3}, best)
	b.explain(len(best) > 0, keyEntry{Label: "best move", Shape: "arrow"})
}
