package charts

import "gridbook/internal/display/markup"

// boardCells gives the text of a board's cells to its table, which also shows what is marked on it later.
type boardCells struct {
	rows, cols int
	text       func(row, col int) string // nil once texts has what it gave
	texts      [][]string
}

func (c *boardCells) at(row, col int) string {
	if c.text == nil {
		return c.texts[row][col]
	}
	return c.text(row, col)
}

// Table returns the figure's content for a reader who gets no drawing.
func (l layout) Table() markup.Table {
	switch {
	case l.cells != nil:
		return boardTable(l, l.cells.rows, l.cells.cols, l.cells.at)
	case l.table != nil:
		return l.table(l)
	}
	return l.madeTable
}

// SettleToBeKept works out now what is otherwise made on demand. The kernel calls it
// when a figure is to stay for later cells, because a closure cannot.
func (l *layout) SettleToBeKept() {
	if l.table != nil {
		l.madeTable, l.table = l.table(*l), nil
	}
	c := l.cells
	if c == nil || c.text == nil {
		return
	}
	c.texts = make([][]string, min(c.rows, maxTableSide))
	for row := range c.texts {
		for col := range min(c.cols, maxTableSide) {
			c.texts[row] = append(c.texts[row], c.text(row, col))
		}
	}
	c.text = nil
}
