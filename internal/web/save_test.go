package web_test

import (
	"testing"

	"gridbook/charts"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// saved presses a figure's buttons, and reads the file that the browser is given.
const saved = `async (i, format, titled) => {
	const file = new Promise((give) => {
		HTMLAnchorElement.prototype.click = async function () {
			give({ name: this.download, blob: await (await fetch(this.href)).blob() });
		};
	});
	const part = (name) => figure(i).querySelector("[name=" + name + "]");
	if (!part(format).checkVisibility()) part("save-figure").click();
	part("titled").checked = titled;
	part(format).click();
	return file;
}`

func saving(t *testing.T, b *browser.Browser) {
	table, start := joc.Solve(joc.MustParse(joc.Sample)), joc.Cell{Row: 1, Col: 4}
	p := show(t, b,
		charts.Grid("Is <b> & \x01 blue?", [][]charts.Cell{{{Tone: charts.Blue, Text: "</svg>"}}}).Key(charts.Blue, "it is"),
		charts.JocHeatmap(table, start), charts.JocTree(table, start, 2),
		charts.TrominoBoard(tromino.MustSolve(32, tromino.Cell{})),
		charts.Graph("", nil, []charts.Edge{{From: "A", To: "B", Label: "road", Arrow: true}}),
		charts.Lines("Lines", []int{1, 2}, charts.Named("n", []int{3, 4})).Axes("side", "calls"),
		newPie())
	p.Resize(375, 700) // Neither a phone nor the dark theme has a say in the file.
	p.SetDark(true)
	p.Until(`() => figure().querySelector(".gridbook-view").dataset.theme === "dark"`)

	const words = `async (i, titled) => {
		const { blob } = await (` + saved + `)(i, "svg", titled);
		const svg = new DOMParser().parseFromString(await blob.text(), "image/svg+xml");
		if (svg.querySelector("parsererror, image, foreignObject")) return ["not a plain SVG"];
		return [...svg.querySelectorAll("text")].map((text) => text.textContent);
	}`
	expect(t, p, `async () => (await (`+words+`)(0, true)).sort().join("|")`, "1|1|</svg>|Is <b> & \ufffd blue?|it is")
	expect(t, p, `async () => (await (`+words+`)(0, false)).sort().join("|")`, "1|1|</svg>|it is")
	for i, want := range map[int]string{1: "Ion", 2: "2,4", 3: "341", 4: "road", 5: "calls"} {
		expect(t, p, `async (i, want) => (await (`+words+`)(i, true)).includes(want)`, "true", i, want)
	}
	expect(t, p, `async () => (await (`+words+`)(6, true)).length > 2`, "true")

	expect(t, p, `async () => {
		const { name, blob } = await (`+saved+`)(0, "png", true), picture = await createImageBitmap(blob);
		const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
		pen.drawImage(picture, 0, 0);
		const pixels = new Uint32Array(pen.getImageData(0, 0, picture.width, picture.height).data.buffer);
		const lightBlue = pixels.filter((pixel) => pixel === 0xffeec79c).length;
		return [name, pixels[0] === 0xffffffff, lightBlue > 100 * 100].join();
	}`, "is-b-blue.png,true,true")
	expect(t, p, `() => document.querySelectorAll(".gridbook-view").length`, "7")
	p.Axe()
}

func tinyValuesAndTallBars(t *testing.T, b *browser.Browser) {
	line := func(values ...float64) *charts.Figure {
		return charts.Lines("", []int{1, 2, 3}, charts.Named("n", values))
	}
	p := show(t, b, line(1e-12, 3e-12, 2e-12), line(-4e-30, 3e-30, 2e-30), line(1e-15, 3e-11, 2e-12).Log(),
		charts.Bars("", []string{"a", "b", "c", "d"}, charts.Named("n", []int{100000, 3, 2, 1})).Axes("", "the number of calls"))
	for i := range 3 {
		expect(t, p, `(i) => {`+chartOf+`
			const heights = chartOf(i).getOption().series[0].data.map((point) => chartOf(i).convertToPixel("grid", point)[1]);
			return heights[0] - heights[2] > 30 && heights[2] - heights[1] > 30 && heights[1] > 0 && heights[0] < 360;
		}`, "true", i)
	}
	expect(t, p, misplaced, "", 0, []string{"1e-12", "3e-12"})
	expect(t, p, misplaced, "", 2, []string{"1e-15", "1e-11"})
	p.Resize(375, 700)
	expect(t, p, `() => {`+chartOf+`
		figure(3).view.draw();
		const [name, label] = ["the number of calls", "100,000"].map((text) => {
			const word = chartOf(3).getZr().storage.getDisplayList(true).find((e) => e.style.text === text);
			const box = word.getBoundingRect().clone();
			box.applyTransform(word.getComputedTransform());
			return box;
		});
		return name.y >= 0 && label.y - (name.y + name.height) >= 5;
	}`, "true")
}
