// Package jupyter is the kernel: it answers a Jupyter client's requests with an
// [engine.Session].
//
// Shell requests are served one at a time, in order, each between a busy and an
// idle status. Control requests and heartbeats are answered at once, also while
// a cell runs.
package jupyter

import (
	"context"
	"fmt"
	"log"
	"runtime/debug"
	"sync"
	"time"

	"gridbook/internal/cell/complete"
	"gridbook/internal/engine"
	"gridbook/internal/jupyter/wire"
)

// Config is what a kernel is made of.
type Config struct {
	Connection wire.Connection
	Version    string // of gridbook
	// Open returns the session that runs the cells. If it fails, the kernel
	// lives on, shows the error under the cell, and tries again for the next:
	// a kernel that exited would leave the user with no reason.
	Open func() (*engine.Session, error)
	Log  *log.Logger // for messages that are dropped
}

// connectTime is how long a client gets to connect the rest of its sockets.
const connectTime = time.Second

// A Kernel serves one connection file.
type Kernel struct {
	config Config
	codec  *wire.Codec

	shell, control, stdin, iopub *wire.Socket
	sockets                      []*wire.Socket // all that are listening

	requests chan request // from shell, in order
	controls chan request
	inputs   chan *wire.Message

	subscribed sync.Once
	mu         sync.Mutex
	interrupt  context.CancelFunc // of the shell request being served, or nil

	// These belong to the goroutine that serves shell.
	session    *engine.Session
	openErr    error // why session is nil
	completer  *complete.Completer
	warming    sync.WaitGroup
	history    history
	abortUntil time.Time // cells that arrived before this were queued behind a failed one
}

// A request is a message from a client, and the socket to reply on.
type request struct {
	*wire.Message
	socket  *wire.Socket
	arrived time.Time
}

// object is the content of a message.
type object = map[string]any

// New returns a kernel that is not yet listening.
func New(config Config) *Kernel {
	return &Kernel{
		config:   config,
		codec:    wire.NewCodec(config.Connection),
		requests: make(chan request, 4096),
		controls: make(chan request, 16),
		inputs:   make(chan *wire.Message, 16),
	}
}

// Serve answers requests until a client asks for a shutdown, the process that
// started the kernel dies, or ctx ends. It leaves no program running.
func (k *Kernel) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer k.closeSockets()
	if err := k.listen(ctx); err != nil {
		return err
	}

	var background sync.WaitGroup
	background.Go(func() { watchParent(ctx, stop) })
	background.Go(func() { k.serveControl(ctx, stop) })
	k.serveShell(ctx, stop)
	background.Wait()
	k.warming.Wait()
	if k.session == nil {
		return nil
	}
	return k.session.Close()
}

// Interrupt stops the cell that is running, if there is one.
func (k *Kernel) Interrupt() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.interrupt != nil {
		k.interrupt()
	}
}

func (k *Kernel) listen(ctx context.Context) (err error) {
	c := k.config.Connection
	keep := func(socket *wire.Socket, failure error) *wire.Socket {
		if failure != nil {
			err = fmt.Errorf("the kernel cannot listen: %w", failure)
			return nil
		}
		k.sockets = append(k.sockets, socket)
		return socket
	}
	router := func(port int, receive func(*wire.Message)) *wire.Socket {
		return keep(wire.Router(c, port, func(frames [][]byte) {
			if m, err := k.codec.Decode(frames); err != nil {
				k.config.Log.Print("dropped a message: ", err)
			} else {
				receive(m)
			}
		}))
	}
	into := func(queue chan request) func(*wire.Message) {
		return func(m *wire.Message) {
			select {
			case queue <- request{Message: m, arrived: time.Now()}:
			case <-ctx.Done():
			}
		}
	}
	k.iopub = keep(wire.Publisher(c, c.IOPubPort))
	k.stdin = router(c.StdinPort, func(m *wire.Message) {
		select {
		case k.inputs <- m:
		default: // so many can only be answers that nobody asked for
		}
	})
	k.control = router(c.ControlPort, into(k.controls))
	k.shell = router(c.ShellPort, into(k.requests))
	keep(wire.Echo(c, c.HBPort))
	return err
}

func (k *Kernel) closeSockets() {
	var closing sync.WaitGroup
	for _, socket := range k.sockets {
		closing.Go(socket.Close)
	}
	closing.Wait()
}

func (k *Kernel) serveControl(ctx context.Context, shutdown func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case r := <-k.controls:
			r.socket = k.control
			k.publishStatus(r, "busy")
			stop := k.answerAny(r)
			k.publishStatus(r, "idle")
			if stop {
				shutdown()
			}
		}
	}
}

func (k *Kernel) serveShell(ctx context.Context, shutdown func()) {
	k.open(ctx)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case r := <-k.requests:
			r.socket = k.shell
			if k.serveRequest(ctx, r) {
				shutdown()
			}
		}
	}
}

// serveRequest serves a shell request, and reports whether it asks for a shutdown.
func (k *Kernel) serveRequest(ctx context.Context, r request) (stop bool) {
	// A client may send its first request before its subscription has arrived,
	// and what is published until then is lost.
	k.subscribed.Do(func() {
		ctx, cancel := context.WithTimeout(ctx, connectTime)
		defer cancel()
		k.iopub.AwaitSubscriber(ctx)
	})
	k.open(ctx)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	k.mu.Lock()
	k.interrupt = cancel
	k.mu.Unlock()

	k.publishStatus(r, "busy")
	defer k.publishStatus(r, "idle")
	defer func() {
		// Code that is half typed can trip the type checker, and that must
		// not cost the user their declarations.
		if p := recover(); p != nil {
			k.config.Log.Printf("%s: %v\n%s", r.Header.Type, p, debug.Stack())
			k.completer = nil
			k.reply(r, failure("InternalError", fmt.Sprint(p)))
		}
	}()
	switch r.Header.Type {
	case "execute_request":
		handle(ctx, k, r, k.execute)
	case "complete_request":
		handle(ctx, k, r, k.complete)
	case "inspect_request":
		handle(ctx, k, r, k.inspect)
	case "is_complete_request":
		handle(ctx, k, r, isComplete)
	case "history_request":
		handle(ctx, k, r, k.history.answer)
	default:
		return k.answerAny(r)
	}
	return false
}

// open makes sure of the session, if it can be had, and starts on the work that
// the first cell would otherwise wait for.
func (k *Kernel) open(ctx context.Context) {
	if k.session != nil {
		return
	}
	session, err := k.config.Open()
	if k.session, k.openErr = session, err; err == nil {
		k.warming.Go(func() { _ = session.Warm(ctx) }) // the first cell reports what fails here
	}
}
