package web_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	testenv.Must(t, err)
	return string(data)
}

func write(t testing.TB, path, content string) string {
	t.Helper()
	testenv.Must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// gridbook runs the binary, and returns what it printed.
func gridbook(t testing.TB, args ...string) string {
	t.Helper()
	testenv.Assets(t)
	cmd := exec.Command(testenv.Binary(t), args...)
	cmd.Dir = testenv.Root()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("gridbook %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// exportLive returns a new folder with the live student edition of some lessons.
func exportLive(t testing.TB, lessons ...string) string {
	t.Helper()
	site := filepath.Join(t.TempDir(), "mon site")
	gridbook(t, append([]string{"export", "--live", "--edition", "student", "-o", site}, lessons...)...)
	return site
}

// A student uses a live page with mouse and keyboard.
type student struct {
	*browser.Page
	t testing.TB
	b *browser.Browser
}

func open(t testing.TB, b *browser.Browser, address string) student {
	t.Helper()
	return student{b.Open(t, address), t, b}
}

// fresh opens a page with no saved work.
func fresh(t testing.TB, b *browser.Browser, address string) student {
	t.Helper()
	s := open(t, b, address)
	s.forget()
	return s
}

// forget makes the browser that of another computer.
func (s student) forget() {
	s.t.Helper()
	s.Run(`() => localStorage.clear()`)
	s.reload()
}

func (s student) reload() {
	s.t.Helper()
	s.Go(s.Run(`() => location.href`))
}

// in returns a selector for something in a cell.
func in(id, selector string) string { return fmt.Sprintf("[data-gridbook-cell=%q] %s", id, selector) }

// click scrolls to an element, and clicks it once it is there.
func (s student) click(selector string) {
	s.t.Helper()
	const middle = `async (selector) => {
		const e = document.querySelector(selector), frame = () => new Promise(requestAnimationFrame);
		if (!e?.checkVisibility()) return "it is not shown";
		e.scrollIntoView({block: "center"});
		const before = e.getBoundingClientRect();
		for (let i = 0; i < 2; i++) await frame();
		const {x, y, width, height} = e.getBoundingClientRect(), at = [x + width / 2, y + height / 2];
		if (x !== before.x || y !== before.y) return "it moves";
		const top = document.elementFromPoint(...at);
		return e.contains(top) ? at.join(" ") : "it is under " + top?.outerHTML.slice(0, 200);
	}`
	var x, y float64
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(30 * time.Millisecond) {
		answer := s.Run(middle, selector)
		if _, err := fmt.Sscan(answer, &x, &y); err == nil {
			break
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("cannot click %s: %s", selector, answer)
		}
	}
	s.Mouse.MustMoveTo(x, y).MustClick("left")
}

// keys presses keys together, such as Shift and Enter.
func (s student) keys(keys ...input.Key) {
	s.t.Helper()
	last := len(keys) - 1
	testenv.Must(s.t, s.KeyActions().Press(keys[:last]...).Type(keys[last]).Do())
}

// types types text key by key.
func (s student) types(text string) {
	s.t.Helper()
	for _, letter := range strings.ReplaceAll(text, "\n", "\r") {
		testenv.Must(s.t, s.Keyboard.Type(input.Key(letter)))
	}
}

// focus clicks a cell's editor.
func (s student) focus(id string) {
	s.t.Helper()
	s.Run(`(selector) => document.querySelector(selector).scrollIntoView({block: "center"})`, in(id, ".code"))
	s.click(in(id, ".cm-content"))
}

// rewrite pastes code over all of a cell.
func (s student) rewrite(id, code string) {
	s.t.Helper()
	s.focus(id)
	s.keys(input.ControlLeft, input.KeyA)
	testenv.Must(s.t, s.InsertText(code))
}

// run presses Shift-Enter in the cell that has the focus, and waits for the end.
func (s student) run() {
	s.t.Helper()
	s.keys(input.ShiftLeft, input.Enter)
	s.settle()
}

// runTime is how long a run may take. The first also loads the toolchain, which a busy machine takes minutes over.
const runTime = 5 * time.Minute

// settle waits until no cell runs.
func (s student) settle() {
	s.t.Helper()
	const status = `() => document.querySelector("[data-running]")?.textContent ?? "none"`
	for deadline := time.Now().Add(runTime); s.Run(status) != "none"; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("a cell is still running: %s", s.Run(status))
		}
	}
}

// try rewrites a cell and runs it.
func (s student) try(id, code string) {
	s.t.Helper()
	s.rewrite(id, code)
	s.run()
}

const textOf = `(selector) => {
	const e = document.querySelector(selector);
	return (e?.matches("input, textarea") ? e.value : e?.innerText) ?? "";
}`

func (s student) text(selector string) string {
	s.t.Helper()
	return s.Run(textOf, selector)
}

// sees waits for an element to show some text.
func (s student) sees(selector, want string) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(s.text(selector), want); {
		if time.Now().After(deadline) {
			s.t.Fatalf("%s does not show %q, but:\n%.2000s", selector, want, s.text(selector))
		}
		time.Sleep(30 * time.Millisecond)
	}
}

// has waits for an element to be there, and lacks for it to be gone.
func (s student) has(selector string) {
	s.t.Helper()
	s.Until(`(selector) => document.querySelector(selector)`, selector)
}

func (s student) lacks(selector string) {
	s.t.Helper()
	s.Until(`(selector) => !document.querySelector(selector)`, selector)
}

// code waits for a cell's editor to show some text.
func (s student) code(id, want string) {
	s.t.Helper()
	s.Run(`(selector) => document.querySelector(selector).scrollIntoView({block: "center"})`, in(id, ".code"))
	s.sees(in(id, ".cm-content"), want)
}

// ownCell adds a cell below another, and returns its id.
func (s student) ownCell(above string) string {
	s.t.Helper()
	s.focus(above)
	s.click(in(above, "[name=add]"))
	return s.Run(`() => document.activeElement.closest(".gbl-own").dataset.gridbookCell`)
}

// handIn saves the student's work under a name, and returns the file's path.
func (s student) handIn(name string) string {
	s.t.Helper()
	s.click("[name=handin]")
	s.keys(input.ControlLeft, input.KeyA)
	testenv.Must(s.t, s.InsertText(name))
	defer s.keys(input.Escape)
	return s.download("dialog [name=save]", "*.ipynb")
}

// download clicks on something that saves a file whose name fits a pattern, and returns the file's path.
func (s student) download(selector, pattern string) string {
	s.t.Helper()
	dir := s.t.TempDir()
	allow := proto.BrowserSetDownloadBehaviorBehaviorAllow
	testenv.Must(s.t, proto.BrowserSetDownloadBehavior{Behavior: allow, DownloadPath: dir}.Call(s.b))
	s.click(selector)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(dir, pattern)); len(files) == 1 && read(s.t, files[0]) != "" {
			return files[0]
		}
	}
	s.t.Fatalf("a click on %s saved no %s", selector, pattern)
	return ""
}

// openFile gives a file to Open.
func (s student) openFile(path string) {
	s.t.Helper()
	testenv.Must(s.t, s.MustElement("dialog [type=file]").SetFiles([]string{path}))
}
