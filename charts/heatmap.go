package charts

import (
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/opts"
)

// Heatmap draws numbers of your own, row by row, each in a cell whose colour
// tells its size. If they have both signs, orange is below zero and blue above.
// Rows may differ in length. NaN leaves its cell blank, and an infinity is
// written but not coloured. The rows are copied, so they may change afterwards.
func Heatmap[N Number](title string, rows [][]N) *Figure {
	h := &heat{}
	h.board = newBoard(title, "", len(rows), widest(rows), 1, 56, func(row, col int) (full string) {
		if col < len(rows[row]) {
			_, full = writeNumber(rows[row][col])
		}
		return full
	})
	h.texts, h.tips = h.layer(atMiddle), h.layer(asTip)
	h.each(func(row, col int) {
		if col >= len(rows[row]) {
			return
		}
		value := float64(rows[row][col])
		short, full := writeNumber(rows[row][col])
		h.texts.set(row, col, short)
		h.tips.set(row, col, full)
		if cell := [3]float64{float64(col), float64(row), value}; finite(value) {
			h.values = append(h.values, cell)
		} else {
			h.unscaled = append(h.unscaled, cell)
		}
	})
	h.area("value", Plain, true, nil)
	h.area("no value", Plain, true, nil)
	h.heat = h
	h.update()
	return h.Figure
}

func widest[T any](rows [][]T) (cols int) {
	for _, row := range rows {
		cols = max(cols, len(row))
	}
	return cols
}

// A heat is what a [Heatmap] keeps, so that its scale and exceptions can change.
type heat struct {
	*board
	values, unscaled [][3]float64 // column, row and value: of the first series, and of the second
	texts, tips      *layer
	fixed            *[2]float64 // the ends of the scale, if the author gave them
}

// Scale fixes the numbers at the ends of a [Heatmap]'s colours, so that figures
// can be compared, and a cell keeps its colour from one step to the next.
// Numbers beyond an end take its colour.
func (f *Figure) Scale(low, high float64) *Figure {
	if f.heat != nil && finite(low) && finite(high) {
		f.heat.fixed = &[2]float64{min(low, high), max(low, high)}
		f.heat.update()
	}
	return f
}

// Except takes a number that is no quantity, such as -1 for a wall, off a
// [Heatmap]'s scale. Its cells get a tone and no number, and the key, their
// tooltips and the table give the meaning. The number may be NaN or infinite.
func (f *Figure) Except(value float64, tone Tone, meaning string) *Figure {
	h := f.heat
	if h == nil {
		return f
	}
	var taken cells
	take := func(cell [3]float64) bool {
		if cell[2] != value && !(math.IsNaN(cell[2]) && math.IsNaN(value)) {
			return false
		}
		row, col := int(cell[1]), int(cell[0])
		taken.add(row, col, 0)
		h.texts.set(row, col, "")
		h.tips.set(row, col, meaning)
		if row < maxTableSide && col < maxTableSide {
			h.layout.table.Rows[row][col] = meaning
		}
		return true
	}
	h.values, h.unscaled = slices.DeleteFunc(h.values, take), slices.DeleteFunc(h.unscaled, take)
	h.area(meaning, tone.known(), tone != Solid, taken)
	h.explain(len(taken) > 0 && meaning != "", keyEntry{Label: meaning})
	h.update()
	return f
}

// update puts the cells in their series, and fits the scale to them.
func (h *heat) update() {
	var unscaled cells
	for _, cell := range h.unscaled {
		unscaled.add(int(cell[1]), int(cell[0]), 0)
	}
	h.MultiSeries[0].Data, h.MultiSeries[1].Data = h.values, unscaled

	low, high := math.Inf(1), math.Inf(-1)
	for _, cell := range h.values {
		low, high = min(low, cell[2]), max(high, cell[2])
	}
	switch {
	case h.fixed != nil:
		low, high = h.fixed[0], h.fixed[1]
	case len(h.values) == 0:
		h.colourScale = nil
		return
	case low < 0 && high > 0:
		high = max(high, -low)
		low = -high
	}
	colours := sequential[:]
	if low < 0 && low == -high {
		colours = diverging[:]
	}
	_, lowText := writeNumber(low)
	_, highText := writeNumber(high)
	h.colourScale = &colourScale{
		Min: low, Max: high, Text: [2]string{highText, lowText},
		InRange: opts.VisualMapInRange{Color: lights(colours)},
	}
}

// A colourScale is a visual map of the first series. That of go-echarts rounds
// its ends to float32, and drops an end that is 0.
type colourScale struct {
	Show        bool                  `json:"show"`
	SeriesIndex int                   `json:"seriesIndex"`
	Min         float64               `json:"min"`
	Max         float64               `json:"max"`
	Text        [2]string             `json:"text"`
	InRange     opts.VisualMapInRange `json:"inRange"`
}
