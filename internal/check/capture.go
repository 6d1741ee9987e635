package check

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// maxTail is room for the Go runtime's report of a crash.
const maxTail = 256 << 10

const printedLabel = "printed"

// A capture keeps the start and the end of what was printed on the latest board.
type capture struct {
	head []byte // set once the tail has had to drop something
	tail []byte
}

func (c *capture) write(p []byte) {
	from := max(len(c.tail)-len(NextBoard), 0) // the mark may come in two writes
	c.tail = append(c.tail, p...)
	if i := bytes.LastIndex(c.tail[from:], []byte(NextBoard)); i >= 0 {
		c.head, c.tail = nil, c.tail[from+i+len(NextBoard):]
	}
	if len(c.tail) > 2*maxTail {
		if c.head == nil {
			c.head = bytes.Clone(c.tail[:2*maxFact])
		}
		c.tail = bytes.Clone(c.tail[len(c.tail)-maxTail:])
	}
}

// fault tells why a program ended in the middle of a check.
func (c *capture) fault(exit Exit, overran bool) Fault {
	printed, crash := string(c.tail), ""
	if exit.Code == 2 && !overran { // the status with which the Go runtime gives up
		printed, crash = splitCrash(printed)
	}
	if c.head != nil {
		printed = string(c.head)
	}
	cause, _, _ := strings.Cut(crash, "\n")
	isFatal := func(what string) bool { return strings.HasPrefix(cause, fatalError) && strings.Contains(cause, what) }

	var f Fault
	switch {
	case overran:
		f.Kind = TooSlow
	case exit.TooDeep || isFatal("stack overflow"):
		f.Kind = TooDeep
	case isFatal("out of memory") || isFatal("cannot allocate memory"):
		f.Kind = TooBig
	case isFatal("deadlock"):
		f.Kind = Stuck
	case cause == panicking+StubPanic:
		f.Kind = Unwritten
	case cause != "":
		detail := Clip(strings.TrimPrefix(cause, panicking)) + crashPlace(crash)
		f = Fault{Kind: Crashed, Facts: []Fact{{"panic", detail}}}
	case exit.Trap != "":
		f = Fault{Kind: Crashed, Facts: []Fact{{"cause", Clip(exit.Trap)}}}
	default:
		f = Fault{Kind: Exited, Facts: []Fact{{"status", strconv.Itoa(exit.Code)}}}
	}
	if printed = Clip(printed); printed != "" {
		f.Facts = append(f.Facts, Fact{printedLabel, strings.ToValidUTF8(printed, "\ufffd")})
	}
	return f
}

// How the Go runtime begins its two kinds of report.
const (
	panicking  = "panic: "
	fatalError = "fatal error: "
)

// splitCrash parts the program's own output from the runtime's report.
func splitCrash(output string) (printed, crash string) {
	start := max(strings.LastIndex(output, panicking), strings.LastIndex(output, fatalError))
	if start < 0 {
		return output, ""
	}
	printed, _, _ = strings.Cut(output[:start], "runtime: ") // its notes before a fatal error
	return printed, output[start:]
}

// crashPlace finds the notebook's innermost function in a traceback, where each
// call is the line "FUNCTION(ARGUMENTS)" and then "\tFILE:LINE +OFFSET".
func crashPlace(crash string) string {
	lines := strings.Split(crash, "\n")
	for i := 1; i+1 < len(lines); i++ {
		open, colon := strings.LastIndex(lines[i], "("), strings.LastIndex(lines[i+1], ":")
		if open < 0 || colon < 0 {
			continue
		}
		var line int
		if _, err := fmt.Sscan(lines[i+1][colon+1:], &line); err != nil {
			continue
		}
		if place := Place(lines[i][:open], lines[i+1][:colon], line); place != "" {
			return place
		}
	}
	return ""
}
