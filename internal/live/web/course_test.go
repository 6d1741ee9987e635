package web_test

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// TestCourse does every exercise of the course as a student would, and hands each lesson in. It
// gets some wrong at first, and with -watch-all every one.
func TestCourse(t *testing.T) {
	b := browser.Start(t)
	lessons, err := notebook.Lessons(filepath.Join(testenv.Root(), "notebooks"))
	testenv.Must(t, err)
	site := exportLive(t, lessons...)
	// While this tab has the tools, every lesson finds them as warm as the last one left them.
	first := open(t, b, filepath.Join(exportLive(t, primes()), "primes.html"))
	first.try("hello", "%%")
	for _, lesson := range lessons {
		name := strings.TrimSuffix(filepath.Base(lesson), filepath.Ext(lesson))
		t.Run(name, func(t *testing.T) {
			source, err := notebook.ReadFile(lesson)
			testenv.Must(t, err)
			parts, err := edition.Outline(source)
			testenv.Must(t, err)
			wrong, err := txtar.ParseFile(filepath.Join(testenv.Root(), "internal/dev/course/testdata", name+".txtar"))
			testenv.Must(t, err)

			s := open(t, b, filepath.Join(site, name+".html"))
			if name == "00-tour" {
				s.traces()
			}
			answers := map[string]string{}
			for _, part := range parts {
				switch {
				case part.Role == edition.CodeAnswer && s.hasCheck(part.ID):
					if *watchAll || slices.Contains(watched, part.ID) {
						s.fail(part.ID, wrong)
					}
					answers[part.ID] = withoutMarkers(part.Public)
					s.try(part.ID, answers[part.ID])
					s.sees(checkOf(part.ID), "Passed")
					s.sees(in(part.ID, ".gbl-status"), "Passed")
				case part.Role == edition.CodeAnswer:
					answers[part.ID] = withoutMarkers(part.Public)
					s.try(part.ID, answers[part.ID])
					s.sees(in(part.ID, ".gbl-status"), "Answered")
				case part.Role == edition.WrittenAnswer:
					answers[part.ID] = "What I think of " + part.ID
					s.click(in(part.ID, ".gbl-written :is(textarea, input)"))
					testenv.Must(t, s.InsertText(answers[part.ID]))
				}
			}
			if name == "01-joc" {
				s.savesProgram(answers["ex-program"])
			}
			if len(answers) == 0 {
				t.Fatal("the lesson has no exercise")
			}
			s.sees("[name=progress]", fmt.Sprintf("%d/%[1]d", len(answers)))

			file := s.handIn("Ana")
			handed, err := ipynb.Parse(file, []byte(read(t, file)))
			testenv.Must(t, err)
			for id, answer := range answers {
				holds := func(c ipynb.Cell) bool { return c.ID == id && strings.Contains(c.Source, answer) }
				if !slices.ContainsFunc(handed.Cells, holds) {
					t.Errorf("the hand-in lacks the answer to %s", id)
				}
			}
			if name == "02-tromino" { // Marking builds a lesson's checks anew, so one has to do.
				marked(t, lesson, file)
			}
		})
	}
}

// savesProgram takes the file that the last check offers, and sees the library refused as a judge would.
func (s student) savesProgram(answer string) {
	s.t.Helper()
	if file := read(s.t, s.download(in("check-program", "a[download]"), "main.go")); !strings.Contains(file, answer) {
		s.t.Errorf("main.go lacks the answer:\n%s", file)
	}
	s.try("ex-program", "func program(in io.Reader, out io.Writer) { solve(sample) }")
	s.sees(in("check-program", ".outputs"), "a judge has only Go's standard library")
	s.sees(in("ex-program", ".gbl-status"), "Does not compile")
	s.try("ex-program", answer)
}

// marked has gridbook mark a hand-in whose code is all right. The written answer is left to the teacher.
func marked(t *testing.T, lesson, file string) {
	dir := t.TempDir()
	gridbook(t, "grade", lesson, file, "-o", dir)
	rows, err := csv.NewReader(strings.NewReader(read(t, filepath.Join(dir, "marks.csv")))).ReadAll()
	if err != nil || len(rows) != 2 {
		t.Fatalf("the marks are %q, %v", rows, err)
	}
	for i, column := range rows[0] {
		want := "1"
		switch {
		case i == 0:
			want = "Ana"
		case column == "ex-paper":
			want = ""
		case column == "total", column == "note", column == "file":
			continue
		}
		if got := rows[1][i]; got != want {
			t.Errorf("under %s, the marks have %q, want %q", column, got, want)
		}
	}
	if points := read(t, filepath.Join(dir, "points.csv")); !strings.Contains(points, "What I think of ex-paper") {
		t.Errorf("the teacher does not get the written answer:\n%s", points)
	}
}

// hasCheck reports whether the page checks an answer. In the course, it checks every "ex-NAME".
func (s student) hasCheck(id string) bool {
	s.t.Helper()
	checked := strings.Contains(s.text(in(id, "[name=run]")), "check")
	if !checked && strings.HasPrefix(id, "ex-") {
		s.t.Errorf("the page has no check for %s", id)
	}
	return checked
}

// watched has an exercise of the tour, and one of each problem. The kernel and the marker fail the wrong answers to all.
var watched = []string{"ex-lightSquares", "ex-packed", "ex-strip", "ex-forced"}

// checkOf returns the selector of the outputs of an exercise's check, once they are up to date.
func checkOf(id string) string {
	return in(strings.Replace(id, "ex-", "check-", 1), ".outputs:not([data-stale])")
}

// fail tries the wrong answer that the course's tests have, and watches it fail.
func (s student) fail(id string, wrong *txtar.Archive) {
	s.t.Helper()
	i := slices.IndexFunc(wrong.Files, func(f txtar.File) bool { return f.Name == "wrong/"+id })
	if i < 0 {
		s.t.Fatalf("there is no wrong answer to %s", id)
	}
	check := checkOf(id)
	s.try(id, string(wrong.Files[i].Data))
	s.sees(check, "Not yet")
	s.sees(in(id, ".gbl-status"), "Not yet")
	if figure := check + " gridbook-figure"; s.Run(`(f) => !!document.querySelector(f)`, figure) == "true" {
		s.Run(`(f) => document.querySelector(f).scrollIntoView()`, figure)
		s.has(figure + "[data-state=drawn]")
	} else if !strings.Contains(s.text(check), "side ") { // Only the tour's exercise has no board.
		s.t.Errorf("a wrong %s gets no picture:\n%s", id, s.text(check))
	}
	s.watch(id, check)
}

func withoutMarkers(source string) string {
	lines := slices.Collect(strings.Lines(source))
	isMarker := func(line string) bool { return strings.Contains(line, " SOLUTION") }
	return strings.Join(slices.DeleteFunc(lines, isMarker), "")
}
