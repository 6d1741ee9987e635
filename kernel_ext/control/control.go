// Package control gives a cell sliders, choices, checkboxes, text boxes and board
// editors.
//
// Each function shows a control and returns its value. When the reader moves one,
// the cell's program runs again from the top, with no compile, and what it shows
// after its first control is replaced. So a range may depend on another control:
//
//	side := control.Slider("side", 1, 64, 8)
//	row := control.Slider("row", 0, side-1, 0)
//
// A control is known by its name, which is also its label. It keeps its value when
// the cell is run again, unless its first value has changed. Controls move in
// JupyterLab on gridbook's kernel, and in a lesson exported with --live. Elsewhere
// they return their first value, and say why they do not move.
package control

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gridbook/internal/display/panel"
)

// Slider returns a number from lo to hi, which at first is first. A slider of
// float64 has a hundred steps at least.
func Slider[T int | float64](name string, lo, hi, first T) T {
	if span := float64(hi) - float64(lo); !(span >= 0) || math.IsInf(span, 0) || math.IsNaN(float64(first)) {
		const form = "found %v from %v to %v, expected finite numbers with the lower end first"
		warn(name, fmt.Sprintf(form, first, lo, hi))
		return first
	}
	step := 1.0
	if _, fractional := any(first).(float64); fractional && hi > lo {
		step = math.Pow10(int(math.Floor(math.Log10(float64(hi-lo)))) - 2)
	}
	c := newControl(panel.Slider, name, fmt.Sprint(first))
	value := min(max(first, lo), hi)
	if moved, err := strconv.ParseFloat(c.Value, 64); c.First != nil && err == nil && !math.IsNaN(moved) {
		value = T(min(max(moved, float64(lo)), float64(hi)))
	}
	c.Value, c.Min, c.Max, c.Step = fmt.Sprint(value), float64(lo), float64(hi), step
	show(c)
	return value
}

// Choice returns one of the options, which at first is the first.
func Choice(name string, options ...string) string {
	if len(options) == 0 {
		warn(name, "there is nothing to choose from")
		return ""
	}
	c := newControl(panel.Choice, name, options[0])
	if c.Options = options; !slices.Contains(options, c.Value) { // another control has changed the options
		c.Value = options[0]
	}
	show(c)
	return c.Value
}

// Checkbox reports whether a box is ticked.
func Checkbox(name string, first bool) bool {
	c := newControl(panel.Checkbox, name, strconv.FormatBool(first))
	show(c)
	return c.Value == "true"
}

// Text returns the text in a box of one line.
func Text(name, first string) string {
	c := newControl(panel.Text, name, first)
	show(c)
	return c.Value
}

// TextArea returns the text in a box of several lines.
func TextArea(name, first string) string {
	c := newControl(panel.TextArea, name, first)
	show(c)
	return c.Value
}
