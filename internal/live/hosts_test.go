package live_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/live"
)

// serve serves a page from a folder of a web server, and returns the address of another
// site's page, which holds it in a sandboxed frame.
func serve(t *testing.T, page string) string {
	files := httptest.NewServer(http.StripPrefix("/go course/", http.FileServer(http.Dir(filepath.Dir(page)))))
	t.Cleanup(files.Close)
	lesson := files.URL + "/go%20course/" + filepath.Base(page)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		const html = `<!doctype html><link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="%s"></iframe>`
		fmt.Fprintf(w, html, lesson)
	}))
	t.Cleanup(site.Close)
	return site.URL
}

// The server says that the scripts are UTF-8, and the frame has no origin of its own.
func TestInAFrameFromAServer(t *testing.T) {
	chromium := browser.Start(t)
	course := serve(t, writeSite(t, pageFor(t, t.TempDir(), live.Lesson{})))
	var got result
	tab{chromium.Open(t, course)}.call(t, &got, `() => new Promise(resolve => {
		onmessage = ({data}) => resolve(data);
		frames[0].postMessage(["const n = 6", "fmt.Print(n * 7)"], "*");
	})`)
	if got.String() != "42" {
		t.Errorf("got %q, want 42", got)
	}
}

func TestFirefox(t *testing.T) {
	firefox := browser.StartFirefox(t)
	firefox.Open(browser.FileURL(writeSite(t, pageFor(t, t.TempDir(), live.Lesson{}))))
	for _, c := range []struct{ answer, options, want string }{
		{"return n + n", "{}", "Passed"},
		{"return double(n) + 1", "{}", "Not yet"},
		{"for {}", `{stopAt: "running"}`, "Interrupted"},
		{"return m", "{}", "undefined: m"},
	} {
		const start = `(self.result = null, void run(cellsOf([%q, %q]), "2", %s).then(r => self.result = r))`
		firefox.Eval(fmt.Sprintf(start, "func double(n int) int { "+c.answer+" }", checkDouble, c.options))
		if got := firefox.Until("self.result"); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %q in %s", c.answer, c.want, got)
		}
	}
}

// The page says what is wrong with its files, and tries again once they are mended.
func TestMissingAndDamagedFiles(t *testing.T) {
	chromium := browser.Start(t)
	page := pageFor(t, t.TempDir(), live.Lesson{})
	path := writeSite(t, page)
	p := tab{chromium.Open(t, path)}
	p.Allow("ERR_FILE_NOT_FOUND", "SyntaxError")

	part := page.Parts[len(page.Parts)-1]
	file, half := filepath.Join(filepath.Dir(path), live.Folder, part.Name), len(part.Data)/4*2
	changed := []byte(string(part.Data))
	changed[len(changed)-40]++
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"missing", nil, part.Name + " is missing, or the folder “live” is from another export"},
		{"cut short", part.Data[:half], part.Name + " is damaged"},
		{"changed", changed, "lesson.json is damaged"},
		{"mended", part.Data, "CompileError"},
	} {
		testenv.Must(t, os.RemoveAll(file))
		if c.data != nil {
			testenv.Must(t, os.WriteFile(file, c.data, 0o644))
		}
		if got := p.run(t, nil, "x").String(); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %q in %q", c.name, c.want, got)
		}
	}
}
