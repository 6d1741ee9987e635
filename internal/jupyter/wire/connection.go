// Package wire carries Jupyter's messages: connection files, signatures, and
// the listening side of ZeroMQ's sockets. It knows nothing of what they mean.
//
// A client cannot hold up another. Each connection has its own goroutines, a
// deadline for its handshake and a queue for what is sent to it. So zmq4 only
// shakes hands and reads frames: with its sockets, one silent client holds up the
// rest. A subscriber that is 16 MB behind but still reading slows the cell down;
// one that takes nothing for 2 s is left behind, and dropped at 32 MB.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"

	"gridbook/internal/text"
)

// A Connection is a connection file: where a kernel listens, and the key that
// signs its messages.
type Connection struct {
	Transport   string `json:"transport"` // "tcp" or "ipc"
	IP          string `json:"ip"`        // for ipc, how the sockets' paths begin
	ShellPort   int    `json:"shell_port"`
	ControlPort int    `json:"control_port"`
	StdinPort   int    `json:"stdin_port"`
	IOPubPort   int    `json:"iopub_port"`
	HBPort      int    `json:"hb_port"`
	Key         string `json:"key"` // if empty, messages are not signed
	Scheme      string `json:"signature_scheme"`
}

// ReadConnection reads a connection file. A fault in it is a [*text.Error].
func ReadConnection(path string) (Connection, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Connection{}, err
	}
	if data, err = text.Decode(path, data); err != nil {
		return Connection{}, err
	}
	c := Connection{Transport: "tcp", IP: "127.0.0.1", Scheme: "hmac-sha256"}
	if err = json.Unmarshal(data, &c); err == nil {
		err = c.check()
	}
	if err != nil {
		msg := "not a Jupyter connection file: " + err.Error()
		return Connection{}, &text.Error{File: path, Line: lineOf(data, err), Msg: msg}
	}
	return c, nil
}

func (c Connection) check() error {
	if c.Transport != "tcp" && c.Transport != "ipc" {
		return fmt.Errorf("transport is %q, expected tcp or ipc", c.Transport)
	}
	if c.IP == "" {
		return errors.New("ip is empty, expected an address such as 127.0.0.1")
	}
	if c.Key != "" && hashes[c.Scheme] == nil {
		return fmt.Errorf("signature_scheme is %q, expected hmac-sha256 or hmac-sha512", c.Scheme)
	}
	for _, port := range []int{c.ShellPort, c.ControlPort, c.StdinPort, c.IOPubPort, c.HBPort} {
		if port < 1 || port > 65535 {
			const msg = "expected shell_port, control_port, stdin_port, iopub_port and hb_port, each from 1 to 65535"
			return errors.New(msg)
		}
	}
	return nil
}

// lineOf returns the line of data that a JSON error points at, or else 1.
func lineOf(data []byte, err error) int {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = kind.Offset
	}
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

// Address returns one of the connection's ports as [net.Listen] and [net.Dial]
// take it.
func (c Connection) Address(port int) (network, address string) {
	if c.Transport == "ipc" {
		return "unix", c.IP + "-" + strconv.Itoa(port)
	}
	host := c.IP
	if host == "*" { // ZeroMQ's name for every interface
		host = ""
	}
	return "tcp", net.JoinHostPort(host, strconv.Itoa(port))
}
