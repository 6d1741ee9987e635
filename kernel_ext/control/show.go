package control

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"gridbook/internal/display/panel"
	"gridbook/internal/display/pipe"
)

// maxControls bounds a loop that makes a control in each round.
const maxControls = 64

// shown holds this program's controls, in the order of their first calls.
var shown struct {
	sync.Mutex
	controls []panel.Control
	full     bool
}

// token is set under a Jupyter server.
var token = os.Getenv(panel.TokenVar)

// displayID names the panel. On GoNB an ID belongs to the kernel and not to the
// cell, so no two runs may share one.
var displayID = sync.OnceValue(func() string {
	return cmp.Or(token, fmt.Sprint("controls-", os.Getpid(), "-", time.Now().UnixNano()))
})

// given is what the host says of the controls that the reader has moved.
var given = readGiven(os.Getenv(panel.ValuesVar), os.Getenv(panel.KeptVar))

type hostValues struct {
	text   string
	values panel.Values
	isMove bool // this run is for a move, and so shows no panel
	isKept bool // the values may be from other code than this
}

func readGiven(moved, kept string) hostValues {
	h := hostValues{text: cmp.Or(moved, kept), isMove: moved != "", isKept: kept != ""}
	if h.text != "" && json.Unmarshal([]byte(h.text), &h.values) != nil {
		h.text, h.values = "", nil
	}
	return h
}

// newControl returns a control that stands at the text which the reader has moved it to, or else at first.
func newControl(kind panel.Kind, name, first string) panel.Control {
	c := panel.Control{Kind: kind, Name: name, Value: first, Origin: panel.Origin(kind, first)}
	if moved, ok := given.values[name]; ok && (moved.Origin == c.Origin || !given.isKept) {
		c.Value, c.First = moved.Value, &first
	}
	return c
}

// show adds a control to the panel, unless it is there already.
func show(c panel.Control) {
	shown.Lock()
	defer shown.Unlock()
	switch i := slices.IndexFunc(shown.controls, func(old panel.Control) bool { return old.Name == c.Name }); {
	case i >= 0:
		if old := shown.controls[i]; old.Kind != c.Kind || old.Value != c.Value {
			warn(c.Name, "an earlier control has this name: give each its own")
		}
	case len(shown.controls) == maxControls:
		if !shown.full {
			const form = "a cell shows at most %d controls, so the rest keep their first values"
			warn(c.Name, fmt.Sprintf(form, maxControls))
		}
		shown.full = true
	case !pipe.Available():
		shown.controls = append(shown.controls, c)
		fmt.Println(c)
	default:
		shown.controls = append(shown.controls, c)
		if err := send(shown.controls); err != nil {
			warn(c.Name, err)
		}
	}
}

// send shows the panel, its state, or both.
func send(controls []panel.Control) error {
	lines := make([]string, len(controls))
	for i, c := range controls {
		lines[i] = c.String()
	}
	text, hasState := strings.Join(lines, "\n"), given.isMove || token != ""
	if !given.isMove {
		html, err := panel.HTML(token, given.text, controls)
		if err != nil {
			return err
		}
		data := map[string]any{"text/html": html}
		if !hasState {
			data["text/plain"] = text
		}
		if err := pipe.Show(pipe.Display{Data: data, ID: displayID()}); err != nil || !hasState {
			return err
		}
	}
	html, err := panel.StateHTML(given.text, controls)
	if err != nil {
		return err
	}
	data := map[string]any{"text/html": html, "text/plain": text}
	return pipe.Show(pipe.Display{Data: data, ID: panel.StateID(displayID())})
}

func warn(name string, cause any) { fmt.Fprintf(os.Stderr, "control %q: %v\n", name, cause) }
