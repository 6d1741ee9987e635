// Package explore shows a board that the reader can edit, step through and play
// on, in one line of a notebook cell.
//
// The solver runs in the reader's browser, so an explorer goes on working with
// no kernel: in a saved notebook, and in an exported lesson. Where it cannot run,
// a static figure shows instead. Outside a kernel, that figure is printed as text.
package explore

import (
	"fmt"
	"os"

	"gridbook/internal/display/markup"
	"gridbook/internal/display/pipe"
	"gridbook/internal/explorer/element"
)

// An Option changes how an explorer opens. The reader can change it back.
type Option func(*element.Config)

// Mode opens an explorer in a mode: "edit", as it does by default; "step", to
// watch the algorithm; or "play", to play joc against the solver or to lay
// trominoes by hand.
func Mode(name string) Option {
	return func(c *element.Config) { c.Mode = name }
}

// Predict opens an explorer with its answers hidden. Unless a [Mode] is given,
// it asks for the first step.
func Predict() Option {
	return func(c *element.Config) {
		c.Predict = true
		if c.Mode == "" {
			c.Mode = "step"
		}
	}
}

// show sends an explorer to the notebook. figure draws what stands in for it,
// with the answer only if the explorer opens on that.
func show(problem, board string, options []Option, figure func(answer bool) markup.Chart) {
	config := element.Config{Problem: problem, Board: board}
	for _, option := range options {
		option(&config)
	}
	switch config.Mode {
	case "", "edit", "step", "play":
	default:
		warn(fmt.Sprintf(`found the mode %q, expected "edit", "step" or "play"`, config.Mode))
		config.Mode = ""
	}
	html, text, err := element.HTML(config, figure(!config.Predict && (config.Mode == "" || config.Mode == "edit")))
	if err == nil {
		err = pipe.ShowOrPrint(pipe.Rich("text/html", html, text))
	}
	if err != nil {
		warn(err)
	}
}

func warn(cause any) { fmt.Fprintln(os.Stderr, "explore:", cause) }
