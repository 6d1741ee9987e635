package web_test

import (
	"os"
	"path/filepath"
	"testing"

	"gridbook/internal/assets"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/display/markup"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var store = assets.New(testenv.Root())

// spy records the words that are written on any canvas.
const spy = `<script>
	const written = new Set(), fillText = CanvasRenderingContext2D.prototype.fillText;
	CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
		written.add(text);
		fillText.call(this, text, ...rest);
	};
	const figure = (i = 0) => document.querySelectorAll("gridbook-figure")[i];
	// The colour near a cell's bottom right corner, where no word is.
	const colourOf = (row, col, i = 0) => {
		const canvas = figure(i).querySelector(".gridbook-canvas canvas"), all = canvas.getBoundingClientRect();
		const box = figure(i).view.cellBox(row, col), k = canvas.width / all.width;
		const [x, y] = [k * (box.x + box.width * 0.8 - all.x), k * (box.y + box.height * 0.8 - all.y)];
		const rgb = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
		return "#" + [...rgb.slice(0, 3)].map((c) => c.toString(16).padStart(2, "0")).join("");
	};
</script>`

// document returns a page that follows the system's colour scheme.
func document(body string) string {
	return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Figures</title><link rel="icon" href="data:,">
		<style>@media (prefers-color-scheme: dark) { body { background: #111; color: #eee } }</style>` +
		spy + "<body>" + body
}

func figures(t *testing.T, list ...markup.Chart) (html string) {
	t.Helper()
	for _, c := range list {
		one, _, err := markup.Figure(c)
		if err != nil {
			t.Fatal(err)
		}
		html += one
	}
	return html
}

func save(t testing.TB, html string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(html), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// exported returns a page that holds the runtime which its body needs.
func exported(t testing.TB, body string) string {
	t.Helper()
	testenv.Assets(t)
	runtime, err := store.Inline(t.Context(), assets.Needs(body)...)
	if err != nil {
		t.Fatal(err)
	}
	return document(body + runtime)
}

// show opens the figures from a file, and waits until they are drawn.
func show(t *testing.T, b *browser.Browser, list ...markup.Chart) *browser.Page {
	t.Helper()
	p := b.Open(t, save(t, exported(t, figures(t, list...))))
	if n := p.Drawn(); n != len(list) {
		t.Fatalf("%d of %d figures are drawn", n, len(list))
	}
	return p
}

func expect(t *testing.T, p *browser.Page, js, want string, args ...any) {
	t.Helper()
	if got := p.Run(js, args...); got != want {
		t.Errorf("%s\n got %.400s\nwant %s", js, got, want)
	}
}

// point moves the mouse to the middle of the box that a function returns.
func point(p *browser.Page, box string) {
	at := p.MustEval(`() => { const b = (` + box + `)(); return [b.x + b.width / 2, b.y + b.height / 2] }`).Arr()
	p.Mouse.MustMoveTo(at[0].Num(), at[1].Num())
}

// TestBrowser runs the tests of this package that share one Chromium.
func TestBrowser(t *testing.T) {
	b := browser.Start(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *browser.Browser)
	}{
		{"every figure draws, fits a phone and is accessible", everyFigure},
		{"colours follow the theme", themes},
		{"a figure that was hidden keeps to its width", hiddenBriefly},
		{"paper is light and has every figure", printing},
		{"a removed figure is disposed of", disposal},
		{"words stay text", hostileWords},
		{"go-echarts options restyle a figure", restyling},
		{"a large board zooms and leaves the page its scroll", zooming},
		{"nodes and pictures", viewMethods},
		{"every figure is saved as SVG and PNG", saving},
		{"tiny values and tall bars", tinyValuesAndTallBars},
		{"what cannot be drawn shows its table", failures},
		{"a sandboxed frame", sandbox},
		{"maths", maths},
		{"saved work in a later export", laterExports},
		{"the loader in Jupyter", loaderInJupyter},
		{"the loader elsewhere", loaderElsewhere},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, b) })
	}
}
