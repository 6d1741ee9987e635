package web_test

import (
	"strings"

	"github.com/go-rod/rod/lib/input"
)

func keptControls(s student) {
	slider, outputs := in("slider", "[type=range]"), in("slider", ".outputs")
	press := func(selector string, keys ...input.Key) {
		s.has(selector)
		s.Run(`(selector) => document.querySelector(selector).focus()`, selector)
		for _, key := range keys {
			s.keys(key)
		}
		s.settle()
	}
	press(slider, input.End, input.ArrowLeft, input.ArrowLeft)
	s.focus("slider")
	s.run()
	s.sees(outputs, "square: 49")

	// After an edit, a move gives the new code's whole output, which is not out of date.
	const cube = "%%\nfmt.Println(\"above\")\nn := control.Slider(\"n\", 1, 9, 3)\nfmt.Println(\"cube:\", n*n*n)"
	s.rewrite("slider", cube)
	s.has(outputs + "[data-stale]")
	press(slider, input.ArrowRight)
	s.sees(outputs, "cube: 512")
	s.sees(outputs, "above")
	s.lacks(outputs + "[data-stale]")
	s.has(slider + ":focus")
	s.try("slider", strings.Replace(cube, "9, 3", "9, 2", 1))
	s.sees(outputs, "cube: 8")
	s.click(in("slider", "[name=reset]"))
	s.sees(in("slider", ".gbl-note"), "as you left them")
	press(slider, input.Home, input.ArrowRight, input.ArrowRight, input.ArrowRight)
	s.sees(outputs, "square: 16")

	s.try("evens", "board := control.Tromino(\"board\", tromino.Board{N: 4})\nfmt.Println(\"hole at\", board.Hole.Row)")
	s.Run(`(selector) => document.querySelector(selector).scrollIntoView()`, in("evens", "gridbook-explorer"))
	press(in("evens", "gridbook-explorer[data-state=ready] .gbx-keys"), input.ArrowDown, input.Enter)
	s.sees(in("evens", ".outputs"), "hole at 1")

	// On another computer the hand-in brings both back, and no output for other values is in sight.
	file := s.handIn("Ana")
	s.forget()
	s.sees(slider, "3")
	s.openFile(file)
	s.sees(slider, "4")
	s.reload()
	s.sees(slider, "4")
	s.sees(in("slider", ".gbl-note"), "as you left them")
	if got := s.text(outputs); strings.Contains(got, "square") {
		s.t.Errorf("a slider at 4 has the exported output: %s", got)
	}
	s.click(in("slider", "[name=again]"))
	s.settle()
	s.sees(outputs, "square: 16")
	s.click(in("slider", "[name=reset-controls]"))
	s.sees(outputs, "square: 9")

	s.try("hello", "fmt.Println(\"below\", board.Hole.Row)")
	s.sees(in("hello", ".outputs"), "below 1")
	s.focus("evens")
	s.run()
	s.sees(in("evens", ".outputs"), "hole at 1")

	// What the slider's Reset took is an earlier version.
	s.bringBack("n:\n4")
	s.sees(slider, "4")
}

func gridControls(s student) {
	s.try("evens", `%%
lines, costs := control.TextArea("lines", "a"), control.Grid("costs", [][]int{{1, 2}, {3, 4}})
fmt.Printf("%q %v %q", lines, costs, control.TrominoShape("shape", tromino.Rectangle(2, 2)))`)
	edit := func(selector string, keys ...input.Key) {
		s.Run(`(selector) => document.querySelector(selector).scrollIntoView()`, in("evens", ".outputs"))
		s.has(in("evens", selector))
		s.Run(`(selector) => document.querySelector(selector).focus()`, in("evens", selector))
		for _, key := range keys {
			s.keys(key)
		}
		s.settle()
	}
	edit("textarea[name=lines]", input.End, input.Enter, 'b')
	edit("[aria-label=costs] [data-state=ready] .gbx-keys", '7')
	edit("[aria-label=shape] [data-state=ready] .gbx-keys", input.ArrowDown, input.Enter)
	s.sees(in("evens", ".terminal"), `"a\nb" [[7 2] [3 4]] "..\n#.\n"`)
}
