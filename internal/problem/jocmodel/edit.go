package jocmodel

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/joc"
)

// tools are what a press does. A value of one character is a cell's symbol.
var tools = []explorer.Option{
	{Value: "start", Label: "Start"},
	{Value: "#", Label: "Wall"},
	{Value: "C", Label: "Chocolate 1"},
	{Value: "S", Label: "Juice 3"},
	{Value: "B", Label: "Candy 5"},
	{Value: "digit", Label: "Sweet 1–9"},
	{Value: ".", Label: "Erase"},
}

// worth returns the points of the sweet that the digit tool paints.
func worth(s explorer.State) int {
	if n, err := explorer.Number("", s.Settings["worth"], 1, 9); err == nil {
		return n
	}
	return 9
}

// listedStarts is how many starts have their winner shown.
const listedStarts = 100

// start returns the index of the chosen one of the board's starts, or -1 if it has none.
func (b *board) start(s explorer.State) int {
	i := slices.IndexFunc(b.Starts, func(c joc.Cell) bool { return c.String() == s.Settings["start"] })
	return min(max(i, 0), len(b.Starts)-1)
}

// pickStart chooses the start on c, or else moves the chosen start there.
func (b *board) pickStart(s *explorer.State, c joc.Cell) {
	if b.CheckStart(c) != nil {
		s.Feedback = explorer.Badf("A game starts on an empty cell: not on a wall or a sweet.")
		return
	}
	edited := b.Clone()
	if i := b.start(*s); i < 0 {
		edited.Starts = []joc.Cell{c}
	} else if !slices.Contains(b.Starts, c) {
		edited.Starts[i] = c
	}
	s.Set("start", c.String())
	s.Board, s.Moves = edited.String(), nil
}

func (b *board) actEdit(s *explorer.State, a explorer.Action) error {
	tool := s.Setting("tool", tools)
	if tool == "digit" {
		tool = strconv.Itoa(worth(*s))
	}
	switch {
	case a.Kind == explorer.Set && (a.Name == "rows" || a.Name == "cols"):
		return b.resize(s, a)
	case a.Kind == explorer.Set && a.Name == "worth":
		s.Set(a.Name, a.Value)
		_, err := explorer.Number("the number of points", a.Value, 1, 9)
		return err
	case a.Kind == explorer.Set:
		s.Set(a.Name, a.Value)
	case a.Kind == explorer.Key:
		symbol := strings.ToUpper(a.Value)
		if a.Value == "Backspace" || a.Value == "Delete" {
			symbol = "."
		}
		if len(symbol) == 1 && strings.ContainsAny(symbol, "#CSB.123456789") {
			return b.paint(s, symbol, a.Cells)
		}
	case a.Kind == explorer.Press && tool == "start":
		b.pickStart(s, counted(a.Cells[0]))
	case a.Kind == explorer.Press:
		// A stroke that begins on what it would paint erases instead.
		if b.At(counted(a.Cells[0])) == tool[0] {
			tool = "."
		}
		s.Jot("stroke", tool)
		return b.paint(s, tool, a.Cells)
	case a.Kind == explorer.Drag && tool != "start":
		return b.paint(s, cmp.Or(s.Scratch["stroke"], tool), a.Cells)
	}
	return nil
}

func (b *board) paint(s *explorer.State, symbol string, cells []explorer.Cell) error {
	edited := b.Clone()
	for _, c := range cells {
		if err := edited.Set(counted(c), symbol[0]); err != nil {
			return err
		}
	}
	s.Board = edited.String()
	return nil
}

func (b *board) resize(s *explorer.State, a explorer.Action) error {
	rows, cols := b.Size()
	side, what := &rows, "the number of rows"
	if a.Name == "cols" {
		side, what = &cols, "the number of columns"
	}
	var err error
	if *side, err = explorer.Number(what, a.Value, 1, maxSide); err != nil {
		return err
	}
	s.Board = b.Resized(rows, cols).String()
	return nil
}

func (b *board) viewEdit(s explorer.State) explorer.View {
	v := explorer.View{
		Controls: []explorer.Control{
			explorer.Choice(s, "tool", "Tool", tools),
			explorer.Spinner("rows", "Rows", b.Rows, 1, maxSide),
			explorer.Spinner("cols", "Columns", b.Cols, 1, maxSide),
		},
		Hint:   "Click or drag to paint. Keys: arrows, Enter, and # C S B, a digit or a dot.",
		Status: explorer.Notef("There is no start. Choose the Start tool and click an empty cell."),
	}
	if s.Setting("tool", tools) == "digit" {
		v.Controls = slices.Insert(v.Controls, 1, explorer.Spinner("worth", "Points", worth(s), 1, 9))
	}
	input := explorer.Drags
	if s.Setting("tool", tools) == "start" {
		v.Hint, input = "Click an empty cell to start there, or choose a tool to paint.", explorer.Clicks
	}
	if len(b.Starts) > 1 {
		v.Hint += " Rings mark the other starts."
	}
	var start []joc.Cell
	if i := b.start(s); i >= 0 {
		start = b.Starts[i : i+1]
	}
	pane := b.heatmap(start...)
	switch {
	case s.Predict:
		pane = b.plain(start...)
		if start != nil {
			v.Status = explorer.Notef("Who wins from %v? Turn Predict off to see.", start[0])
		}
	case start != nil:
		v.Status = b.verdict(start[0])
		v.Lists = b.winners(start[0])
	}
	pane.Input, pane.Marks = input, append(pane.Marks, b.otherStarts(start))
	v.Panes = []explorer.Pane{pane}
	return v
}

// verdict says who wins from a start, and how.
func (b *board) verdict(start joc.Cell) explorer.Note {
	line := b.table().BestLine(start)
	if len(line) == 1 {
		return explorer.Notef("From %v Ion wins: Ana has no move.", start)
	}
	g, _ := b.Play(line...) // a best line is legal
	moves := text.Count(len(line)-1, "move")
	return explorer.Notef("From %v %s wins. Best play takes %s: %s", start, g.Winner().Name(), moves, outcome(g))
}

// outcome gives the score of a game that is over, and the tie rule if it decided.
func outcome(g joc.Game) string {
	if g.Ana == g.Ion {
		return fmt.Sprintf("Ana %d, Ion %d, and on equal scores %s loses for being stuck.", g.Ana, g.Ion, g.Turn.Name())
	}
	return fmt.Sprintf("Ana %d, Ion %d.", g.Ana, g.Ion)
}

// winners lists the judge's answers, if there are more than the one in the status.
func (b *board) winners(chosen joc.Cell) []explorer.List {
	if len(b.Starts) < 2 {
		return nil
	}
	list := explorer.List{Title: "The winner from each start"}
	if len(b.Starts) > listedStarts {
		list.Title = fmt.Sprintf("The winner from the first %d of %d starts", listedStarts, len(b.Starts))
	}
	for _, c := range b.Starts[:min(len(b.Starts), listedStarts)] {
		item := explorer.Notef("%v %s", c, b.table().Winner(c).Name())
		if c == chosen {
			item.Tone = explorer.Focus
		}
		list.Items = append(list.Items, item)
	}
	return []explorer.List{list}
}
