package export

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/inline"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/page"
)

// A stage makes editions ready to run. The teacher's runs in the teacher's folder.
// The student's runs in a temporary one that has only its handout: so its page can
// show nothing that students do not get, and a handout that cannot run is found out.
type stage struct {
	options     Options
	anyLanguage bool // a notebook that cannot be run is no error

	folders map[string]*handout.Folder
	scratch string // empty until a student's edition needs it
}

func (st *stage) close() {
	if st.scratch != "" {
		_ = os.RemoveAll(st.scratch)
	}
}

// editions returns the edition of each source.
func (st *stage) editions(sources []Source) ([]Source, error) {
	editions := make([]Source, len(sources))
	for i, s := range sources {
		var err error
		if editions[i], err = st.edition(s); err != nil {
			return nil, err
		}
	}
	for i := range editions {
		if err := st.isolate(&editions[i]); err != nil {
			return nil, err
		}
	}
	return editions, nil
}

// edition returns the edition of a source, with its handout.
func (st *stage) edition(s Source) (Source, error) {
	teacher, e := s.Notebook, st.options.Edition
	var err error
	if s.Notebook, err = edition.Apply(teacher, e); err != nil {
		return s, err
	}
	if err := runner.Runnable(teacher); err != nil && !st.options.NoRun && !st.anyLanguage {
		return s, err
	}
	if st.folders == nil {
		st.folders = map[string]*handout.Folder{}
	}
	if s.folder = st.folders[s.Dir]; s.folder == nil {
		s.folder = handout.Open(s.Dir)
		s.folder.Confined, st.folders[s.Dir] = st.options.NoRun, s.folder
	}
	if s.Handout, err = s.folder.For(teacher, e); err != nil {
		return s, err
	}
	s.secrets = s.Handout.Secrets || edition.Differ(teacher)
	s.Warnings = slices.Concat(s.Warnings, s.Handout.Warnings)
	if e == edition.Student {
		s.Warnings = append(s.Warnings, edition.Doubts(s.Notebook)...)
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

// isolate moves a student's edition to a copy of its handout. The temporary folder
// mirrors the whole path, so that lessons which share a file still do.
func (st *stage) isolate(s *Source) error {
	if st.options.Edition != edition.Student {
		return nil
	}
	dir, err := filepath.Abs(s.Dir)
	if err == nil && st.scratch == "" {
		st.scratch, err = os.MkdirTemp("", "gridbook-handout-")
	}
	if err != nil {
		return err
	}
	s.scratch = st.scratch
	s.Dir = filepath.Join(st.scratch, strings.TrimPrefix(dir, filepath.VolumeName(dir)))
	return s.Handout.Write(s.handoutRoot())
}

// handoutRoot returns the folder that the names of the handout's files start from.
func (s Source) handoutRoot() string {
	root := s.Dir
	for dir := s.Handout.Dir; dir != "."; dir = path.Dir(dir) {
		root = filepath.Join(root, "..")
	}
	return root
}

// lacks returns a message for each file of the teacher's that a student's edition
// missed, given what it printed or failed with.
func (s Source) lacks(output string) []string {
	var messages []string
	for _, name := range s.folder.Lacks(s.Handout, output) {
		messages = append(messages,
			fmt.Sprintf("%s: the student edition runs without %s: %s", s.Notebook.Name, name, handout.HowToList(name)))
	}
	return messages
}

// explain adds to the failure of a student's edition what its handout lacks, and has
// it name the teacher's files in place of their temporary copies.
func (s Source) explain(err error) error {
	lines := append([]string{strings.ReplaceAll(err.Error(), s.scratch, "")}, s.lacks(err.Error())...)
	return explained{err, strings.Join(lines, "\n")}
}

// An explained error has a message of its own.
type explained struct {
	cause   error
	message string
}

func (e explained) Error() string { return e.message }
func (e explained) Unwrap() error { return e.cause }

// printed returns the text of a notebook's outputs.
func printed(nb *ipynb.Notebook) string {
	var b strings.Builder
	for _, c := range nb.Cells {
		for _, o := range c.Outputs {
			b.WriteString(o.Text + o.Data.Text("text/plain") + strings.Join(o.Traceback, "\n") + "\n")
		}
	}
	return b.String()
}

// The most that a page's zip holds in one file and in all, and in a file that the
// page offers by a link as well.
const (
	maxZipped      = 20 << 20
	maxZippedInAll = 50 << 20
	maxZippedTwice = 1 << 20
)

// download returns a zip of the notebook and its handout, or the zero File if the
// notebook needs nothing. It also returns warnings.
func (s Source) download(nb *ipynb.Notebook) (page.File, []string, error) {
	var files []handout.File
	var warnings []string
	var total int64
	for _, f := range s.Handout.Files {
		switch {
		case f.Use == handout.Linked && f.Size > maxZippedTwice:
		case f.Size > maxZipped || total+f.Size > maxZippedInAll:
			warnings = append(warnings, fmt.Sprintf(
				"%s: the page's zip lacks %s, as it holds up to %d MB a file and %d MB in all",
				nb.Name, f.Name, maxZipped>>20, maxZippedInAll>>20))
		default:
			files, total = append(files, f), total+f.Size
		}
	}
	if files == nil {
		return page.File{}, warnings, nil
	}
	own, err := notebookFile(s.Handout.Dir, nb)
	if err != nil {
		return page.File{}, nil, err
	}
	name := notebook.Stem(path.Base(own.Name))
	files = slices.DeleteFunc(files, func(f handout.File) bool { return f.Name == own.Name })
	data, err := handout.Zip(name, append(files, own))
	return page.File{Name: name + ".zip", Data: data}, warnings, err
}

// notebookFile returns a notebook without outputs, as a file in a folder of a handout.
func notebookFile(dir string, nb *ipynb.Notebook) (handout.File, error) {
	data, err := nb.WithoutOutputs().Marshal()
	return handout.File{Name: path.Join(dir, notebook.Stem(filepath.Base(nb.Name))+".ipynb"), Data: data}, err
}

// offers returns a line that tells the teacher which files a page publishes, or "".
func (s Source) offers() string {
	const most = 12
	var names []string
	for _, f := range s.Handout.Files {
		if f.Use == handout.Read && f.Mode&fs.ModeDir == 0 {
			names = append(names, f.Name)
		}
	}
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("%s hands out %s", page.Name(s.Notebook.Name), strings.Join(names, ", "))
}
