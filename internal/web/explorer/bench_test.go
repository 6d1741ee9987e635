package explorer_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

type benchmarkBoard struct {
	problem, text string
	side          int
	tool          string // the control that makes a click an edit
}

// benchmarkBoards are a 20×20 board of each problem, and the judge's largest.
func benchmarkBoards() []benchmarkBoard {
	return []benchmarkBoard{
		{"joc", joc.Random(1, 20, 20).String(), 20, "tool=#"},
		{"joc", joc.Random(1, 100, 100).String(), 100, "tool=#"},
		{"tromino", tromino.Random(1, 20).String(), 20, "mode=edit"},
		{"tromino", tromino.Random(1, 64).String(), 64, "mode=edit"},
		{"crossword", crossword.Random(1, 20, 20).String(), 20, "tool=blocks"},
		{"crossword", crossword.Random(1, 49, 49).String(), 49, "tool=blocks"},
	}
}

// stopwatch runs in the page before its scripts. A time ends when the frame that
// shows the result has been painted.
const stopwatch = `
	const painted = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
	window.times = [];
	let start;
	for (const type of ["pointerdown", "keydown"]) addEventListener(type, (event) => { start = event.timeStamp }, true);
	new MutationObserver((changes) => {
		for (const {target, attributeName} of changes) {
			if (attributeName === "data-state") painted((now) => {
				window.first ??= now; if (target.frame) window.ready ??= now;
			});
			if (attributeName === "data-busy" && start && !target.hasAttribute("data-busy")) {
				const from = start;
				start = 0;
				painted((now) => times.push(now - from));
			}
		}
	}).observe(document, {subtree: true, attributeFilter: ["data-state", "data-busy"]});
`

// BenchmarkExplorers prints a table of the times that a user waits. Run it with
// -benchtime=1x.
func BenchmarkExplorers(b *testing.B) {
	chromium := browser.Start(b)
	table := "| board | page | first drawing | solver ready | edit to redraw | a step |\n" +
		"| --- | --- | --- | --- | --- | --- |\n"
	for _, board := range benchmarkBoards() {
		b.Run(fmt.Sprint(board.problem, board.side), func(b *testing.B) { table += measure(b, chromium, board) })
	}
	fmt.Print("\n", table, "\n")
}

// measure returns a board's row of the table.
func measure(b *testing.B, chromium *browser.Browser, board benchmarkBoard) string {
	path := writePage(b, board.problem, board.text)
	info, err := os.Stat(path)
	testenv.Must(b, err)

	var u *user
	var first, ready []float64
	for range 3 {
		if u != nil {
			testenv.Must(b, u.Close())
		}
		p := chromium.NewPage(b)
		p.Resize(1100, 1000)
		_, err := p.EvalOnNewDocument("{" + stopwatch + "}")
		testenv.Must(b, err)
		p.Go(path)
		u = use(b, p, "", 0)
		u.until(`window.ready`)
		first, ready = append(first, u.number(`window.first`)), append(ready, u.number(`window.ready`))
	}

	u.press(board.tool)
	edit := u.timed(func(i int) {
		// Each cell is clicked twice where that toggles it, so half the boards have an answer.
		if board.problem == "tromino" {
			i *= 2
		}
		cell := u.cell(1+i/2*7%(board.side-1), 1+i/2*3%(board.side-1))
		u.hover(cell)
		before := u.board()
		if u.drag(cell); u.board() == before {
			b.Fatalf("a click did not change the %s board", board.problem)
		}
	})

	u.press("reset", "mode=step")
	if board.problem == "crossword" {
		u.press("strategy=arcs")
	}
	u.press("scrub") // half-way
	step := u.timed(func(int) { u.keys(input.PageDown) })
	testenv.Must(b, u.Close())

	return fmt.Sprintf("| %s, %d×%[2]d | %.2f MB | %.0f ms | %.0f ms | %.0f ms | %.0f ms |\n",
		board.problem, board.side, float64(info.Size())/1e6, median(first), median(ready), edit, step)
}

// timed returns the median time, in milliseconds, from an input event to its result.
func (u *user) timed(action func(i int)) float64 {
	var times []float64
	for i := range 15 {
		// A search would share the processor.
		u.until(`!$("[name=cancel]").checkVisibility() || void $("[name=cancel]").click()`)
		u.eval(`new Promise((done) => setTimeout(done, 60)).then(() => { times.length = 0 })`)
		action(i)
		u.until(`times.length > 0`)
		times = append(times, u.number(`times[0]`))
	}
	return median(times)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
