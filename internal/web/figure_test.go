package web_test

import (
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/charts"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/display/markup"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

const (
	lightBlue = "#9cc7ee"
	darkBlue  = "#2b6099"
	tooltip   = `() => [...document.querySelectorAll(".gridbook-tip:not([hidden]) > *")]
		.map((line) => line.textContent).join("|")`
)

func blueCell() *charts.Figure { return charts.Grid("Blue", [][]charts.Cell{{{Tone: charts.Blue}}}) }

func everyFigure(t *testing.T, b *browser.Browser) {
	table, start := joc.Solve(joc.MustParse(joc.Sample)), joc.Cell{Row: 1, Col: 4}
	tiling := tromino.MustSolve(8, tromino.Cell{Row: 2, Col: 2})
	fill := crossword.MustParse(crossword.Sample).Fill([]string{"stood"})
	counts := charts.Named("first", []int{0, 4321})
	list := []markup.Chart{
		charts.JocBoard(table.Board), charts.JocHeatmap(table, start), charts.JocTree(table, start, 2),
		charts.TrominoBoard(tiling), charts.TrominoTree(tiling),
		charts.CrosswordGrid(fill), charts.CrosswordGraph(fill),
		charts.Lines("Lines", []int{2, 4}, counts, charts.Named("second", []int{1, 2})).Log().LogX().
			Axes("side", "calls"),
		charts.Bars("Bars", []string{"a long name for a puzzle", "b"}, counts, counts).Log(),
		charts.Grid("", nil), charts.Lines[int]("", nil), charts.CrosswordGraph(crossword.MustParse(".#").Empty()),
		echarts.NewPie().AddSeries("pie", []opts.PieData{{Name: "slice", Value: 1}}),
	}
	p := show(t, b, list...)
	expect(t, p, `(words) => words.filter((w) => !written.has(w))`, "[]",
		[]string{"B", "−2", "Ion", "S3", "2,4", "21", "8×8", "t", "1A", "stood",
			"second", "calls", "4,321", "0", "slice"})
	expect(t, p, `() => figure(1).querySelector("[role=img]").ariaLabel.slice(0, 23)`, "Who wins from each cell")
	expect(t, p, `() => document.querySelectorAll("details[open]").length`, "0")

	p.Resize(375, 700)
	p.SetDark(true)
	p.Until(`() => [...document.querySelectorAll(".gridbook-view")].every((v) =>
		v.dataset.theme === "dark" && v.querySelector("canvas").getBoundingClientRect().right <= 375)`)
	p.Run(`() => document.querySelectorAll("summary").forEach((s) => s.click())`)
	expect(t, p, `() => figure(1).querySelector("table").innerText.includes("−2 Ion")`, "true")
	expect(t, p, `() => document.documentElement.scrollWidth <= innerWidth`, "true")
	expect(t, p, `() => { const b = figure(3).view.cellBox(7, 7);
		return b.width === b.height && b.width > 30 }`, "true")
	p.Axe()
}

func themes(t *testing.T, b *browser.Browser) {
	p := show(t, b, blueCell())
	becomes := func(colour string) { p.Until(`(want) => colourOf(0, 0) === want`, colour) }
	becomes(lightBlue)
	p.Axe()
	p.SetDark(true)
	becomes(darkBlue)
	p.Run(`() => { document.documentElement.dataset.theme = "light" }`)
	becomes(lightBlue)
	// JupyterLab changes its theme while the page is hidden.
	p.Run(`async () => {
		document.body.style.display = "none";
		document.body.dataset.jpThemeLight = "false";
		await new Promise(requestAnimationFrame);
		document.body.style.display = "";
	}`)
	becomes(darkBlue)
}

// A page may be hidden and shown again between two frames, unseen by any
// ResizeObserver.
func hiddenBriefly(t *testing.T, b *browser.Browser) {
	p := show(t, b, charts.JocHeatmap(joc.Solve(joc.New(20, 20))))
	p.Resize(375, 1200) // so tall that no scroll bar comes or goes
	const fits = `figure().view.clipBox().right <= 375`
	p.Until(`() => ` + fits)
	p.Run(`async () => {
		for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
		document.body.style.display = "none";
		document.body.dataset.jpThemeLight = "false";
		await null;
		document.body.style.display = "";
	}`)
	p.Until(`() => document.querySelector(".gridbook-view").dataset.theme === "dark"`)
	expect(t, p, `() => `+fits, "true")
}

func printing(t *testing.T, b *browser.Browser) {
	p := show(t, b, blueCell())
	p.SetDark(true)
	expect(t, p, `(html) => {
		document.body.insertAdjacentHTML("beforeend", '<div style="height: 5000px"></div>' + html);
		dispatchEvent(new Event("beforeprint"));
		const onPaper = [colourOf(0, 0), colourOf(0, 0, 1)];
		dispatchEvent(new Event("afterprint"));
		return [...onPaper, colourOf(0, 0, 1)].join();
	}`, lightBlue+","+lightBlue+","+darkBlue, figures(t, blueCell()))
}

func disposal(t *testing.T, b *browser.Browser) {
	p := show(t, b, blueCell())
	expect(t, p, `() => {
		const f = figure(), chart = echarts.getInstanceByDom(f.querySelector(".gridbook-canvas")),
			copy = f.cloneNode(true);
		f.remove();
		const left = [chart.isDisposed(), f.querySelectorAll("canvas").length];
		document.body.append(f, copy);
		return left;
	}`, "[true,0]")
	p.Until(`() => figure(0).view && figure(1).view`)
	expect(t, p, `() => [colourOf(0, 0), colourOf(0, 0, 1), document.querySelectorAll(".gridbook-view").length].join()`,
		lightBlue+","+lightBlue+",2")
}

func hostileWords(t *testing.T, b *browser.Browser) {
	words := []string{"</script><b>", "__f__x__f__", "{a}", "{b|c}", "$x$", "<u>&lt"}
	var series []charts.Series
	var nodes []charts.Node
	var rows []string
	for _, word := range words {
		series = append(series, charts.Named(word, []int{1}))
		nodes = append(nodes, charts.Node{Label: word})
		rows = append(rows, strings.Repeat(".", len(word))+strings.Repeat("#", 12-len(word)), strings.Repeat("#", 12))
	}
	puzzle, err := crossword.New(rows, words)
	if err != nil {
		t.Fatal(err)
	}
	all := strings.Join(words, " ")
	records := echarts.NewBar()
	records.AddDataset(opts.Dataset{Source: []map[string]string{{"color": "__f__document.title = 'ran'__f__"}}})
	p := show(t, b,
		charts.CrosswordGrid(puzzle.Fill(words)).Titled(all, all), charts.CrosswordGraph(puzzle.Empty()),
		charts.Tree(all, charts.Node{Children: nodes}), charts.Bars(all, words, series...),
		echarts.NewPie().AddSeries(all, []opts.PieData{{Name: words[0], Value: 1}}), records)
	expect(t, p, `() => document.title`, "Figures")
	for _, i := range []int{2, 3} {
		expect(t, p, `(i, words) => { written.clear(); figure(i).view.draw();
			return words.filter((w) => !written.has(w)) }`,
			"[]", i, words)
	}
	expect(t, p, `() => figure().querySelector(".gridbook-title").textContent`, all)
	expect(t, p, `(words) => words.filter((w) => !figure(1).querySelector("table").textContent.includes(w))`,
		"[]", words)

	point(p, `() => figure().view.cellBox(0, 0)`)
	p.Until(tooltip)
	expect(t, p, tooltip, "Row 1, column 1|1 across: </script><b>")
	for _, i := range []string{"3", "4"} {
		point(p, `() => { const c = figure(`+i+`).querySelector("canvas");
			c.scrollIntoView(); return c.getBoundingClientRect() }`)
		p.Until(`(i, word) => figure(i).querySelector(".gridbook-canvas").textContent.includes(word)`, i, words[0])
	}
	expect(t, p, `() => document.querySelectorAll("b, u").length`, "0")
}

func restyling(t *testing.T, b *browser.Browser) {
	walls := strings.Repeat("#", 18) + strings.Repeat("\n"+strings.Repeat("#", 20), 19)
	small, large := joc.Solve(joc.MustParse(".B")), joc.Solve(joc.MustParse(".B"+walls))
	colours := []string{"#ff0000", "#ffffff", "#008000"}
	scale := echarts.WithVisualMapOpts(opts.VisualMap{InRange: &opts.VisualMapInRange{Color: colours}})
	twice := string(opts.FuncOpts("p => 'twice: ' + 2 * p.value"))
	own := echarts.NewBar().SetXAxis([]string{"a"}).AddSeries("s", []opts.BarData{{Value: 21}},
		echarts.WithLabelOpts(opts.Label{Show: opts.Bool(true), Formatter: twice}))
	p := show(t, b,
		blueCell().SetGlobalOptions(echarts.WithColorsOpts(opts.Colors{"#123456"}),
			echarts.WithTitleOpts(opts.Title{Title: "Mine", TitleStyle: &opts.TextStyle{FontSize: 30}})),
		charts.JocHeatmap(small).SetGlobalOptions(scale), charts.JocHeatmap(large).SetGlobalOptions(scale), own)
	expect(t, p,
		`() => [colourOf(0, 0), colourOf(0, 0, 1), colourOf(0, 1, 1), colourOf(0, 0, 2), colourOf(0, 1, 2)].join()`,
		"#123456,#008000,#ffffff,#008000,#ffffff")
	expect(t, p, `() => getComputedStyle(document.querySelector(".gridbook-title")).fontSize`, "30px")
	expect(t, p, `() => written.has("twice: 42")`, "true")
}

func zooming(t *testing.T, b *browser.Browser) {
	p := show(t, b, charts.JocHeatmap(joc.Solve(joc.New(100, 100))))
	const (
		centre = `() => figure().view.clipBox()`
		corner = `const box = figure().view.clipBox(),
			cell = figure().view.cellAt({clientX: box.x + 1, clientY: box.y + 1});`
	)
	expect(t, p, `() => { document.body.style.height = "3000px"; return written.has("Ana") }`, "false")
	point(p, centre)
	p.Mouse.MustScroll(0, 60)
	p.Until(`() => scrollY === 60`)
	expect(t, p, `() => figure().view.cellBox(0, 0).width < 8`, "true")

	const control = 2
	at := p.Mouse.Position()
	wheel := proto.InputDispatchMouseEvent{
		Type: proto.InputDispatchMouseEventTypeMouseWheel, X: at.X, Y: at.Y, DeltaY: -100, Modifiers: control,
	}
	if err := wheel.Call(p); err != nil {
		t.Fatal(err)
	}
	p.Until(`() => figure().view.cellBox(0, 0).width >= 8`)
	expect(t, p, `() => scrollY`, "60")

	p.Run(`() => { for (let i = 0; i < 4; i++) document.querySelector("[aria-label='Zoom in']").click() }`)
	expect(t, p, `() => {`+corner+` return [written.has("Ana"), cell.row > 30, cell.col > 30] }`, "[true,true,true]")
	p.Run(`() => document.querySelector(".gridbook-scroller").scrollTo(1e6, 1e6)`)
	p.Until(`() => figure().view.cellBox(99, 99).bottom === figure().view.clipBox().bottom`)
	point(p, `() => figure().view.cellBox(99, 99)`)
	p.Until(`() => (` + tooltip + `)().startsWith("Row 100, column 100|Equal scores: Ana is stuck")`)
	expect(t, p, `() => { figure().view.reveal(0, 0);`+corner+` return [cell.row, cell.col] }`, "[0,0]")

	point(p, `() => figure().view.cellBox(5, 5)`)
	p.Mouse.MustDown("left")
	point(p, `() => figure().view.cellBox(3, 2)`)
	p.Mouse.MustUp("left")
	p.Until(`() => {` + corner + ` return cell.row === 2 && cell.col === 3 }`)
	p.MustElement("[aria-label^=Fit]").MustClick()
	expect(t, p, `() => figure().view.cellBox(0, 0).width < 8`, "true")
}

func viewMethods(t *testing.T, b *browser.Browser) {
	tiling := tromino.MustSolve(4, tromino.Cell{})
	p := show(t, b, charts.TrominoBoard(tiling), charts.TrominoTree(tiling))
	expect(t, p, `() => { const v = figure(1).view, b = v.nodeBox("3");
		return v.nodeAt({clientX: b.x + 5, clientY: b.y + 5}) }`, "3")
	point(p, `() => figure(1).view.nodeBox("3")`)
	p.Until(`() => (` + tooltip + `)() === "2×2 square at (0, 2)|Taken: (1, 2)"`)
	expect(t, p, `async () => {
		const blob = await figure().view.image(), picture = await createImageBitmap(blob);
		return [blob.type, picture.height > 3 * figure().view.clipBox().height];
	}`, `["image/png",true]`)
}

func failures(t *testing.T, b *browser.Browser) {
	newer := strings.Replace(figures(t, blueCell()), `"version":1`, `"version":99`, 1)
	cloud := figures(t, echarts.NewWordCloud().AddSeries("words", []opts.WordCloudData{{Name: "tromino", Value: 3}}))
	p := b.Open(t, save(t, exported(t, newer+cloud+figures(t, blueCell()))))
	p.Until(`() => figure(2).dataset.state === "drawn"`)
	expect(t, p, `() => figure().innerText.includes("made by a newer gridbook")`, "true")
	expect(t, p, `() => /a wordCloud chart needs more[^]*tromino/.test(figure(1).innerText)`, "true")
}

func sandbox(t *testing.T, b *browser.Browser) {
	const report = `<script>setInterval(() => figure().dataset.state &&
		parent.postMessage(colourOf(0, 0), "*"), 20)</script>`
	inner := exported(t, figures(t, blueCell())) + report
	p := b.Open(t, save(t, document(`<script>onmessage = (e) => { document.title = e.data }</script>
		<iframe sandbox="allow-scripts" srcdoc="`+markup.Escape(inner)+`"></iframe>`)))
	p.Until(`(want) => document.title === want`, lightBlue)
}

func maths(t *testing.T, b *browser.Browser) {
	p := b.Open(t, save(t, exported(t, `<gridbook-math data-needs="math" display>\frac{n^2-1}{3} &lt; x</gridbook-math>
		<gridbook-math data-needs="math">\frac{&lt;b&gt;}</gridbook-math>`)))
	expect(t, p, `() => document.querySelector("math[display=block] mfrac").textContent`, "n2−13")
	expect(t, p, `() => document.querySelector("[data-state=failed] math").textContent`, `\frac{<b>}`)
}
