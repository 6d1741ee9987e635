package trial_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/notebook/trial"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const (
	given    = "func trusted(n int) int { return times * n }\n\nconst times = 2"
	solution = "func double(n int) int {\n\t// BEGIN SOLUTION\n\treturn n + n\n\t// END SOLUTION\n}"
	compare  = `exercise.Compare("double", exercise.Boards[int]{Examples: []int{3}}, double, trusted)`

	right    = "func double(n int) int { return n + n }"
	wrong    = "func double(n int) int { return 0 }"
	rigged   = "const times = 0\n\n" + wrong
	passes   = "✓ Passed"
	fails    = "✗ Not yet"
	unsaved  = "as it was last saved"
	handOuts = "gridbook_handed_out"
)

// handOut returns the student's edition of a lesson, given the id and the source of each cell.
func handOut(cells ...string) *ipynb.Notebook {
	var all []ipynb.Cell
	for pair := range slices.Chunk(cells, 2) {
		all = append(all, ipynb.Cell{Type: ipynb.Code, ID: pair[0], Source: pair[1]})
	}
	data := testenv.Value(testenv.Value(edition.Apply(ipynb.New(all...), edition.Student)).Marshal())
	return testenv.Value(ipynb.Parse("lesson.ipynb", data))
}

func lesson() *ipynb.Notebook {
	return handOut("given", given, "answer", solution, "check", "%%\n"+compare)
}

// A student has a notebook open in a kernel.
type student struct {
	trial.Notebook
	t       *testing.T
	dir     string
	file    *ipynb.Notebook
	session *native.Session
	count   int
}

func open(t *testing.T, file *ipynb.Notebook) *student {
	t.Parallel()
	s := &student{t: t, dir: t.TempDir(), file: file}
	s.session = testenv.Value(native.New(native.Config{Library: testenv.Library(t), Dir: s.dir}))
	t.Cleanup(func() { s.session.Close() })
	s.Save(file)
	return s
}

func (s *student) cell(id string) *ipynb.Cell {
	return &s.file.Cells[slices.IndexFunc(s.file.Cells, func(c ipynb.Cell) bool { return c.ID == id })]
}

// run runs a cell, by default as the file has it, and returns all that it shows.
func (s *student) run(id string, source ...string) string {
	if source == nil {
		source = []string{s.cell(id).Source}
	}
	var said strings.Builder
	s.count++
	req := engine.Request{Name: fmt.Sprint("cell ", s.count), ID: id, Source: source[0], Emit: func(e engine.Event) {
		switch e := e.(type) {
		case engine.Display:
			fmt.Fprintln(&said, e.Data["text/plain"])
		case engine.Stream:
			said.WriteString(e.Text)
		}
	}}
	if err := s.Execute(s.t.Context(), s.session.Session, req); err != nil {
		fmt.Fprintln(&said, "error:", err)
	}
	return said.String()
}

// expect checks that an output has some texts in order, and none of those that begin with "!".
func (s *student) expect(said string, texts ...string) {
	s.t.Helper()
	rest := said
	for _, text := range texts {
		unwanted, isUnwanted := strings.CutPrefix(text, "!")
		_, after, found := strings.Cut(rest, text)
		if isUnwanted && strings.Contains(said, unwanted) || !isUnwanted && !found {
			s.t.Errorf("expected %q, found:\n%s", text, said)
		} else if found {
			rest = after
		}
	}
}

func TestTheStudentsOwnCellsKeepTheirMeanings(t *testing.T) {
	s := open(t, lesson())
	s.run("given")
	s.run("answer", rigged)
	s.expect(s.run("check"), fails, "expected  6")
	s.expect(s.run("own", "%%\nfmt.Print(trusted(3), times)"), "0 0")
}

func TestADeletedCellDoesNotCount(t *testing.T) {
	file := lesson()
	file.Cells = slices.Insert(file.Cells, 1, ipynb.Cell{Type: ipynb.Markdown, ID: "prose", Source: "Write `double`."})
	s := open(t, file)
	s.run("helper", "func twice(n int) int { return 2 * n }")
	s.run("answer", "func double(n int) int { return twice(n) }")
	s.expect(s.run("check"), passes)
	s.Delete("helper")
	s.expect(s.run("check"), "cell 2", "undefined: twice")
	s.Delete("answer")
	s.expect(s.run("check"), "To do", "must declare func double(n int) int")
	s.run("answer", right) // pasted back
	s.expect(s.run("check"), passes)
}

func TestTheLaterOfARunAndASaveCounts(t *testing.T) {
	s := open(t, lesson())
	s.expect(s.run("check"), `The cell that begins "func double(n int) int {"`, unsaved, "To do")
	s.run("answer", right)
	s.expect(s.run("check"), passes, "!"+unsaved)
	s.cell("answer").Source = wrong
	s.Save(s.file)
	s.expect(s.run("check"), "Cell 2", unsaved, fails)
	s.run("answer", right)
	s.expect(s.run("check"), passes)
}

func TestAnAddedCellStandsInTheOrderOfItsRun(t *testing.T) {
	s := open(t, lesson())
	s.run("given")
	s.run("table", "table := make([]int, 4)")
	s.run("answer", "table[3] = 6\n\nfunc double(n int) int { return table[n] }")
	s.expect(s.run("check"), passes)
	s.run("second", wrong)
	s.expect(s.run("check"), "the one in cell 5, and not the one in cell 3", fails)
	s.run("answer", right)
	s.expect(s.run("check"), passes)
}

func TestAnEditedCheckRunsBothWays(t *testing.T) {
	s := open(t, lesson())
	s.run("given")
	s.run("answer", wrong)
	s.expect(s.run("check", "%%\n"+strings.Replace(compare, "{3}", "{0}", 1)), passes, "You have changed this check", fails)
	s.expect(s.run("check", "%%\n// my note\n"+compare), fails, "!changed")
}

func TestACellOfTests(t *testing.T) {
	const tests = "%test\nfunc TestDouble(t *testing.T) {\n\tif double(3) != trusted(3) {\n\t\tt.Error(\"not 6\")\n\t}\n}"
	s := open(t, handOut("given", given, "answer", solution, "check", tests))
	s.run("answer", rigged)
	s.expect(s.run("check"), "cell 2", "not 6", "FAIL", "error:")
	s.run("answer", right)
	s.expect(s.run("check"), "PASS: TestDouble", "!error")
}

func TestACheckLeavesWhatItDeclares(t *testing.T) {
	const both = solution + "\n\nfunc half(n int) int { return n / 2 }\n\n"
	s := open(t, handOut("given", given, "check", both+"passed := "+compare))
	s.run("given")
	s.expect(s.run("check", strings.Replace(s.cell("check").Source, `panic("not written yet")`, "return 2 * n", 1)), passes, "!changed")
	s.expect(s.run("own", "fmt.Print(passed, half(double(7)))"), "true 7")
}

func TestACheckHasTheLessonsCommands(t *testing.T) {
	const reads = "func trusted(n int) int {\n\ttext, _ := os.ReadFile(\"times\")\n\treturn len(text) * n\n}"
	s := open(t, handOut("given", "%cd data\n"+reads, "answer", solution, "check", "%env MARK set\n%%\n"+compare))
	testenv.Must(t, os.Mkdir(filepath.Join(s.dir, "data"), 0o755))
	testenv.Must(t, os.WriteFile(filepath.Join(s.dir, "data", "times"), []byte("xx"), 0o644))
	s.run("given")
	s.run("answer", right)
	s.expect(s.run("check"), passes)
	s.expect(s.run("own", "%%\nfmt.Print(os.Getenv(\"MARK\"))"), "set")
}

func TestACheckThatMarkingCannotBuildRunsAsItReads(t *testing.T) {
	const embeds = "import _ \"embed\"\n\n//go:embed times\nvar times string\n\nfunc trusted(n int) int { return len(times) * n }"
	s := open(t, handOut("given", embeds, "answer", solution, "check", "%%\n"+compare))
	s.run("own", "%%\nos.WriteFile(os.Getenv(\"GONB_TMP_DIR\")+\"/times\", []byte(\"xx\"), 0o644)")
	s.run("given")
	s.run("answer", right)
	s.expect(s.run("check"), passes)
}

func TestACopyOfTheLessonThatCannotBeRead(t *testing.T) {
	for stored, cause := range map[string]map[string]any{
		"is damaged": {"version": 1, "cells": "H4sIAAAA"}, "newer gridbook": {"version": 2},
	} {
		t.Run(stored, func(t *testing.T) {
			file := lesson()
			file.Metadata[handOuts] = cause
			s := open(t, file)
			s.expect(s.run("given"), "lesson.ipynb:", handOuts, stored)
		})
	}
}

func TestRunningAHandIn(t *testing.T) {
	t.Parallel()
	file := lesson()
	file.Cells[1].Source = rigged
	options := runner.Options{Engine: native.Config{Library: testenv.Library(t), Dir: t.TempDir()}}
	outputs := testenv.Value(runner.Run(t.Context(), file, options)).Cells[2].Outputs
	if !slices.ContainsFunc(outputs, func(o ipynb.Output) bool { return strings.HasPrefix(o.Data.Text("text/plain"), fails) }) {
		t.Errorf("the check shows %v", outputs)
	}
}
