package explorer

import (
	"encoding/json"
	"fmt"
	"strconv"

	"gridbook/internal/display/markup"
)

// A View is what to show. All of its strings are plain text.
type View struct {
	Controls []Control `json:"controls,omitempty"`
	Hint     string    `json:"hint"`            // how to use the board now
	Panes    []Pane    `json:"panes"`           // the first is the board
	Status   Note      `json:"status,omitzero"` // the answer, or the sentence of this step
	Question *Question `json:"question,omitempty"`
	Lists    []List    `json:"lists,omitempty"`
	Tables   []Table   `json:"tables,omitempty"`
}

// A Note is a sentence to the user.
type Note struct {
	Tone Tone   `json:"tone,omitempty"`
	Text string `json:"text"`
}

// Notef returns a Note with no tone.
func Notef(format string, args ...any) Note { return Note{Text: fmt.Sprintf(format, args...)} }

// Badf returns a Note on something that is wrong.
func Badf(format string, args ...any) Note { return Note{Bad, fmt.Sprintf(format, args...)} }

// A Tone is a colour by its meaning; the style sheet has one for each theme.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Bad     Tone = "bad"
	Focus   Tone = "focus"  // what this step is about
	Source  Tone = "source" // what it follows from
	Pencil  Tone = "pencil" // what the solver wrote
	Ink     Tone = "ink"
	Spent   Tone = "spent"   // an item of a list that is used up
	Veil    Tone = "veil"    // fades a node that has not been reached
	Blank   Tone = "blank"   // an empty cell
	Unknown Tone = "unknown" // a cell that is not worked out yet
)

// A Control is a widget. Using it sends a [Set] action with its name.
type Control struct {
	Kind     string   `json:"kind"`
	Name     string   `json:"name"`
	Label    string   `json:"label"`
	Value    string   `json:"value"`
	Options  []Option `json:"options,omitempty"`
	Min      int      `json:"min"`
	Max      int      `json:"max"`
	Disabled bool     `json:"disabled,omitempty"`
	Error    string   `json:"error,omitempty"` // what the board has not taken of a field's Value, and why
}

// An Option is one of several things to choose.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// Choice returns a row of buttons of which one is on.
func Choice(s State, name, label string, options []Option) Control {
	return Control{Kind: "choice", Name: name, Label: label, Value: s.Setting(name, options), Options: options}
}

// Spinner returns a field for a whole number.
func Spinner(name, label string, value, lo, hi int) Control {
	return Control{Kind: "number", Name: name, Label: label, Value: strconv.Itoa(value), Min: lo, Max: hi}
}

// TextBox returns a field of several lines, which is shown below the board with
// the controls that follow it.
func TextBox(name, label, value string) Control {
	return Control{Kind: "text", Name: name, Label: label, Value: value}
}

// Button returns a button.
func Button(name, label string, enabled bool) Control {
	return Control{Kind: "button", Name: name, Label: label, Disabled: !enabled}
}

// A Question asks for the next step. It is answered by an [Answer] action, or
// on the board if it has neither a field nor options.
type Question struct {
	Prompt  string   `json:"prompt"`
	Field   string   `json:"field,omitempty"`   // the label of a field for a number
	Options []Option `json:"options,omitempty"` // boxes, of which any may be ticked
}

// A List is a heading and some short items, such as a slot's candidates.
type List struct {
	Title string `json:"title"`
	Items []Note `json:"items,omitempty"` // a Bad or Spent item is struck out
}

// A Table has a heading for each column, and one row that may stand out.
type Table struct {
	Title   string     `json:"title"`
	Header  []string   `json:"header"`
	Rows    [][]string `json:"rows"`
	Current int        `json:"current"` // an index into Rows, or -1
}

// What a board takes from the user, besides being pointed at.
const (
	Clicks = "clicks" // Press
	Drags  = "drags"  // Press and Drag; a finger on it does not scroll the page
	Typing = "typing" // Press, and brings up a phone's keyboard
)

// A Pane is a figure, with marks drawn over it. A figure is slow to draw, and
// marks are quick: so what changes from step to step should be marks.
type Pane struct {
	// Figure names the drawing. On one board, equal names must mean equal
	// drawings: Draw is called only if the browser does not have it yet.
	Figure string              `json:"figure"`
	Draw   func() markup.Chart `json:"-"`
	Input  string              `json:"input,omitempty"`
	Secret bool                `json:"secret,omitempty"` // no tooltips: they would hide marks, or tell what marks hide
	Marks  []Mark              `json:"marks,omitempty"`
	Nodes  []NodeMark          `json:"nodes,omitempty"`

	Spec json.RawMessage `json:"spec,omitempty"` // what Draw gave; set by the Session
}

// A NodeMark rings a node of a graph or tree or, if it has a text, gives it a badge.
type NodeMark struct {
	Node string `json:"node"`
	Tone Tone   `json:"tone"`
	Text string `json:"text,omitempty"`
}

// The shapes of a mark.
const (
	Fill   = "fill"   // each box is painted over, and ruled into cells
	Frame  = "frame"  // each box is outlined
	Label  = "label"  // each box has its text
	Corner = "corner" // each box has its text in small type, at the top right
	Badge  = "badge"  // each box has its text in a dot, if cells are too small for a Corner
	Disc   = "disc"   // each box has a counter in it
	Ring   = "ring"   // each box has a circle in it
	Arrow  = "arrow"  // each two boxes in turn are joined
)

// A Mark is one shape, repeated over boxes of cells. There may be thousands, so
// they are kept as flat lists, which are quick to send.
type Mark struct {
	Shape string   `json:"shape"`
	Tone  Tone     `json:"tone"`
	Boxes []int    `json:"boxes,omitempty"` // row, column, height and width of each
	Texts []string `json:"texts,omitempty"`
}

// NewMark returns a mark on the given cells.
func NewMark(shape string, tone Tone, cells ...Cell) Mark {
	m := Mark{Shape: shape, Tone: tone}
	for _, c := range cells {
		m = m.Box(c, 1, 1)
	}
	return m
}

// Box adds a box, given its top left cell. Like append, it returns the result.
func (m Mark) Box(c Cell, rows, cols int) Mark {
	if rows > 0 && cols > 0 {
		m.Boxes = append(m.Boxes, c.Row, c.Col, rows, cols)
	}
	return m
}

// Text adds a cell with its text. Like append, it returns the result.
func (m Mark) Text(c Cell, text string) Mark {
	m.Texts = append(m.Texts, text)
	return m.Box(c, 1, 1)
}

// Cover returns a Fill over the hidden cells of a board, a box for each run in a row.
func Cover(tone Tone, rows, cols int, hidden func(row, col int) bool) Mark {
	m := NewMark(Fill, tone)
	for row := range rows {
		for col := 0; col < cols; col++ {
			first := col
			for col < cols && hidden(row, col) {
				col++
			}
			m = m.Box(Cell{row, first}, 1, col-first)
		}
	}
	return m
}
