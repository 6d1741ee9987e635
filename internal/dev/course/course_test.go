package course

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// A lesson is a built-in notebook, and what testdata says about it.
type lesson struct {
	name   string
	path   string
	source *ipynb.Notebook
	facts  *txtar.Archive
}

func lessons(t *testing.T) []lesson {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "notebooks", "*.ipynb"))
	var all []lesson
	for _, path := range paths {
		if !ipynb.IsLesson(path) {
			continue
		}
		l := lesson{name: strings.TrimSuffix(filepath.Base(path), ".ipynb"), path: path}
		var err error
		if l.source, err = ipynb.ReadFile(path); err != nil {
			t.Fatal(err)
		}
		// A new lesson needs no archive until it has a number or an exercise.
		facts, _ := os.ReadFile(filepath.Join("testdata", l.name+".txtar"))
		l.facts = txtar.Parse(facts)
		all = append(all, l)
	}
	if len(all) == 0 {
		t.Fatal("found no lessons")
	}
	return all
}

func eachLesson(t *testing.T, test func(*testing.T, lesson)) {
	for _, l := range lessons(t) {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			test(t, l)
		})
	}
}

// files returns the archive's files in a folder, as code cells with their names as ids.
func (l lesson) files(folder string) []ipynb.Cell {
	var cells []ipynb.Cell
	for _, f := range l.facts.Files {
		if id, ok := strings.CutPrefix(f.Name, folder+"/"); ok {
			cells = append(cells, ipynb.Cell{Type: ipynb.Code, ID: id, Source: string(f.Data)})
		}
	}
	return cells
}

// exercises returns the names of the functions to write. Exercise NAME has the
// cells ex-NAME and check-NAME.
func (l lesson) exercises() []string {
	var names []string
	for _, c := range l.source.Cells {
		if name, ok := strings.CutPrefix(c.ID, "ex-"); ok && c.Type == ipynb.Code {
			names = append(names, name)
		}
	}
	return names
}

var runs sync.Map // lesson and edition → func() (*ipynb.Notebook, error)

// ran returns an edition with its outputs, which all tests share. The teacher's
// is followed by the proof cells.
func (l lesson) ran(t *testing.T, e edition.Edition) *ipynb.Notebook {
	t.Helper()
	testenv.Slow(t) // not inside once, where a skip would make the other tests panic
	once, _ := runs.LoadOrStore(l.name+string(e), sync.OnceValues(func() (*ipynb.Notebook, error) {
		nb, err := edition.Apply(l.source, e)
		if err != nil {
			return nil, err
		}
		if nb = nb.Clone(); e == edition.Teacher {
			nb.Cells = append(nb.Cells, l.files("proof")...)
		}
		return run(t, nb)
	}))
	nb, err := once.(func() (*ipynb.Notebook, error))()
	if err != nil {
		t.Fatal(err)
	}
	return nb
}

// run runs a notebook in an empty folder, and fails if it leaves a file there.
func run(t *testing.T, nb *ipynb.Notebook) (*ipynb.Notebook, error) {
	t.Helper()
	dir := t.TempDir()
	out, err := runner.Run(context.Background(), nb, runner.Options{
		Engine:  native.Config{Library: testenv.Library(t), Dir: dir},
		Timeout: 2 * time.Minute,
	})
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		return nil, fmt.Errorf("the lesson leaves %s in its folder", left[0].Name())
	}
	return out, err
}

func cell(t *testing.T, nb *ipynb.Notebook, id string) *ipynb.Cell {
	t.Helper()
	for i := range nb.Cells {
		if nb.Cells[i].ID == id {
			return &nb.Cells[i]
		}
	}
	t.Fatalf("no cell has the id %q", id)
	return nil
}

// shown returns a cell's streams, and its displays in one form.
func shown(c *ipynb.Cell, mime string) string {
	var b strings.Builder
	for _, o := range c.Outputs {
		b.WriteString(o.Text + o.Data.Text(mime) + "\n")
	}
	return b.String()
}

// squeeze makes each run of white space one space.
func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }
