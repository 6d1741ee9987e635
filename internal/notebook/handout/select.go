package handout

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A selection applies the package's rule to one edition of one lesson.
type selection struct {
	Folder
	teacher *ipynb.Notebook
	edition edition.Edition
	list    list

	own  names // of the edition
	all  names // of the teacher's
	open names // of the student's with its solutions; for the teacher's edition, its own

	chosen   map[string]Use
	warnings []string

	secretTests    map[string]bool // the files in folders of tests that students never get
	withheld       []string        // the folders there of which they get only the name
	hasSecretTests bool
}

func (s *selection) choose(ctx context.Context) (err error) {
	if s.list, err = readList(s.teacher); err != nil {
		return err
	}
	nb, listed := s.teacher, slices.Concat(s.list.given, s.list.hidden)
	s.all = namesIn(nb)
	s.own, s.open = s.all, s.all
	if s.edition == edition.Student {
		if nb, err = edition.Apply(s.teacher, edition.Student); err != nil {
			return err
		}
		solved, _ := edition.Solved(s.teacher) // it fails only if Apply does
		s.own, s.open, listed = namesIn(nb), namesIn(solved), s.list.given
	}

	if err := s.addTests(); err != nil {
		return err
	}
	for _, pattern := range listed {
		found := s.expand(pattern)
		if found == nil && !s.isDir(pattern) {
			return listErrorf(s.teacher, "there is no file %s", pattern)
		}
		for _, name := range found {
			s.add(name, Read)
		}
		if !slices.ContainsFunc(found, func(name string) bool { return s.chosen[name] > 0 }) && s.isDir(pattern) {
			s.add(pattern, Read)
		}
	}
	for name, use := range s.own.links {
		if s.isFile(name) && (use == Shown || s.isInside(name)) {
			s.add(name, use)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.own.opened)) {
		if s.isFile(name) {
			s.add(name, Read)
		}
	}
	for name := range s.own.created {
		if dir, ok := cleanName(path.Dir(name)); ok && s.isDir(dir) {
			s.add(dir, Read) // with nothing in it
		}
	}
	packages, err := s.packageFiles(ctx, nb, s.edition)
	if err != nil {
		s.warnf("its handout has none of your own packages: %v", err)
	}
	for _, name := range packages {
		if !s.isKeptBack(name) {
			s.chosen[name] = Read
		}
	}
	return ctx.Err()
}

// add takes a file, unless the rule has an exception for it.
func (s *selection) add(name string, use Use) {
	switch {
	case s.isKeptBack(name), s.mustBeListed(name) && !s.isListedByName(name):
	case use == Read && s.Confined && !s.isInside(name):
		s.warnf("%s is outside the lesson's folder, and is handed out only if the lesson is run", name)
	default:
		s.chosen[name] = max(s.chosen[name], use)
	}
}

func (s *selection) isKeptBack(name string) bool {
	return matchesAny(s.list.keptBack, name) ||
		s.edition == edition.Student && (matchesAny(s.list.hidden, name) || s.secretTests[name])
}

func (s *selection) isListedByName(name string) bool {
	return slices.Contains(s.list.given, name) || slices.Contains(s.list.hidden, name)
}

// mustBeListed reports whether a file is of a kind that may give something away. The
// teacher's copy of one that a cell creates may be the result of a solution.
func (s *selection) mustBeListed(name string) bool {
	onlyInSecrets := s.all.has(name) && !s.own.has(name) && !s.open.strings[name]
	return isDotFile(name) && s.own.links[name] == 0 || s.isNotebook(name) || s.all.created[name] || onlyInSecrets
}

func (s *selection) warnf(format string, args ...any) {
	if warning := s.teacher.Name + ": " + fmt.Sprintf(format, args...); !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

// folders returns the folders in which files were found or looked for.
func (s *selection) folders() []string {
	dirs := map[string]bool{}
	for _, name := range slices.Concat(s.list.given, slices.Collect(maps.Keys(s.own.opened)),
		slices.Collect(maps.Keys(s.own.links)), slices.Collect(maps.Keys(s.chosen))) {
		dirs[s.path(path.Dir(name))] = true
	}
	return slices.Sorted(maps.Keys(dirs))
}
