package export

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/engine/native"
	"gridbook/internal/export/preview"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
)

// watched is a folder under Watch.
type watched struct {
	testing.TB
	dir     string
	out     string
	site    *preview.Server
	updates chan Update
}

func startWatch(t testing.TB, e edition.Edition, files map[string]string) *watched {
	w := &watched{TB: t, dir: t.TempDir(), out: t.TempDir(), site: preview.New(), updates: make(chan Update, 100)}
	for name, text := range files {
		w.save(name, text)
	}
	options := Options{Out: w.out, Edition: e, Jobs: 2}
	options.Run.Engine = native.Config{Library: testenv.Library(t)}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() {
		done <- Watch(ctx, []string{w.dir}, options, func(u Update) {
			w.site.Publish(u.Files, u.Errors)
			w.updates <- u
		})
	}()
	t.Cleanup(func() { cancel(); <-done })
	return w
}

// save replaces a file, as an editor does.
func (w *watched) save(name, text string) {
	temp := filepath.Join(w.dir, ".swap")
	if err := os.WriteFile(temp, []byte(text), 0o644); err != nil {
		w.Fatal(err)
	}
	if err := os.Rename(temp, filepath.Join(w.dir, name)); err != nil {
		w.Fatal(err)
	}
}

// until waits for an update with some text in a page or an error, and reports whether cells were run for it.
func (w *watched) until(name, text string) (u Update, ran bool) {
	w.Helper()
	for !bytes.Contains(u.Files[name], []byte(text)) && !strings.Contains(strings.Join(u.Errors, "\n"), text) {
		select {
		case u = <-w.updates:
			ran = ran || u.Ran
		case <-time.After(3 * time.Minute):
			w.Fatalf("%s never had %q; the errors are %q", name, text, u.Errors)
		}
	}
	return u, ran
}

const frontMatter = "---\njupyter:\n---\n"

func draftLesson(prose, code string) string {
	return frontMatter + "# Draft\n\n```go\nvar n = 7\n%%\n" + code + "\n```\n\n" + prose + " `{go} n*6`\n"
}

const printData = `data, _ := os.ReadFile("data.txt"); fmt.Printf("read %s", data)`

func TestWatch(t *testing.T) {
	for _, e := range []edition.Edition{edition.Teacher, edition.Student} {
		t.Run(string(e), func(t *testing.T) {
			t.Parallel()
			w := startWatch(t, e, map[string]string{"a.md": draftLesson("First", printData), "data.txt": "one"})
			w.until("a.html", "read one")

			w.save("a.md", draftLesson("New cell\n\n\nSecond", printData))
			if u, ran := w.until("a.html", "Second"); ran || !bytes.Contains(u.Files["a.html"], []byte(">42<")) {
				t.Errorf("after a change to prose: cells ran: %v, or its value is lost", ran)
			}
			w.save("data.txt", "two")
			w.until("a.html", "read two")

			w.save("a.md", draftLesson("Third", "nothing()"))
			w.until("a.html", "a.md:9: cell 2, line 3: undefined: nothing")
			w.save("b.md", frontMatter+"# Another")
			u, _ := w.until("b.html", "Another")
			if len(u.Errors) != 1 || !bytes.Contains(u.Files["a.html"], []byte("read two")) {
				t.Errorf("want a's last good page and its error, got the errors %q", u.Errors)
			}
		})
	}
}

func TestASaveEndsAnEndlessCell(t *testing.T) {
	started := filepath.Join(t.TempDir(), "started")
	loop := fmt.Sprintf("os.WriteFile(%q, nil, 0o666)\ntime.Sleep(time.Hour)", started)
	w := startWatch(t, edition.Teacher, map[string]string{"a.md": draftLesson("First", loop)})
	for start := time.Now(); stampOf(started) == ""; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			t.Fatal("the cell never started")
		}
	}
	w.save("a.md", draftLesson("Mended", printData))
	w.until("a.html", "Mended")
}

func TestPreviewInABrowser(t *testing.T) {
	b := browser.Start(t)
	long := func(word string) string {
		return frontMatter + "<details><summary>Hint</summary>\n\nText\n\n</details>\n\n" +
			strings.Repeat(word+"\n\n", 200)
	}
	w := startWatch(t, edition.Teacher, map[string]string{"a é.md": long("first")})
	server := httptest.NewServer(w.site)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	w.until("a é.html", "first")

	p := b.NewPage(t)
	p.Go(server.URL + "/a%20%C3%A9.html")
	p.Run(`() => { document.querySelector("main details").open = true; scrollTo({top: 1500, behavior: "instant"}) }`)
	w.save("a é.md", long("second"))
	p.Until(`() => document.body?.textContent.includes("second") && scrollY === 1500 &&
		document.querySelector("main details").open`)

	w.save("a é.md", long("third")+"```go tags=<b>\n```")
	p.Until(`() => document.querySelector("[role=alert]")?.textContent.includes("found tags=<b>")`)
	expect(t, p, "the last good page", "true", `() => document.body.textContent.includes("second")`)
	p.Axe()
	w.save("a é.md", long("second"))
	p.Until(`() => !document.querySelector("[role=alert]")`)
	p.MustClose()
}

func TestPreviewKeepsAStepAndFollowsARename(t *testing.T) {
	testenv.Assets(t)
	b := browser.Start(t)
	const film = "film := steps.New()\nfor i := range 5 { film.Addf(nil, \"Turn %d\", i) }\nfilm.Show()"
	w := startWatch(t, edition.Teacher, map[string]string{"a.md": draftLesson("First", film)})
	server := httptest.NewServer(w.site)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	w.until("a.html", "First")

	p := b.Open(t, server.URL+"/a.html")
	p.MustElement("[name=last]").MustClick()
	w.save("a.md", draftLesson("Second", film))
	p.Until(`() => /Turn 4[^]*Second/.test(document.body.innerText)`)

	testenv.Must(t, os.WriteFile(filepath.Join(w.out, "mine.html"), nil, 0o644))
	testenv.Must(t, os.Rename(filepath.Join(w.dir, "a.md"), filepath.Join(w.dir, "b.md")))
	p.Until(`() => document.querySelector('.card a[href="b.html"]')`)
	w.save("b.md", draftLesson("Third", film)) // by whose update the last one has been written
	w.until("b.html", "Third")
	if pages, _ := fs.Glob(os.DirFS(w.out), "*.html"); !slices.Equal(pages, []string{"b.html", "index.html", "mine.html"}) {
		t.Errorf("the folder has %q", pages)
	}
	p.MustClose()
}

func TestPreviewAnswersOnlyLocalNames(t *testing.T) {
	site := preview.New()
	site.Publish(map[string][]byte{"index.html": []byte("solutions")}, nil)
	for host, want := range map[string]int{"localhost:80": http.StatusOK, "lessons.example": http.StatusForbidden} {
		got := httptest.NewRecorder()
		site.ServeHTTP(got, httptest.NewRequestWithContext(t.Context(), "GET", "http://"+host+"/", nil))
		if got.Code != want {
			t.Errorf("%s: got status %d, want %d", host, got.Code, want)
		}
	}
}

// BenchmarkPreview takes turns to change the prose of the joc lesson under Watch, and
// to export that lesson with the binary, with all its cells already built.
func BenchmarkPreview(b *testing.B) {
	testenv.Assets(b)
	nb, err := notebook.ReadFile(filepath.Join(testenv.Root(), "notebooks", "01-joc.ipynb"))
	if err != nil {
		b.Fatal(err)
	}
	source, err := notebook.Marshal("joc.md", nb)
	if err != nil {
		b.Fatal(err)
	}
	w := startWatch(b, edition.Teacher, map[string]string{"joc.md": string(source)})
	w.until("joc.html", "</html>")
	binary, out := testenv.Binary(b), b.TempDir()

	var refreshes, exports []time.Duration
	for b.Loop() {
		start := time.Now()
		cmd := exec.CommandContext(b.Context(), binary, "export", filepath.Join(w.dir, "joc.md"), "-o", out)
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		exports = append(exports, time.Since(start))

		edit := fmt.Sprintf("Edit number %d.", len(refreshes))
		start = time.Now()
		w.save("joc.md", string(source)+"\n\n"+edit+"\n")
		if _, ran := w.until("joc.html", edit); ran {
			b.Fatal("a cell was run")
		}
		refreshes = append(refreshes, time.Since(start))
		time.Sleep(100 * time.Millisecond) // for the page to be written
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(refreshes), "ms/refresh")
	b.ReportMetric(1000*median(exports), "ms/export")
	b.ReportMetric(median(exports)/median(refreshes), "times-faster")
}
