// Package handout chooses the files that go with a lesson, and strips them for students.
//
// An edition's handout is what its prose links to, what the teacher lists, the
// packages that the go command says it needs, and the files that its code opens by
// their whole names, or that are samples in its folders of tests. Nothing else is inferred.
// A dot file, another lesson, a file that
// a cell creates by name and one that only secrets name must be listed by their own names.
//
// The student's handout is all that students get, and that public checks may read.
// The teacher's is the same rule applied to the teacher's edition, with "hidden-files":
// it is all that hidden tests may read. What the rule misses shows when the lesson is
// run on its handout alone, and [Handout.Lacks] then gives the line that lists it.
package handout

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/kernel_ext/exercise/contest"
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

	selection *selection      // nil in a union
	found     map[string]File // by their paths from the lesson's folder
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

// For returns the handout of an edition of one of the folder's lessons. It takes the
// teacher's source for either edition.
func (f Folder) For(ctx context.Context, teacher *ipynb.Notebook, e edition.Edition) (*Handout, error) {
	s := &selection{Folder: f, teacher: teacher, edition: e, chosen: map[string]Use{}}
	if err := s.choose(ctx); err != nil {
		return nil, err
	}
	h := &Handout{Warnings: s.warnings, Folders: s.folders(), selection: s, found: map[string]File{}}
	h.Secrets = s.list.hidden != nil || s.hasSecretTests
	var held int64
	for _, name := range slices.Sorted(maps.Keys(s.chosen)) {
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
		file.Use = s.chosen[name]
		h.found[name], h.Secrets, held = file, h.Secrets || secrets, held+int64(len(file.Data))
	}
	for _, dir := range s.withheld {
		note := File{Size: int64(len(contest.WithheldText)), Data: []byte(contest.WithheldText), Path: f.path(dir), Use: Read}
		h.found[path.Join(dir, contest.Withheld)] = note
	}
	f.layOut(h)
	return h, nil
}

// load reads an edition of a file, and reports whether the editions differ.
func (f Folder) load(name string, e edition.Edition, hold bool) (file File, secrets bool, err error) {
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
func (f Folder) strip(name string, data []byte) ([]byte, error) {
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

// Union returns one handout for some lessons of one folder. There must be one.
func Union(handouts ...*Handout) *Handout {
	all := &Handout{found: map[string]File{}}
	for _, h := range handouts {
		maps.Copy(all.found, h.found)
		all.Secrets = all.Secrets || h.Secrets
	}
	handouts[0].selection.layOut(all)
	return all
}

// layOut roots a handout at the nearest folder that has all its files.
func (f Folder) layOut(h *Handout) {
	up := 0
	for name := range h.found {
		up = max(up, (len(name)-len(trimParents(name)))/len("../"))
	}
	h.Dir = "."
	for dir := f.abs(); up > 0; dir, up = filepath.Dir(dir), up-1 {
		h.Dir = path.Join(filepath.Base(dir), h.Dir)
	}
	for name, file := range h.found {
		file.Name = path.Join(h.Dir, name)
		h.Files = append(h.Files, file)
	}
	slices.SortFunc(h.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
}
