package gridmodel

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gridbook/internal/display/panel"
	"gridbook/internal/explorer"
)

const (
	maxNumber  = 999_999_999 // that can be painted
	maxBrushes = 12          // characters that get a button
)

var typeTool = explorer.Option{Value: "type", Label: "Type"}

// tools returns what a press can do: type, or paint a number or one of the characters.
func (b *board) tools(s explorer.State) (tools []explorer.Option) {
	if b.Numbers {
		return []explorer.Option{typeTool, {Value: "paint", Label: "Paint"}}
	}
	palette := b.palette(s)
	if len(palette) > maxBrushes {
		return []explorer.Option{typeTool}
	}
	for _, r := range palette {
		tools = append(tools, explorer.Option{Value: string(r), Label: b.name(int(r))})
	}
	return append(tools, typeTool)
}

// palette returns the characters that the grid has or has had, in order.
func (b *board) palette(s explorer.State) []rune {
	distinct := func(text string) []rune { return slices.Compact(slices.Sorted(slices.Values([]rune(text)))) }
	palette := distinct(s.Settings["palette"] + strings.Join(b.characters(), ""))
	if len(palette) == 1 {
		return distinct(string(palette) + "#.")
	}
	return palette
}

// brush returns what a press paints, if it does.
func (b *board) brush(s explorer.State) (value int, painting bool) {
	tool := s.Setting("tool", b.tools(s))
	if b.Numbers {
		return brushNumber(s), tool != typeTool.Value
	}
	r, _ := utf8.DecodeRuneInString(tool)
	return int(r), tool != typeTool.Value
}

func brushNumber(s explorer.State) int {
	n, _ := strconv.Atoi(cmp.Or(s.Settings["brush"], "1")) // only numbers are set
	return n
}

// blank returns what a new or a cleared cell holds: zero, or else a dot, a space or the
// commonest character, whichever the grid has. It avoids the character being erased.
func (b *board) blank(erased int) int {
	if b.Numbers {
		return 0
	}
	counts, commonest := map[int]int{}, int('.')
	for _, r := range slices.Concat(b.cells...) {
		if counts[r]++; r != erased && counts[r] > counts[commonest] {
			commonest = r
		}
	}
	for _, r := range []int{'.', ' '} {
		if counts[r] > 0 {
			return r
		}
	}
	return commonest
}

func (b *board) Act(s *explorer.State, a explorer.Action) error {
	if !b.Numbers { // so that an edit takes no tool away, and changes none
		s.Set("tool", s.Setting("tool", b.tools(*s)))
		s.Set("palette", string(b.palette(*s)))
	}
	brush, painting := b.brush(*s)
	switch {
	case a.Kind == explorer.Set:
		return b.set(s, a)
	case a.Kind == explorer.Key && b.Numbers:
		b.typeDigit(s, a.Value)
	case a.Kind == explorer.Key:
		b.typeCharacter(s, a.Value)
	case a.Kind == explorer.Press && painting:
		// A stroke that begins on what it would paint erases instead.
		if c := a.Cells[0]; b.cells[c.Row][c.Col] == brush && !b.Numbers {
			brush = b.blank(brush)
		}
		s.Jot("stroke", strconv.Itoa(brush))
		b.put(s, brush, a.Cells...)
	case a.Kind == explorer.Drag && painting:
		if stroke, err := strconv.Atoi(s.Scratch["stroke"]); err == nil {
			b.put(s, stroke, a.Cells...)
		}
	case a.Kind == explorer.Press && b.typed(*s) != "":
		b.advance(s)
	case a.Kind == explorer.Press:
		s.Scratch = nil
	}
	return nil
}

func (b *board) set(s *explorer.State, a explorer.Action) (err error) {
	rows, cols := b.Size()
	switch a.Name {
	case "rows":
		rows, err = explorer.Number("the number of rows", a.Value, 1, panel.MaxGridSide)
	case "cols":
		cols, err = explorer.Number("the number of columns", a.Value, 1, panel.MaxGridSide)
	case "brush":
		var n int
		n, err = explorer.Number("the number", a.Value, -maxNumber, maxNumber)
		s.Set(a.Name, strconv.Itoa(n))
	default:
		s.Set(a.Name, a.Value)
	}
	if err == nil {
		s.Board = b.resized(rows, cols).Text()
	}
	return err
}

// resized returns a copy of the board, cut or padded at its bottom and right.
func (b *board) resized(rows, cols int) *board {
	cells, blank := make([][]int, rows), b.blank('#')
	for i := range cells {
		cells[i] = slices.Repeat([]int{blank}, cols)
		if i < len(b.cells) {
			copy(cells[i], b.cells[i])
		}
	}
	return &board{b.Model, cells}
}

func (b *board) put(s *explorer.State, value int, cells ...explorer.Cell) {
	edited := b.resized(b.Size())
	for _, c := range cells {
		edited.cells[c.Row][c.Col] = value
	}
	s.Board = edited.Text()
}

// advance moves the cursor to the next cell in reading order, if there is one.
func (b *board) advance(s *explorer.State) {
	rows, cols := b.Size()
	next := min(s.Cursor.Row*cols+s.Cursor.Col+1, rows*cols-1)
	s.Cursor, s.Scratch = explorer.Cell{Row: next / cols, Col: next % cols}, nil
}

func (b *board) typeCharacter(s *explorer.State, key string) {
	switch r, _ := utf8.DecodeRuneInString(key); {
	case key == "Backspace" || key == "Delete":
		b.put(s, b.blank(b.cells[s.Cursor.Row][s.Cursor.Col]), s.Cursor)
	case unicode.IsPrint(r):
		b.put(s, int(r), s.Cursor)
		b.advance(s)
	}
}

// typed returns what has been typed of the number under the cursor, unless that has changed since.
func (b *board) typed(s explorer.State) string {
	digits, ok := strings.CutPrefix(s.Scratch[explorer.Entry], entryOf(s.Cursor, b.cells[s.Cursor.Row][s.Cursor.Col]))
	if !ok {
		return ""
	}
	return digits
}

func entryOf(c explorer.Cell, value int) string { return fmt.Sprint(c, value, ":") }

// typeDigit starts a new number in the cell under the cursor, or goes on with the one begun there.
func (b *board) typeDigit(s *explorer.State, key string) {
	digits := b.typed(*s)
	switch {
	case key == "," || key == ";":
		b.advance(s)
		return
	case key == "Backspace" && digits != "":
		digits = digits[:len(digits)-1]
	case key == "Backspace" || key == "Delete":
		digits = ""
	case key == "-" || key == "−":
		digits = "-"
	default:
		digits += key
	}
	n, err := strconv.Atoi(digits)
	if err != nil && digits != "" && digits != "-" {
		return
	}
	b.put(s, n, s.Cursor)
	s.Jot(explorer.Entry, entryOf(s.Cursor, n)+digits)
}
