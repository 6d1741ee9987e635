package crossword

import (
	"fmt"
	"slices"
)

// A Cell is a place in the grid. Rows and columns count from 1.
type Cell struct{ Row, Col int }

// String returns "row 2, column 3".
func (c Cell) String() string { return fmt.Sprintf("row %d, column %d", c.Row, c.Col) }

// A Direction is the way that a slot runs.
type Direction int

// The two directions.
const (
	Across Direction = iota
	Down
)

// String returns "across" or "down".
func (d Direction) String() string {
	if d == Across {
		return "across"
	}
	return "down"
}

// A Slot is a maximal run of two or more open cells: the place for one word.
// A slot may be passed only to the puzzle that it came from, and to its fills.
type Slot struct {
	Index  int // its place in [Puzzle.Slots], from 0
	Number int // the number that a newspaper would print in its first cell
	Dir    Direction
	Start  Cell
	Len    int
}

// String returns the slot's name, such as "3 down".
func (s Slot) String() string { return fmt.Sprintf("%d %s", s.Number, s.Dir) }

// Cell returns the cell that holds letter i of the slot's word, counted from 0.
func (s Slot) Cell(i int) Cell {
	if s.Dir == Across {
		return Cell{s.Start.Row, s.Start.Col + i}
	}
	return Cell{s.Start.Row + i, s.Start.Col}
}

// Cells returns the slot's cells in order.
func (s Slot) Cells() []Cell {
	cells := make([]Cell, s.Len)
	for i := range cells {
		cells[i] = s.Cell(i)
	}
	return cells
}

// position is the inverse of Cell.
func (s Slot) position(c Cell) int { return c.Row - s.Start.Row + c.Col - s.Start.Col }

// A Crossing is a cell that two slots share. Letter I of the word in A must be
// letter J of the word in B, both counted from 0.
type Crossing struct {
	A, B Slot
	I, J int
	Cell Cell
}

// String returns "1 across crosses 2 down at row 1, column 3".
func (x Crossing) String() string { return fmt.Sprintf("%v crosses %v at %v", x.A, x.B, x.Cell) }

// findSlots numbers the slots in reading order, across before down.
func (p *Puzzle) findSlots() {
	p.through = slices.Repeat([][2]int32{{-1, -1}}, len(p.cells))
	number := 1
	for i := range p.cells {
		before := len(p.slots)
		for _, dir := range []Direction{Across, Down} {
			s := Slot{Index: len(p.slots), Number: number, Dir: dir, Start: Cell{i/p.cols + 1, i%p.cols + 1}}
			if p.at(s.Cell(-1)) != Block {
				continue
			}
			for p.at(s.Cell(s.Len)) != Block {
				s.Len++
			}
			if s.Len < 2 {
				continue
			}
			for k := range s.Len {
				p.through[p.index(s.Cell(k))][dir] = int32(s.Index)
			}
			p.slots = append(p.slots, s)
		}
		if len(p.slots) > before {
			number++
		}
	}
}

// Slots returns the slots in the order of their numbers, across before down.
func (p *Puzzle) Slots() []Slot { return slices.Clone(p.slots) }

// SlotsAt returns the slots that pass through a cell, across before down.
func (p *Puzzle) SlotsAt(c Cell) []Slot {
	if p.at(c) == Block {
		return nil
	}
	var slots []Slot
	for _, i := range p.through[p.index(c)] {
		if i >= 0 {
			slots = append(slots, p.slots[i])
		}
	}
	return slots
}

// Crossings returns every crossing once, with the across slot as A. Slots are
// the nodes of the puzzle's constraint graph, and crossings are its edges.
func (p *Puzzle) Crossings() []Crossing {
	var all []Crossing
	for _, s := range p.slots {
		if s.Dir == Across {
			all = append(all, p.CrossingsOf(s)...)
		}
	}
	return all
}

// CrossingsOf returns the crossings along a slot, with that slot as A.
func (p *Puzzle) CrossingsOf(s Slot) []Crossing {
	var all []Crossing
	for i := range s.Len {
		c := s.Cell(i)
		if other := p.through[p.index(c)][1-s.Dir]; other >= 0 {
			b := p.slots[other]
			all = append(all, Crossing{A: s, B: b, I: i, J: b.position(c), Cell: c})
		}
	}
	return all
}

// Isolated returns the open cells that are in no slot. No word can fill them.
func (p *Puzzle) Isolated() []Cell {
	var cells []Cell
	for i, r := range p.cells {
		if r == Open && p.through[i] == [2]int32{-1, -1} {
			cells = append(cells, Cell{i/p.cols + 1, i%p.cols + 1})
		}
	}
	return cells
}
