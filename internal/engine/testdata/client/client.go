// Package client speaks GoNB's display pipe with encoding/gob.
package client

import (
	"encoding/gob"
	"os"
)

type (
	MIMEType    string
	DisplayData struct {
		Data      map[MIMEType]any
		Metadata  map[string]any
		DisplayID string
	}
	InputRequest struct {
		Prompt   string
		Password bool
	}
	CommValue struct {
		Address string
		Request bool
		Value   any
	}
	CommSubscription struct {
		Address     string
		Unsubscribe bool
	}
)

var (
	encoder *gob.Encoder
	decoder *gob.Decoder
)

func init() {
	const prefix = "github.com/janpfeifer/gonb/gonbui/protocol."
	gob.RegisterName(prefix+"InputRequest", InputRequest{})
	gob.RegisterName(prefix+"CommValue", CommValue{})
	gob.RegisterName(prefix+"CommSubscription", CommSubscription{})
	w, err := os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0)
	check(err)
	r, err := os.Open(os.Getenv("GONB_PIPE_BACK"))
	check(err)
	encoder, decoder = gob.NewEncoder(w), gob.NewDecoder(r)
}

// Send sends a value, and does not wait.
func Send(id string, mime MIMEType, value any) {
	check(encoder.Encode(&DisplayData{Data: map[MIMEType]any{mime: value}, DisplayID: id}))
}

// RequestInput asks for a line on stdin, and does not wait.
func RequestInput(prompt string, password bool) {
	Send("", "gonb/jupyter_input", InputRequest{prompt, password})
}

// Sync waits until the kernel has all that was sent.
func Sync() {
	Send("", "gonb/comm_value", &CommValue{Address: "#gonbui/sync", Value: 0})
	var reply CommValue
	check(decoder.Decode(&reply))
	if reply.Address != "#gonbui/sync_ack" || reply.Value != 0 {
		panic(reply.Address)
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// Post sends a value to an address in the page.
func Post(address string, value any) {
	Send("", "gonb/comm_value", CommValue{Address: address, Value: value})
}

// Ask has the page send the value that it holds at an address.
func Ask(address string) { Send("", "gonb/comm_value", CommValue{Address: address, Request: true}) }

// Subscribe has the kernel pass on what the page sends to an address.
func Subscribe(address string) { Send("", "gonb/comm_subscribe", CommSubscription{Address: address}) }

// Receive waits for the next value from the page.
func Receive() any {
	var message CommValue
	check(decoder.Decode(&message))
	return message.Value
}
