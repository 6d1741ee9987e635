//go:build unix

package jupyter_test

import (
	"cmp"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/jupyter/wire"
)

// patience is how long a cold, busy machine may take over anything.
const patience = 3 * time.Minute

type object = map[string]any

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A kernel is a "gridbook kernel run" process, and a client of it that can
// misbehave in ways that Jupyter's own cannot be made to.
type kernel struct {
	t          testing.TB
	cmd        *exec.Cmd
	connection wire.Connection
	codec      *wire.Codec
	temp       string   // its TMPDIR
	family     *os.File // at its end once the kernel and all its descendants are

	shell, control, stdin, iopub *channel
}

// start runs a kernel and connects to it. adjust may change how it is started.
func start(t testing.TB, adjust ...func(*kernel)) *kernel {
	k := launch(t, adjust...)
	k.connectRequests()
	k.subscribe()
	return k
}

func launch(t testing.TB, adjust ...func(*kernel)) *kernel {
	sockets, err := os.MkdirTemp("", "k") //nolint:usetesting // a socket's path must be short
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(sockets) })
	file := filepath.Join(sockets, "connection.json")
	k := &kernel{t: t, temp: t.TempDir(), cmd: exec.Command(testenv.Binary(t), "kernel", "run", file)}
	k.connection = wire.Connection{
		Transport: "ipc", IP: filepath.Join(sockets, "ipc"), Key: "secret", Scheme: "hmac-sha256",
		ShellPort: 1, ControlPort: 2, StdinPort: 3, IOPubPort: 4, HBPort: 5,
	}
	k.cmd.Dir, k.cmd.Env, k.cmd.Stderr = t.TempDir(), append(os.Environ(), "TMPDIR="+k.temp), t.Output()
	k.cmd.WaitDelay = time.Second
	for _, f := range adjust {
		f(k)
	}
	data, err := json.Marshal(k.connection)
	check(t, err)
	check(t, os.WriteFile(k.cmd.Args[3], data, 0o600))
	k.codec = wire.NewCodec(k.connection)

	family, inherited, err := os.Pipe()
	check(t, err)
	defer inherited.Close()
	k.family, k.cmd.ExtraFiles = family, []*os.File{inherited}
	check(t, k.cmd.Start())
	t.Cleanup(func() {
		_ = k.cmd.Process.Signal(syscall.SIGTERM)
		k.awaitEnd()
		family.Close()
	})
	return k
}

func withEnv(variables ...string) func(*kernel) {
	return func(k *kernel) { k.cmd.Env = append(k.cmd.Env, variables...) }
}

// awaitEnd waits for the kernel and every process that it started to end.
func (k *kernel) awaitEnd() {
	k.t.Helper()
	_ = k.family.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.Copy(io.Discard, k.family); err != nil {
		k.t.Error("the kernel, or a process that it started, lives on")
		_ = k.cmd.Process.Kill()
	}
	_ = k.cmd.Wait()
}

// A channel is a client's socket.
type channel struct {
	k    *kernel
	conn net.Conn
	zmtp *zmq4.Conn
}

func (k *kernel) dial(port int, kind zmq4.SocketType) *channel {
	k.t.Helper()
	network, address := k.connection.Address(port)
	conn, err := net.Dial(network, address)
	for deadline := time.Now().Add(patience); err != nil && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
		conn, err = net.Dial(network, address)
	}
	check(k.t, err)
	k.t.Cleanup(func() { conn.Close() })
	zmtp, err := zmq4.Open(conn, null.Security(), kind, zmq4.SocketIdentity("client"), false, nil)
	check(k.t, err)
	return &channel{k, conn, zmtp}
}

func (k *kernel) connectRequests() {
	k.shell = k.dial(k.connection.ShellPort, zmq4.Dealer)
	k.control = k.dial(k.connection.ControlPort, zmq4.Dealer)
	k.stdin = k.dial(k.connection.StdinPort, zmq4.Dealer)
}

func (k *kernel) subscribe() {
	k.iopub = k.dial(k.connection.IOPubPort, zmq4.Sub)
	check(k.t, k.iopub.zmtp.SendMsg(zmq4.NewMsgString("\x01")))
}

// send sends a message and returns its ID.
func (c *channel) send(msgType string, content any) string {
	c.k.t.Helper()
	frames, err := c.k.codec.Encode(nil, msgType, content)
	check(c.k.t, err)
	check(c.k.t, c.zmtp.SendMsg(zmq4.NewMsgFrom(frames...)))
	var header wire.Header
	check(c.k.t, json.Unmarshal(frames[2], &header))
	return header.ID
}

type message struct {
	kind, parent string
	content      object
}

func (m message) text(key string) string {
	s, _ := m.content[key].(string)
	return s
}

func (c *channel) receive() message {
	c.k.t.Helper()
	_ = c.conn.SetReadDeadline(time.Now().Add(patience))
	raw, err := c.zmtp.RecvMsg()
	check(c.k.t, err)
	m, err := c.k.codec.Decode(raw.Frames)
	check(c.k.t, err)
	got := message{kind: m.Header.Type, parent: m.Parent.ID}
	check(c.k.t, json.Unmarshal(m.Content, &got.content))
	return got
}

// reply returns the next message, which must answer the request with that ID.
func (c *channel) reply(id string) message {
	c.k.t.Helper()
	m := c.receive()
	if m.parent != id {
		c.k.t.Fatalf("got a %s that answers another request: %v", m.kind, m.content)
	}
	return m
}

func (c *channel) ask(msgType string, content any) message {
	c.k.t.Helper()
	return c.reply(c.send(msgType, content))
}

// published returns what was published for a request, up to its idle status.
func (k *kernel) published(id string) (all []message) {
	k.t.Helper()
	for {
		if m := k.iopub.receive(); m.parent == id {
			if all = append(all, m); m.text("execution_state") == "idle" {
				return all
			}
		}
	}
}

// awaitOutput returns the first text that a request prints.
func (k *kernel) awaitOutput(id string) string {
	k.t.Helper()
	for {
		if m := k.iopub.receive(); m.parent == id && m.kind == "stream" {
			return m.text("text")
		} else if m.parent == id && m.text("execution_state") == "idle" {
			k.t.Fatalf("the cell printed nothing: %v", k.shell.receive().content)
		}
	}
}

func (k *kernel) submit(code string) string {
	k.t.Helper()
	return k.shell.send("execute_request", object{"code": code, "allow_stdin": true})
}

// A result is all that came of a cell.
type result struct {
	reply     message
	published []message
}

func (k *kernel) result(id string) result {
	k.t.Helper()
	published := k.published(id)
	return result{k.shell.reply(id), published}
}

func (k *kernel) run(code string) result {
	k.t.Helper()
	return k.result(k.submit(code))
}

// expect runs a cell that must succeed and print want.
func (k *kernel) expect(code, want string) {
	k.t.Helper()
	k.run(code).expect(k.t, want)
}

func (r result) expect(t testing.TB, want string) {
	t.Helper()
	if r.reply.text("status") != "ok" || r.printed() != want {
		t.Fatalf("the cell printed %.200q, want %.200q; its reply: %v", r.printed(), want, r.reply.content)
	}
}

func (r result) printed() string {
	var s strings.Builder
	for _, m := range r.published {
		if m.kind == "stream" {
			s.WriteString(m.text("text"))
		}
	}
	return s.String()
}

// outline lists messages by their type, or a status by its state.
func outline(messages []message) string {
	var kinds []string
	for _, m := range messages {
		kinds = append(kinds, cmp.Or(m.text("execution_state"), m.kind))
	}
	return strings.Join(kinds, " ")
}
