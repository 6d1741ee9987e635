package explorer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// gridbook runs the binary in the checkout, and returns its output and exit status.
func gridbook(t testing.TB, stdin string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	cmd := exec.Command(testenv.Binary(t), args...)
	var out, errs bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = testenv.Root(), strings.NewReader(stdin), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// mustRun is gridbook for a command that must succeed.
func mustRun(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	stdout, stderr, status := gridbook(t, stdin, args...)
	if status != 0 {
		t.Fatalf("gridbook %v: exit %d\n%s", args, status, stderr)
	}
	return stdout
}

// pages holds the pages made so far, by problem and board.
var pages = map[[2]string]string{}

// writePage writes a problem's page for a board, or for its sample if that is "".
func writePage(t testing.TB, problem, board string) string {
	t.Helper()
	testenv.Assets(t)
	key := [2]string{problem, board}
	if pages[key] == "" {
		args := []string{"explore", problem, "-o", "-"}
		if board != "" {
			args = append(args, "-")
		}
		pages[key] = mustRun(t, board, args...)
	}
	return writeFile(t, filepath.Join(t.TempDir(), problem+".html"), pages[key])
}

func writeFile(t testing.TB, path, content string) string {
	t.Helper()
	testenv.Must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// A user works one explorer with real mouse, touch and key events. Each of its
// actions returns when the explorer has answered.
type user struct {
	*browser.Page
	t    testing.TB
	root string // a JavaScript expression for the explorer's element
}

// open starts on a problem's own page.
func open(t testing.TB, b *browser.Browser, problem, board string) *user {
	t.Helper()
	p := b.NewPage(t)
	p.Resize(1100, 1000)
	p.Go(writePage(t, problem, board))
	return use(t, p, "", 0)
}

// use waits for explorer i within the element that scope selects.
func use(t testing.TB, p *browser.Page, scope string, i int) *user {
	t.Helper()
	u := &user{p, t, fmt.Sprintf("document.querySelectorAll(%q)[%d]", scope+" gridbook-explorer", i)}
	u.ready()
	return u
}

func (u *user) ready() {
	u.t.Helper()
	u.Until(`() => { const e = ` + u.root + `; if (!e?.dataset.state) e?.scrollIntoView(); return e?.dataset.state }`)
	if state := u.eval(`e.dataset.state`); state != "ready" {
		u.t.Fatalf("the explorer is %s: %s", state, u.eval(`e.innerText`))
	}
	u.idle()
}

func (u *user) reload() {
	u.t.Helper()
	u.Run(`() => { window.stale = true }`)
	testenv.Must(u.t, u.Reload())
	u.Until(`() => !window.stale`)
	u.ready()
}

// eval evaluates an expression in which e is the explorer, $ finds an element
// within it, and a holds the arguments.
func (u *user) eval(expression string, args ...any) string {
	u.t.Helper()
	return u.Run(u.function(expression), args...)
}

func (u *user) until(expression string, args ...any) {
	u.t.Helper()
	u.Until(u.function(expression), args...)
}

func (u *user) function(expression string) string {
	return `async (...a) => { const e = ` + u.root + `, $ = (s) => e.querySelector(s); return ` + expression + ` }`
}

func (u *user) idle() {
	u.t.Helper()
	u.until(`!$("[data-busy]")`)
}

// middle returns the middle of a box, once that has been scrolled into the window.
func (u *user) middle(element, box string, args ...any) (p proto.Point) {
	u.t.Helper()
	found := u.eval(`(() => {
		const element = `+element+`, box = () => `+box+`;
		if (!element?.checkVisibility()) return "nothing visible";
		const middle = () => ({x: box().x + box().width / 2, y: box().y + box().height / 2});
		if (!element.contains(document.elementFromPoint(middle().x, middle().y)))
			element.scrollIntoView({block: "center", behavior: "instant"});
		return middle();
	})()`, args...)
	if json.Unmarshal([]byte(found), &p) != nil {
		u.t.Fatalf("looking for %v: found %s", args, found)
	}
	return p
}

// cell returns the middle of a cell of the board, counted from 0.
func (u *user) cell(row, col int) proto.Point {
	u.t.Helper()
	return u.middle(`e.frame.stage.views[0].surface`, `e.frame.stage.views[0].cellBox(a[0], a[1])`, row, col)
}

// node returns the middle of a node of the graph or tree.
func (u *user) node(name string) proto.Point {
	u.t.Helper()
	return u.middle(`e.frame.stage.views[1].surface`, `e.frame.stage.views[1].nodeBox(a[0])`, name)
}

// control returns the middle of the control "name", or "name=value".
func (u *user) control(name string) proto.Point {
	u.t.Helper()
	return u.middle(`$(a[0])`, `element.getBoundingClientRect()`, selector(name))
}

func selector(control string) string {
	if name, value, ok := strings.Cut(control, "="); ok {
		return fmt.Sprintf("[name=%q][value=%q]", name, value)
	}
	return fmt.Sprintf("[name=%q]", control)
}

func (u *user) hover(p proto.Point) {
	u.t.Helper()
	testenv.Must(u.t, u.Mouse.MoveTo(p))
	u.idle()
}

// drag presses the mouse at the first point, and lets go at the last.
func (u *user) drag(points ...proto.Point) {
	u.t.Helper()
	testenv.Must(u.t, u.Mouse.MoveTo(points[0]))
	testenv.Must(u.t, u.Mouse.Down(proto.InputMouseButtonLeft, 1))
	for _, p := range points[1:] {
		testenv.Must(u.t, u.Mouse.MoveTo(p))
	}
	testenv.Must(u.t, u.Mouse.Up(proto.InputMouseButtonLeft, 1))
	u.idle()
}

func (u *user) click(row, col int) {
	u.t.Helper()
	u.drag(u.cell(row, col))
}

// press clicks controls in turn.
func (u *user) press(names ...string) {
	u.t.Helper()
	for _, name := range names {
		u.drag(u.control(name))
	}
}

// swipe touches the first point, and lifts the finger at the last.
func (u *user) swipe(points ...proto.Point) {
	u.t.Helper()
	if len(points) == 1 {
		// A tap's click comes some time after the finger lifts.
		u.Run(`() => { window.tapped = false;
			addEventListener("click", () => { window.tapped = true }, {once: true}) }`)
	}
	testenv.Must(u.t, u.Touch.Start(&proto.InputTouchPoint{X: points[0].X, Y: points[0].Y}))
	for _, p := range points[1:] {
		testenv.Must(u.t, u.Touch.Move(&proto.InputTouchPoint{X: p.X, Y: p.Y}))
	}
	testenv.Must(u.t, u.Touch.End())
	if len(points) == 1 {
		u.Until(`() => window.tapped`)
	}
	u.idle()
}

func (u *user) keys(keys ...input.Key) {
	u.t.Helper()
	testenv.Must(u.t, u.Keyboard.Type(keys...))
	u.idle()
}

// write types ASCII text, key by key.
func (u *user) write(text string) {
	u.t.Helper()
	u.keys([]input.Key(text)...)
}

// fill replaces the text of a field, as a paste would.
func (u *user) fill(name, text string) {
	u.t.Helper()
	u.press(name)
	u.eval(`$(a[0]).select()`, selector(name))
	testenv.Must(u.t, u.InsertText(text))
}

// enter puts a value in a field, and presses Enter.
func (u *user) enter(name, value string) {
	u.t.Helper()
	u.fill(name, value)
	u.keys(input.Enter)
}

// choose picks the option of a list whose label has the given text.
func (u *user) choose(name, label string) {
	u.t.Helper()
	u.eval(`(($(a[0]).selectedIndex = [...$(a[0]).options].findIndex(o => o.text.includes(a[1]))),
		$(a[0]).dispatchEvent(new Event("change")))`, selector(name), label)
	u.idle()
}

// text returns the text of all that a selector finds.
func (u *user) text(selector string) string {
	u.t.Helper()
	return u.eval(`[...e.querySelectorAll(a[0])].map(x => x.innerText).join("\n")`, selector)
}

// sees fails unless the text of what a selector finds has each of the phrases.
func (u *user) sees(selector string, phrases ...string) {
	u.t.Helper()
	text := u.text(selector)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			u.t.Fatalf("%s reads %q, want %q in it", selector, text, phrase)
		}
	}
}

// board returns the board as the explorer holds it.
func (u *user) board() string {
	u.t.Helper()
	return u.eval(`e.frame.store.shown.state.board`)
}

func (u *user) hasBoard(want string) {
	u.t.Helper()
	if got := u.board(); got != want {
		u.t.Fatalf("the board is\n%s\nwant\n%s", got, want)
	}
}

// copied presses a Copy button, and reads the clipboard.
func (u *user) copied(what string) string {
	u.t.Helper()
	testenv.Must(u.t, proto.BrowserGrantPermissions{Permissions: []proto.BrowserPermissionType{
		proto.BrowserPermissionTypeClipboardReadWrite, proto.BrowserPermissionTypeClipboardSanitizedWrite,
	}}.Call(u.Browser()))
	u.Run(`() => navigator.clipboard.writeText("")`)
	u.press("copy-" + what)
	u.Until(`() => navigator.clipboard.readText()`)
	return u.Run(`() => navigator.clipboard.readText()`)
}

// pixels returns a digest of all that a pane shows: its figure and its marks.
func (u *user) pixels(pane int) string {
	u.t.Helper()
	return u.eval(`[...e.frame.stage.views[a[0]].surface.querySelectorAll("canvas")]
		.map(c => [...c.toDataURL()].reduce((sum, x) => (sum * 31 + x.charCodeAt(0)) | 0, 0)).join()`, pane)
}

func (u *user) number(expression string, args ...any) float64 {
	u.t.Helper()
	n, err := strconv.ParseFloat(u.eval(expression, args...), 64)
	testenv.Must(u.t, err)
	return n
}
