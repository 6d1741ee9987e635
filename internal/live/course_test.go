package live_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/live"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/ipynb"
)

// A pageCell is a Cell of internal/live/web/run/api.d.ts.
type pageCell struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Source string `json:"source"`
}

// Every cell of the course that can run in a page gives there, from file://, what it gives in the kernel.
// The checks are left to TestCourse in ./web, which passes each.
func TestCourseGivesTheKernelsOutput(t *testing.T) {
	chromium := browser.Start(t)
	paths, err := notebook.Lessons(filepath.Join(testenv.Root(), "notebooks"))
	testenv.Must(t, err)
	// One tab runs all the lessons, since the tools take a while to warm.
	var course live.Lesson
	for _, path := range paths {
		for _, c := range codeCells(t, path) {
			course.Cells = append(course.Cells, c.Source)
		}
	}
	p := tab{chromium.Open(t, writeSite(t, pageFor(t, t.TempDir(), course)))}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			cells, kernel := codeCells(t, path), newSession(t, t.TempDir())
			compared := 0
			for _, c := range cells {
				want := runInKernel(t, kernel, c)
				if strings.HasPrefix(c.ID, "check-") {
					continue
				}
				var got result
				p.call(t, &got, `(cells, id) => run(cells, id, {timeout: 0})`, cells, c.ID)
				if got.Error != nil && got.Error.Name == engine.Unsupported && engine.CannotRun(c.Source) != "" {
					continue
				}
				compared += len(want.Outputs)
				diff := cmp.Diff(want.Error, got.Error) + cmp.Diff(shown(want.Outputs), shown(got.Outputs))
				if diff != "" {
					t.Errorf("%s, %s (-kernel +page):\n%.2000s", c.Name, c.ID, diff)
				}
			}
			if compared == 0 {
				t.Error("no cell gave any output")
			}
		})
	}
}

func codeCells(t testing.TB, path string) (cells []pageCell) {
	nb, err := notebook.ReadFile(path)
	testenv.Must(t, err)
	for _, c := range nb.Cells {
		if c.Type == ipynb.Code && !c.HasTag("skip-execution") {
			cells = append(cells, pageCell{c.ID, fmt.Sprint("cell ", c.Number), c.Source})
		}
	}
	return cells
}

// runInKernel runs a cell natively, and returns what a page would, but for verdicts and faults.
func runInKernel(t testing.TB, session *native.Session, c pageCell) (r result) {
	err := session.Execute(t.Context(), engine.Request{Name: c.Name, Source: c.Source, Emit: func(event engine.Event) {
		switch e := event.(type) {
		case engine.Stream:
			r.Outputs = append(r.Outputs, output{Type: "stream", Name: e.Name, Text: e.Text})
		case engine.Display:
			display := output{Type: "display", Data: e.Data, ID: e.ID, Update: e.Update, Result: e.Result}
			r.Outputs = append(r.Outputs, display)
		case engine.Clear:
			r.Outputs = append(r.Outputs, output{Type: "clear"})
		}
	}})
	if err != nil {
		data, err := json.Marshal(err)
		testenv.Must(t, err)
		testenv.Must(t, json.Unmarshal(data, &r.Error))
	}
	return r
}

// shown returns outputs as a reader is left with them, whatever the batches and the ids of displays.
func shown(outputs []output) (all []output) {
	for _, o := range outputs {
		last := len(all) - 1
		switch earlier := slices.IndexFunc(all, func(old output) bool { return old.ID == o.ID }); {
		case o.Update && earlier >= 0:
			all[earlier].Data = o.Data
		case o.Type == "stream" && last >= 0 && all[last].Name == o.Name:
			all[last].Text += o.Text
		default:
			all = append(all, o)
		}
	}
	for i := range all {
		all[i].ID = ""
	}
	return all
}
