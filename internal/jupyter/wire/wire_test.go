package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/text"
)

// loopback, with port 0, lets the system choose a free port.
var loopback = Connection{Transport: "tcp", IP: "127.0.0.1"}

func dial(t *testing.T, s *Socket) net.Conn {
	conn := testenv.Value(net.Dial("tcp", s.listener.Addr().String()))
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	return conn
}

func connect(t *testing.T, s *Socket, kind zmq4.SocketType, identity string) *zmq4.Conn {
	return testenv.Value(zmq4.Open(dial(t, s), null.Security(), kind, zmq4.SocketIdentity(identity), false, nil))
}

// subscriber returns a client that the socket knows to subscribe to a topic.
func subscriber(t *testing.T, s *Socket, topic string) *zmq4.Conn {
	count := func() (n int) {
		for _, p := range s.peers {
			n += len(p.topics)
		}
		return n
	}
	var before int
	s.update(func() { before = count() })
	c := connect(t, s, zmq4.Sub, "")
	if err := c.SendMsg(zmq4.NewMsgString("\x01" + topic)); err != nil {
		t.Fatal(err)
	}
	s.await(t.Context(), func() bool { return count() > before })
	return c
}

func receive(t *testing.T, c *zmq4.Conn) string {
	t.Helper()
	msg, err := c.RecvMsg()
	if err != nil {
		t.Fatal(err)
	}
	return string(bytes.Join(msg.Frames, []byte("|")))
}

func TestBadConnectionsHoldUpNobody(t *testing.T) {
	s := testenv.Value(Echo(loopback, 0))
	defer s.Close()
	greeting := "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL" + strings.Repeat("\x00", 48)
	dial(t, s) // says nothing at all
	for name, bad := range map[string]string{
		"a browser":            "GET / HTTP/1.1\r\n" + strings.Repeat("Accept: */*\r\n", 10),
		"a property cut short": greeting + "\x04\x08\x05READY\x01x",
		"no socket type":       greeting + "\x04\x06\x05READY",
		"a frame of 1 TB":      greeting + "\x06\x00\x00\x01\x00\x00\x00\x00\x00",
	} {
		conn := dial(t, s)
		testenv.Value(io.WriteString(conn, bad))
		if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%s: the socket did not hang up", name)
		}
	}
	c := connect(t, s, zmq4.Req, "")
	long := strings.Repeat("x", 300)
	_ = c.SendMsg(zmq4.NewMsgFromString([]string{"", "ping", long}))
	if got := receive(t, c); got != "|ping|"+long {
		t.Errorf("the echo is %q", got)
	}
}

func TestStalledSubscriberIsDroppedAlone(t *testing.T) {
	s := testenv.Value(Publisher(loopback, 0))
	defer s.Close()
	stalled, live := subscriber(t, s, ""), subscriber(t, s, "")
	megabyte := bytes.Repeat([]byte("x"), 1<<20)
	const sent = 2 * maxBacklog >> 20
	for range sent {
		s.Publish([][]byte{megabyte})
		s.Pace(t.Context())
		if got := receive(t, live); len(got) != len(megabyte) {
			t.Fatalf("got %d bytes", len(got))
		}
	}
	for got := 0; ; got++ {
		if _, err := stalled.RecvMsg(); errors.Is(err, os.ErrDeadlineExceeded) || got == sent-1 {
			t.Fatal("the stalled subscriber was kept")
		} else if err != nil {
			return
		}
	}
}

func TestSlowSubscriberLosesNothing(t *testing.T) {
	s := testenv.Value(Publisher(loopback, 0))
	defer s.Close()
	slow := subscriber(t, s, "")
	const sent = 2 * maxBacklog >> 20
	go func() {
		for range sent {
			s.Publish([][]byte{make([]byte, 1<<20)})
			s.Pace(t.Context())
		}
	}()
	for range sent {
		time.Sleep(10 * time.Millisecond)
		receive(t, slow)
	}
}

func TestCloseDeliversWhatIsQueued(t *testing.T) {
	s := testenv.Value(Publisher(loopback, 0))
	c := subscriber(t, s, "wanted")
	const sent = 8
	for range sent {
		s.Publish([][]byte{[]byte("other")})
		s.Publish([][]byte{[]byte("wanted"), make([]byte, 1<<20)})
	}
	go s.Close()
	for range sent {
		if got := receive(t, c); !strings.HasPrefix(got, "wanted|") {
			t.Fatalf("got %.20q", got)
		}
	}
}

func TestNewestConnectionOfAnIdentityWins(t *testing.T) {
	arrived := make(chan [][]byte)
	s := testenv.Value(Router(loopback, 0, func(frames [][]byte) { arrived <- frames }))
	defer s.Close()
	var clients []*zmq4.Conn
	for _, word := range []string{"old", "new"} {
		c := connect(t, s, zmq4.Dealer, "me")
		_ = c.SendMsg(zmq4.NewMsgString(word))
		s.Send(<-arrived)
		if got := receive(t, c); got != word {
			t.Errorf("got %q, want %q", got, word)
		}
		clients = append(clients, c)
	}
	if _, err := clients[0].RecvMsg(); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the old connection is open: %v", err)
	}
	s.Send([][]byte{[]byte("me"), []byte("again")})
	if got := receive(t, clients[1]); got != "again" {
		t.Errorf("got %q", got)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if !s.AwaitPeer(ended, []byte("me")) || s.AwaitPeer(ended, []byte("you")) {
		t.Error("want the peer me, and no other")
	}
}

func TestSignatures(t *testing.T) {
	signed := Connection{Key: "secret", Scheme: "hmac-sha256"}
	frames := testenv.Value(NewCodec(signed).Encode(nil, "ping", "<b>"))
	if m, err := NewCodec(signed).Decode(frames); err != nil || m.Header.Type != "ping" {
		t.Errorf("got %v, %v", m, err)
	}
	if _, err := NewCodec(Connection{Key: "other", Scheme: "hmac-sha256"}).Decode(frames); err == nil {
		t.Error("another key was accepted")
	}
	for i := range frames {
		if _, err := NewCodec(signed).Decode(frames[:i]); err == nil {
			t.Errorf("%d frames were accepted", i)
		}
		altered := append([][]byte{}, frames...)
		altered[i] = append([]byte(" "), frames[i]...)
		if _, err := NewCodec(signed).Decode(altered); err == nil {
			t.Errorf("a change to frame %d was accepted", i)
		}
	}
}

func TestReadConnection(t *testing.T) {
	const ports = `"shell_port":1,"control_port":2,"stdin_port":3,"iopub_port":4,"hb_port":5`
	for content, want := range map[string]string{
		`{` + ports + `}`:                   "",
		"\ufeff{" + ports + "}":             "",
		"":                                  ":1: not a Jupyter connection file: unexpected end",
		"{\n\n oops":                        ":3: not a Jupyter connection file: invalid character",
		"{\n\"hb_port\": \"5\"}":            ":2: not a Jupyter connection file",
		`{}`:                                "expected shell_port",
		`{"transport":"udp",` + ports + `}`: `transport is "udp"`,
		`{"ip":"",` + ports + `}`:           "ip is empty",
		`{"key":"k","signature_scheme":"x",` + ports + `}`: `signature_scheme is "x"`,
	} {
		path := filepath.Join(t.TempDir(), "kernel.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := ReadConnection(path)
		_, named := errors.AsType[*text.Error](err)
		if named != (want != "") || named && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}
