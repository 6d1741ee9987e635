package trace

import (
	"encoding/json"
	"strings"

	"gridbook/internal/trace/wire"
)

// maxPrinted is how much of a program's own output a trace holds.
const maxPrinted = 100 << 10

// A Collector takes the records out of what a traced program writes. It is not safe for concurrent use.
type Collector struct {
	code       *Code
	recordings []*recording
	replaying  bool // what is written is not the cell's output

	streams [2]stream // standard output and standard error
}

type stream struct {
	held  string // a record so far, or what may be the start of one
	steps int    // that have been recorded on it
}

// A recording is the records of one run, as their JSON.
type recording struct {
	nodes, calls, steps []string
	whole               [2]int       // how many of the nodes and of the calls came before the last step
	printed             [2][]printed // on each stream
	printedBytes        [2]int
	started             bool
	limit               int // the number of steps before any is left out, or 0
	stopped             bool
	verdict, outcome    string // of a check
}

// A printed is some output, and the first step by which it was there.
type printed struct {
	Step int    `json:"step"`
	Text string `json:"text"`
}

// NewCollector returns a collector for one run of a program.
func NewCollector(code *Code) *Collector {
	return &Collector{code: code, recordings: []*recording{{}}}
}

func (c *Collector) latest() *recording { return c.recordings[len(c.recordings)-1] }

func streamIndex(stderr bool) int {
	if stderr {
		return 1
	}
	return 0
}

// Filter takes the next piece of one of the program's streams, and returns the program's own output in it.
func (c *Collector) Filter(stderr bool, text string) string {
	var own strings.Builder
	which := streamIndex(stderr)
	s := &c.streams[which]
	for text = s.held + text; ; {
		before, after, found := strings.Cut(text, wire.Mark)
		if i := strings.LastIndexByte(before, wire.Mark[0]); !found && i >= 0 && beginsMark(before[i:]) {
			before = before[:i]
		}
		if c.latest().print(which, s.steps, before); stderr || !c.replaying {
			own.WriteString(before)
		}
		record, rest, whole := strings.Cut(after, "\n")
		if !whole {
			s.held = text[len(before):]
			return own.String()
		}
		if text = rest; record != "" && stderr {
			s.steps++
		} else if record != "" {
			c.take(wire.Kind(record[0]), record[1:])
		}
	}
}

func beginsMark(text string) bool { return len(text) < len(wire.Mark) && text == wire.Mark[:len(text)] }

// Rest returns the output that Filter has held back, once the program has ended.
func (c *Collector) Rest(stderr bool) string {
	if held := c.streams[streamIndex(stderr)].held; len(held) < len(wire.Mark) && !c.replaying {
		return held
	}
	return ""
}

func (c *Collector) take(kind wire.Kind, data string) {
	r := c.latest()
	// A program that is ended as it writes leaves half a step, or half of what one needs.
	if (kind == wire.Step || kind == wire.Outcome) && !json.Valid([]byte(data)) {
		return
	}
	switch kind {
	case wire.Open:
		c.recordings, c.replaying, c.streams[0].steps = append(c.recordings, &recording{verdict: data}), true, 0
	case wire.Close:
		c.replaying = false
	case wire.Start:
		r.started = true
	case wire.Node:
		r.nodes = append(r.nodes, data)
	case wire.Call:
		r.calls = append(r.calls, data)
	case wire.Step:
		r.steps, r.whole = append(r.steps, data), [2]int{len(r.nodes), len(r.calls)}
		c.streams[0].steps++
	case wire.Limit:
		r.limit = len(r.steps)
	case wire.Stop:
		r.stopped = true
	case wire.Outcome:
		r.outcome = data
	}
}

// print notes what was written to a stream after so many steps.
func (r *recording) print(stream, step int, text string) {
	// The streams travel apart, so on standard error only its own records tell that recording has begun.
	begun := stream == 0 && r.started || stream == 1 && step > 0
	list, size := r.printed[stream], r.printedBytes[stream]
	if !begun || text == "" || size > maxPrinted {
		return
	}
	if r.printedBytes[stream] += len(text); size+len(text) > maxPrinted {
		text = text[:maxPrinted-size] + "…"
	}
	// How the output was cut into pieces on its way must make no difference.
	if last := len(list) - 1; last >= 0 && list[last].Step == step {
		list[last].Text += text
	} else {
		r.printed[stream] = append(list, printed{step, text})
	}
}

// Started reports whether the program has begun to record.
func (c *Collector) Started() bool { return c.latest().started }

// PastLimit reports whether the cell's own run has had more steps than are kept.
func (c *Collector) PastLimit() bool { return c.recordings[0].limit > 0 }
