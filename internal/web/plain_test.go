package web_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/charts"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/display/markup"
)

const (
	chartOf = `const chartOf = (i) => echarts.getInstanceByDom(figure(i).querySelector(".gridbook-canvas"));`

	// misplaced lists the words of a figure that are missing, cut by its edge, or touching another.
	misplaced = `(i, wanted) => {` + chartOf + `
		written.clear();
		figure(i).view.draw();
		const chart = chartOf(i), faults = wanted.filter((word) => !written.has(word)).map((word) => "no " + word);
		const words = chart.getZr().storage.getDisplayList(true).filter((e) => e.type === "tspan").map((e) => {
			const box = e.getBoundingRect().clone(), turn = e.getComputedTransform();
			box.applyTransform(turn);
			return { text: e.style.text, box, slanted: turn && Math.abs(turn[0] * turn[1]) > 0.01 };
		});
		for (const [n, { text, box, slanted }] of words.entries()) {
			if (box.x < -1 || box.y < -1 || box.x + box.width > chart.getWidth() + 1 ||
				box.y + box.height > chart.getHeight() + 1) faults.push(text + " is cut");
			const near = Object.assign(box.clone(),
				{ x: box.x - 2, width: box.width + 4, y: box.y + 3, height: box.height - 6 });
			const other = words.slice(0, n).find((w) => w.box.intersect(near) && !(slanted && w.slanted));
			if (other) faults.push(text + " touches " + other.text);
		}
		return faults.join("; ");
	}`
)

func wordsInSight(t *testing.T, b *browser.Browser) {
	exhibits := slices.Concat(chartsWithAxes(), chartsWithoutAxes(), figuresOfOnesOwn())
	var list []markup.Chart
	for _, e := range exhibits {
		list = append(list, e.chart)
	}
	p := show(t, b, list...)
	for _, width := range []int{1100, 375} {
		p.Resize(width, 800)
		for i, e := range exhibits {
			if faults := p.Run(misplaced, i, e.words); faults != "" {
				t.Errorf("%T %d, %d pixels wide: %s", e.chart, i, width, faults)
			}
		}
	}
	p.Axe()
}

func sizesAndThemes(t *testing.T, b *browser.Browser) {
	with := func(wanted opts.Initialization) markup.Chart {
		return newBar().SetGlobalOptions(echarts.WithInitializationOpts(wanted))
	}
	p := show(t, b,
		with(opts.Initialization{Width: "400px", Height: "200px", Theme: "chalk"}),
		with(opts.Initialization{Width: "100%", Height: "25vh", Theme: "westeros"}),
		with(opts.Initialization{Width: "5000px", Theme: "our school"}),
		newBar().XYReversal().SetGlobalOptions(titled("Sideways")))
	const look = `(i) => {` + chartOf + `
		const chart = chartOf(i), { color, backgroundColor } = chart.getOption();
		const width = chart.getWidth() === figure(i).clientWidth ? "all" : chart.getWidth();
		return [width, chart.getHeight(), color[0], backgroundColor].join(" ");
	}`
	expect(t, p, look, "400 200 #fc97af #293441", 0)
	expect(t, p, look, "all 200 #516b91 transparent", 1)
	expect(t, p, look, "all 500 #5470c6 transparent", 2)
	expect(t, p, `() => figure(2).querySelector(".gridbook-note").textContent`,
		"The theme “our school” is not known here.")
	expect(t, p, `() => {`+chartOf+` return chartOf(3).getOption().yAxis[0].data }`, `["insertion","merge","quick"]`)
}

func scales(t *testing.T, b *browser.Browser) {
	values := charts.Named("n", []float64{0, 1234.5, -2})
	p := show(t, b,
		charts.Lines("", []int{2019, 2020, 2021}, values).Log(),
		charts.Lines("", []int{0, 10, 100}, values).LogX(),
		charts.Lines("", []int{20190101, 20190102, 20190103}, values))
	const note = `(i) => figure(i).querySelector(".gridbook-note")?.textContent ?? ""`
	expect(t, p, note, "2 values of 0 or less have no place on a logarithmic scale: see the table.", 0)
	expect(t, p, note, "1 value of 0 or less has no place on a logarithmic scale: see the table.", 1)
	expect(t, p, note, "", 2)
	expect(t, p, `() => [written.has("2,019"), written.has("20.2M"), written.has("20,190,102")]`, "[false,false,true]")
	point(p, `() => figure().querySelector("canvas").getBoundingClientRect()`)
	p.Until(`() => figure().querySelector(".gridbook-canvas").textContent === "2020n1,234.5"`)
}

func tappedTooltips(t *testing.T, b *browser.Browser) {
	p := b.NewPage(t)
	p.Resize(375, 1400)
	if err := (proto.EmulationSetTouchEmulationEnabled{Enabled: true}).Call(p); err != nil {
		t.Fatal(err)
	}
	lines := charts.Lines("Lines", []int{1, 2, 3}, charts.Named("n", []int{4, 5, 6}))
	p.Go(save(t, exported(t, `<meta name="viewport" content="width=device-width">`+
		figures(t, charts.Heatmap("Heat", [][]int{{7}}), lines, newPie()))))
	p.Drawn()
	tap := func(box string) {
		at := p.MustEval(`() => { const b = ` + box + `; return [b.x + b.width * 0.55, b.y + b.height / 2] }`).Arr()
		p.Touch.MustTap(at[0].Num(), at[1].Num())
	}
	const open = `(i, want) => want === [...figure(i).querySelectorAll(".gridbook-tip, .gridbook-canvas > div + div")]
		.some((tip) => tip.textContent !== "" &&
			tip.checkVisibility({ visibilityProperty: true, opacityProperty: true }))`
	for i := range 3 {
		middle := fmt.Sprintf(`figure(%d).querySelector("canvas").getBoundingClientRect()`, i)
		for _, closer := range []string{middle, `document.querySelector(".gridbook-title").getBoundingClientRect()`} {
			tap(middle)
			p.Until(open, i, true)
			tap(closer)
			p.Until(open, i, false)
		}
	}
}

func heatmapsAndGraphs(t *testing.T, b *browser.Browser) {
	own := figuresOfOnesOwn()
	p := show(t, b, own[0].chart, own[1].chart, own[2].chart, charts.Heatmap("", [][]int{{-9, 0}}))
	const ends = `() => [colourOf(0, 0), colourOf(0, 3), colourOf(0, 2), colourOf(0, 0, 3), colourOf(0, 1, 3)].join()`
	expect(t, p, ends, "#fdf3c4,#5b9fe0,#39414f,#fdf3c4,#5b9fe0")
	for box, want := range map[string]string{
		`figure(0).view.cellBox(0, 2)`: "Row 1, column 3|wall",
		`figure(1).view.cellBox(0, 1)`: "Ana Popescu, tile|−0.333333",
	} {
		point(p, `() => `+box)
		p.Until(`(want) => (`+tooltip+`)() === want`, want)
	}
	point(p, `() => {
		figure(2).scrollIntoView();
		const [a, c] = ["A", "C"].map((name) => figure(2).view.nodeBox(name));
		return new DOMRect((a.x + a.right + c.x + c.right) / 4, (a.y + a.bottom + c.y + c.bottom) / 4);
	}`)
	p.Until(`() => (` + tooltip + `)() === "A → C|2"`)
	p.SetDark(true)
	p.Until(`() => colourOf(0, 3) === "#2a6eb8"`)
}

// The file holds figures as the first release saved them in notebooks.
func savedFigures(t *testing.T, b *browser.Browser) {
	saved, err := os.ReadFile("testdata/figures-v1.html")
	if err != nil {
		t.Fatal(err)
	}
	p := b.Open(t, save(t, exported(t, string(saved))))
	if n := p.Drawn(); n != 6 {
		t.Fatalf("%d figures are drawn", n)
	}
	expect(t, p, `(words) => words.filter((w) => !written.has(w))`, "[]",
		[]string{"+5", "Ana", "2,3", "+3", "1A", "1,3", "calls", "4,321", "slice"})
}

// TestCharts tries charts as teachers write them, in one Chromium.
func TestCharts(t *testing.T) {
	b := browser.Start(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *browser.Browser)
	}{
		{"words are whole and apart, on a desk and on a phone", wordsInSight},
		{"sizes, themes and XYReversal are kept", sizesAndThemes},
		{"scales write years and say what they leave out", scales},
		{"a tapped tooltip closes", tappedTooltips},
		{"heatmaps and graphs", heatmapsAndGraphs},
		{"figures of version 1 still draw", savedFigures},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, b) })
	}
}
