// Package output turns what a cell writes into events: in order, in batches of
// valid UTF-8, and within bounds.
package output

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// An Event is a [Stream], a [Display] or a [Clear].
type Event interface{ event() }

// A Stream is text that a cell wrote.
type Stream struct {
	Name string // Stdout or Stderr
	Text string
}

// A Display is rich output. Its maps are ready for JSON: binary data is in base64.
type Display struct {
	Data     map[string]any // by MIME type
	Metadata map[string]any
	ID       string // names the display, so that a later one can replace it
	Update   bool   // it replaces the earlier display with this ID
	Result   bool   // it shows the cell's final expression
}

// A Clear takes away all that the cell has shown so far.
type Clear struct{}

func (Stream) event()  {}
func (Display) event() {}
func (Clear) event()   {}

// The names of the streams.
const (
	Stdout = "stdout"
	Stderr = "stderr"
)

// The bounds on one cell's output.
const (
	MaxText     = 2 << 20
	maxLines    = 10_000   // JupyterLab lays out every line, however short
	MaxDisplay  = 20 << 20 // one display
	maxDisplays = 64 << 20 // all together, with each counted as minDisplay at least
	minDisplay  = 8 << 10
	// floodTime is how long a program may go on writing once its output is cut off.
	floodTime = 5 * time.Second
)

const (
	batchTime = 25 * time.Millisecond
	batchSize = 64 << 10
)

// A Sink receives one cell's output. It is safe for concurrent use, and never
// calls its emit function concurrently.
type Sink struct {
	emit   func(Event)
	steady bool

	mu       sync.Mutex
	name     string // the stream that batch belongs to
	batch    []byte
	held     []byte // stderr, if steady
	timer    *time.Timer
	copy     io.Writer
	ids      map[string]bool
	text     budget
	lines    int // left to show
	displays budget
	closed   bool
	flooded  chan struct{}
}

// A budget counts bytes up to a bound.
type budget struct {
	left  int
	spent time.Time // when it ran out
}

// NewSink returns a Sink that passes events to emit, which may be nil.
//
// How stdout and stderr interleave depends on timing. A steady Sink holds stderr
// back until the next display or Flush, so that a program always gives the same
// events once adjacent ones are merged.
func NewSink(emit func(Event), steady bool) *Sink {
	if emit == nil {
		emit = func(Event) {}
	}
	s := &Sink{emit: emit, steady: steady, flooded: make(chan struct{}, 1)}
	s.reset()
	return s
}

// CopyTo has all further text, and the text of displays, written to w as well.
func (s *Sink) CopyTo(w io.Writer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.copy = w
}

// Flooded delivers a value when a program keeps writing long after the cut-off.
func (s *Sink) Flooded() <-chan struct{} { return s.flooded }

// Printf writes a message to a stream.
func (s *Sink) Printf(name, format string, args ...any) { s.Write(name, fmt.Sprintf(format, args...)) }

// Write adds text, which must not end inside a character, to a stream.
func (s *Sink) Write(name, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || text == "" {
		return
	}
	if s.copy != nil {
		_, _ = io.WriteString(s.copy, text)
	}
	if s.isSpent(s.text) {
		return
	}
	text = strings.ToValidUTF8(text, "\ufffd")
	shown := head(text, s.text.left, s.lines)
	s.text.left, s.lines = s.text.left-len(shown), s.lines-strings.Count(shown, "\n")
	if s.add(name, shown); len(shown) < len(text) {
		s.text.spent = time.Now()
		s.notice(cutOff(s.lines == 0))
	}
}

// head returns as much of text as fits in some bytes and lines.
func head(text string, bytes, lines int) string {
	if len(text) > bytes {
		text = strings.ToValidUTF8(text[:bytes], "")
	}
	end := 0
	for line := range strings.Lines(text) {
		if lines--; lines < 0 {
			break
		}
		end += len(line)
	}
	return text[:end]
}

// cutOff returns the notice that ends text which had too many lines, or else too many bytes.
func cutOff(byLines bool) string {
	most := fmt.Sprintf("%d MB", MaxText>>20)
	if byLines {
		most = fmt.Sprintf("%d,000 lines", maxLines/1000)
	}
	return "\n[Output cut off: a cell shows at most " + most + " of text. Write more than that to a file.]\n"
}

// Display emits a display of about size bytes, after all text so far.
func (s *Sink) Display(d Display, size int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	if s.copy != nil {
		for _, mime := range slices.Sorted(maps.Keys(d.Data)) {
			isFallback := mime == "text/plain" && len(d.Data) > 1
			if text, ok := d.Data[mime].(string); ok && strings.HasPrefix(mime, "text/") && !isFallback {
				_, _ = io.WriteString(s.copy, text)
			}
		}
	}
	// A display of text alone, such as a final expression, costs the page as much as a stream does.
	if text, ok := d.Data["text/plain"].(string); ok && len(d.Data) == 1 {
		if shown := head(text, MaxText, maxLines); len(shown) < len(text) {
			d.Data = map[string]any{"text/plain": shown + cutOff(strings.Count(shown, "\n") == maxLines)}
		}
	}
	if d.Update = s.ids[d.ID]; !d.Update {
		if s.isSpent(s.displays) {
			return
		}
		if s.displays.left -= max(size, minDisplay); s.displays.left < 0 {
			s.displays.spent = time.Now()
			s.notice("[Output cut off: this cell has too many displays.]\n")
			return
		}
		if d.ID != "" {
			s.ids[d.ID] = true
		}
	}
	s.flushAll()
	s.emit(d)
}

// Clear emits a [Clear]. What it takes away no longer counts against the bounds,
// unless output has been cut off already.
func (s *Sink) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.isSpent(s.text) || s.isSpent(s.displays) {
		return
	}
	s.flushAll()
	s.emit(Clear{})
	s.reset()
}

// reset gives the Sink the bounds of a cell that has shown nothing.
func (s *Sink) reset() {
	s.lines = maxLines
	s.ids, s.text, s.displays = map[string]bool{}, budget{left: MaxText}, budget{left: maxDisplays}
}

func (s *Sink) isSpent(b budget) bool {
	if !b.spent.IsZero() && time.Since(b.spent) > floodTime {
		select {
		case s.flooded <- struct{}{}:
		default:
		}
	}
	return !b.spent.IsZero()
}

func (s *Sink) notice(text string) {
	s.add(Stderr, text)
	s.flushAll()
}

func (s *Sink) add(name, text string) {
	if s.steady && name == Stderr {
		s.held = append(s.held, text...)
		return
	}
	if name != s.name {
		s.flushBatch()
	}
	s.name, s.batch = name, append(s.batch, text...)
	if len(s.batch) >= batchSize {
		s.flushBatch()
	} else if s.timer == nil {
		s.timer = time.AfterFunc(batchTime, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.flushBatch()
		})
	}
}

func (s *Sink) flushBatch() {
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	if len(s.batch) > 0 {
		s.emit(Stream{s.name, string(s.batch)})
		s.batch = s.batch[:0]
	}
}

func (s *Sink) flushAll() {
	s.flushBatch()
	if len(s.held) > 0 {
		s.emit(Stream{Stderr, string(s.held)})
		s.held = nil
	}
}

// Flush emits all text so far.
func (s *Sink) Flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flushAll()
}

// Close flushes the Sink, which then emits nothing more.
func (s *Sink) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flushAll()
	s.closed = true
}
