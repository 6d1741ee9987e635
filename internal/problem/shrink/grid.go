package shrink

import "slices"

// fewItems is the longest list, and the largest grid, whose items are changed one by one.
// Anything larger gets only a few bold steps, since each step is a copy of all of it.
const fewItems = 144

// List cuts items out of a list, down to one, and then makes items plainer.
// plainer lists the values that are simpler than a given one, the simplest first.
func List[T any](list []T, plainer func(T) []T) (smaller [][]T) {
	for _, cut := range spans(len(list), len(list) <= fewItems) {
		smaller = append(smaller, without(list, cut))
	}
	if len(list) > fewItems {
		return smaller
	}
	for i, item := range list {
		for _, value := range plainer(item) {
			changed := slices.Clone(list)
			changed[i] = value
			smaller = append(smaller, changed)
		}
	}
	return smaller
}

// Grid cuts rows and columns out of a grid, down to one cell, and then makes cells plainer.
func Grid[T any](rows [][]T, plainer func(T) []T) (smaller [][][]T) {
	if len(rows) == 0 {
		return nil
	}
	cropped := func(rowsCut, colsCut span) (grid [][]T) {
		for _, row := range without(rows, rowsCut) {
			grid = append(grid, without(row, colsCut))
		}
		return grid
	}
	few := len(rows)*len(rows[0]) <= fewItems
	for _, cut := range spans(len(rows), few) {
		smaller = append(smaller, cropped(cut, span{}))
	}
	for _, cut := range spans(len(rows[0]), few) {
		smaller = append(smaller, cropped(span{}, cut))
	}
	if !few {
		return smaller
	}
	for r, row := range rows {
		for c, cell := range row {
			for _, value := range plainer(cell) {
				changed := cropped(span{}, span{})
				changed[r][c] = value
				smaller = append(smaller, changed)
			}
		}
	}
	return smaller
}

// A span is the items from one index up to another.
type span struct{ from, to int }

// spans lists what may be cut from n items: a half and an eighth at each end, and then
// each item, or else only the last and the first.
func spans(n int, each bool) (cuts []span) {
	for _, length := range []int{n / 2, n / 8} {
		if length > 1 {
			cuts = append(cuts, span{n - length, n}, span{0, length})
		}
	}
	for i := n - 1; i >= 0 && n > 1; i-- {
		if each || i == 0 || i == n-1 {
			cuts = append(cuts, span{i, i + 1})
		}
	}
	return cuts
}

// without returns a copy of list less a span, of which a short list may have only a part.
func without[T any](list []T, cut span) []T {
	return slices.Concat(list[:min(cut.from, len(list))], list[min(cut.to, len(list)):])
}

// Number returns the numbers to try in place of n: the plainest, and then ever nearer to n.
func Number(n, plainest int) (plainer []int) {
	for distance := n - plainest; distance != 0; distance /= 2 {
		plainer = append(plainer, n-distance)
	}
	if len(plainer) > 4 {
		plainer = append(plainer[:3], plainer[len(plainer)-1])
	}
	return plainer
}
