package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"gridbook/charts"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

// requireJS acts as RequireJS does towards a script that finds it.
const requireJS = `<script>function define() { throw new Error("captured by RequireJS") } define.amd = {};</script>`

func read(t *testing.T, elem ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// serve returns the address of a page on loopback, beside the handlers of mux.
func serve(t *testing.T, mux *http.ServeMux, page func(address string) string) string {
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, page("http://"+r.Host))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func loaderInJupyter(t *testing.T, b *browser.Browser) {
	testenv.Assets(t)
	dir := t.TempDir()
	if err := store.Install(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	var requests atomic.Int32
	mux := http.NewServeMux()
	mux.HandleFunc("/user/ana/kernelspecs/gridbook/{file}", func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.RawQuery == "" {
			t.Error("with no query, a browser would keep an old runtime")
		}
		http.ServeFile(w, r, filepath.Join(dir, r.PathValue("file")))
	})
	body := `<script id="jupyter-config-data" type="application/json">{"baseUrl": "/user/ana/"}</script>` +
		figures(t, blueCell(), blueCell())
	p := b.Open(t, serve(t, mux, func(string) string { return document(requireJS + body) }))
	if n := p.Drawn(); n != 2 || requests.Load() != 1 {
		t.Errorf("%d figures after %d requests, want 2 after 1", n, requests.Load())
	}
	expect(t, p, `() => colourOf(0, 0, 1)`, lightBlue)
}

func loaderElsewhere(t *testing.T, b *browser.Browser) {
	genuine := read(t, testenv.Assets(t), "echarts.min.js")
	body := figures(t, charts.Grid("Words", [][]charts.Cell{{{Text: "{a}"}}}),
		charts.Tree("Tree", charts.Node{Label: "root"}),
		charts.Bars("Bars", []string{"label"}, charts.Named("n", []int{1})))
	open := func(script string) *browser.Page {
		mux := http.NewServeMux()
		if script != "" {
			mux.HandleFunc("/npm/", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, script) })
		}
		return b.Open(t, serve(t, mux, func(address string) string {
			return document(requireJS + strings.ReplaceAll(body, "https://cdn.jsdelivr.net", address))
		}))
	}
	open(genuine).Until(`() => ["{a}", "root", "label"].every((word) => written.has(word))`)

	for _, script := range []string{"", genuine + "// altered"} {
		p := open(script)
		p.Allow("404", "integrity", "Fetch API cannot load")
		p.Until(`() => self.gridbookLoads?.cdn !== undefined`)
		expect(t, p, `() => gridbookLoads.cdn.then(() => "ran", () => "refused")`, "refused")
		expect(t, p, `() => figure().innerText.split(/\s+/).join(" ").trim()`, "Words 1 1 {a}")
	}
}
