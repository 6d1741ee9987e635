package handout

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// This file finds what the rule has missed. It hands out nothing: the teacher decides.

// notFound finds a line in which Go, a shell or Windows says that a file is missing.
var notFound = lazy.Regexp(`(?im)^.*(?:no such file|cannot find the (?:file|path)).*$`)

// Lacks reads the output of a lesson that ran on its handout. If that tells of missing
// files which the teacher's folder has, it returns an error with the line that lists them.
// A file that the teacher keeps back is meant to be missing.
func (h *Handout) Lacks(output string) error {
	var names []string
	for _, line := range notFound().FindAllString(output, 1000) {
		for phrase := range strings.SplitSeq(line, ": ") {
			// The name follows a verb, and may have spaces.
			for rest, more := phrase, true; more; _, rest, more = strings.Cut(rest, " ") {
				name, ok := cleanName(strings.Trim(rest, `'"‘’`))
				if ok && h.isUndecided(name) && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return h.ask("the handout lacks %s, which the lesson needs", names)
}

// isUndecided reports whether the teacher has a file that is neither handed out nor kept back.
func (h *Handout) isUndecided(name string) bool {
	s := h.selection
	for given := range h.found {
		if strings.HasPrefix(given+"/", name+"/") {
			return false
		}
	}
	return (s.isFile(name) || s.isDir(name)) && !s.isKeptBack(name) && !s.isNotebook(name)
}

// ask returns nil if there are no names. The format says what is wrong with them.
func (h *Handout) ask(format string, names []string) error {
	if len(names) == 0 {
		return nil
	}
	nb := h.selection.teacher
	fault := nb.Name + ": " + fmt.Sprintf(format, strings.Join(names, ", "))
	if h.selection.edition != edition.Student {
		return fmt.Errorf("%s. To give that to the hidden tests alone, %s\nIf students need it too, list it under %q",
			fault, howToList(nb, hiddenKey, names), filesKey)
	}
	return fmt.Errorf("%s. To hand that out, %s\nA folder or a pattern will do too. To keep it back, list it as %q",
		fault, howToList(nb, filesKey, names), "!"+names[0])
}

// Unlisted returns a warning if a string in the students' code, or in a solution, is the
// name of a file that they do not get. A run cannot tell, if the code ignores the error.
func (h *Handout) Unlisted() error {
	s := h.selection
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.open.strings)), func(name string) bool {
		return s.all.created[name] || !h.isUndecided(name)
	})
	return h.ask("the code names %s, which is not handed out", names)
}

// WriteSolved is Write for a student's handout with its solutions put back, given the
// notebook with them. It has the same files, and the packages that are kept back. It
// fails if a solution imports a package that is neither handed out nor kept back.
func (h *Handout) WriteSolved(ctx context.Context, solved *ipynb.Notebook, dir string) error {
	s := h.selection
	packages, _ := s.packageFiles(ctx, solved, edition.Teacher) // a failure was a warning for h
	missing := slices.DeleteFunc(slices.Clone(packages), func(name string) bool { return !h.isUndecided(name) })
	// A package that is kept back needs the module's files, and students then do not.
	if slices.ContainsFunc(missing, func(name string) bool { return !slices.Contains(s.moduleFiles(), name) }) {
		return h.ask("the handout lacks %s, which a solution imports", missing)
	}
	var files []File
	for _, name := range slices.Concat(packages, slices.Collect(maps.Keys(h.found))) {
		file := h.found[name] // a solution reads data as students have it
		if file.Name = name; slices.Contains(packages, name) || path.Ext(name) == ".go" {
			info, err := os.Stat(s.path(name))
			if err != nil {
				return err
			}
			file = File{Name: name, Mode: info.Mode(), Path: s.path(name)}
		}
		files = append(files, file)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if _, _, err := Create(dir, files); err != nil {
		return err
	}
	for name := range h.found {
		if err := os.Chtimes(filepath.Join(dir, filepath.FromSlash(name)), longAgo, longAgo); err != nil {
			return err
		}
	}
	return nil
}

// Rewritten looks at the folder of WriteSolved, once the solutions have run there. If they
// wrote to a file of the handout, the teacher's copy may hold their result from an
// earlier run. That is an error, unless the teacher has listed it by name.
func (h *Handout) Rewritten(dir string) error {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(h.found)), func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, filepath.FromSlash(name)))
		return err != nil || info.IsDir() || info.ModTime().Equal(longAgo) || h.selection.isListedByName(name)
	})
	return h.ask("the lesson writes %s, so your copy may hold the result of a solution", names)
}
