//go:build js && wasm

package main

import (
	"slices"
	"time"
)

// A clock tells how long a program would have run on a computer of the usual speed with
// nothing else to do. A page has only the wall clock, so while a program runs long, the
// clock now and then times a piece of work, and goes slower by as much as that does.
type clock struct {
	used     time.Duration
	read     time.Time // when used was right
	measured time.Time
	slowdown float64
}

const (
	measureEvery = 200 * time.Millisecond
	usualTime    = 12 * time.Millisecond // of [work], in a browser
	maxSlowdown  = 20
)

func newClock() *clock { return &clock{read: time.Now(), measured: time.Now(), slowdown: 1} }

func (c *clock) elapsed() time.Duration {
	if time.Since(c.measured) > measureEvery {
		start := time.Now()
		work()
		c.measured, c.slowdown = time.Now(), min(max(float64(time.Since(start))/float64(usualTime), 1), maxSlowdown)
	}
	now := time.Now()
	c.used, c.read = c.used+time.Duration(float64(now.Sub(c.read))/c.slowdown), now
	return c.used
}

// work does what answers mostly do: it fills a map and sorts a slice.
func work() {
	const size = 80_000 // enough to outlast the turn that a busy system gives a thread
	seen, list := make(map[uint32]int, size), make([]uint32, size)
	for i, x := 0, uint32(1); i < size; i++ {
		x = x*1664525 + 1013904223
		seen[x>>8]++
		list[i] = x
	}
	slices.Sort(list)
}
