package web_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/tools/txtar"

	"gridbook/charts"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/display/markup"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

var traceShots = flag.String("trace-shots", "", "a folder for pictures of traces: light, dark, phone and paper")

// traced runs a cell of testdata/traces.txtar, and returns the HTML of its player.
func traced(t testing.TB, name string) (html string) {
	t.Helper()
	session := testenv.Value(native.New(native.Config{Library: testenv.Root(), Dir: t.TempDir()}))
	defer session.Close()
	var events []engine.Event
	var err error
	for _, f := range testenv.Value(txtar.ParseFile("testdata/traces.txtar")).Files {
		if f.Name == name {
			emit := func(e engine.Event) { events = append(events, e) }
			err = session.Execute(t.Context(), engine.Request{Name: "cell 1", Source: string(f.Data), Emit: emit})
		}
	}
	for _, e := range events {
		if d, ok := e.(engine.Display); ok {
			html, _ = d.Data["text/html"].(string)
		}
	}
	if !strings.Contains(html, "<gridbook-steps") {
		t.Fatalf("%s ends with no player: %v\n%.3000v", name, err, events)
	}
	return html
}

const firstPicture = `document.querySelector("gridbook-steps").frame.screen.pictures.places[0].screen.view`

// reads expects some text of the parts of the player that a selector finds, with bars between them.
func reads(t *testing.T, p *browser.Page, selector, want string) {
	t.Helper()
	expect(t, p, `(selector) => [...document.querySelectorAll(".gbs " + selector)].filter((e) => e.checkVisibility())
		.map((e) => (e.innerText ?? e.textContent).replace(/\s+/g, " ").trim()).join("|")`, want, selector)
}

func scrubTo(p *browser.Page, step int) {
	p.Run(`(value) => Object.assign(document.querySelector("[name=scrub]"), { value })
		.dispatchEvent(new Event("input"))`, step-1)
}

// clickOn clicks the first part of the player that a selector finds and whose text begins in some way.
func clickOn(p *browser.Page, selector, text string) {
	point(p, fmt.Sprintf(`() => {
		const part = [...document.querySelectorAll(".gbs %s")].find((e) => e.textContent.startsWith(%q));
		part.scrollIntoView({ block: "nearest" });
		return part.getBoundingClientRect();
	}`, selector, text))
	p.Mouse.MustClick("left")
}

func clickLine(p *browser.Page, line int) { clickOn(p, ".gbt-line > span", fmt.Sprint(line)) }

func tracingATable(t *testing.T, p *browser.Page) {
	reads(t, p, ".gbx-status", "Line 3 is next.")
	for range 6 {
		clickLine(p, 10)
	}
	reads(t, p, "[aria-current] small", "×6")
	reads(t, p, ".gbt-printed samp", "row 1 [0 1 4 5 9]")
	reads(t, p, ".gridbook-title", "coins|best")
	reads(t, p, ".gridbook-key > span:not(:first-child)", "this line uses|i, j|this line uses")
	p.Keyboard.MustType(input.PageDown)
	reads(t, p, ".gbx-status", "best[2][2] is now 13. j is now 3. A round of the loop on line 9 begins.")
	reads(t, p, "[data-changed]", "best 4×5|j 3 2")
	reads(t, p, ".gridbook-key > :last-child", "0 9|just written")
	point(p, `() => `+firstPicture+`.cellBox(1, 1)`)
	p.Until(`() => (` + tooltip + `)() === "Row 1, column 1|9"`)

	press(p, "full")
	p.Until(`() => ` + firstPicture + `.cellBox(0, 0).width > 42`)
	press(p, "full")
	p.Resize(375, 700)
	p.SetDark(true)
	p.Until(`() => document.querySelector(".gbs").dataset.theme === "dark" && document.documentElement.scrollWidth <= 375`)
	p.Axe()
}

func tracingRecursion(t *testing.T, p *browser.Page) {
	p.Keyboard.MustType(input.Tab, input.PageDown, input.PageDown, input.PageDown, input.PageDown)
	reads(t, p, ".gbx-status", "fib(5) begins.")
	reads(t, p, ".gbt-card .gbt-head", "fib(5)|fib(6) waits at line 6|the cell waits at line 10")
	reads(t, p, "g text:first-of-type", "fib(6)|fib(5)")
	testenv.Must(t, p.KeyActions().Press(input.ShiftLeft).Type(input.ArrowUp).Do())
	reads(t, p, ".gbx-status", "fib(5) returns 5.")
	press(p, "next")
	reads(t, p, ".gbx-status", "fib(4) begins, with the same arguments as an earlier call.")
	for range 3 {
		press(p, "over")
	}
	reads(t, p, ".gbx-status", "fib(4) returns 3.")
	press(p, "last")
	reads(t, p, ".gbt-tree .gbx-hint",
		"So far: 25. ↻ marks arguments that an earlier call had: 18. A memo would save the paler calls below those: 14.")
	p.Axe()
	clickOn(p, "g", "fib(3)")
	reads(t, p, ".gbx-status", "fib(3) begins.")
	p.Keyboard.MustType(input.ArrowUp, input.Enter)
	reads(t, p, ".gbx-status", "fib(4) begins.")

	testenv.Must(t, proto.EmulationSetEmulatedMedia{Media: "print"}.Call(p))
	p.Until(`() => [...document.querySelectorAll(".gbs, .gbt-still svg")]
		.map((e) => e.checkVisibility()).join() === "false,true,true,true"`)
}

func tracingValues(t *testing.T, p *browser.Page) {
	clickLine(p, 17)
	reads(t, p, ".gbt-box:has([data-used])", "0 5|1 2 j")
	press(p, "last")
	reads(t, p, ".gbx-status", "Line 21 panics.")
	reads(t, p, ".gbt-ending", "panic: runtime error: index out of range [6] with length 6")
	reads(t, p, ".gbt-chip", "ring &node{value: 1, next: &{value: 2, next: ↺}}")
	reads(t, p, ".gbt-row:is(:nth-child(3), :last-child)", `ages "<b>Ana</b>" 9 "Ion" 11|a 0 1 1 2 2 3 3 5 4 8 5 9`)
	reads(t, p, ".gbt-row .gbx-hint:not(:empty)", "… 992 more")
	reads(t, p, ".gbt-printed samp", "2 1000")
	p.Axe()
}

func tracingACheck(t *testing.T, p *browser.Page) {
	reads(t, p, ".gbt-line:is(:nth-child(2), :last-child) > span", "2|8") // and not the reference
	reads(t, p, ".gridbook-key > :last-child", "from")
	press(p, "last")
	reads(t, p, ".gbt-ending .gbx-label", "your answer|expected")
}

func TestTrace(t *testing.T) {
	b := browser.Start(t)
	for name, test := range map[string]func(*testing.T, *browser.Page){
		"table": tracingATable, "recursion": tracingRecursion, "values": tracingValues, "check": tracingACheck,
		"search": func(t *testing.T, p *browser.Page) {
			for range 3 {
				clickLine(p, 14)
			}
			reads(t, p, ".gridbook-title", "maze|dist")
			reads(t, p, ".gbt-pictures > :first-child .gridbook-key > span", "q|p|queue")
		},
		"backtracking": func(t *testing.T, p *browser.Page) {
			press(p, "last")
			reads(t, p, "[data-role=package] .gbt-chip", "tries 26|board 4×4")
			reads(t, p, "[data-memo=needless]", "") // its results do not follow from its arguments
		},
	} {
		t.Run(name, func(t *testing.T) { test(t, openSteps(t, b, traced(t, name))) })
	}
	t.Run("2,000 steps are small", func(t *testing.T) {
		html := traced(t, "large")
		if t.Log(len(html), "bytes"); !strings.Contains(html, " of 2043.") || len(html) > 300_000 {
			t.Errorf("the trace has %d bytes: %s", len(html), regexp.MustCompile(`Step \d+ of \d+`).FindString(html))
		}
	})
	t.Run("version 2 still plays", func(t *testing.T) {
		tracingRecursion(t, openSteps(t, b, string(testenv.Value(os.ReadFile("testdata/steps-v2.html")))))
	})
}

func TestTracesHaveTheFiguresColours(t *testing.T) {
	spec := string(testenv.Value(markup.Spec(charts.Grid("", nil))))
	script := string(testenv.Value(os.ReadFile("steps/trace/figures.js")))
	pairs := regexp.MustCompile(`\[("#\w+"), ("#\w+")\]`).FindAllStringSubmatch(script, -1)
	if len(pairs) == 0 || 2*len(pairs) != strings.Count(script, `"#`)-strings.Count(script, `"#"`) {
		t.Fatalf("found %d pairs of colours", len(pairs))
	}
	for _, pair := range pairs {
		if !strings.Contains(spec, pair[1]+":"+pair[2]) {
			t.Errorf("package charts has no %s", pair[0])
		}
	}
}

// TestTraceShots is for looking at. It runs only with -trace-shots.
func TestTraceShots(t *testing.T) {
	if *traceShots == "" {
		t.Skip("needs -trace-shots")
	}
	b := browser.Start(t)
	for name, step := range map[string]int{
		"table": 32, "recursion": 72, "backtracking": 215, "values": 19, "search": 62, "check": 1000, "large": 1300,
	} {
		t.Run(name, func(t *testing.T) {
			html, path := traced(t, name), filepath.Join(*traceShots, name)
			testenv.Must(t, os.WriteFile(path+".html", []byte(html), 0o644))
			p := openSteps(t, b, html)
			p.Resize(940, 760)
			scrubTo(p, step)
			shoot := func(kind string) {
				p.Run(`async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) }`)
				p.SaveScreenshot(path + "-" + kind + ".png")
			}
			shoot("light")
			p.SetDark(true)
			p.Resize(1280, 720)
			press(p, "full")
			shoot("dark")
			press(p, "full")
			p.Resize(375, 700)
			shoot("phone")
			paper := testenv.Value(io.ReadAll(testenv.Value(p.PDF(&proto.PagePrintToPDF{}))))
			testenv.Must(t, os.WriteFile(path+".pdf", paper, 0o644))
		})
	}
}
