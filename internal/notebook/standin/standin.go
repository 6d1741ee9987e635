// Package standin lets a public check use a function that students do not get.
//
// It adds to the teacher's lesson, beside each such function, a public cell with a stand-in:
// one of the same name and type that has only a table of answers. The table is what the real
// function answers when the students' edition runs with the teacher's solutions, so it knows
// nothing of hidden tests. Editions, the handout and marking then treat the lesson as any other.
//
// An exercise may be its own reference, which then means the teacher's solution to it.
// That is first copied to a secret function.
package standin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/check/calls"
	"gridbook/internal/engine/proc"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

// maxTable bounds a function's answers, in bytes, well below what a hand-in may have of code.
const maxTable = 300 << 10

// A Recorder remembers each lesson's last tables, so that a change to prose runs no cell. Its zero value is ready.
type Recorder struct {
	last sync.Map // from a lesson's name to its recording
}

type recording struct {
	sum    [sha256.Size]byte // of all that the run depended on
	tables []string
}

// Add returns a teacher's lesson with its stand-ins. If it needs any, its cells are run.
func (r *Recorder) Add(ctx context.Context, teacher *ipynb.Notebook, options runner.Options) (*ipynb.Notebook, error) {
	l, err := read(teacher)
	if err != nil || len(l.secrets) == 0 {
		return teacher, err
	}
	files, err := handout.Folder{Engine: options.Engine}.For(ctx, teacher, edition.Student)
	if err != nil {
		return nil, err
	}
	nb, h := l.forRecording(), sha256.New()
	for _, c := range nb.Cells {
		fmt.Fprintf(h, "%q", c.Source)
	}
	for _, f := range files.Files {
		fmt.Fprintf(h, "%q %d %q", f.Name, f.Size, f.Data)
	}
	remembered, _ := r.last.Load(teacher.Name)
	last, _ := remembered.(recording)
	if sum := [sha256.Size]byte(h.Sum(nil)); last.sum != sum {
		if last.tables, err = l.record(ctx, nb, files, options); err != nil {
			return nil, err
		}
		r.last.Store(teacher.Name, recording{sum, last.tables})
	}
	return l.withStandIns(last.tables), nil
}

// Refuse returns an error if a lesson needs a stand-in, for when no cell may be run.
func Refuse(teacher *ipynb.Notebook) error {
	l, err := read(teacher)
	if err != nil || len(l.secrets) == 0 {
		return err
	}
	return l.errorf(l.secrets[0], "students need the answers of %s, which only a run can work out: leave out --no-run")
}

// record runs the lesson on the students' files, and returns a table for each secret.
func (l *lesson) record(
	ctx context.Context, nb *ipynb.Notebook, files *handout.Handout, options runner.Options,
) (tables []string, err error) {
	guard, err := proc.NewGuard()
	if err != nil {
		return nil, err
	}
	defer guard.Close()
	folder, errFolder := guard.TempDir()
	root, errRoot := guard.TempDir()
	run := runner.Options{Engine: options.Engine, Timeout: options.Timeout, AllowErrors: true}
	run.Engine.Dir = filepath.Join(root, filepath.FromSlash(files.Dir))
	run.Engine.Env = append(slices.Clip(run.Engine.Env), calls.Variable+"="+folder)
	if err := cmp.Or(errFolder, errRoot); err != nil {
		return nil, err
	}
	if err := files.WriteSolved(ctx, nb, run.Engine.Dir); err != nil {
		return nil, err
	}
	if nb, err = runner.Run(ctx, nb, run); err != nil {
		return nil, err
	}
	if err := failure(nb); err != nil {
		return nil, errors.Join(err, files.Lacks(err.Error()))
	}
	for i, s := range l.secrets {
		file, _ := os.ReadFile(filepath.Join(folder, fmt.Sprint(i))) // there is none if it was never called
		if tables = append(tables, calls.Table(file)); len(tables[i]) > maxTable {
			return nil, l.errorf(s, "the answers of %s to the public checks take %d KB, expected at most %d KB: "+
				"make the largest boards hidden tests", len(tables[i])>>10, maxTable>>10)
		}
	}
	return tables, nil
}

// failure returns the first fault of a cell that uses a secret function, after which that may lack answers.
func failure(nb *ipynb.Notebook) error {
	var cells []*cell.Cell
	ownFault := check.Verdict{Status: check.Failed, Message: "The check of "}.Text()
	for _, c := range nb.Cells {
		code, _ := cell.Parse("", c.Source)
		cells = append(cells, code)
		for _, o := range c.Outputs {
			fault := o.Data.Text("text/plain")
			if o.Type == ipynb.Error && !c.HasTag("raises-exception") {
				fault = cmp.Or(strings.Join(o.Traceback, "\n"), o.ErrorValue)
			} else if !strings.HasPrefix(fault, ownFault) {
				continue
			}
			if cell.NewGraph(cells, nil).Reach(code.Decls()...).Packages[cell.StandInImport.Path] {
				return fmt.Errorf("%s: cell %d fails with your solutions and the students' files:\n%s",
					nb.Where(c, 1), c.Number, fault)
			}
		}
	}
	return nil
}
