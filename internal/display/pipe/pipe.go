// Package pipe carries rich output from a program to whatever runs it.
//
// A program calls [Show] or [Send], and the build picks the channel:
//
//   - A native program writes to GoNB's display pipe, which gridbook's kernel
//     serves too (kernel.go, gob.go).
//   - A wasip1 program calls its host's function gridbook.display(ptr, len) with
//     one display as JSON, which the host reads with [Decode] (host_wasip1.go, json.go).
package pipe

import (
	"errors"
	"fmt"
	"os"
)

// Names in GoNB's protocol. The last three are gridbook's own.
const (
	TypePrefix     = "github.com/janpfeifer/gonb/gonbui/protocol."
	CommMIME       = "gonb/comm_value"
	SyncAddress    = "#gonbui/sync"
	AckAddress     = "#gonbui/sync_ack"
	RefusedAddress = "#gridbook/refused" // the kernel can read no more
	ResultMIME     = "gridbook/result"   // marks the display of a cell's final expression
	ClearMIME      = "gridbook/clear"    // stands for [Display.Clear]
)

// A Display is one piece of rich output.
type Display struct {
	// Data maps each MIME type to a string or a []byte.
	Data map[string]any `json:"data,omitempty"`
	// ID, if an earlier display had it, makes this one replace that one.
	ID string `json:"id,omitempty"`
	// Result marks the value of a cell's final expression.
	Result bool `json:"result,omitempty"`
	// Clear takes away the cell's output so far. Such a display has no data.
	Clear bool `json:"clear,omitempty"`
}

// deliver is the channel that displays take.
var deliver = toHost

// Redirect hands every later display to another channel, such as the process
// that supervises this one. Call it before the program shows anything.
func Redirect(channel func(Display) error) { deliver = channel }

// Send shows data, which maps a MIME type to a string or a []byte. Data with the
// displayID of an earlier display replaces that display; an empty displayID
// always makes a new one.
func Send(data map[string]any, displayID string) error {
	return Show(Display{Data: data, ID: displayID, Result: os.Getenv("GRIDBOOK_RESULT") != ""})
}

// Show shows a display, and returns once the host has it.
func Show(d Display) error {
	if !Available() {
		return errors.New("no kernel runs this program")
	}
	for mime, value := range d.Data {
		switch value.(type) {
		case string, []byte:
		default:
			return fmt.Errorf("cannot display a %T as %s: expected a string or a []byte", value, mime)
		}
	}
	return deliver(d)
}
