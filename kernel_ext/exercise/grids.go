package exercise

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"gridbook/charts"
	"gridbook/internal/problem/shrink"
	"gridbook/internal/text/grid"
)

// NumberGrid returns grids of up to rows by cols numbers, each from lo to hi.
//
// A grid's text is a judge's input: its numbers of rows and columns, and then its rows.
// An answer is drawn if it is a path, as []charts.Spot, [][2]int or a slice of any struct
// of a row and a column; one such cell; or a table, as [][]int or [][]bool.
func NumberGrid(rows, cols, lo, hi int) Boards[[][]int] {
	mustBe(rows > 0 && cols > 0 && lo <= hi, "NumberGrid(%d, %d, %d, %d) has no boards", rows, cols, lo, hi)
	return Boards[[][]int]{
		Random: func(seed, size int) [][]int {
			d := newDice(seed, size)
			height, width := d.length(rows), d.length(cols)
			return slices.Collect(slices.Chunk(d.numbers(height*width, lo, hi), width))
		},
		Smaller: func(board [][]int) [][][]int { return shrink.Grid(board, plainerNumbers(lo, hi)) },
		Text:    grid.FormatNumbers,
		Draw: func(title string, board [][]int, answer any) any {
			return withAnswer(charts.Heatmap(title, board), answer)
		},
	}
}

// CharacterGrid returns grids of up to rows by cols characters, taken from symbols. The
// first symbol is the plainest, and one that is repeated is more common: "...#" gives
// floors with some walls. Each grid has exactly one of each rune in once, such as a start.
//
// Its text and the answers that are drawn are as for [NumberGrid].
func CharacterGrid(rows, cols int, symbols string, once ...rune) Boards[[]string] {
	fits := rows > 0 && cols > 0 && rows*cols >= len(once)
	mustBe(fits && symbols != "" && !strings.ContainsAny(symbols, string(once)),
		"CharacterGrid(%d, %d, %q, %q) has no boards", rows, cols, symbols, once)
	choices := []rune(symbols)
	return Boards[[]string]{
		Random: func(seed, size int) []string {
			d := newDice(seed, size)
			height, width := d.length(rows), d.length(cols)
			for height*width < len(once) {
				height, width = min(height+1, rows), min(width+1, cols)
			}
			cells := make([]rune, height*width)
			for i := range cells {
				cells[i] = choices[d.IntN(len(choices))]
			}
			for i, place := range d.Perm(len(cells))[:len(once)] {
				cells[place] = once[i]
			}
			return asStrings(slices.Collect(slices.Chunk(cells, width)))
		},
		Smaller: func(board []string) [][]string { return smallerCharacters(board, choices[0], once) },
		Text:    grid.FormatCharacters,
		Draw: func(title string, board []string, answer any) any {
			if changed, ok := answer.([]string); ok {
				return charts.Characters(title, changed)
			}
			return withAnswer(charts.Characters(title, board), answer)
		},
	}
}

// NumberList returns lists of 1 to length numbers, each from lo to hi.
//
// A list's text is a judge's input: its length, and then its numbers on one line.
// An answer of type []int is drawn below the list.
func NumberList(length, lo, hi int) Boards[[]int] {
	mustBe(length > 0 && lo <= hi, "NumberList(%d, %d, %d) has no boards", length, lo, hi)
	return Boards[[]int]{
		Random: func(seed, size int) []int {
			d := newDice(seed, size)
			return d.numbers(d.length(length), lo, hi)
		},
		Smaller: func(list []int) [][]int { return shrink.List(list, plainerNumbers(lo, hi)) },
		Text:    func(list []int) string { return fmt.Sprintf("%d\n%s\n", len(list), grid.FormatRow(list)) },
		Draw: func(title string, list []int, answer any) any {
			rows, names := [][]int{list}, []string{"list"}
			if numbers, ok := answer.([]int); ok {
				rows, names = append(rows, numbers), append(names, "answer")
			} else if answer != nil {
				return nil
			}
			return charts.Heatmap(title, rows).CountFrom(0).Labels(names, nil)
		},
	}
}

func mustBe(ok bool, format string, args ...any) {
	if !ok {
		panic("exercise: " + fmt.Sprintf(format, args...))
	}
}

// dice make one random board.
type dice struct {
	*rand.Rand
	size int // from 1 to 10, at which a board is as large as it may be
}

func newDice(seed, size int) dice {
	size = min(max(size, 1), 10)
	return dice{rand.New(rand.NewPCG(uint64(seed), uint64(size))), size}
}

// length returns a side or a length. Its bound grows by a like factor with each size, so
// that most boards are small however large the last are.
func (d dice) length(most int) int {
	if d.size == 10 {
		return most
	}
	bound := int(math.Pow(float64(most), float64(d.size)/10) + 0.001) // the same on every machine
	return 1 + d.IntN(min(most, max(bound, d.size+1)))
}

// numbers returns n numbers. One board in four has only a few values, at the ends of the
// range, which brings out ties and overflow.
func (d dice) numbers(n, lo, hi int) []int {
	next := func() int { return lo + int(d.Uint64N(max(uint64(hi-lo), uint64(hi-lo)+1))) }
	if d.IntN(4) == 0 {
		few := [][]int{{lo, hi}, {lo, min(lo+1, hi)}, {hi, max(hi-1, lo)}}[d.IntN(3)]
		next = func() int { return few[d.IntN(2)] }
	}
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = next()
	}
	return numbers
}

// plainerNumbers moves a number towards the one in the range that is nearest to zero.
func plainerNumbers(lo, hi int) func(int) []int {
	return func(n int) []int { return shrink.Number(n, min(max(0, lo), hi)) }
}

// smallerCharacters keeps the runes that a grid must have.
func smallerCharacters(board []string, plainest rune, once []rune) (smaller [][]string) {
	var cells [][]rune
	for _, row := range board {
		cells = append(cells, []rune(row))
	}
	for _, cut := range shrink.Grid(cells, func(r rune) []rune {
		if r == plainest {
			return nil
		}
		return []rune{plainest}
	}) {
		rows := asStrings(cut)
		all := strings.Join(rows, "")
		if !slices.ContainsFunc(once, func(r rune) bool { return !strings.ContainsRune(all, r) }) {
			smaller = append(smaller, rows)
		}
	}
	return smaller
}

func asStrings(cells [][]rune) (rows []string) {
	for _, row := range cells {
		rows = append(rows, string(row))
	}
	return rows
}

// withAnswer returns a grid's figure with an answer on it, or nil if that cannot be drawn.
// Rows and columns count from 0, as the answer's do.
func withAnswer(figure *charts.Figure, answer any) any {
	figure.CountFrom(0)
	switch answer := answer.(type) {
	case nil:
		return figure
	case [][]int:
		return charts.Heatmap(figure.Title.Title, answer).CountFrom(0)
	case [][]bool:
		var marked []charts.Spot
		for row := range answer {
			for col, on := range answer[row] {
				if on {
					marked = append(marked, charts.Spot{Row: row, Col: col})
				}
			}
		}
		return figure.Mark(marked...)
	}
	v := reflect.ValueOf(answer)
	if spot, ok := asSpot(v); ok {
		return figure.Mark(spot)
	}
	if v.Kind() != reflect.Slice {
		return nil
	}
	path := make([]charts.Spot, v.Len())
	for i := range path {
		var ok bool
		if path[i], ok = asSpot(v.Index(i)); !ok {
			return nil
		}
	}
	return figure.Path(path...)
}

// asSpot reads an array or a struct of two integers as a row and a column.
func asSpot(v reflect.Value) (spot charts.Spot, ok bool) {
	var row, col reflect.Value
	switch {
	case v.Kind() == reflect.Array && v.Len() == 2:
		row, col = v.Index(0), v.Index(1)
	case v.Kind() == reflect.Struct && v.NumField() == 2:
		row, col = v.Field(0), v.Field(1)
	}
	if !row.CanInt() || !col.CanInt() {
		return spot, false
	}
	return charts.Spot{Row: int(row.Int()), Col: int(col.Int())}, true
}
