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
// A control is known by its name, which is also its label. Controls move in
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
	value := min(max(first, lo), hi)
	if moved, err := strconv.ParseFloat(movedTo(name, ""), 64); err == nil && !math.IsNaN(moved) {
		value = T(min(max(moved, float64(lo)), float64(hi)))
	}
	show(panel.Control{
		Kind: panel.Slider, Name: name, Value: fmt.Sprint(value), Min: float64(lo), Max: float64(hi), Step: step,
	})
	return value
}

// Choice returns one of the options, which at first is the first.
func Choice(name string, options ...string) string {
	if len(options) == 0 {
		warn(name, "there is nothing to choose from")
		return ""
	}
	value := movedTo(name, options[0])
	if !slices.Contains(options, value) { // another control has changed the options
		value = options[0]
	}
	show(panel.Control{Kind: panel.Choice, Name: name, Value: value, Options: options})
	return value
}

// Checkbox reports whether a box is ticked.
func Checkbox(name string, first bool) bool {
	value := movedTo(name, strconv.FormatBool(first))
	show(panel.Control{Kind: panel.Checkbox, Name: name, Value: value})
	return value == "true"
}

// Text returns the text in a box of one line.
func Text(name, first string) string {
	value := movedTo(name, first)
	show(panel.Control{Kind: panel.Text, Name: name, Value: value})
	return value
}
