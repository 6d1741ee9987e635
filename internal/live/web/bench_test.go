package web_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
)

// BenchmarkStudent does six exercises of the tromino lesson in a new browser, as a student who pastes each
// answer and runs it at once. With $GRIDBOOK_PEER, it does the same in a page from that binary.
func BenchmarkStudent(b *testing.B) {
	testenv.Assets(b)
	lesson := filepath.Join(b.TempDir(), "tromino.ipynb")
	write(b, lesson, read(b, filepath.Join(testenv.Root(), "notebooks", "02-tromino.ipynb")))
	answers := slices.DeleteFunc(testenv.Value(edition.Outline(testenv.Value(notebook.ReadFile(lesson)))),
		func(p edition.Part) bool {
			return !slices.Contains(strings.Fields("possible strip level findPiece countTilings program"), strings.TrimPrefix(p.ID, "ex-"))
		})
	for name, binary := range map[string]string{"gridbook": testenv.Binary(b), "peer": os.Getenv("GRIDBOOK_PEER")} {
		if binary == "" {
			continue
		}
		site := b.TempDir()
		export := exec.Command(binary, "export", lesson, "--live", "--edition", "student", "-o", site)
		export.Dir = site
		if out, err := export.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		for _, reading := range []time.Duration{0, 30 * time.Second} {
			b.Run(fmt.Sprint(name, " after reading for ", reading), func(b *testing.B) {
				timeStudent(b, filepath.Join(site, "tromino.html"), answers, reading)
			})
		}
	}
}

func timeStudent(b *testing.B, page string, answers []edition.Part, reading time.Duration) {
	chromium := browser.Start(b)
	s := student{Page: chromium.Open(b, page), t: b}
	check := func(answer edition.Part, note int) float64 {
		code := strings.Replace(withoutMarkers(answer.Public), "{\n", fmt.Sprintf("{\n\t_ = %d\n", note), 1)
		s.focus(answer.ID)
		start := time.Now()
		s.try(answer.ID, code)
		took := time.Since(start)
		s.sees(in(answer.ID, ".gbl-status"), "Passed")
		time.Sleep(time.Second)
		return took.Seconds() * 1000
	}
	s.Run(`(cell) => document.querySelector(cell).scrollIntoView({block: "end"})`, in(answers[0].ID, ".code"))
	time.Sleep(reading)
	b.ReportMetric(check(answers[0], 0), "first-ms")
	for _, answer := range answers[1:] {
		check(answer, 0)
	}
	b.ReportMetric(chromium.PeakMemory(b), "peak-MB")
	var warm []float64
	for note := range 5 {
		warm = append(warm, check(answers[0], 1+note))
	}
	b.ReportMetric(slices.Sorted(slices.Values(warm))[len(warm)/2], "warm-ms")
	b.ReportMetric(0, "ns/op")
}
