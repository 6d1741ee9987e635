package export

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/engine/proc"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/inline"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/notebook/standin"
	"gridbook/internal/page"
)

// A stage makes editions ready to run. The teacher's runs in the teacher's folder.
// Each student's runs in a temporary one that has only its handout: so its page can
// show nothing that students do not get, and a handout that cannot run is found out.
type stage struct {
	options     Options
	anyLanguage bool        // a notebook that cannot be run is no error
	guard       *proc.Guard // owns the temporary folders, which go even if the export is killed
	recorder    standin.Recorder
}

func newStage(options Options) (*stage, error) {
	guard, err := proc.NewGuard()
	return &stage{options: options, guard: guard}, err
}

func (st *stage) close() { _ = st.guard.Close() }

// editions returns the edition of each source.
func (st *stage) editions(ctx context.Context, sources []Source) ([]Source, error) {
	editions := make([]Source, len(sources))
	for i, s := range sources {
		var err error
		if editions[i], err = st.edition(ctx, s); err != nil {
			return nil, err
		}
	}
	return editions, nil
}

// edition returns the edition of a source, with its handout.
func (st *stage) edition(ctx context.Context, s Source) (Source, error) {
	s.stage, s.teacher = st, s.Notebook
	e := st.options.Edition
	if format := st.options.Format; format == page.Worksheet || format == page.Slides && e == edition.Student {
		s.teacher = withoutNotes(s.teacher, st.options)
	}
	var err error
	switch run := st.options.Run; {
	case e == edition.Student && st.options.NoRun:
		err = standin.Refuse(s.teacher)
	case e == edition.Student:
		run.Engine.Dir = s.Dir
		s.teacher, err = st.recorder.Add(ctx, s.teacher, run)
	}
	if err != nil {
		return s, err
	}
	if s.Notebook, err = edition.Apply(s.teacher, e); err != nil {
		return s, err
	}
	if err := runner.Runnable(s.teacher); err != nil && !st.options.NoRun && !st.anyLanguage {
		return s, err
	}
	folder := handout.Folder{Engine: st.options.Run.Engine, Confined: st.options.NoRun}
	folder.Engine.Dir = s.Dir
	if s.Handout, err = folder.For(ctx, s.teacher, e); err != nil {
		return s, err
	}
	s.secrets = s.Handout.Secrets || edition.Differ(s.teacher)
	s.Warnings = slices.Concat(s.Warnings, s.Handout.Warnings)
	if e == edition.Student {
		s.Warnings = append(s.Warnings, edition.Doubts(s.Notebook)...)
		if err := s.Handout.Unlisted(); err != nil {
			s.Warnings = append(s.Warnings, err.Error())
		}
		for i, c := range s.Notebook.Cells {
			if c.Type == ipynb.Markdown {
				s.Notebook.Cells[i].Source = inline.Clear(c.Source) // a solution may have given the values
			}
		}
	}
	if st.options.NoRun {
		s.Warnings = append(s.Warnings, runner.Unfilled(s.Notebook)...)
	}
	return s, nil
}

// A tempFolder stands in for a teacher's folder. It has the same path under its root,
// so that a handout's files above the lesson have their places too.
type tempFolder struct{ root, dir string }

func (st *stage) newFolder(teachers string) (tempFolder, error) {
	abs, err := filepath.Abs(teachers)
	if err != nil {
		return tempFolder{}, err
	}
	root, err := st.guard.TempDir()
	return tempFolder{root, filepath.Join(root, strings.TrimPrefix(abs, filepath.VolumeName(abs)))}, err
}

func (t tempFolder) remove() {
	if t.root != "" {
		_ = os.RemoveAll(t.root) // the guard tries again
	}
}

// explain adds to a failure in the folder what the handout lacks, and has it name
// the teacher's files in place of their temporary copies.
func (t tempFolder) explain(err error, h *handout.Handout) error {
	err = errors.Join(err, h.Lacks(err.Error()))
	return explained{err, strings.ReplaceAll(err.Error(), t.root, "")}
}

// An explained error has a message of its own.
type explained struct {
	cause   error
	message string
}

func (e explained) Error() string { return e.message }
func (e explained) Unwrap() error { return e.cause }
