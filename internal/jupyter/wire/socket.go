package wire

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// drainTime is how long Close waits for clients to take what is queued.
const drainTime = time.Second

// A Socket listens on one port as a ZeroMQ ROUTER, PUB or REP socket.
type Socket struct {
	kind     zmq4.SocketType
	listener net.Listener
	receive  func(from *peer, frames [][]byte)

	mu      sync.Mutex
	conns   map[net.Conn]bool // all that are open, shaken hands with or not
	peers   map[string]*peer  // by identity
	changed chan struct{}     // closed and replaced when a peer joins or subscribes
	closed  bool
}

// Router listens for requests. It calls receive with the sender's identity and
// then the frames of its message: in order for one sender, concurrently for
// several.
func Router(c Connection, port int, receive func(frames [][]byte)) (*Socket, error) {
	s := &Socket{kind: zmq4.Router}
	s.receive = func(from *peer, frames [][]byte) {
		receive(slices.Insert(frames, 0, []byte(from.identity)))
	}
	return s, s.listen(c, port)
}

// Publisher listens for subscribers.
func Publisher(c Connection, port int) (*Socket, error) {
	s := &Socket{kind: zmq4.Pub}
	s.receive = s.subscribe
	return s, s.listen(c, port)
}

// Echo answers every message with itself, which is Jupyter's heartbeat.
func Echo(c Connection, port int) (*Socket, error) {
	s := &Socket{kind: zmq4.Rep}
	s.receive = func(from *peer, frames [][]byte) { from.send(frame(frames)) }
	return s, s.listen(c, port)
}

func (s *Socket) listen(c Connection, port int) error {
	network, address := c.Address(port)
	if network == "unix" {
		// A restarted kernel gets the path of the one that was killed.
		if info, err := os.Lstat(address); err == nil && info.Mode()&os.ModeSocket != 0 {
			_ = os.Remove(address)
		}
	}
	listener, err := net.Listen(network, address)
	if err != nil {
		return err
	}
	s.listener = listener
	s.conns, s.peers, s.changed = map[net.Conn]bool{}, map[string]*peer{}, make(chan struct{})
	go s.accept()
	return nil
}

func (s *Socket) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // out of descriptors, perhaps: that may pass
			time.Sleep(50 * time.Millisecond)
		default:
			go s.serve(conn)
		}
	}
}

// serve runs one connection to its end.
func (s *Socket) serve(conn net.Conn) {
	defer conn.Close()
	if !s.update(func() { s.conns[conn] = true }) {
		return
	}
	defer s.update(func() { delete(s.conns, conn) })

	p, err := handshake(conn, s.kind)
	if err != nil {
		return
	}
	defer p.finish()
	if p.identity == "" || s.kind != zmq4.Router {
		p.identity = "\x00" + rand.Text()
	}
	// The newest connection of an identity wins: a client that reconnects may
	// have left an old one that is not yet known to be dead.
	s.update(func() {
		if old := s.peers[p.identity]; old != nil {
			old.conn.Close()
		}
		s.peers[p.identity] = p
	})
	defer s.update(func() {
		if s.peers[p.identity] == p {
			delete(s.peers, p.identity)
		}
	})
	for {
		frames, err := p.read()
		if err != nil {
			return
		}
		s.receive(p, frames)
	}
}

// update makes a change under the lock and wakes those who wait for one. On a
// closed socket it does nothing and returns false.
func (s *Socket) update(change func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false
	}
	change()
	close(s.changed)
	s.changed = make(chan struct{})
	return true
}

// await waits until ready, called under the lock, is true, or ctx ends.
func (s *Socket) await(ctx context.Context, ready func() bool) bool {
	for {
		s.mu.Lock()
		ok, changed := ready(), s.changed
		s.mu.Unlock()
		if ok {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// subscribe handles a subscriber's message: 1 or 0, to add or drop, then a topic.
func (s *Socket) subscribe(from *peer, frames [][]byte) {
	if len(frames[0]) == 0 {
		return
	}
	add, topic := frames[0][0] == 1, frames[0][1:]
	s.update(func() {
		from.topics = slices.DeleteFunc(from.topics, func(t []byte) bool { return bytes.Equal(t, topic) })
		if add {
			from.topics = append(from.topics, topic)
		}
	})
}

// AwaitSubscriber reports whether a client subscribes before ctx ends.
func (s *Socket) AwaitSubscriber(ctx context.Context) bool {
	return s.await(ctx, func() bool {
		for _, p := range s.peers {
			if len(p.topics) > 0 {
				return true
			}
		}
		return false
	})
}

// AwaitPeer reports whether the client of that identity connects before ctx ends.
func (s *Socket) AwaitPeer(ctx context.Context, identity []byte) bool {
	return s.await(ctx, func() bool { return s.peers[string(identity)] != nil })
}

// HasPeer reports whether the client of that identity is connected.
func (s *Socket) HasPeer(identity []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peers[string(identity)] != nil
}

// Send queues a message for the client whose identity is its first frame. If
// there is no such client, the message is dropped. Send never blocks.
func (s *Socket) Send(frames [][]byte) {
	s.mu.Lock()
	p := s.peers[string(frames[0])]
	s.mu.Unlock()
	if p != nil {
		p.send(frame(frames[1:]))
	}
}

// Publish queues a message for all who subscribe to its first frame, the topic.
// It never blocks.
func (s *Socket) Publish(frames [][]byte) {
	data := frame(frames)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.peers {
		if slices.ContainsFunc(p.topics, func(t []byte) bool { return bytes.HasPrefix(frames[0], t) }) {
			p.send(data)
		}
	}
}

// Pace waits while a client that is still reading is far behind, so that a burst
// of output does not get it dropped. One that has stopped is not waited for.
func (s *Socket) Pace(ctx context.Context) {
	s.mu.Lock()
	peers := slices.Collect(maps.Values(s.peers))
	s.mu.Unlock()
	for ctx.Err() == nil && slices.ContainsFunc(peers, (*peer).slow) {
		time.Sleep(5 * time.Millisecond)
	}
}

// Close stops listening, gives clients a moment to take what is queued for
// them, and hangs up.
func (s *Socket) Close() {
	s.listener.Close()
	s.mu.Lock()
	s.closed = true
	peers, conns := slices.Collect(maps.Values(s.peers)), slices.Collect(maps.Keys(s.conns))
	s.mu.Unlock()

	deadline := time.Now().Add(drainTime)
	for _, p := range peers {
		_ = p.conn.SetWriteDeadline(deadline)
		p.finish()
	}
	for _, p := range peers {
		<-p.drained
	}
	for _, conn := range conns {
		conn.Close()
	}
}
