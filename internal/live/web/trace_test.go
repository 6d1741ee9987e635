package web_test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

var watchAll = flag.Bool("watch-all", false, "have TestCourse try the wrong answer to every exercise, and watch it fail")

// watch follows a wrong answer to its fault, given the selector of its check's outputs.
func (s student) watch(id, check string) {
	s.t.Helper()
	s.click(check + " [name=watch]")
	s.settle()
	s.sees(check+" .gbx-status", "on the smallest board found on which it fails")
	s.sees(check+" .gbt-code", "func "+strings.TrimPrefix(id, "ex-")+"(")
	s.click(check + " [name=last]")
	s.sees(check+" [data-ending=bad]", "your answer")
	s.sees(in(id, ".gbl-status"), "Not yet")
	s.t.Log(s.text(check+" .gbx-count"), strings.Join(strings.Fields(s.text(check+" .gbx-story")), " "))
}

// traces uses the Trace button in the tour.
func (s student) traces() {
	s.t.Helper()
	s.click(in("declare", "[name=trace]"))
	s.settle()
	s.sees(in("declare", ".gbl-note"), "nothing to trace")

	s.click(in("use", "[name=trace]"))
	s.settle()
	s.has(in("use", ".gbs:focus"))
	s.keys(input.PageDown)
	s.sees(in("use", ".gbx-status"), "squares(8) begins.")
	s.sees(in("use", ".terminal"), "side 8 gives 64 squares")

	s.rewrite("ex-lightSquares", "func lightSquares(side int) int { return lightSquares(side) }")
	s.click(in("ex-lightSquares", "[name=trace]"))
	s.settle()
	s.click(in("check-lightSquares", "[name=last]"))
	s.sees(in("check-lightSquares", ".gbt-ending"), "calls itself without end")
	s.sees(in("check-lightSquares", ".gbs"), "only the first 5000 steps")
}

// BenchmarkTrace times a new cell from the click on Run to its output, and from the click on
// Trace to its player, turn about. The cell fills a 20×20 table in 2,000 steps.
func BenchmarkTrace(b *testing.B) {
	const cell = "%%\nvar t [20][20]int\nfor i := range 20 {\nfor j := range 20 {\n" +
		"sum := i + j\nsum *= 3\nsum %= NUMBER\nt[i][j] = sum\n}\n}\nfmt.Println(t[19][19], NUMBER)"
	const click = `async (code, name, shown) => {
		const cell = document.querySelector("[data-gridbook-cell=hello]"), number = String(Date.now());
		const wait = () => new Promise((go) => setTimeout(go, 5));
		cell.scrollIntoView();
		while (!cell.querySelector(".cm-content")) await wait();
		cell.querySelector(".cm-content").focus();
		document.execCommand("selectAll");
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", code.replaceAll("NUMBER", number));
		await new Promise((go) => setTimeout(go, 100));
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
		const start = performance.now();
		cell.querySelector("[name=" + name + "]").click();
		const isDone = () => cell.querySelector(".terminal")?.textContent.includes(number) && cell.querySelector(shown);
		while (!isDone()) await wait();
		return performance.now() - start;
	}`
	site := exportLive(b, filepath.Join(testenv.Root(), "notebooks", "00-tour.ipynb"))
	p := browser.Start(b).Open(b, filepath.Join(site, "00-tour.html"))
	run := func(button, shown string) float64 {
		defer time.Sleep(time.Second) // in which the page builds the cell ahead of a run that never comes
		return p.Timeout(runTime).MustEval(click, cell, button, shown).Num()
	}
	run("run", ".terminal")
	run("trace", ".gbt-line")
	var plain, traced float64
	for b.Loop() {
		plain, traced = plain+run("run", ".terminal"), traced+run("trace", ".gbt-line")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain/float64(b.N), "run-ms")
	b.ReportMetric(traced/float64(b.N), "trace-ms")
	b.ReportMetric(traced/plain, "ratio")
}
