// Package gridmodel is the editor behind control.Grid: paint, type, resize and paste a
// grid of numbers or of characters. It knows no problem, so it has no answers and no steps.
package gridmodel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/display/panel"
	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/internal/text/grid"
)

// Model is an editor's [explorer.Model].
type Model struct{ Numbers bool }

// Info describes the editor.
func (m Model) Info() explorer.Info {
	info := explorer.Info{Title: "Grid", Modes: []explorer.Option{{Value: explorer.ModeEdit, Label: "Edit"}}}
	for _, side := range []int{5, 10, 20} {
		one := &board{m, [][]int{{'.'}}}
		if m.Numbers {
			one.cells[0][0] = 0
		}
		info.Presets = append(info.Presets, explorer.Preset{
			Label: fmt.Sprintf("Empty, %d×%[1]d", side),
			Text:  func() string { return one.resized(side, side).Text() },
		})
	}
	return info
}

// Read reads one grid, with or without its header.
func (m Model) Read(source string) ([]explorer.Board, error) {
	b := &board{Model: m}
	var err error
	if m.Numbers {
		b.cells, err = grid.ParseNumbers(source)
	} else {
		b.cells, err = parseCharacters(source)
	}
	if err != nil {
		return nil, err
	}
	if rows, cols := b.Size(); max(rows, cols) > panel.MaxGridSide {
		const form = "found a grid of %d×%d cells, expected at most %d×%[3]d"
		return nil, &text.Error{Line: 1, Msg: fmt.Sprintf(form, rows, cols, panel.MaxGridSide)}
	}
	return []explorer.Board{b}, nil
}

func parseCharacters(source string) ([][]int, error) {
	rows, err := grid.ParseCharacters(source)
	cells := make([][]int, len(rows))
	for i, row := range rows {
		for _, r := range row {
			cells[i] = append(cells[i], int(r))
		}
	}
	return cells, err
}

type board struct {
	Model
	cells [][]int // a character is held as its code point
}

func (b *board) Size() (rows, cols int)   { return len(b.cells), len(b.cells[0]) }
func (b *board) Steps(explorer.State) int { return 0 }

func (b *board) characters() []string {
	rows := make([]string, len(b.cells))
	for i, row := range b.cells {
		for _, r := range row {
			rows[i] += string(rune(r))
		}
	}
	return rows
}

func (b *board) Text() string {
	if b.Numbers {
		return grid.FormatNumbers(b.cells)
	}
	return grid.FormatCharacters(b.characters())
}

func (b *board) Code() string {
	code := "%%\nrows := control.Grid(\"grid\", "
	if b.Numbers {
		code += "[][]int{\n"
		for _, row := range b.cells {
			code += "\t" + fmt.Sprintf("%#v", row)[len("[]int"):] + ",\n"
		}
	} else {
		code += "[]string{\n"
		for _, row := range b.characters() {
			code += "\t" + strconv.Quote(row) + ",\n"
		}
	}
	return code + "})\nfmt.Println(rows)\n"
}

// Random keeps to what a lesson may expect. It shuffles characters, so that a maze still
// has one start, and draws numbers from the range that the grid has.
func (b *board) Random(seed int) string {
	r, all := rand.New(rand.NewPCG(uint64(seed), 0)), slices.Concat(b.cells...)
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	if lo, hi := slices.Min(all), slices.Max(all); b.Numbers {
		if lo == hi {
			lo, hi = 1, 9
		}
		for i := range all {
			all[i] = lo + int(r.Uint64N(max(uint64(hi-lo), uint64(hi-lo)+1)))
		}
	}
	return (&board{b.Model, slices.Collect(slices.Chunk(all, len(b.cells[0])))}).Text()
}

func (b *board) Describe(_ explorer.State, c explorer.Cell) string {
	return fmt.Sprintf("Row %d, column %d: %s", c.Row, c.Col, b.name(b.cells[c.Row][c.Col]))
}

// name says what a cell holds.
func (b *board) name(value int) string {
	switch {
	case b.Numbers:
		return strconv.Itoa(value)
	case value == ' ':
		return "Space"
	}
	return string(rune(value))
}

func (b *board) View(s explorer.State) explorer.View {
	rows, cols := b.Size()
	v := explorer.View{
		Controls: []explorer.Control{explorer.Choice(s, "tool", "Tool", b.tools(s))},
		Hint:     "Click or drag to paint, or type on a cell. Ctrl+V pastes a whole grid.",
	}
	pane := explorer.Pane{Figure: "grid", Input: explorer.Drags, Draw: b.draw}
	switch _, painting := b.brush(s); {
	case !painting && b.Numbers:
		v.Hint = "Click a cell and type a number. Enter or a space goes on to the next. Ctrl+V pastes a whole grid."
		pane.Input = explorer.Typing
	case !painting:
		v.Hint, pane.Input = "Click a cell and type. Ctrl+V pastes a whole grid.", explorer.Typing
	case b.Numbers:
		v.Controls = append(v.Controls, explorer.Spinner("brush", "Number", brushNumber(s), -maxNumber, maxNumber))
	}
	v.Controls = append(v.Controls,
		explorer.Spinner("rows", "Rows", rows, 1, panel.MaxGridSide),
		explorer.Spinner("cols", "Columns", cols, 1, panel.MaxGridSide))
	v.Panes = []explorer.Pane{pane}
	return v
}

func (b *board) draw() markup.Chart {
	if b.Numbers {
		return charts.Heatmap("", b.cells).CountFrom(0)
	}
	return charts.Characters("", b.characters()).CountFrom(0)
}
