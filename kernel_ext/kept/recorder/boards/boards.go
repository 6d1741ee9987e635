// Package boards has the recorder draw the boards of the three problems. A traced program imports
// it only if it can have one, as it links package charts. It is no part of the API that releases keep.
package boards

import (
	"fmt"
	"strings"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/kernel_ext/kept/recorder"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// maxSide bounds the boards that are drawn. A larger one shows its fields.
const maxSide = 64

func init() { recorder.Draw = draw }

// A content tells one picture from another.
type content struct {
	puzzle *crossword.Puzzle // which never changes
	text   string
}

var drawn = map[content]*recorder.Board{}

// draw takes a pointer to any struct of the library.
func draw(value any) (board *recorder.Board) {
	defer func() { _ = recover() }() // A board that is zero, or that a slip has spoilt, shows its fields.
	switch v := value.(type) {
	case *joc.Board:
		if max(v.Rows, v.Cols) <= maxSide {
			key := content{text: fmt.Sprint(v.Grid(), v.Starts)}
			return picture(key, "joc.Board", v.Rows, v.Cols, 1, func() *charts.Figure { return charts.JocBoard(v) })
		}
	case *tromino.Board:
		return pieces("tromino.Board", *v, nil)
	case *tromino.Tiling:
		return pieces("tromino.Tiling", v.Board, v.Grid)
	case *crossword.Puzzle:
		return letters("crossword.Puzzle", v.Empty())
	case *crossword.Fill:
		return letters("crossword.Fill", *v)
	}
	return nil
}

func pieces(name string, b tromino.Board, grid [][]int) *recorder.Board {
	if b.N < 1 || b.N > maxSide {
		return nil
	}
	return picture(content{text: fmt.Sprint(name, b.N, b.Hole, grid)}, name, b.N, b.N, 0, func() *charts.Figure {
		if grid == nil {
			grid = tromino.NewGrid(b.N)
		}
		return charts.TrominoGrid(grid, b.Hole)
	})
}

func letters(name string, f crossword.Fill) *recorder.Board {
	rows, cols := f.Puzzle().Size()
	if max(rows, cols) > maxSide {
		return nil
	}
	key := content{f.Puzzle(), name + strings.Join(f.Words(), "\n")}
	return picture(key, name, rows, cols, 1, func() *charts.Figure { return charts.CrosswordGrid(f) })
}

func picture(key content, name string, rows, cols, first int, figure func() *charts.Figure) *recorder.Board {
	if drawn[key] == nil {
		spec, err := markup.Spec(figure())
		if err != nil {
			return nil
		}
		drawn[key] = &recorder.Board{Text: fmt.Sprintf("%s %d×%d", name, rows, cols), First: first, Figure: string(spec)}
	}
	return drawn[key]
}
