// Package pipe is a program's side of GoNB's display pipe, which carries rich
// output to the kernel that runs the program.
//
// The program writes gob values to the file named by $GONB_PIPE, and reads the
// kernel's replies from the one named by $GONB_PIPE_BACK. They are FIFOs, or
// named pipes on Windows. A pipe has room for one client, so where GoNB's own
// might be in the program too, gridbook's kernel adds $GRIDBOOK_PIPE for this one.
package pipe

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"sync"
)

// Names in the protocol. The last two are gridbook's own.
const (
	TypePrefix     = "github.com/janpfeifer/gonb/gonbui/protocol."
	CommMIME       = "gonb/comm_value"
	SyncAddress    = "#gonbui/sync"
	AckAddress     = "#gonbui/sync_ack"
	RefusedAddress = "#gridbook/refused" // the kernel can read no more
	ResultMIME     = "gridbook/result"   // marks the display of a cell's final expression
)

var kernel struct {
	sync.Mutex
	w, r  *os.File
	syncs int
	err   error // a broken pipe stays broken
}

// Available reports whether a kernel runs this program.
func Available() bool { return os.Getenv("GONB_PIPE") != "" }

// Send shows data, which maps a MIME type to a string or a []byte, and waits
// until the kernel has it. Data with the displayID of an earlier display
// replaces that display; an empty displayID always makes a new one.
func Send(data map[string]any, displayID string) error {
	if !Available() {
		return errors.New("no kernel runs this program")
	}
	display, err := encodeDisplay(data, displayID, os.Getenv("GRIDBOOK_RESULT") != "")
	if err != nil {
		return err
	}
	kernel.Lock()
	defer kernel.Unlock()
	if kernel.err == nil {
		if err := exchange(display); err != nil {
			kernel.err = fmt.Errorf("sending a display to the kernel: %w", err)
		}
	}
	return kernel.err
}

// exchange sends a message and a sync, and waits for the answer to the sync.
// Without that, a kernel may lose the last display of a program that ends.
func exchange(message []byte) (err error) {
	if kernel.w == nil {
		variable := "GRIDBOOK_PIPE"
		if os.Getenv(variable) == "" {
			variable = "GONB_PIPE"
		}
		if kernel.w, err = os.OpenFile(os.Getenv(variable), os.O_WRONLY, 0); err != nil {
			return err
		}
		if kernel.r, err = os.Open(os.Getenv(variable + "_BACK")); err != nil {
			return err
		}
		message = append(encodeTypes(), message...)
	}
	kernel.syncs++
	if _, err := kernel.w.Write(append(message, encodeSync(kernel.syncs)...)); err != nil {
		return err
	}
	for {
		reply, err := readMessage(kernel.r)
		switch {
		case err != nil:
			return err
		case bytes.Contains(reply, []byte(AckAddress)):
			return nil
		case bytes.Contains(reply, []byte(RefusedAddress)):
			return errors.New("the kernel cannot read the pipe")
		}
	}
}
