package live_test

import (
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/live"
)

// A trial replaces an answer of the tromino lesson, and runs cells as a student would. In the
// answer, NUMBER stands for a number that is new each time, so that it is in no cache.
type trial struct {
	name, answer string
	run          []string // ids
	shows        string
}

const (
	answerID = "ex-possible"
	checkID  = "check-possible"
)

var trials = []trial{
	{"checked answer", `func possible(n int, hole tromino.Cell) bool {
	return n != NUMBER && n%3 != 0 && (n != 5 || hole.Row%2 == 0 && hole.Col%2 == 0)
}`, []string{answerID, checkID}, "✓ Passed."},
	{"compile error", "func possible(n int, hole tromino.Cell) bool { return m != NUMBER }",
		[]string{answerID}, "undefined: m"},
	{"fmt program", "%%\nfmt.Println(\"got\", NUMBER)", []string{answerID}, "got "},
}

// pause is the time between runs, in which a student would be typing. Nothing is built ahead in it.
const pause = 300 * time.Millisecond

// warmUps is how many runs of each trial go untimed.
const warmUps = 3

// BenchmarkPage times the same cells in a page in Chromium and in the kernel's engine, turn
// about, and reports medians. Give it a count, as in -benchtime 15x.
func BenchmarkPage(b *testing.B) {
	chromium, dir := browser.Start(b), b.TempDir()
	cells := codeCells(b, filepath.Join(testenv.Root(), "notebooks", "02-tromino.ipynb"))
	at := func(id string) int { return slices.IndexFunc(cells, func(c pageCell) bool { return c.ID == id }) }
	kernel := newSession(b, dir)
	for _, c := range cells[:at(checkID)+1] {
		runInKernel(b, kernel, c)
	}
	p := tab{chromium.Open(b, writeSite(b, pageFor(b, dir, live.Lesson{})))}

	// try returns the milliseconds that a trial takes in the page and in the kernel.
	try := func(b *testing.B, tr trial) (inPage, inKernel float64) {
		cells[at(answerID)].Source = strings.ReplaceAll(tr.answer, "NUMBER", strconv.Itoa(1e6+rand.IntN(1e9)))
		var got, want result
		for _, id := range tr.run {
			got = result{}
			p.call(b, &got, `(cells, id) => run(cells, id)`, cells, id)
			inPage += got.Milliseconds
		}
		time.Sleep(pause)
		start := time.Now()
		for _, id := range tr.run {
			want = runInKernel(b, kernel, cells[at(id)])
		}
		inKernel = time.Since(start).Seconds() * 1000
		if !strings.Contains(got.String(), tr.shows) || got.String() != want.String() {
			b.Fatalf("want %q from both; the page gave %s\nand the kernel %s", tr.shows, got, want)
		}
		time.Sleep(pause)
		return inPage, inKernel
	}

	var load float64
	p.call(b, &load, `async () => { const t = performance.now(); await runner.load(); return performance.now() - t }`)
	first, _ := try(b, trials[0])
	for i, tr := range trials {
		b.Run(tr.name, func(b *testing.B) {
			for range warmUps {
				try(b, tr)
			}
			var inPage, inKernel []float64
			for b.Loop() {
				ours, theirs := try(b, tr)
				inPage, inKernel = append(inPage, ours), append(inKernel, theirs)
			}
			report(b, "page-ms", inPage, "kernel-ms", inKernel)
			if i == 0 {
				b.ReportMetric(load, "load-ms")
				b.ReportMetric(first, "first-run-ms")
				b.ReportMetric(chromium.PeakMemory(b), "peak-MB")
			}
		})
	}
}

// BenchmarkExport times an unchanged export of the course with --live and without, turn about.
func BenchmarkExport(b *testing.B) {
	testenv.Assets(b)
	binary, dir := testenv.Binary(b), b.TempDir()
	export := func(args ...string) float64 {
		cmd := exec.Command(binary, append([]string{"export", "--edition=student"}, args...)...)
		cmd.Dir = dir
		start := time.Now()
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		return time.Since(start).Seconds() * 1000
	}
	export("--live", "-o=live")
	export("-o=plain")
	var with, without []float64
	for b.Loop() {
		with, without = append(with, export("--live", "-o=live")), append(without, export("-o=plain"))
	}
	report(b, "live-ms", with, "plain-ms", without)
}

// report reports the medians of two series, and the ratio of the first to the second.
func report(b *testing.B, unit string, times []float64, peerUnit string, peerTimes []float64) {
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(0, "ns/op") // which would count both, and the pauses
	b.ReportMetric(median(times), unit)
	b.ReportMetric(median(peerTimes), peerUnit)
	b.ReportMetric(median(times)/median(peerTimes), "ratio")
}
