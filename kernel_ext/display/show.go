package display

import (
	"fmt"
	"image"
	"reflect"
	"strings"

	"gridbook/internal/display/markup"
)

// maxDrawn is the most drawings that Show makes of one slice.
const maxDrawn = 100

// Show draws the values that can be drawn, and writes the others on one line.
// It draws figures, images, recorded steps, a go-echarts components.Page, and
// slices of these. A last value that is nil, such as the error of a call that
// went well, is left out. gridbook's kernel calls Show on an expression that
// ends a cell.
func Show(values ...any) {
	if n := len(values); n > 1 && values[n-1] == nil {
		values = values[:n-1]
	}
	var rest []any
	for _, v := range values {
		if draw := drawingOf(v); draw != nil {
			draw()
		} else if list := drawables(v); list != nil {
			drawAll(list)
		} else {
			rest = append(rest, v)
		}
	}
	if len(rest) > 0 {
		text := strings.TrimSuffix(fmt.Sprintln(rest...), "\n")
		anew.send("text/plain", text, text)
	}
}

// drawingOf returns the function that draws v, or nil if v is to be written.
func drawingOf(v any) func() {
	switch v := v.(type) {
	case Figure:
		return func() { Chart(v) }
	case markup.Shower:
		return v.Show
	case image.Rectangle, *image.Rectangle, *image.Uniform:
		return nil // Images by their methods, but nobody means them as pictures.
	case image.Image:
		return func() { Image(v) }
	}
	if charts, ok := markup.PageCharts(v); ok {
		return func() { drawAll(charts) }
	}
	return nil
}

// drawables returns the elements of v, if it is a slice or an array of things to draw.
func drawables(v any) (list []any) {
	slice := reflect.ValueOf(v)
	if slice.Kind() != reflect.Slice && slice.Kind() != reflect.Array {
		return nil
	}
	for i := range slice.Len() {
		element := slice.Index(i).Interface()
		if drawingOf(element) == nil {
			return nil
		}
		list = append(list, element)
	}
	return list
}

func drawAll(list []any) {
	if len(list) == 0 {
		warn("the page has no charts")
	}
	for _, v := range list[:min(len(list), maxDrawn)] {
		Show(v)
	}
	if len(list) > maxDrawn {
		warn(fmt.Sprintf("only the first %d of %d are drawn", maxDrawn, len(list)))
	}
}

func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}
