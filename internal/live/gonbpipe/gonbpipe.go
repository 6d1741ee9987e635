//go:build wasip1

// Package gonbpipe stands in for GoNB's kernel inside a program that uses gonbui in a live page.
// The page's session adds it to such a program's imports.
//
// gonbui writes to a pipe, and waits for replies on another. A program in a page hears nothing
// from outside while it runs, so the other ends are served here, in the program itself. The pipes
// are those of ../web/run/pipes.js: a write returns once it has been acted on, which keeps
// gonbui's displays in order with all other output, and loses none when the program ends.
package gonbpipe

import (
	"encoding/gob"
	"fmt"
	"os"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"gridbook/internal/display/gonbmsg"
	"gridbook/internal/display/pipe"
)

func init() { go serve() }

func serve() {
	messages, err := os.Open(os.Getenv(protocol.GONB_PIPE_ENV))
	stopOn(err)
	replies, err := os.OpenFile(os.Getenv(protocol.GONB_PIPE_BACK_ENV), os.O_WRONLY, 0)
	stopOn(err)
	gonbmsg.RegisterJSON()
	for decoder, encoder := gob.NewDecoder(messages), gob.NewEncoder(replies); ; {
		var message protocol.DisplayData
		stopOn(decoder.Decode(&message))
		stopOn(act(message, encoder))
	}
}

var sayNoDOM = sync.OnceFunc(func() { fmt.Fprintln(os.Stderr, gonbmsg.NoDOM) })

func act(message protocol.DisplayData, replies *gob.Encoder) error {
	comm, isComm := message.Data[protocol.MIMECommValue].(protocol.CommValue)
	switch {
	case comm.Address == protocol.GonbuiSyncAddress:
		// gonbui takes no reply until its write has returned.
		go func() { stopOn(replies.Encode(gonbmsg.Acknowledgement(comm))) }()
	case isComm, message.Data[protocol.MIMECommSubscribe] != nil:
		return gonbmsg.ErrNoWidgets
	case message.Data[protocol.MIMEJupyterInput] != nil:
		fmt.Fprintln(os.Stderr, "[gonbui.RequestInput works only in JupyterLab. "+
			"Leave it out, and a page has a box for the cell's input.]")
	case gonbmsg.IsDOMScript(message):
		sayNoDOM()
	default:
		d := pipe.Display{Data: map[string]any{}, ID: message.DisplayID}
		for mime, value := range message.Data {
			d.Data[string(mime)] = value
		}
		if err := pipe.Show(d); err != nil {
			fmt.Fprintf(os.Stderr, "[A display was left out: %v]\n", err)
		}
	}
	return nil
}

// stopOn ends the program on an error, since it might otherwise wait for ever for a reply.
func stopOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
