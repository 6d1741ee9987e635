package live_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gridbook/internal/assets"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/engine/native"
	"gridbook/internal/live"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func config() native.Config { return native.Config{Library: testenv.Root(), Version: "test"} }

func newSession(t testing.TB, dir string) *native.Session {
	t.Helper()
	testenv.Slow(t)
	c := config()
	c.Dir, c.Batch = dir, true
	session, err := native.New(c)
	testenv.Must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

var prepare = sync.OnceValues(func() (*live.Toolchain, error) {
	return live.Prepare(context.Background(), config(), nil)
})

// pageFor returns the toolchain of a lesson whose own packages are in dir.
func pageFor(t testing.TB, dir string, lesson live.Lesson) live.Page {
	t.Helper()
	testenv.Assets(t)
	toolchain, err := prepare()
	testenv.Must(t, err)
	lesson.Name, lesson.Session = "lesson", newSession(t, dir)
	page, err := toolchain.Page(t.Context(), lesson)
	testenv.Must(t, err)
	return page
}

// writeSite writes a toolchain beside a page that has a runner and nothing else, and returns the page's path.
func writeSite(t testing.TB, page live.Page) string {
	t.Helper()
	dir := t.TempDir()
	testenv.Must(t, live.Write(dir, page.Parts))
	script, err := assets.New(testenv.Root()).Bundle(t.Context(), "live/web/run/testdata/main.js")
	testenv.Must(t, err)
	const html = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>toolchain = %s; %s</script>`
	path := filepath.Join(dir, "lesson.html")
	testenv.Must(t, os.WriteFile(path, fmt.Appendf(nil, html, page.JSON(), script), 0o644))
	return path
}

// A tab is a page that writeSite has written, open in Chromium.
type tab struct {
	*browser.Page
}

// call calls a JavaScript function, and decodes what it returns.
func (p tab) call(t testing.TB, result any, js string, args ...any) {
	t.Helper()
	reply, err := p.Timeout(5*time.Minute).Eval(js, args...)
	testenv.Must(t, err)
	testenv.Must(t, json.Unmarshal([]byte(reply.Value.JSON("", "")), result))
}

type options map[string]any

// run runs the last of some cells.
func (p tab) run(t testing.TB, o options, cells ...string) (r result) {
	t.Helper()
	p.call(t, &r, `(cells, o) => run(cellsOf(cells), String(cells.length), o ?? {})`, cells, o)
	return r
}

// A result is what testdata/main.js returns for a run.
type result struct {
	Error *struct {
		Name, Value string
		Traceback   []string
	}
	Faults       []fault
	Verdicts     []struct{ Name, Status string }
	Outputs      []output
	Milliseconds float64
}

type fault struct {
	Cell         string
	Line, Column int
}

type output struct {
	Type, Name, Text, ID string
	Data                 map[string]any
	Update, Result       bool
}

// String returns all the text of a run, and then its error.
func (r result) String() string {
	var b strings.Builder
	for _, o := range r.Outputs {
		if o.Type == "display" {
			fmt.Fprintln(&b, cmp.Or(o.Data["text/plain"], o.Data["text/markdown"]))
		}
		b.WriteString(o.Text)
	}
	if r.Error != nil {
		fmt.Fprintf(&b, "%s: %s", r.Error.Name, strings.Join(r.Error.Traceback, "\n"))
	}
	return b.String()
}
