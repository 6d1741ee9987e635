// Package pipe carries rich output from a program to whatever runs it.
//
// A program calls [Show] or [ShowOrPrint], and the build picks the channel:
//
//   - A native program speaks GoNB's protocol over a pipe (kernel.go), whose other end is
//     GoNB's or an Endpoint. It does so without gonbui, which would double the time of
//     each link; relay_unix.go says how the two share a program.
//   - A wasip1 program calls its host's function gridbook.display(ptr, len) with
//     one display as JSON, which the host reads with [Decode] (host_wasip1.go, json.go).
package pipe

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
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

// Rich returns a display of content of a MIME type, and of its twin in plain text.
func Rich(mime, content, text string) Display {
	return Display{Data: map[string]any{mime: content, "text/plain": text}}
}

// OnGoNB reports whether GoNB's kernel runs this program. gridbook's gives its own name as the version.
func OnGoNB() bool {
	version := os.Getenv("GONB_VERSION")
	return version != "" && !strings.HasPrefix(version, "gridbook")
}

// deliver is the channel that displays take.
var deliver = toHost

// Redirect hands every later display to another channel, such as the process
// that supervises this one. Call it before the program shows anything.
func Redirect(channel func(Display) error) { deliver = channel }

// ShowingResult is set once the program has come to its cell's final expression.
var ShowingResult atomic.Bool

// ShowOrPrint shows a display, or prints its plain text where that cannot be done.
// It is no error that the program has no host.
func ShowOrPrint(d Display) (err error) {
	if Available() {
		err = Show(d)
	}
	if !Available() || err != nil {
		fmt.Println(strings.TrimSuffix(fmt.Sprint(d.Data["text/plain"]), "\n"))
	}
	return err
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
	d.Result = d.Result || ShowingResult.Load()
	return deliver(d)
}
