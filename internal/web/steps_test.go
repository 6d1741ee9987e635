package web_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

// recorded runs a cell, and returns the HTML of each thing that it shows.
func recorded(t testing.TB, source string) (shown []string) {
	t.Helper()
	session, err := native.New(native.Config{Library: testenv.Library(t), Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	err = session.Execute(t.Context(), engine.Request{Name: "cell 1", Source: source, Emit: func(e engine.Event) {
		if d, ok := e.(engine.Display); ok {
			html, _ := d.Data["text/html"].(string)
			shown = append(shown, html)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	return shown
}

// The first recording has 1,000 steps on a 20×20 grid. The second has questions, and ends the cell.
const twoRecordings = `%%
table := make([][]int, 20)
for i := range table {
	table[i] = make([]int, 20)
}
long := steps.New()
for i := range 1000 {
	table[i/20%20][i%20] = i + 1
	long.Addf(charts.Heatmap("Counting", table).Scale(0, 1000), "Write %d.", i+1)
}
long.Show()

quiz := steps.New()
row := func(numbers ...int) *charts.Figure { return charts.Heatmap("Row", [][]int{numbers}) }
quiz.Ask("Ready?", "yes", "no", "maybe")
quiz.Add(row(1), "<b>One</b> costs $1$.")
quiz.Add(row(1, 2), "Two.")
quiz.Ask("Where next?", struct{ Row, Col int }{1, -3})
quiz.Add(row(1, 2, 3), "Three.")
quiz.Add(charts.Graph("Ends", nil, []charts.Edge{{From: "a", To: "b"}}), "A graph.")
quiz`

const (
	// onStage gives the count and the words beside the figure, sorted.
	onStage = `() => [...document.querySelectorAll(".gbs :is(.gbx-count, .gbx-feedback, .gbx-status, .gbx-prompt)")]
		.map((e) => e.textContent).filter(Boolean).sort().join("|")`
	playerView = `document.querySelector("gridbook-steps").frame.screen.view`
)

func openSteps(t *testing.T, b *browser.Browser, html string) *browser.Page {
	t.Helper()
	p := b.Open(t, save(t, exported(t, html)))
	p.Until(`() => document.querySelector(".gbs .gbx-count")?.textContent`)
	return p
}

func press(p *browser.Page, name string) { p.MustElement(`.gbs [name="` + name + `"]`).MustClick() }

func showing(p *browser.Page, want string) { p.Until(`(want) => (`+onStage+`)() === want`, want) }

func playing(t *testing.T, b *browser.Browser, html string) {
	p := openSteps(t, b, html)
	showing(p, "Step 1 of 1000|Write 1.")
	press(p, "next")
	p.Keyboard.MustType(input.PageDown, input.ArrowRight, input.PageDown, input.PageUp)
	showing(p, "Step 4 of 1000|Write 4.")
	press(p, "last")
	showing(p, "Step 1000 of 1000|Write 1000.")
	p.Run(`() => {
		const scrub = document.querySelector("[name=scrub]");
		scrub.value = 449;
		scrub.dispatchEvent(new Event("input"));
	}`)
	showing(p, "Step 450 of 1000|Write 450.")
	for box, want := range map[string]string{"(2, 9)": "Row 3, column 10|450", "(2, 10)": "Row 3, column 11|51"} {
		point(p, `() => `+playerView+`.cellBox`+box)
		p.Until(`(want) => (`+tooltip+`)() === want`, want)
	}
	p.MustElement(".gbs [name=speed]").MustSelect("1000 / s")
	press(p, "play")
	showing(p, "Step 1000 of 1000|Write 1000.")

	before := p.Run(`() => ` + playerView + `.cellBox(0, 0).width`)
	press(p, "full")
	p.Until(`(before) => `+playerView+`.cellBox(0, 0).width > before`, before)
	p.Keyboard.MustType(input.PageUp)
	showing(p, "Step 999 of 1000|Write 999.")
	expect(t, p, `() => `+playerView+`.clipBox().bottom <
		document.querySelector(".gbx-player").getBoundingClientRect().top`, "true")
	press(p, "full")

	// JupyterLab takes a cell out of the page when it is scrolled far away.
	p.Run(`() => { const steps = document.querySelector("gridbook-steps");
		steps.remove(); document.body.append(steps) }`)
	p.Until(`() => ` + playerView)
	showing(p, "Step 999 of 1000|Write 999.")
	p.Resize(375, 700)
	p.SetDark(true)
	p.Until(`() => document.querySelector(".gbs").dataset.theme === "dark" && ` + playerView + `.clipBox().right < 375`)
	p.Axe()
}

func asking(t *testing.T, b *browser.Browser, html string) {
	p := openSteps(t, b, html)
	showing(p, "Ready?|Step 0 of 4")
	expect(t, p, `() => [...document.querySelectorAll("[name=choice]")].map((b) => b.textContent).join()`,
		"maybe,no,yes")
	p.Axe()
	press(p, "choice")
	expect(t, p, `() => document.querySelector(".gbx-answer .gbx-message").textContent.slice(0, 9)`, "Not that.")
	p.MustElementR("[name=choice]", "yes").MustClick()
	showing(p, "<b>One</b> costs $1$.|Right: yes|Step 1 of 4")
	p.Keyboard.MustType(input.PageDown) // The button that had the focus is gone.
	showing(p, "Step 2 of 4|Two.|Where next?")
	p.MustElement("[name=answer]").MustInput("(1, −3)")
	p.Keyboard.MustType(input.Enter)
	showing(p, "Right: {1 -3}|Step 3 of 4|Three.")
	p.Keyboard.MustType(input.PageUp, input.PageDown)
	showing(p, "Step 3 of 4|The answer: {1 -3}|Three.")
	expect(t, p, `() => document.querySelector(".gbx-score").textContent`, "1 of 2 right at the first try")

	press(p, "first")
	p.MustElement(".gbs [name=speed]").MustSelect("1000 / s")
	press(p, "play")
	showing(p, "Step 2 of 4|Two.|Where next?")
	p.Until(`() => document.querySelector("[name=play]").textContent === "Play"`)
	press(p, "predict")
	press(p, "play")
	showing(p, "A graph.|Step 4 of 4")
	expect(t, p, `() => `+playerView+`.nodeBox("b") !== null`, "true")
}

func stills(t *testing.T, b *browser.Browser, html string) {
	const seen = `() =>
		[...document.querySelectorAll(".gbs, .gridbook-stills :is(strong, canvas), .gridbook-no-player")]
		.filter((e) => e.checkVisibility() && !e.closest(".gridbook-key"))
		.map((e) => e.localName === "strong" ? e.textContent : e.localName).join(" ")`
	const three = "Step 1 of 4. canvas Step 2 of 4. canvas Step 4 of 4. canvas"
	p := openSteps(t, b, html)
	p.Drawn()
	expect(t, p, seen, "div")
	press(p, "stills")
	expect(t, p, seen, "div "+three)
	press(p, "stills")
	if err := (proto.EmulationSetEmulatedMedia{Media: "print"}).Call(p); err != nil {
		t.Fatal(err)
	}
	expect(t, p, seen, three)

	p = b.Open(t, save(t, exported(t, strings.Replace(html, `{"v":1,`, `{"v":3,`, 1))))
	p.Drawn()
	p.Until(`() => document.body.innerText.includes("recorded by a newer gridbook")`)
	expect(t, p, seen, three)
}

func TestSteps(t *testing.T) {
	b := browser.Start(t)
	shown := recorded(t, twoRecordings)
	if len(shown) != 2 {
		t.Fatalf("the cell shows %d things", len(shown))
	}
	// The file holds the second recording in version 1 of the format.
	saved, err := os.ReadFile("testdata/steps-v1.html")
	if err != nil {
		t.Fatal(err)
	}
	t.Run("buttons, keys, scrubbing and full screen", func(t *testing.T) { playing(t, b, shown[0]) })
	t.Run("questions", func(t *testing.T) { asking(t, b, shown[1]) })
	t.Run("stills", func(t *testing.T) { stills(t, b, shown[1]) })
	t.Run("Firefox", func(t *testing.T) {
		f := browser.StartFirefox(t)
		f.Open(browser.FileURL(save(t, exported(t, shown[0]))))
		f.Until(`document.querySelector(".gbs canvas") !== null`)
		f.Eval(`document.querySelector(".gbs [name=last]").click()`)
		got := f.Eval(`(` + onStage + `)() + "|" + (` + playerView + `.cellBox(19, 19).width > 10)`)
		if want := `"Step 1000 of 1000|Write 1000.|true"`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
	t.Run("version 1 still plays", func(t *testing.T) {
		p := openSteps(t, b, string(saved))
		for range 3 {
			press(p, "next")
		}
		point(p, `() => `+playerView+`.cellBox(0, 2)`)
		p.Until(`() => (` + tooltip + `)() === "Row 1, column 3|3"`)
	})
}

// BenchmarkStepping gives the processor time that the page takes over a step on a 20×20 grid:
// of a recording, and of a trace.
func BenchmarkStepping(b *testing.B) {
	chromium := browser.Start(b)
	b.Run("recording", func(b *testing.B) { stepping(b, chromium, recorded(b, twoRecordings)[0]) })
	b.Run("trace", func(b *testing.B) { stepping(b, chromium, traced(b, "large")) })
}

func stepping(b *testing.B, chromium *browser.Browser, html string) {
	p := chromium.Open(b, save(b, exported(b, html)))
	p.Until(`() => document.querySelector(".gbs .gbx-count")?.textContent`)
	if err := (proto.PerformanceEnable{TimeDomain: proto.PerformanceEnableTimeDomainThreadTicks}).Call(p); err != nil {
		b.Fatal(err)
	}
	busy := func() float64 {
		result, err := proto.PerformanceGetMetrics{}.Call(p)
		if err != nil {
			b.Fatal(err)
		}
		isBusy := func(m *proto.PerformanceMetric) bool { return m.Name == "TaskDuration" }
		return result.Metrics[slices.IndexFunc(result.Metrics, isBusy)].Value
	}
	for name, stride := range map[string]int{"next": 1, "scrub": 617} {
		b.Run(name, func(b *testing.B) {
			before := busy()
			for i := 0; b.Loop(); i++ {
				p.Run(`async (step) => {
					const scrub = Object.assign(document.querySelector("[name=scrub]"), { value: step });
					scrub.dispatchEvent(new Event("input"));
					await new Promise(requestAnimationFrame);
				}`, (500+i*stride)%1000)
			}
			b.ReportMetric(1000*(busy()-before)/float64(b.N), "cpu-ms/step")
		})
	}
}
