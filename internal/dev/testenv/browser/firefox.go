package browser

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"gridbook/internal/dev/testenv"
)

// offline keeps Firefox from looking up, or asking for, anything of its own.
const offline = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// A Firefox is a headless Firefox with one tab, driven by WebDriver BiDi. Its
// methods fail the test rather than return an error.
type Firefox struct {
	Context string // the page or frame that commands go to

	t    testing.TB
	conn *websocket.Conn
	id   int
}

type object = map[string]any

// StartFirefox launches the Firefox on PATH, and ends it with the test.
func StartFirefox(t testing.TB) *Firefox {
	t.Helper()
	const origin = "http://127.0.0.1"
	f, profile := &Firefox{t: t}, t.TempDir()
	f.check(os.WriteFile(filepath.Join(profile, "user.js"), []byte(offline), 0o644))
	cmd := exec.Command(testenv.Tool(t, "firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port", "0", "--remote-allow-origins", origin, "about:blank")
	cmd.Env = append(cmd.Environ(), "HOME="+profile)
	stderr, err := cmd.StderrPipe()
	f.check(err)
	f.check(cmd.Start())
	kill := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		quit := object{"id": 0, "method": "browser.close", "params": object{}}
		if f.conn == nil || websocket.JSON.Send(f.conn, quit) != nil {
			_ = cmd.Process.Kill()
		}
		kill.Reset(patience / 4)
		_ = cmd.Wait() // It was told to end, so its status says nothing.
		kill.Stop()
	})

	address, found := "", false
	for lines := bufio.NewScanner(stderr); !found && lines.Scan(); {
		address, found = strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
	}
	if !found {
		t.Fatal("Firefox did not start")
	}
	kill.Stop()
	go func() { _, _ = io.Copy(io.Discard, stderr) }() // It ends with Firefox.
	f.conn, err = websocket.Dial(address+"/session", "", origin)
	f.check(err)
	f.Call("session.new", object{"capabilities": object{}}, nil)
	f.Call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	return f
}

// Call runs a command. An error in the page meanwhile fails the test.
func (f *Firefox) Call(method string, params map[string]any, result any) {
	f.t.Helper()
	f.id++
	f.check(f.conn.SetDeadline(time.Now().Add(patience)))
	f.check(websocket.JSON.Send(f.conn, object{"id": f.id, "method": method, "params": params}))
	for {
		var message struct {
			ID      int
			Message string
			Result  json.RawMessage
			Params  struct{ Level, Text string }
		}
		f.check(websocket.JSON.Receive(f.conn, &message))
		switch {
		case message.Params.Level == "error":
			f.t.Errorf("in Firefox: %s", message.Params.Text)
		case message.ID != f.id:
		case message.Result == nil:
			f.t.Fatalf("%s: %s", method, message.Message)
		case result != nil:
			f.check(json.Unmarshal(message.Result, result))
			return
		default:
			return
		}
	}
}

// Open loads an address, and goes into its frame if it has one.
func (f *Firefox) Open(address string) {
	f.t.Helper()
	type context struct {
		Context  string
		Children []context
	}
	var tree struct{ Contexts []context }
	f.Call("browsingContext.getTree", object{}, &tree)
	f.Context = tree.Contexts[0].Context
	f.Call("browsingContext.navigate", object{"context": f.Context, "url": address, "wait": "complete"}, nil)
	f.Call("browsingContext.getTree", object{"root": f.Context}, &tree)
	for _, frame := range tree.Contexts[0].Children {
		f.Context = frame.Context
	}
}

// Eval returns the value of a JavaScript expression as JSON, once it is settled.
// What is not truthy is "null".
func (f *Firefox) Eval(expression string) string {
	f.t.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	source := "(async () => JSON.stringify((await (" + expression + ")) || null))()"
	target := object{"context": f.Context}
	f.Call("script.evaluate", object{"expression": source, "target": target, "awaitPromise": true}, &reply)
	if reply.ExceptionDetails.Text != "" {
		f.t.Fatalf("%s: %s", expression, reply.ExceptionDetails.Text)
	}
	return reply.Result.Value
}

// Until is Eval, once the expression is truthy.
func (f *Firefox) Until(expression string) string {
	f.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		if value := f.Eval(expression); value != "null" {
			return value
		}
	}
	f.t.Fatalf("waited %v for %s", patience, expression)
	return ""
}

// PDF prints the page.
func (f *Firefox) PDF() []byte {
	f.t.Helper()
	var printed struct{ Data []byte }
	f.Call("browsingContext.print", object{"context": f.Context}, &printed)
	return printed.Data
}

func (f *Firefox) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}
