package web_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

const rightPrime = "func isPrime(n int) bool {\n\tfor d := 2; d < n; d++ {\n\t\tif divides(d, n) {\n" +
	"\t\t\treturn false\n\t\t}\n\t}\n\treturn n > 1\n}"

func primes() string {
	return filepath.Join(testenv.Root(), "internal/live/web/testdata/primes.md")
}

// first returns the id of the lesson's first code cell, which has none of its own.
func (s student) first() string {
	return s.Run(`() => document.querySelector(".cell").dataset.gridbookCell`)
}

func TestLesson(t *testing.T) {
	b := browser.Start(t)
	site := exportLive(t, primes())
	page := filepath.Join(site, "primes.html")

	// These share a tab, and so one load of the toolchain.
	s := fresh(t, b, page)
	for _, test := range []struct {
		name string
		run  func(student)
	}{
		{"typing, completion, gofmt and undo", typing},
		{"faults are marked on their line", faults},
		{"an edit makes outputs stale, and Reset undoes it", staleness},
		{"exercises", exercises},
		{"outputs are drawn as in a static page", outputs},
		{"standard input, controls and a shell command", inputs},
		{"Stop", stopping},
		{"cells of one's own", ownCells},
		{"by keyboard alone", keyboard},
		{"access, themes, a phone and paper", access},
		{"controls keep their values", keptControls},
		{"a text of several lines, a grid and a shape", gridControls},
		{"Open knows its lesson by the text", foreignNotebooks},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(student{s.In(t), t, b}) })
	}
	s.Go("about:blank")

	t.Run("in Firefox", func(t *testing.T) { inFirefox(t, site) })
	t.Run("in Romanian", func(t *testing.T) { inRomanian(t, b) })
	t.Run("without --live", func(t *testing.T) { static(t, b) })
	t.Run("saving", func(t *testing.T) { saving(t, b, page) })
}

func typing(s student) {
	if got := s.Run(`() => [...document.scripts].filter((script) => script.src).length`); got != "0" {
		s.t.Errorf("before any edit, the page has loaded %s files", got)
	}
	s.focus("hello")
	s.keys(input.ControlLeft, input.End)
	s.types("\nif limit>1 {\nfmt.Printl")
	s.sees(".cm-tooltip-autocomplete", "Println")
	s.Until(`async () => { await new Promise((go) => setTimeout(go, 200)); return true }`) // A new list ignores keys.
	s.keys(input.Tab)
	s.types("(divid")
	s.sees(".cm-tooltip-autocomplete", "divides")
	s.types("es(2,4))")
	s.code("hello", "if limit>1 {\n\tfmt.Println(divides(2,4))\n}")
	s.run()
	s.sees(in("hello", ".outputs"), "hello\ntrue")
	s.sees("#gridbook-spoken", "Ran. hello")

	s.click(in("hello", "[name=format]"))
	s.code("hello", "if limit > 1 {\n\tfmt.Println(divides(2, 4))\n}")
	s.click(in("hello", "[name=undo]"))
	s.code("hello", "if limit>1")
}

func faults(s student) {
	s.try("hello", "%%\nfmt.Println(\"é\")\nfmt.Println(\"é😀\", nothing)")
	s.sees(in("hello", ".outputs .error"), "line 3: undefined: nothing")
	if got := s.text(in("hello", ".cm-lintRange-error")); got != "nothing" {
		s.t.Errorf("the mark is on %q", got)
	}

	s.try("hello", "%%\nfmt.Println("+strings.Repeat("long", 30)+")")
	s.sees(in("hello", ".outputs .error"), "undefined: long")
	const isCut = `(selector) => { const e = document.querySelector(selector); return e.scrollWidth > e.clientWidth }`
	if s.Run(isCut, in("hello", ".outputs .error")) != "false" {
		s.t.Error("a long message runs past the edge of its box")
	}

	// A fault in a cell above is marked there.
	first := s.first()
	s.rewrite(first, "func divides(d, n int) bool { return n % d }\n\nvar limit = 20")
	s.focus("evens")
	s.run()
	s.has(in(first, ".cm-lintRange-error"))
	s.click(in(first, "[name=reset]"))
	s.click(in("hello", "[name=reset]"))
	s.lacks(".cm-lintRange-error")
	s.focus("evens")
	s.run()
}

func staleness(s student) {
	first := s.first()
	s.rewrite(first, "func divides(d, n int) bool { return n%d == 0 }\n\nvar limit = 6")
	s.has(in("evens", ".outputs[data-stale]"))
	s.sees(in("evens", ".gbl-note"), "Out of date")
	s.lacks(in("hello", "[data-stale]"))

	s.click(in("evens", "[name=run]")) // The cell above has never been run.
	s.settle()
	if got := s.text(in("evens", ".outputs:not([data-stale])")); strings.TrimSpace(got) != "2 4 6" {
		s.t.Errorf("the new output is %q", got)
	}
	s.click(in(first, "[name=reset]"))
	s.code(first, "limit = 20")
	s.has(in("evens", ".outputs[data-stale]"))
	s.click(in(first, "[name=undo]"))
	s.code(first, "limit = 6")
	s.lacks(in("evens", "[data-stale]"))
}

func exercises(s student) {
	s.sees("[name=progress]", "0/3")
	s.try("isPrime", "func isPrime(n int) bool { return n%2 == 1 }")
	s.sees(in("check-isPrime", ".outputs"), "Not yet")
	s.sees(in("isPrime", ".gbl-status"), "Not yet")

	s.try("isPrime", "func isPrime(n int) bool { return")
	s.sees(in("isPrime", ".gbl-status"), "Does not compile")
	s.try("twice", "func twice(n int) int { return 2 * n }")
	s.sees(in("check-twice", ".outputs"), "Passed")
	s.try("isPrime", rightPrime)
	s.sees("[name=progress]", "2/3")
	s.sees(".contents", "Is it prime?✓")

	// A pass is for the code that was checked, the cells that it uses included.
	s.rewrite(s.first(), "func divides(d, n int) bool { return false }\n\nvar limit = 6")
	s.sees(in("isPrime", ".gbl-status"), "Not checked")
	s.sees("[name=progress]", "1/3")
	s.click(in(s.first(), "[name=reset]"))
	s.click("[name=progress]")
	s.click("[name=checkall]")
	s.sees("dialog .gbl-message", "2/3 exercises done")
	s.click("dialog a")
	s.has(in("isPrime", ".cm-focused"))
}

func outputs(s student) {
	s.try("hello", `%%
fmt.Println("<b>plain</b>")
fmt.Fprintln(os.Stderr, "\x1b[1mbold\x1b[0m")
display.Markdown("*slanted* $x^2$")
display.Chart(charts.Bars("Mine", []string{"a"}, charts.Named("n", []int{1})))
explore.Joc(joc.MustParse(joc.Sample))
panic("the end")`)
	s.sees(in("hello", ".stdout"), "<b>plain</b>")
	s.sees(in("hello", ".stderr .bold"), "bold")
	s.sees(in("hello", ".prose em"), "slanted")
	s.sees(in("hello", ".error"), "the end")
	// The page was exported with none of these, so their scripts come from beside it.
	s.has(in("hello", "gridbook-math[data-state=drawn]"))
	for element, state := range map[string]string{"gridbook-figure": "drawn", "gridbook-explorer": "ready"} {
		s.Run(`(selector) => document.querySelector(selector).scrollIntoView()`, in("hello", element))
		s.has(in("hello", element+"[data-state="+state+"]"))
	}
}

func inputs(s student) {
	s.click(in("sum", "textarea")) // It has opened, since the program reads its input.
	s.types("20 22")
	s.has(in("sum", "[data-stale]"))
	s.run()
	s.sees(in("sum", ".outputs"), "sum: 42")

	s.sees(in("shell", ".gbl-note"), "A shell command cannot run in a page")
	s.focus("shell")
	s.run()
	s.sees(in("shell", ".outputs"), "from the shell")

	slider := in("slider", "[type=range]")
	s.Run(`(selector) => document.querySelector(selector).focus()`, slider)
	for range 4 {
		s.keys(input.ArrowRight)
	}
	s.sees(in("slider", ".outputs"), "square: 49")
	s.has(slider + ":focus")
	s.settle()
	if got := s.text(in("slider", ".outputs")); strings.Count(got, "square") != 1 {
		s.t.Errorf("after the slider has moved: %s", got)
	}
}

func stopping(s student) {
	s.rewrite("hello", "%%\nfmt.Println(\"started\")\nfor {\n}")
	s.keys(input.ShiftLeft, input.Enter)
	s.sees(in("hello", ".outputs"), "started")
	s.sees(in("hello", "[name=run]"), "Stop")
	s.click(in("hello", "[name=run]"))
	s.sees(in("hello", ".gbl-status"), "Stopped")

	s.try("hello", "%%\nfor {\n\tfmt.Println(strings.Repeat(\"again \", 200))\n}")
	s.sees(in("hello", ".stdout"), "characters are left out")
	s.has(in("hello", ".error"))

	// A slow computer can give a check more time.
	s.try("hello", `%%
slow := func(n int) int { time.Sleep(time.Second); return n }
exercise.Compare("slow", exercise.Boards[int]{Examples: []int{1}, Timeout: 150 * time.Millisecond}, slow,
	func(n int) int { return n })`)
	s.sees(in("hello", ".outputs"), "Not yet")
	s.click(in("hello", "[name=patient]"))
	s.sees(in("hello", ".outputs"), "Passed")

	s.try("hello", "%%\nfmt.Println(\"alive\")")
	s.sees(in("hello", ".outputs"), "alive")
}

func ownCells(s student) {
	lower := s.ownCell("hello")
	s.types("%%\nfmt.Println(mine + limit)")
	upper := s.ownCell("hello")
	s.types("const mine = 100")
	s.focus(lower)
	s.run()
	s.sees(in(lower, ".outputs"), "120")
	s.sees(in(lower, ".gbl-name"), "your cell 2")

	s.click(in(upper, "[name=delete]"))
	s.has(in(lower, "[data-stale]"))
	s.click("[data-topic=deleted] [name=act]")
	s.code(upper, "const mine = 100")
	s.lacks(in(lower, "[data-stale]"))
}

func keyboard(s student) {
	s.Run(`() => document.querySelector("[name=handin]").focus()`)
	const focused = `(selector) => document.activeElement.matches(selector)`
	for i := 0; s.Run(focused, in("twice", ".cm-content")) != "true"; i++ {
		if i > 200 {
			s.t.Fatalf("Tab is trapped in %s", s.Run(`() => document.activeElement.outerHTML.slice(0, 300)`))
		}
		s.keys(input.Tab)
	}
	s.keys(input.ControlLeft, input.Home)
	s.keys(input.Tab)
	s.code("twice", "\tfunc twice")
	s.keys(input.Backspace)
	s.keys(input.Escape)
	s.keys(input.Tab)
	s.has(in("twice", "[name=run]:focus"))
	s.keys(input.Enter)
	s.sees("#gridbook-spoken", "Passed. twice is right")
}

func access(s student) {
	s.click(".gbl-written textarea")
	s.types("There is always another.")
	s.try("hello", "%%\nfmt.Println(nothing)")
	s.rewrite(s.first(), "func divides(d, n int) bool { return n%d == 0 }\n\nvar limit = 7 // mine")
	s.has("[data-stale]")
	for _, dark := range []bool{false, true} {
		s.SetDark(dark)
		s.Until(`(dark) => (document.documentElement.dataset.theme === "dark") === dark`, dark)
		s.Axe()
		s.click("[name=handin]")
		s.Axe()
		s.keys(input.Escape)
	}

	s.Resize(340, 700)
	s.focus("isPrime")
	if got := s.Run(`() => document.documentElement.scrollWidth`); got > "340" {
		s.t.Errorf("on a phone the page is %s wide", got)
	}
	s.Resize(1100, 800)

	stream, err := s.PDF(&proto.PagePrintToPDF{})
	testenv.Must(s.t, err)
	extract := exec.Command(testenv.Tool(s.t, "pdftotext"), "-", "-")
	extract.Stdin = stream
	out, err := extract.Output()
	testenv.Must(s.t, err)
	counts := map[string]int{"limit = 7 // mine": 1, "There is always another.": 1, "Run": 0, "Reset": 0}
	for text, want := range counts {
		if got := strings.Count(string(out), text); got != want {
			s.t.Errorf("paper has %q %d times, want %d:\n%s", text, got, want, out)
		}
	}
}

// static checks that nothing in an ordinary page seems to take typing, and that it carries no editor.
func static(t *testing.T, b *browser.Browser) {
	site := t.TempDir()
	said := gridbook(t, "export", "--no-run", "--edition", "student", "-o", site, primes())
	if !strings.Contains(said, "--live") {
		t.Errorf("a student export does not mention --live:\n%s", said)
	}
	page := filepath.Join(site, "primes.html")
	const boxes = `() => [...document.querySelectorAll("p.answer, textarea, input")].map((e) => e.checkVisibility())`
	if got := open(t, b, page).Run(boxes); got != "[false]" || strings.Contains(read(t, page), "codemirror") {
		t.Errorf("the page has an editor, or shows boxes: %s", got)
	}
}
