package uitest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

// patience is how long Firefox may take over one thing, on a busy machine.
const patience = 2 * time.Minute

// offline keeps Firefox from looking up, or asking for, anything of its own.
const offline = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// A firefox is a headless Firefox, driven by WebDriver BiDi.
type firefox struct {
	t       *testing.T
	conn    *websocket.Conn
	id      int
	context string // the page or frame that commands go to
}

type object = map[string]any

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	const origin = "http://127.0.0.1"
	profile := t.TempDir()
	writeFile(t, filepath.Join(profile, "user.js"), offline)
	cmd := exec.Command(testenv.Tool(t, "firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port", "0", "--remote-allow-origins", origin, "about:blank")
	cmd.Env = append(cmd.Environ(), "HOME="+profile)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	kill := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	f := &firefox{t: t}
	t.Cleanup(func() {
		if f.conn == nil || websocket.JSON.Send(f.conn,
			object{"id": 0, "method": "browser.close", "params": object{}}) != nil {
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
	must(t, err)
	f.call("session.new", object{"capabilities": object{}}, nil)
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	return f
}

// call runs a command. An error in the page meanwhile fails the test.
func (f *firefox) call(method string, params object, result any) {
	f.t.Helper()
	f.id++
	must(f.t, f.conn.SetDeadline(time.Now().Add(patience)))
	must(f.t, websocket.JSON.Send(f.conn, object{"id": f.id, "method": method, "params": params}))
	for {
		var message struct {
			ID      int
			Message string
			Result  json.RawMessage
			Params  struct{ Level, Text string }
		}
		must(f.t, websocket.JSON.Receive(f.conn, &message))
		switch {
		case message.Params.Level == "error":
			f.t.Errorf("in Firefox: %s", message.Params.Text)
		case message.ID != f.id:
		case message.Result == nil:
			f.t.Fatalf("%s: %s", method, message.Message)
		case result != nil:
			must(f.t, json.Unmarshal(message.Result, result))
			return
		default:
			return
		}
	}
}

// open loads an address, and goes into its frame if it has one.
func (f *firefox) open(address string) {
	f.t.Helper()
	type context struct {
		Context  string
		Children []context
	}
	var tree struct{ Contexts []context }
	f.call("browsingContext.getTree", object{}, &tree)
	f.context = tree.Contexts[0].Context
	f.call("browsingContext.navigate", object{"context": f.context, "url": address, "wait": "complete"}, nil)
	f.call("browsingContext.getTree", object{"root": f.context}, &tree)
	for _, frame := range tree.Contexts[0].Children {
		f.context = frame.Context
	}
}

// eval returns, as JSON, an expression about explorer i, which is e. What is not truthy is "null".
func (f *firefox) eval(i int, expression string) string {
	f.t.Helper()
	source := fmt.Sprintf(`((e) => JSON.stringify((%s) || null))(document.querySelectorAll("gridbook-explorer")[%d])`,
		expression, i)
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	f.call("script.evaluate", object{"expression": source, "target": object{"context": f.context},
		"awaitPromise": false}, &reply)
	if reply.ExceptionDetails.Text != "" {
		f.t.Fatalf("%s: %s", expression, reply.ExceptionDetails.Text)
	}
	return reply.Result.Value
}

// until is eval, once the expression is truthy.
func (f *firefox) until(i int, expression string) string {
	f.t.Helper()
	for deadline := time.Now().Add(patience / 2); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		if value := f.eval(i, expression); value != "null" {
			return value
		}
	}
	f.t.Fatalf("waited %v for %s, with %s", patience/2, expression,
		f.eval(i, `[location.href, document.activeElement.name, e.frame?.store.shown?.state, e.innerText]`))
	return ""
}

// click clicks a cell of explorer i, and then types some keys.
func (f *firefox) click(i, row, col int, keys string) {
	f.t.Helper()
	if state := f.until(i, `(e.scrollIntoView({behavior: "instant"}), e.dataset.state)`); state != `"ready"` {
		f.t.Fatalf("explorer %d is %s: %s", i, state, f.until(i, `e.innerText`))
	}
	var box struct{ X, Y float64 }
	must(f.t, json.Unmarshal([]byte(f.until(i, fmt.Sprintf(`e.frame.stage.views[0].cellBox(%d, %d)`, row, col))), &box))
	f.call("input.performActions", object{"context": f.context,
		"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
			{"type": "pointerMove", "x": int(box.X) + 20, "y": int(box.Y) + 20}, {"type": "pointerDown",
				"button": 0}, {"type": "pointerUp", "button": 0},
		}}}}, nil)
	for _, key := range keys {
		f.call("input.performActions", object{"context": f.context,
			"actions": []object{{"type": "key", "id": "keys", "actions": []object{
				{"type": "keyDown", "value": string(key)}, {"type": "keyUp", "value": string(key)},
			}}}}, nil)
	}
}

// testFirefox uses the three explorers of an exported lesson, from file:// and
// in a sandboxed frame.
func testFirefox(t *testing.T, site string) {
	f := startFirefox(t)
	for _, address := range []string{browser.FileURL(filepath.Join(site, "lesson.html")),
		serve(t, site) + "/course.html"} {
		f.open(address)
		f.click(0, 0, 2, "")
		f.until(0, `e.innerText.includes("From (1, 3) Ana wins")`)
		f.click(2, 3, 1, "")
		f.until(2, `e.innerText.includes("With the hole at (3, 1)")`)
		f.click(3, 0, 0, "sx")
		f.until(3, `e.innerText.includes("No answer") && e.frame.store.shown.state.board.includes("sx...")`)
	}
}
