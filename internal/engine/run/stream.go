package run

import (
	"io"
	"os"

	"gridbook/internal/display/pipe"
)

// A stream reads one of a program's outputs.
type stream struct {
	w      *os.File
	reader *pipe.DrainReader
}

// newStream returns a stream that calls deliver with each piece of text.
func newStream(deliver func(string)) (*stream, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s := &stream{w, pipe.NewDrainReader(r, w)}
	go func() {
		defer r.Close()
		_, _ = io.Copy(textWriter(deliver), s.reader) // the output is over, whatever ended it
	}()
	return s, nil
}

type textWriter func(string)

func (deliver textWriter) Write(data []byte) (int, error) {
	deliver(string(data))
	return len(data), nil
}

// drain returns once all that was written has been delivered.
func (s *stream) drain() { s.reader.Drain() }

// close drains the stream and ends it.
func (s *stream) close() {
	s.reader.End()
	s.w.Close()
}
