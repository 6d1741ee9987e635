// Package panel is what a cell's controls and their host agree on.
//
// All the controls of a cell are one display, the panel. When one moves, the host
// runs the cell's program again with [ValuesVar] set. That run shows no panel,
// since drawing it anew would take the focus from the control. It shows a hidden
// element in its place, the state, from which the first panel learns its ranges and
// values. The host keeps the latest values, and gives them to the cell's next run.
//
// Jupyter saves the panel along with the output of the latest move. So there every run
// shows a state, and that alone holds the text and pictures that stand in for controls.
package panel

import (
	"strings"

	"gridbook/internal/display/markup"
)

// version numbers the format of the JSON. Notebooks are saved with it, so the
// runtime reads this version and all before it.
const version = 1

// A Kind is a sort of control.
type Kind string

// The kinds of control.
const (
	Slider   Kind = "slider"
	Choice   Kind = "choice"
	Checkbox Kind = "checkbox"
	Text     Kind = "text"
	TextArea Kind = "textarea"
	Board    Kind = "board"
)

// The editors of a [Board], besides the problems' own explorers.
const (
	NumberGrid    = "numbers"
	CharacterGrid = "characters"
	TrominoSquare = "tromino-square"
	TrominoShape  = "tromino-shape"
)

// MaxGridSide is the most rows or columns that the editor of a grid takes.
const MaxGridSide = 100

// A Control is a control as it now stands.
type Control struct {
	Kind    Kind     `json:"kind"`
	Name    string   `json:"name"`
	Value   string   `json:"value"`
	Origin  string   `json:"origin"`          // see [Origin]
	First   *string  `json:"first,omitempty"` // the cell's own value, if Value is the reader's
	Min     float64  `json:"min,omitempty"`
	Max     float64  `json:"max,omitempty"`
	Step    float64  `json:"step,omitempty"`
	Options []string `json:"options,omitempty"`
	Problem string   `json:"problem,omitempty"`

	// Picture is the HTML that stands in for a board where it cannot be edited.
	Picture string `json:"-"`
}

type data struct {
	Version  int       `json:"v"`
	Token    string    `json:"token,omitempty"`
	Values   string    `json:"values,omitempty"`
	Controls []Control `json:"controls"`
}

// The runtime replaces this line.
const withoutRuntime = `<p class="gbc-static"><em>These controls move only in JupyterLab on gridbook's kernel, ` +
	`and in a lesson exported with --live.</em></p>`

// StateID returns the display ID of the state that goes with a panel.
func StateID(panelID string) string { return panelID + "/state" }

// HTML returns the panel of a cell's own run, which was given values.
func HTML(token, values string, controls []Control) (string, error) {
	fallback := standIns(controls) + withoutRuntime
	if token != "" {
		fallback = withoutRuntime
	}
	content := data{Version: version, Token: token, Values: values, Controls: controls}
	return markup.Element("gridbook-control", "control", content, fallback)
}

// StateHTML returns the state of a run that was given values.
func StateHTML(values string, controls []Control) (string, error) {
	content := data{Version: version, Values: values, Controls: controls}
	return markup.Element("gridbook-control-state", "control", content, standIns(controls))
}

// standIns returns what shows in place of controls that are not drawn.
func standIns(controls []Control) string {
	var html strings.Builder
	for _, c := range controls {
		if c.Kind != Board {
			lines := strings.ReplaceAll(markup.Escape(c.String()), markup.Escape("\n"), "<br>")
			html.WriteString(`<p class="gbc-static mathjax_ignore">` + lines + "</p>")
		}
	}
	return html.String() + pictures(controls)
}

// pictures returns the boards' pictures. Their element is never defined, so the
// loader fetches the editors for it even where other controls are at work.
func pictures(controls []Control) (html string) {
	for _, c := range controls {
		if c.Kind == Board {
			html += `<gridbook-picture data-needs="echarts explorer">` + c.Picture + "</gridbook-picture>"
		}
	}
	return html
}

// String gives the name and the value.
func (c Control) String() string {
	if c.Kind == Board || c.Kind == TextArea {
		return c.Name + ":\n" + strings.TrimSuffix(c.Value, "\n")
	}
	return c.Name + ": " + c.Value
}
