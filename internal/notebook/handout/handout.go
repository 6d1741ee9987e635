// Package handout finds the files that a lesson needs, and strips them for students.
//
// A lesson needs what its teacher lists, what its prose links to or shows, what its
// code reads, and the packages of its own module that it imports. Those are found
// from parsed trees, with no code run. Students get only what their own edition
// needs, and never a file that a cell writes: the teacher's run of a solution may
// have left it there. What this misses shows when the handout is run by itself, and
// the teacher can then list it.
package handout

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A Handout is the files that go with an edition of a lesson.
type Handout struct {
	// Dir is where the notebook runs, from the handout's root. It is "." unless the
	// lesson needs something above its own folder.
	Dir      string
	Files    []File // in the order of their names; the notebook is not among them
	Secrets  bool   // a file has secrets, which students do not get
	Warnings []string
	Folders  []string // the system's paths of those in which a new file could join the handout

	found map[string]File // by their paths from the lesson's folder
}

// A File is one file of a handout, or a folder that its cells write to.
type File struct {
	Name string // slash-separated, from the handout's root
	Mode fs.FileMode
	Size int64
	Data []byte // nil for a folder, and for a file that is left at Path for its size
	Path string
	Use  Use

	doubt error // why it may have secrets that were not found
}

// A Use is the most that a lesson does with a file.
type Use int

// The uses.
const (
	Linked Use = iota + 1 // its prose offers the file
	Shown                 // as a picture, a sound or a film
	Read                  // its cells may need the file
)

// The most that is held in memory of one file, and of one handout.
const (
	maxHeld      = 20 << 20
	maxHeldInAll = 200 << 20
)

// A Folder is where a teacher keeps lessons. It is not for concurrent use.
type Folder struct {
	// Confined leaves out the data that lies outside the folder. A notebook that is
	// not trusted to run must not get such a file published by naming it.
	Confined bool

	dir, abs string
	modules  *modules  // nil until needed
	products *products // likewise
}

// Open returns the folder at a path. It reads nothing yet.
func Open(dir string) *Folder {
	abs, err := filepath.Abs(dir)
	if err != nil {
		abs = dir
	}
	return &Folder{dir: dir, abs: abs}
}

// path returns the system's path for a slash-separated name in the folder.
func (f *Folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// For returns what an edition of one of the folder's lessons needs. It takes the
// teacher's source for either edition.
func (f *Folder) For(teacher *ipynb.Notebook, e edition.Edition) (*Handout, error) {
	s := selection{Folder: f, nb: teacher, edition: e, needs: map[string]Use{}}
	if err := s.choose(); err != nil {
		return nil, err
	}
	h := &Handout{Warnings: s.warnings, Folders: s.folders(), found: map[string]File{}}
	var held int64
	for _, name := range slices.Sorted(maps.Keys(s.needs)) {
		file, secrets, err := f.load(name, e, held < maxHeldInAll)
		if _, unreadable := errors.AsType[*fs.PathError](err); unreadable && e == edition.Teacher {
			h.Warnings = append(h.Warnings, fmt.Sprintf("%s: not handed out: %v", teacher.Name, err))
			continue
		} else if err != nil {
			return nil, err
		}
		if file.doubt != nil && e == edition.Student {
			h.Warnings = append(h.Warnings, fmt.Sprintf("%s: %v", teacher.Name, file.doubt))
		}
		file.Use = s.needs[name]
		h.found[name], h.Secrets, held = file, h.Secrets || secrets, held+int64(len(file.Data))
	}
	f.layOut(h)
	return h, nil
}

// load reads an edition of a file, and reports whether the editions differ.
func (f *Folder) load(name string, e edition.Edition, hold bool) (file File, secrets bool, err error) {
	file.Path = f.path(name)
	info, err := os.Stat(file.Path)
	if err != nil {
		return file, false, err
	}
	file.Mode, file.Size = info.Mode(), info.Size()
	if info.IsDir() || !hold && e == edition.Teacher {
		return file, false, nil
	}
	if file.Size > maxHeld && !notebook.HasExtension(name) {
		return file, false, nil
	}
	data, err := os.ReadFile(file.Path)
	if err != nil {
		return file, false, err
	}
	stripped := data
	if unpackers[extension(name)] != nil {
		var s search
		s.file(file.Path, data, 0)
		file.doubt, err = s.doubt, s.secret
	} else {
		stripped, err = f.strip(name, data)
	}
	secrets = err != nil || !slices.Equal(data, stripped)
	if e == edition.Student {
		if err != nil {
			return file, true, err
		}
		data = stripped
	}
	if hold || secrets {
		file.Data, file.Size = data, int64(len(data))
	}
	return file, secrets, nil
}

// strip returns the student's edition of a file.
func (f *Folder) strip(name string, data []byte) ([]byte, error) {
	if !f.isNotebook(name) {
		return edition.ApplyToFile(f.path(name), data)
	}
	nb, err := notebook.Parse(f.path(name), data)
	if err != nil {
		return nil, err
	}
	if nb, err = edition.Apply(nb, edition.Student); err != nil {
		return nil, err
	}
	return notebook.Marshal(name, nb)
}

// isNotebook reports whether a file is a lesson, or what a run or Jupyter made of one.
func (f *Folder) isNotebook(name string) bool {
	if notebook.IsMarkdown(name) {
		return notebook.IsLesson(os.DirFS(f.path(path.Dir(name))), path.Base(name))
	}
	return notebook.HasExtension(name)
}

// Union returns one handout for all the lessons that the folder's handouts are for.
func (f *Folder) Union(handouts ...*Handout) *Handout {
	all := &Handout{found: map[string]File{}}
	for _, h := range handouts {
		maps.Copy(all.found, h.found)
		all.Secrets = all.Secrets || h.Secrets
	}
	f.layOut(all)
	return all
}

// layOut roots a handout at the nearest folder that has all its files.
func (f *Folder) layOut(h *Handout) {
	up := 0
	for name := range h.found {
		up = max(up, (len(name)-len(trimParents(name)))/len("../"))
	}
	h.Dir = "."
	for dir := f.abs; up > 0; dir, up = filepath.Dir(dir), up-1 {
		h.Dir = path.Join(filepath.Base(dir), h.Dir)
	}
	for name, file := range h.found {
		file.Name = path.Join(h.Dir, name)
		h.Files = append(h.Files, file)
	}
	slices.SortFunc(h.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
}

func trimParents(name string) string {
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}

// notFound finds a line in which Go, a shell or Windows says that a file is missing.
var notFound = regexp.MustCompile(`(?im)^.*(?:no such file|cannot find the (?:file|path)).*$`)

// Lacks reads the output of a lesson that ran on its handout. It returns the files
// that the lesson missed, and that the teacher's folder has.
func (f *Folder) Lacks(h *Handout, output string) []string {
	var names []string
	for _, line := range notFound.FindAllString(output, 100) {
		for phrase := range strings.SplitSeq(line, ": ") {
			// The name follows a verb, and may have spaces.
			for rest, more := phrase, true; more; _, rest, more = strings.Cut(rest, " ") {
				name, ok := cleanName(strings.Trim(rest, `'"‘’`))
				_, given := h.found[name]
				if _, err := os.Stat(f.path(name)); ok && err == nil && !given && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// HowToList tells a teacher how to hand out a file.
func HowToList(name string) string {
	return fmt.Sprintf(`if students should have it, add "gridbook": {"files": [%q]} to the notebook's metadata`, name)
}
