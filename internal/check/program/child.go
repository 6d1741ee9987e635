//go:build !wasm

package program

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gridbook/internal/check"
	"gridbook/internal/display/pipe"
)

// pipesVariable holds the child's ends of three pipes, as descriptors or handles:
// for its messages, for the parent's replies, and for its muted output.
//
// A message is a line that begins with its kind. The parent's first line is the
// plan. After that it only answers displays, with an error's text or an empty line.
const pipesVariable = "GRIDBOOK_CHECK_PIPES"

// The kinds of message.
const (
	reportMessage  = 'r'
	displayMessage = 'd'
	pingMessage    = 'p'
)

var parent struct {
	sync.Mutex
	messages *os.File
	replies  *bufio.Reader
	streams  *streams
}

// connect returns the plan in the child. In the parent it returns only if no
// child can be started.
func connect() *check.Plan {
	var messages, replies, muted uintptr
	if _, err := fmt.Sscan(os.Getenv(pipesVariable), &messages, &replies, &muted); err != nil {
		supervise()
		return nil
	}
	_ = os.Unsetenv(pipesVariable) // a program that this one starts is on its own
	parent.messages, parent.replies = inherited(messages), bufio.NewReader(inherited(replies))
	parent.streams = newStreams(inherited(muted))
	line, _ := parent.replies.ReadBytes('\n')
	plan := decodePlan(line)
	if plan != nil && plan.Task != nil {
		mute()
	}
	// A kernel reads one stream of displays from a cell, however many runs it takes.
	pipe.Redirect(relay)
	return plan
}

func mute()   { parent.streams.mute() }
func unmute() { parent.streams.unmute() }

func send(report []byte) {
	parent.Lock()
	defer parent.Unlock()
	write(reportMessage, report)
}

func relay(d pipe.Display) error {
	encoded, err := pipe.Encode(d)
	if err != nil {
		return err
	}
	parent.Lock()
	defer parent.Unlock()
	write(displayMessage, encoded)
	reply, err := parent.replies.ReadString('\n')
	if reply = strings.TrimSpace(reply); reply != "" {
		return errors.New(reply)
	}
	return err
}

func write(kind byte, body []byte) {
	if _, err := fmt.Fprintf(parent.messages, "%c%s\n", kind, body); err != nil {
		os.Exit(1) // the parent is gone, and with it whoever would stop this process
	}
}

const (
	maxHeapGrowth = 512 << 20
	watchInterval = 5 * time.Millisecond
)

var heapLimit atomic.Uint64

// allowHeap gives the next board its own allowance.
func allowHeap() { heapLimit.Store(heap() + maxHeapGrowth) }

// limitHeap ends the program if it is past that allowance, as the runtime would when the machine is full.
func limitHeap() {
	if heap() > heapLimit.Load() {
		_, _ = stderr.WriteString("fatal error: out of memory\n")
		os.Exit(2)
	}
}

// watch ends the program if its heap grows too much, or if the parent has been killed.
func watch() (unwatch func()) {
	done := make(chan struct{})
	allowHeap()
	go func() {
		tick := time.NewTicker(watchInterval)
		defer tick.Stop()
		for {
			select {
			case <-done:
				return
			case <-tick.C:
			}
			limitHeap()
			parent.Lock()
			write(pingMessage, nil)
			parent.Unlock()
		}
	}()
	return func() { close(done) }
}

func heap() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
