package control

import (
	"errors"
	"fmt"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/display/panel"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// Joc returns the board as the reader has drawn it, with its walls, sweets and starts.
func Joc(name string, first *joc.Board) *joc.Board {
	if first == nil {
		warn(name, "the board is nil")
		return nil
	}
	return board(name, "joc", first, joc.Parse, func(b *joc.Board) markup.Chart { return charts.JocBoard(b) })
}

// Tromino returns a board with the side and the hole that the reader has chosen.
// The side need not be a power of two.
func Tromino(name string, first tromino.Board) tromino.Board {
	if first.N > tromino.MaxSide || !first.Contains(first.Hole) {
		warn(name, tromino.Check(first.N, first.Hole))
		return first
	}
	parse := func(text string) (tromino.Board, error) {
		cases, err := tromino.Parse(text)
		if len(cases) == 0 {
			return first, errors.Join(errors.New("there is no board"), err)
		}
		return cases[0], err
	}
	return board(name, panel.TrominoSquare, first, parse, func(b tromino.Board) markup.Chart {
		return charts.TrominoGrid(tromino.NewGrid(b.N), b.Hole)
	})
}

// TrominoShape returns a shape of any size and with any holes, as the reader has drawn it.
func TrominoShape(name string, first *tromino.Shape) *tromino.Shape {
	if first == nil {
		warn(name, "the shape is nil")
		return nil
	}
	return board(name, panel.TrominoShape, first, tromino.ParseShape, func(s *tromino.Shape) markup.Chart {
		return charts.TrominoShape(s, nil)
	})
}

// Crossword returns the grid and the words as the reader has edited them.
func Crossword(name string, first *crossword.Puzzle) *crossword.Puzzle {
	if first == nil {
		warn(name, "the puzzle is nil")
		return nil
	}
	return board(name, "crossword", first, crossword.Parse, func(p *crossword.Puzzle) markup.Chart {
		return charts.CrosswordGrid(p.Empty())
	})
}

// board shows the editor of a problem whose boards write their own judge text.
func board[B fmt.Stringer](name, problem string, first B, parse func(string) (B, error), draw func(B) markup.Chart) B {
	return editor[B]{problem, B.String, parse, draw}.show(name, first)
}

// An editor is a control whose value is judge text.
type editor[B any] struct {
	problem string
	format  func(B) string
	parse   func(string) (B, error)
	draw    func(B) markup.Chart
}

func (e editor[B]) show(name string, first B) B {
	c, value := newControl(panel.Board, name, e.format(first)), first
	if c.First != nil {
		if drawn, err := e.parse(c.Value); err == nil {
			value = drawn
		} else {
			defer warn(name, fmt.Sprint("the first board is used, since this one cannot be read: ", err))
		}
	}
	c.Value, c.Problem = e.format(value), e.problem
	if !given.isMove || token != "" { // only a notebook is saved with the output of a move
		var err error
		if c.Picture, _, err = markup.Figure(e.draw(value)); err != nil {
			warn(name, err)
		}
	}
	show(c)
	return value
}
