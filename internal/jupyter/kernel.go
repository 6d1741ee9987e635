// Package jupyter is the kernel: it answers a Jupyter client's requests with an
// [native.Session].
//
// Each request is served between a busy and an idle status, and in the order of
// its queue. Cells have one queue. The editor's questions, comm messages and control
// requests have one each, so they are answered while a cell runs.
package jupyter

import (
	"context"
	"fmt"
	"log"
	"sync"
	"time"

	"gridbook/internal/cell/complete"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/jupyter/wire"
)

// Config is what a kernel is made of.
type Config struct {
	Connection wire.Connection
	Version    string // of gridbook
	Server     Server // the zero value if no Jupyter server started the kernel
	// Open returns the session that runs the cells. If it fails, the kernel
	// lives on, shows the error under the cell, and tries again for the next:
	// a kernel that exited would leave the user with no reason.
	Open     func() (*native.Session, error)
	Notebook string      // the path of the notebook's file, or ""
	Log      *log.Logger // for messages that are dropped
}

// connectTime is how long a client gets to connect the rest of its sockets.
const connectTime = time.Second

// A Kernel serves one connection file.
type Kernel struct {
	config Config
	codec  *wire.Codec

	shell, control, stdin, iopub *wire.Socket
	sockets                      []*wire.Socket // all that are listening

	cells, questions, comms, controls chan request // the queues
	inputs                            chan *wire.Message

	page    page
	panels  panels
	kept    *keptControls
	meter   meter
	lastRun chan engine.Request // see [Kernel.ran]
	turn    chan struct{}       // is full while a cell or a move runs

	subscribed sync.Once
	background sync.WaitGroup // all that Serve waits for

	mu        sync.Mutex
	running   *request           // what the cells' queue is serving, or nil
	interrupt context.CancelFunc // of that request
	moving    *moveRun           // or nil

	opening sync.Mutex
	opened  *native.Session

	completer  *complete.Completer // belongs to the editor's queue
	history    history             // these belong to the cells' queue
	notebook   openNotebook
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
		config:    config,
		codec:     wire.NewCodec(config.Connection),
		cells:     make(chan request, 4096),
		questions: make(chan request, 256),
		comms:     make(chan request, 256),
		controls:  make(chan request, 16),
		inputs:    make(chan *wire.Message, 16),
		kept:      readKept(config.Server.controlsFile),
		lastRun:   make(chan engine.Request, 1),
		turn:      make(chan struct{}, 1),
		page:      page{heard: make(chan struct{}, 1)},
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

	k.background.Go(func() { watchParent(ctx, stop) })
	k.background.Go(func() { _, _ = k.session(ctx) }) // the first cell reports what fails here
	for _, queue := range []chan request{k.cells, k.questions, k.comms} {
		k.background.Go(func() { k.serveQueue(ctx, queue, k.shell, stop) })
	}
	k.serveQueue(ctx, k.controls, k.control, stop)
	k.background.Wait()
	if k.opened == nil {
		return nil
	}
	return k.opened.Close()
}

// Interrupt stops the cell that is running, and the runs that controls asked for.
func (k *Kernel) Interrupt() {
	k.panels.interrupt()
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
	enqueue := func(queue chan request, m *wire.Message) {
		select {
		case queue <- request{Message: m, arrived: time.Now()}:
		case <-ctx.Done():
		}
	}
	k.iopub = keep(wire.Publisher(c, c.IOPubPort))
	k.stdin = router(c.StdinPort, func(m *wire.Message) {
		select {
		case k.inputs <- m:
		default: // so many can only be answers that nobody asked for
		}
	})
	k.control = router(c.ControlPort, func(m *wire.Message) { enqueue(k.controls, m) })
	k.shell = router(c.ShellPort, func(m *wire.Message) { enqueue(k.queueOf(m), m) })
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

// session returns the session, opening it if need be. It starts on the work that
// the first cell would otherwise wait for.
func (k *Kernel) session(ctx context.Context) (*native.Session, error) {
	k.opening.Lock()
	defer k.opening.Unlock()
	if k.opened == nil {
		session, err := k.config.Open()
		if err != nil {
			return nil, err
		}
		k.opened = session
		k.background.Go(func() {
			if session.Warm(ctx) == nil { // the first cell reports what fails here
				k.buildAhead(ctx, session)
			}
		})
	}
	return k.opened, nil
}
