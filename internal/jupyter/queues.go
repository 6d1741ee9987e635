package jupyter

import (
	"context"
	"fmt"
	"runtime/debug"

	"gridbook/internal/jupyter/wire"
)

// queueOf returns the queue for a message that came on the shell socket.
func (k *Kernel) queueOf(m *wire.Message) chan request {
	switch m.Header.Type {
	case "complete_request", "inspect_request", "is_complete_request":
		return k.questions
	case "comm_open", "comm_msg", "comm_close":
		return k.comms
	}
	return k.cells
}

// serveQueue serves a queue's requests one at a time, until ctx ends.
func (k *Kernel) serveQueue(ctx context.Context, queue chan request, socket *wire.Socket, shutdown func()) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case r := <-queue:
			r.socket = socket
			if k.serve(ctx, queue, r) {
				shutdown()
			}
		}
	}
}

// serve serves a request, and reports whether it asks for a shutdown.
func (k *Kernel) serve(ctx context.Context, queue chan request, r request) (stop bool) {
	if queue == k.controls {
		defer k.busyAside(r)()
		return k.answerAny(r)
	}
	// A client may send its first request before its subscription has arrived,
	// and what is published until then is lost.
	k.subscribed.Do(func() {
		ctx, cancel := context.WithTimeout(ctx, connectTime)
		defer cancel()
		k.iopub.AwaitSubscriber(ctx)
	})
	if queue == k.cells {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		defer k.busy(r, cancel)()
	} else {
		defer k.busyAside(r)()
	}
	defer func() {
		// Code that is half typed can trip the type checker, and that must
		// not cost the user their declarations.
		if p := recover(); p != nil {
			k.config.Log.Printf("%s: %v\n%s", r.Header.Type, p, debug.Stack())
			if queue == k.questions {
				k.completer = nil
			}
			k.reply(r, failure("InternalError", fmt.Sprint(p)))
		}
	}()
	switch r.Header.Type {
	case "execute_request":
		handle(ctx, k, r, k.execute)
	case "history_request":
		handle(ctx, k, r, k.history.answer)
	case "complete_request":
		handle(ctx, k, r, k.complete)
	case "inspect_request":
		handle(ctx, k, r, k.inspect)
	case "is_complete_request":
		handle(ctx, k, r, isComplete)
	case "comm_open", "comm_msg", "comm_close":
		k.receiveComm(ctx, r)
	default:
		return k.answerAny(r)
	}
	return false
}

// busy says that the cells' queue serves a request, which interrupt can stop. The
// returned function says that it is done.
func (k *Kernel) busy(r request, interrupt context.CancelFunc) (idle func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.running, k.interrupt = &r, interrupt
	k.publishStatus(r, "busy")
	return func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.running, k.interrupt = nil, nil
		k.publishIdle(r)
	}
}

// busyAside is busy for the other queues.
func (k *Kernel) busyAside(r request) (idle func()) {
	k.publishStatus(r, "busy")
	return func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.publishIdle(r)
	}
}

// publishIdle says that a request is done. Clients wait for each request's idle
// status, but also show the latest as the kernel's: so a cell or a move that still
// runs says again that it is busy. The caller holds k.mu.
func (k *Kernel) publishIdle(r request) {
	k.publishStatus(r, "idle")
	k.meter.reset()
	switch {
	case r.socket != k.shell:
	case k.running != nil:
		k.publishStatus(*k.running, "busy")
	case k.moving != nil:
		k.publishStatus(k.moving.request, "busy")
	}
}
