//go:build !wasm

package pipe

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// Variable names the pipe that this package has to itself, as GONB_PIPE names GoNB's.
// The same name with [BackSuffix] names the pipe for replies.
const (
	Variable   = "GRIDBOOK_PIPE"
	BackSuffix = "_BACK"
)

// What gridbook adds to GoNB's protocol.
const (
	RefusedAddress = "#gridbook/refused" // the kernel can read no more

	ResultMIME protocol.MIMEType = "gridbook/result" // stands for [Display.Result]
	ClearMIME  protocol.MIMEType = "gridbook/clear"  // stands for [Display.Clear]
)

// A connection is a program's end of a display pipe: two FIFOs, or named pipes on Windows.
type connection struct {
	messages *gob.Encoder
	replies  *gob.Decoder
}

// connect opens the pipe that a variable names.
func connect(variable string) (*connection, error) {
	w, err := os.OpenFile(os.Getenv(variable), os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	r, err := os.Open(os.Getenv(variable + BackSuffix))
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return &connection{gob.NewEncoder(w), gob.NewDecoder(r)}, nil
}

var kernel struct {
	sync.Mutex
	conn *connection
	err  error // a broken pipe stays broken
}

// Available reports whether a kernel runs this program.
func Available() bool { return os.Getenv(pipeVariable()) != "" }

func pipeVariable() string {
	if os.Getenv(Variable) != "" {
		return Variable
	}
	return protocol.GONB_PIPE_ENV
}

func toHost(d Display) error {
	kernel.Lock()
	defer kernel.Unlock()
	if kernel.err == nil {
		if err := exchange(message(d)); err != nil {
			kernel.err = fmt.Errorf("sending a display to the kernel: %w", err)
		}
	}
	return kernel.err
}

func message(d Display) protocol.DisplayData {
	data := map[protocol.MIMEType]any{}
	for mime, value := range d.Data {
		data[protocol.MIMEType(mime)] = value
	}
	if d.Result {
		data[ResultMIME] = ""
	}
	if d.Clear {
		data[ClearMIME] = ""
	}
	return protocol.DisplayData{Data: data, DisplayID: d.ID}
}

// displaySync numbers this package's syncs. Those of gonbui count up from 0.
const displaySync = -1

// syncRequest asks the kernel to acknowledge a number once it has acted on all earlier messages.
func syncRequest(number int) protocol.DisplayData {
	request := protocol.CommValue{Address: protocol.GonbuiSyncAddress, Value: number}
	return protocol.DisplayData{Data: map[protocol.MIMEType]any{protocol.MIMECommValue: request}}
}

// exchange sends a message and a sync, and waits for the answer to the sync.
// Without that, GoNB may lose the last display of a program that ends.
func exchange(message protocol.DisplayData) (err error) {
	if kernel.conn == nil {
		if kernel.conn, err = connect(pipeVariable()); err != nil {
			return err
		}
	}
	for _, m := range []protocol.DisplayData{message, syncRequest(displaySync)} {
		if err := kernel.conn.messages.Encode(m); err != nil {
			return err
		}
	}
	for {
		var reply protocol.CommValue
		switch err := kernel.conn.replies.Decode(&reply); {
		case err != nil:
			return err
		case reply.Address == protocol.GonbuiSyncAckAddress:
			return nil
		case reply.Address == RefusedAddress:
			return errors.New("the kernel cannot read the pipe")
		}
	}
}
