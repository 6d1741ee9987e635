package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/assets"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/dev/testenv/jupyterlab"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var store = assets.New(testenv.Root())

// publish writes the site of a notebook beside its files in dir, and returns its page's path.
func publish(t *testing.T, dir string, cells ...ipynb.Cell) string {
	t.Helper()
	testenv.Assets(t)
	lesson, err := page.Render(t.Context(), newNotebook(cells...), page.Options{Dir: dir})
	testenv.Must(t, err)
	runtime := func(html string) (string, error) { return store.Inline(t.Context(), assets.Needs(html)...) }
	files, err := page.Site{Lessons: []*page.Lesson{lesson}, Runtime: runtime}.Pages()
	testenv.Must(t, err)
	for _, file := range files {
		testenv.Must(t, os.WriteFile(filepath.Join(dir, file.Name), file.Data, 0o644))
	}
	return filepath.Join(dir, lesson.Name)
}

func display(mime, data string) ipynb.Cell {
	return ipynb.Cell{Type: ipynb.Code,
		Outputs: []ipynb.Output{{Type: ipynb.DisplayData, Data: ipynb.Bundle{mime: data}}}}
}

func expect(t *testing.T, p *browser.Page, js, want string) {
	t.Helper()
	if got := p.Run("() => " + js); got != want {
		t.Errorf("%s\n got %.400s\nwant %s", js, got, want)
	}
}

func TestInChromium(t *testing.T) {
	b := browser.Start(t)
	for name, test := range map[string]func(*testing.T, *browser.Browser){
		"formulas are JupyterLab's": formulasAsInJupyterLab,
		"maths in titles":           mathsInTitles,
		"diagrams and alerts":       diagramsAndAlerts,
		"scripts and shared files":  scriptsAndSharedFiles,
		"a phone":                   onAPhone,
		"paper":                     paperInChromium,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

// formulasAsInJupyterLab compares the MathML that each gives a screen reader.
func formulasAsInJupyterLab(t *testing.T, b *browser.Browser) {
	list, err := os.ReadFile("testdata/formulas.txt")
	testenv.Must(t, err)
	formulas := strings.Split(strings.TrimSpace(string(list)), "\n")
	cells := []ipynb.Cell{prose(formulas[0]), prose(strings.Join(formulas[1:], "\n\n"))}
	dir := t.TempDir()
	saved, err := newNotebook(cells...).Marshal()
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "a.ipynb"), saved, 0o644))

	mathML := func(p *browser.Page) (all []string) {
		p.Until(`(n) => document.querySelectorAll("mjx-assistive-mml").length === n`, len(formulas))
		found := p.Run(`() => [...document.querySelectorAll("mjx-assistive-mml")].map(m => m.innerHTML)`)
		testenv.Must(t, json.Unmarshal([]byte(found), &all))
		return all
	}
	want := mathML(jupyterlab.Start(t, dir, ".").Open(t, b, "a.ipynb").Page)
	p := b.Open(t, publish(t, dir, cells...))
	for i, got := range mathML(p) {
		if got = strings.ReplaceAll(got, ` class="MathJax_ref"`, ""); got != want[i] { // JupyterLab drops classes
			t.Errorf("%s\n      page: %s\nJupyterLab: %s", formulas[i], got, want[i])
		}
	}
	expect(t, p, `document.querySelectorAll("[data-mml-node=menclose] line").length`, "2") // the strokes of \cancel
	expect(t, p, `document.querySelector("gridbook-math[data-state=failed]").title`, `Missing argument for \frac`)
}

func mathsInTitles(t *testing.T, b *browser.Browser) {
	dir := t.TempDir()
	p := b.Open(t, publish(t, dir, prose(`$\def\O{\mathcal O}$`), prose(`# Why $\O(n^2)$?

It takes $\O(n)$, by $\eqref{later}$, says $\href{javascript:f()}{x}$.

## Only $\O(2^n)$
$$x \tag{7} \label{later}$$`)))
	const texts = `[...document.querySelectorAll(%q)].filter(m => m.checkVisibility()).map(m => m.textContent).join()`
	expect(t, p, fmt.Sprintf(texts, "nav math"), "O(n2),O(2n)")
	expect(t, p, fmt.Sprintf(texts, "main p a math, main p math:has([href='#mjx-eqn%3Alater'])"), "(7)")
	expect(t, p, `document.querySelectorAll("[href^=javascript]").length`, "0")
	p.Go(filepath.Join(dir, "index.html"))
	expect(t, p, fmt.Sprintf(texts, "h2 math"), "O(n2)")
}

func diagramsAndAlerts(t *testing.T, b *browser.Browser) {
	p := b.Open(t, publish(t, t.TempDir(),
		prose("```mermaid\ngraph LR\n  Read --> Solve\n```\n\n```mermaid\ngraph -> ?\n```"),
		display("text/vnd.mermaid", "sequenceDiagram\n  Ana->>Ion: move"),
		prose(`<div class="alert alert-info">a</div><div class="alert alert-block alert-danger">b</div>`)))
	p.Until(`() => !document.querySelector("gridbook-diagram[data-state=waiting]")`)
	const diagrams = `[...document.querySelectorAll("gridbook-diagram")]`
	const shown = `[...document.querySelectorAll("gridbook-diagram > div")].filter(d => d.checkVisibility())`
	expect(t, p, diagrams+`.map(d => d.dataset.state).join()`, "drawn,failed,drawn")
	expect(t, p, diagrams+`[0].innerText.match(/\w+/g).join()`, "Read,Solve")
	expect(t, p, diagrams+`[1].innerText.includes("graph -> ?") && /error/.test(`+diagrams+`[1].innerText)`, "true")
	const backgrounds = `[...document.querySelectorAll(".alert, main")].map(e => getComputedStyle(e).background)`
	expect(t, p, `new Set(`+backgrounds+`).size`, "3")
	p.SetDark(true)
	p.Until(`() => ` + shown + `.map(d => d.dataset.for).join() === "dark,dark"`)
}

func onAPhone(t *testing.T, b *browser.Browser) {
	p := b.Open(t, publish(t, t.TempDir(),
		prose("So $"+strings.Repeat("a_1 + ", 20)+"b$ and $x$."),
		prose("```mermaid\ngraph LR\n  Read --> Parse --> Solve --> Verify --> Print --> Submit --> Rest\n```"),
		display("text/html", `<img alt="" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E">`)))
	p.Resize(375, 700)
	p.SetDark(true)
	p.Until(`() => document.querySelector("gridbook-diagram[tabindex]") && document.querySelector("gridbook-math[tabindex]")`)
	expect(t, p, `document.documentElement.scrollWidth <= innerWidth`, "true")
	expect(t, p, `[...document.querySelectorAll("gridbook-math")].map(m => m.hasAttribute("data-wide")).join()`, "true,false")
	expect(t, p, `[...document.querySelectorAll("gridbook-diagram svg")].filter(s => s.checkVisibility())
		.map(s => s.clientWidth / s.viewBox.baseVal.width > 0.74).join()`, "true")
	expect(t, p, `getComputedStyle(document.images[0]).backgroundColor`, "rgb(255, 255, 255)")
}

func scriptsAndSharedFiles(t *testing.T, b *browser.Browser) {
	dir := t.TempDir()
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">` + strings.Repeat("<g/>", 2000) + "</svg>"
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "dot.svg"), []byte(svg), 0o644))
	path := publish(t, dir,
		display("application/javascript", `element.textContent = "</script>" + 6 * 7`),
		display("application/javascript", `missing()`),
		prose(strings.Repeat("![a](dot.svg) [b](dot.svg) ", 3)))
	if html, _ := os.ReadFile(path); bytes.Count(html, []byte("data:image/svg+xml;base64")) != 1 {
		t.Error("the picture is not in the page once")
	}
	p := b.Open(t, path)
	expect(t, p, `[...document.querySelectorAll(".rich")].map(e => e.innerText).join()`,
		"</script>42,JavaScript: ReferenceError: missing is not defined")
	expect(t, p, `[...document.images].map(i => i.naturalWidth).join()`, "9,9,9")
	expect(t, p, `fetch([...document.querySelectorAll("main a[download]")][2].href).then(r => r.text())`, svg)
}
