package values

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A process is how a program's process was when its statements began.
type process struct {
	env []string
	dir string
}

// Watch has the report tell of all that cannot outlast the process: goroutines, timers, and
// what changes in the environment from now on.
func (p *Program) Watch() {
	p.mu.Lock()
	defer p.mu.Unlock()
	dir, _ := os.Getwd() // if there is none, there will be none to compare it with
	p.process = &process{env: os.Environ(), dir: dir}
}

// maxTimers bounds the memory of a program that sets timers in a loop. The latest are watched.
const maxTimers = 1000

// Timer has a timer watched.
func (p *Program) Timer(t *time.Timer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timers = append(p.timers[max(len(p.timers)-maxTimers, 0):], t)
}

// leftovers stops the timers, and returns a sentence on each kind of thing that is about to be lost.
func (p *process) leftovers(timers []*time.Timer) (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if len(slices.DeleteFunc(timers, func(t *time.Timer) bool { return !t.Stop() })) > 0 {
		say("A timer was still running, and ends with this cell. Wait for it here, or stop it.")
	}
	if !waitFor(func() bool { return !hasOwnGoroutine() }) {
		say("A goroutine was still running, and ends with this cell. To let it finish, wait for it here.")
	}
	for _, name := range changedNames(p.env, os.Environ()) {
		say("The change to the environment variable %s ends with this cell. To set it for later cells, use %%env.", name)
	}
	if dir, _ := os.Getwd(); dir != p.dir {
		say("The change of folder ends with this cell. To change it for later cells, use %%cd.")
	}
	return sentences
}

// hasOwnGoroutine reports whether another goroutine was started by the notebook's code, or is in it.
// Packages keep some of their own, as net/http does for idle connections.
func hasOwnGoroutine() bool {
	if runtime.NumGoroutine() == 1 {
		return false
	}
	stacks := make([]byte, 256<<10)
	_, others, _ := strings.Cut(string(stacks[:runtime.Stack(stacks, true)]), "\n\n")
	return strings.Contains(others, "\nmain.") || strings.Contains(others, "\ncreated by main.")
}

// changedNames returns the names that two environments do not agree on.
func changedNames(before, after []string) (names []string) {
	for _, entry := range slices.Concat(before, after) {
		if slices.Contains(before, entry) != slices.Contains(after, entry) {
			name, _, _ := strings.Cut(entry, "=")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
