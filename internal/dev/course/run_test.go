package course

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

var callsCheck = regexp.MustCompile(`exercise\.(Compare|Verify|Submit)\(`)

// In the teacher's edition every check passes. In the student's, the exercises
// are to do, and the lesson's own algorithm still passes.
func TestBothEditionsRun(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, e := range []edition.Edition{edition.Teacher, edition.Student} {
			nb := l.ran(t, e)
			for _, c := range nb.Cells {
				for _, o := range c.Outputs {
					if o.Type == ipynb.Error || o.Name == "stderr" {
						t.Errorf("%s, cell %s: %s%s", e, c.ID, o.ErrorValue, o.Text)
					}
				}
				if c.Type != ipynb.Code || !callsCheck.MatchString(c.Source) {
					continue
				}
				want := "✓ Passed."
				if e == edition.Student && strings.HasPrefix(c.ID, "check-") {
					want = "○ To do."
				}
				if got := shown(&c, "text/plain"); !strings.HasPrefix(got, want) {
					t.Errorf("%s, cell %s: want %q, got\n%s", e, c.ID, want, got)
				}
			}
			if saved, err := nb.Marshal(); err != nil || len(saved) > 1e6 {
				t.Errorf("%s: saved with outputs it is %d bytes (%v), want under 1 MB", e, len(saved), err)
			}
		}
	})
}

func TestWrongAnswersFail(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		wrong := l.files("wrong")
		for _, name := range l.exercises() {
			if !slices.ContainsFunc(wrong, func(c ipynb.Cell) bool { return c.ID == "ex-"+name }) {
				t.Errorf("testdata/%s.txtar has no file wrong/ex-%s", l.name, name)
			}
		}
		l.ran(t, edition.Teacher) // so that the lesson's own cells are built only once

		// After the lesson, a learner changes one cell, runs its check, and changes it back.
		nb := l.source.Clone()
		for _, w := range wrong {
			right, check := *cell(t, l.source, w.ID), *cell(t, l.source, checkOf(w.ID))
			right.Source, _, _ = strings.Cut(right.Source, "\n%%")
			w.ID, check.ID, right.ID = "wrong-"+w.ID, "failed-"+w.ID, "right-"+w.ID
			check.Source += "\n%trace"
			nb.Cells = append(nb.Cells, w, check, right)
		}
		nb, err := run(t, nb)
		if err != nil {
			t.Fatal(err)
		}
		for _, w := range wrong {
			check := cell(t, nb, "failed-"+w.ID)
			got := shown(check, "text/plain")
			if !strings.HasPrefix(got, "✗ Not yet.") || !strings.Contains(got, "gives a wrong answer") {
				t.Errorf("a wrong %s gets:\n%s", w.ID, got)
			}
			if hasBoards := l.name != "00-tour"; hasBoards &&
				!strings.Contains(shown(check, "text/html"), "<gridbook-figure") {
				t.Errorf("a wrong %s gets no picture:\n%s", w.ID, got)
			}
			if !strings.Contains(shown(check, "text/html"), "gridbook-trace") {
				t.Errorf("a wrong %s cannot be watched:\n%s", w.ID, got)
			}
			t.Log(got)
		}
	})
}

// checkOf returns the id of the cell that checks the given one. The cell "agree"
// compares a lesson's own algorithm with the solver.
func checkOf(id string) string {
	if name, ok := strings.CutPrefix(id, "ex-"); ok {
		return "check-" + name
	}
	return "agree"
}

// An answer that never returns must not stop Run All.
func TestRunAllOutlivesBadAnswers(t *testing.T) {
	t.Parallel()
	code := func(id, source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Code, ID: id, Source: source} }
	const check = "\n%%\nexercise.Compare(\"f\", exercise.Joc(), f, func(*joc.Board) int { return 0 })"
	nb, err := run(t, ipynb.New(
		code("recurses", "func f(b *joc.Board) int { return 1 + f(b) }"+check),
		code("panics", "func f(b *joc.Board) int {\n\treturn b.Starts[1].Row\n}"+check),
		code("end", "%%\nfmt.Println(\"the end\")"),
	))
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{
		"recurses": `(?s)calls itself without end.*The board that fails`,
		"panics":   `(?s)index out of range .*\(in f, line 2 of its cell\).*The board that fails`,
		"end":      `the end`,
	} {
		if got := shown(cell(t, nb, id), "text/plain"); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("cell %s does not show %s:\n%s", id, want, got)
		}
	}
}
