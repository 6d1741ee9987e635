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

// displayID names the panel. On GoNB an ID belongs to the kernel and not to the
// cell, so no two runs may share one.
var displayID = sync.OnceValue(func() string {
	return cmp.Or(os.Getenv(panel.TokenVar), fmt.Sprint("controls-", os.Getpid(), "-", time.Now().UnixNano()))
})

var moved = sync.OnceValue(func() (values map[string]string) {
	_ = json.Unmarshal([]byte(os.Getenv(panel.ValuesVar)), &values) // in a first run there are none
	return values
})

func isRerun() bool { return moved() != nil }

// movedTo returns the text of a control that the reader has moved, or else first.
func movedTo(name, first string) string {
	if value, ok := moved()[name]; ok {
		return value
	}
	return first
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

func send(controls []panel.Control) (err error) {
	data := map[string]any{}
	if isRerun() {
		data["text/html"], err = panel.StateHTML(os.Getenv(panel.ValuesVar), controls)
	} else {
		lines := make([]string, len(controls))
		for i, c := range controls {
			lines[i] = c.String()
		}
		data["text/plain"] = strings.Join(lines, "\n")
		data["text/html"], err = panel.HTML(os.Getenv(panel.TokenVar), controls)
	}
	if err != nil {
		return err
	}
	return pipe.Show(pipe.Display{Data: data, ID: displayID()})
}

func warn(name string, cause any) { fmt.Fprintf(os.Stderr, "control %q: %v\n", name, cause) }
