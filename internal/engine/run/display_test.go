package run

import (
	"bytes"
	"io"
	"testing"

	"gridbook/internal/engine/output"
)

// On Windows, a reply waits until the program opens the back pipe, which it need never do.
func TestGarbageIsDrainedWhileTheRefusalWaits(t *testing.T) {
	out, err := newOutputs(output.NewConsole(output.NewSink(func(output.Event) {}, false), nil))
	if err != nil {
		t.Fatal(err)
	}
	defer out.close()
	garbage := bytes.NewReader(bytes.Repeat([]byte{0x80}, 1<<18))
	replies, back := io.Pipe()
	defer replies.Close()
	conn := struct {
		io.Reader
		io.Writer
	}{garbage, back}

	serveDisplays(t.Context(), conn, func() {}, out, &input{}, nil)
	if garbage.Len() > 0 {
		t.Errorf("%d bytes are left in the pipe", garbage.Len())
	}
	reply := make([]byte, 1)
	if _, err := replies.Read(reply); err != nil {
		t.Errorf("no refusal came: %v", err)
	}
}
