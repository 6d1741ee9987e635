package joc

import (
	"errors"
	"fmt"
	"slices"
)

// A Player is Ana or Ion.
type Player int8

// The players. Ana moves first.
const (
	Ana Player = iota
	Ion
)

// String returns "ANA" or "ION", as the judge writes them.
func (p Player) String() string { return [...]string{"ANA", "ION"}[p] }

// Name returns "Ana" or "Ion".
func (p Player) Name() string { return [...]string{"Ana", "Ion"}[p] }

// Other returns p's opponent.
func (p Player) Other() Player { return 1 - p }

// A Game is the state of play after some moves.
type Game struct {
	Token    Cell
	Ana, Ion int    // the scores
	Turn     Player // who is to move
	Over     bool   // and cannot
}

// Play returns the game after a line of play: a start, and then each cell that
// the token moves to. It fails at the first illegal move.
func (b *Board) Play(line ...Cell) (Game, error) {
	if len(line) == 0 {
		return Game{}, errors.New("a line of play needs a start")
	}
	if b.Wall(line[0]) {
		return Game{}, b.CheckStart(line[0])
	}
	g := Game{Token: line[0], Turn: Ana}
	for _, to := range line[1:] {
		if !slices.Contains(b.Moves(g.Token), to) {
			return Game{}, fmt.Errorf("%s cannot move from %v to %v: "+
				"a move is one cell down, right or diagonally, and not onto a wall", g.Turn.Name(), g.Token, to)
		}
		if g.Turn == Ana {
			g.Ana += b.Sweet(to)
		} else {
			g.Ion += b.Sweet(to)
		}
		g.Token, g.Turn = to, g.Turn.Other()
	}
	g.Over = len(b.Moves(g.Token)) == 0
	return g, nil
}

// Winner returns who has won a game that is over.
func (g Game) Winner() Player { return g.winnerAfter(Value{}) }

// Forecast returns who wins g if both play their best from now on. A move threw
// the win away if the forecast named its player before it, and not after.
func (t *Table) Forecast(g Game) Player { return g.winnerAfter(t.Value(g.Token)) }

// winnerAfter returns who wins if the rest of the game has the given value.
func (g Game) winnerAfter(rest Value) Player {
	if g.Turn == Ana {
		rest.Lead += g.Ana - g.Ion
	} else {
		rest.Lead += g.Ion - g.Ana
	}
	if rest.wins() {
		return g.Turn
	}
	return g.Turn.Other()
}
