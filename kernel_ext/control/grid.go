package control

import (
	"fmt"
	"reflect"
	"slices"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/display/panel"
	"gridbook/internal/text/grid"
)

// Grid returns a grid of characters or of numbers as the reader has drawn it, with its
// rows and columns counted from 0. The reader can paint, type, resize and paste, so the
// rows may come back in any size and with any values, but always of one length.
func Grid[Row ~string | ~[]int](name string, first []Row) []Row {
	if reflect.TypeFor[Row]().Kind() == reflect.String {
		return convert[Row](characterGrid(name, convert[string](first)))
	}
	return convert[Row](numberGrid(name, convert[[]int](first)))
}

// convert changes the type of each row to another that has the same underlying type.
func convert[To, From any](rows []From) []To {
	converted := make([]To, len(rows))
	for i, row := range rows {
		converted[i] = reflect.ValueOf(row).Convert(reflect.TypeFor[To]()).Interface().(To)
	}
	return converted
}

func characterGrid(name string, first []string) []string {
	e := editor[[]string]{panel.CharacterGrid, grid.FormatCharacters, grid.ParseCharacters,
		func(rows []string) markup.Chart { return charts.Characters("", rows).CountFrom(0) }}
	var widths []int
	for _, row := range first {
		widths = append(widths, len([]rune(row)))
	}
	if !editable(name, widths) {
		return first
	}
	return e.show(name, first)
}

func numberGrid(name string, first [][]int) [][]int {
	e := editor[[][]int]{panel.NumberGrid, grid.FormatNumbers, grid.ParseNumbers,
		func(rows [][]int) markup.Chart { return charts.Heatmap("", rows).CountFrom(0) }}
	var widths []int
	for i, row := range first {
		// A drawn grid is the cell's to change, so the first one must be too.
		first[i], widths = slices.Clone(row), append(widths, len(row))
	}
	if !editable(name, widths) {
		return first
	}
	return e.show(name, first)
}

// editable reports whether the editor takes rows of these lengths, and else says why not.
func editable(name string, widths []int) bool {
	switch odd := slices.IndexFunc(widths, func(width int) bool { return width != widths[0] }); {
	case odd >= 0:
		warn(name, fmt.Sprintf("row %d has %d cells, expected %d as row 0 has", odd, widths[odd], widths[0]))
	case len(widths) == 0 || widths[0] == 0:
		warn(name, "the grid has no cells")
	case max(len(widths), widths[0]) > panel.MaxGridSide:
		const form = "found a grid of %d×%d cells, expected at most %d×%[3]d"
		warn(name, fmt.Sprintf(form, len(widths), widths[0], panel.MaxGridSide))
	default:
		return true
	}
	return false
}
