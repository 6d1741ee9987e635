package output

import (
	"errors"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"gridbook/internal/display/pipe"
)

// ErrFlood is the error of a program that was stopped for writing without end.
var ErrFlood = errors.New("the program was stopped because it kept writing after its output was cut off")

// A Console takes the raw output of one program, wherever that runs, to a cell's [Sink].
type Console struct {
	*Sink
	// Filter, if it is not nil, sees what the program writes before anything else does, and returns what is left.
	Filter func(stream, text string) string

	translate func(stream, text string) string
	crash     *crashFilter // nil unless the program is a cell's own

	mu      sync.Mutex
	partial map[string]string // by stream: the start of a character
}

// NewConsole returns a Console. If translate is not nil, the program is a cell's own: translate
// rewrites what it writes, and the Go runtime's report of a crash is kept out of stderr.
func NewConsole(sink *Sink, translate func(stream, text string) string) *Console {
	c := &Console{Sink: sink, translate: translate, partial: map[string]string{}}
	if translate != nil {
		c.crash = &crashFilter{pass: func(text string) { sink.Write(Stderr, translate(Stderr, text)) }}
	}
	return c
}

// Write adds text, which may end inside a character, to a stream.
func (c *Console) Write(stream, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Filter != nil {
		text = c.Filter(stream, text)
	}
	text = c.partial[stream] + text
	whole := len(text) - incomplete(text)
	c.partial[stream] = text[whole:]
	c.pass(stream, text[:whole])
}

// Writer returns one of the console's streams.
func (c *Console) Writer(stream string) io.Writer { return streamWriter{c, stream} }

type streamWriter struct {
	console *Console
	name    string
}

func (s streamWriter) Write(data []byte) (int, error) {
	s.console.Write(s.name, string(data))
	return len(data), nil
}

func (c *Console) pass(stream, text string) {
	switch {
	case c.translate == nil:
		c.Sink.Write(stream, text)
	case stream == Stderr:
		c.crash.write(text)
	default:
		c.Sink.Write(stream, c.translate(stream, text))
	}
}

// incomplete returns the length of the unfinished character that text ends with.
func incomplete(text string) int {
	for n := 1; n < utf8.UTFMax && n <= len(text); n++ {
		if tail := text[len(text)-n:]; utf8.RuneStart(tail[0]) {
			if utf8.FullRuneInString(tail) {
				break
			}
			return n
		}
	}
	return 0
}

// Alive passes on what was held back in case it began a crash report: the program has gone on.
func (c *Console) Alive() {
	if c.crash != nil {
		c.crash.releaseText()
	}
}

// Show acts on a message of about size bytes from the program's display channel.
func (c *Console) Show(d pipe.Display, size int) {
	c.Alive()
	if d.Clear {
		c.Clear()
	} else {
		c.Display(Display{Data: d.Data, Metadata: map[string]any{}, ID: d.ID, Result: d.Result}, size)
	}
}

// Finish passes on the last of the output of a program that ended with an exit
// code. It returns the runtime's report if the program crashed.
func (c *Console) Finish(code int) (report string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pass(Stdout, c.partial[Stdout])
	c.pass(Stderr, c.partial[Stderr])
	clear(c.partial)
	if c.crash != nil {
		const crashCode = 2
		report = c.crash.finish(code == crashCode)
	}
	c.Flush()
	return strings.ToValidUTF8(report, "\ufffd")
}
