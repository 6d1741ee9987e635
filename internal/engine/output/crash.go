package output

import (
	"sync"
	"time"

	"gridbook/internal/lazy"
)

// A crashFilter keeps the Go runtime's report of a crash out of stderr. It holds
// back text from where a report may start, and lets it go if the program lives on.
type crashFilter struct {
	pass func(string)

	mu    sync.Mutex
	held  []byte
	timer *time.Timer
}

const (
	holdTime = 2 * time.Second
	// After a stack overflow, a busy machine takes seconds to end the process.
	dyingTime = 30 * time.Second
	maxHeld   = 1 << 20
)

var (
	// The runtime writes each of these in one piece.
	reportStart = lazy.Regexp(`panic: |fatal error: |runtime: |unexpected fault address |SIG[A-Z]+: `)
	goroutine   = lazy.Regexp(`(?m)^goroutine \d+ .*\[.*\]:$`)
	// fatal matches output after which the process surely ends.
	fatal = lazy.Regexp(`(?m)^(runtime: goroutine stack exceeds |(fatal error|panic): (?s:.*)^goroutine \d+ )`)
	// A nested panic is indented, and so is the rest of a message of several lines.
	lineStart = lazy.Regexp(`(?m)^(panic: |fatal error: |SIG[A-Z]+: )`)
	preamble  = lazy.Regexp(`(?m)(^(runtime: |unexpected fault address ).*\n)+\z`)
)

func (f *crashFilter) write(text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.held) == 0 {
		at := reportStart().FindStringIndex(text)
		if at == nil {
			f.pass(text)
			return
		}
		f.pass(text[:at[0]])
		text = text[at[0]:]
		f.timer = time.AfterFunc(holdTime, f.expire)
	}
	if len(f.held) < maxHeld {
		f.held = append(f.held, text...)
	} else if !goroutine().Match(f.held) { // else it lists a great many goroutines, and the first will do
		f.pass(string(f.held) + text)
		f.held = nil
	}
}

// expire lets go of what is held, or waits longer if the runtime has given up.
func (f *crashFilter) expire() {
	f.mu.Lock()
	dying := fatal().Match(f.held)
	if dying {
		f.timer = time.AfterFunc(dyingTime, func() { f.finish(false) })
	}
	f.mu.Unlock()
	if !dying {
		f.finish(false)
	}
}

// releaseText passes on what is held, unless it has a stack trace.
func (f *crashFilter) releaseText() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.held) > 0 && !goroutine().Match(f.held) {
		f.timer.Stop()
		f.pass(string(f.held))
		f.held = nil
	}
}

// finish passes on what is held, except for the report if the program has crashed.
func (f *crashFilter) finish(crashed bool) (report string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.timer != nil {
		f.timer.Stop()
	}
	text := string(f.held)
	f.held = nil
	if starts := lineStart().FindAllStringIndex(text, -1); crashed && starts != nil {
		if at := starts[len(starts)-1][0]; goroutine().MatchString(text[at:]) {
			text, report = preamble().ReplaceAllString(text[:at], ""), text[at:]
		}
	}
	f.pass(text)
	return report
}
