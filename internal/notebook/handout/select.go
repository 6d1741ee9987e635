package handout

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// A selection chooses the files for one edition of one lesson.
type selection struct {
	*Folder
	nb       *ipynb.Notebook
	edition  edition.Edition
	needs    map[string]Use
	warnings []string

	own      *usage   // of the edition
	views    views    // for a student's edition
	excluded []string // the patterns that the teacher keeps back
	sought   []string // the names and patterns that were looked for
}

// folders returns the folders in which files were found or looked for.
func (s *selection) folders() []string {
	dirs := map[string]bool{}
	for _, name := range slices.Concat(s.sought, slices.Collect(maps.Keys(s.needs))) {
		dirs[s.path(path.Dir(name))] = true
	}
	return slices.Sorted(maps.Keys(dirs))
}

// views are the usages of a lesson as students get it, with its solutions, and with
// all its secrets. What one has more often than another is used by those secrets.
type views struct {
	student, solved, teacher *usage
	text                     string // all that students can read
}

func (f *Folder) views(nb *ipynb.Notebook) (views, error) {
	parts, err := edition.Outline(nb)
	if err != nil {
		return views{}, err
	}
	var student, solved []ipynb.Cell
	var text strings.Builder
	for _, p := range parts {
		if p.Role != edition.Hidden {
			public := p.Teacher
			public.Source = p.Public
			student, solved = append(student, p.Student), append(solved, public)
			text.WriteString(p.Student.Source + "\n")
		}
	}
	v := views{text: text.String(), teacher: f.usage(nb, nb.Cells, edition.Teacher)}
	v.solved, v.student = f.usage(nb, solved, edition.Teacher), f.usage(nb, student, edition.Student)
	return v, nil
}

func (s *selection) choose() error {
	listed, err := s.listed()
	if err != nil {
		return err
	}
	if s.edition == edition.Student {
		if s.views, err = s.Folder.views(s.nb); err != nil {
			return err
		}
		s.own = s.views.student
	} else {
		s.own = s.usage(s.nb, s.nb.Cells, edition.Teacher)
	}
	s.sought = slices.Concat(listed, s.own.read.sorted(), slices.Collect(maps.Keys(s.own.links)))
	for _, pattern := range listed {
		if err := s.addListed(pattern); err != nil {
			return err
		}
	}
	s.addNamed()
	packages := s.own.packages
	if s.edition == edition.Student {
		packages = slices.Concat(packages, s.addForExercises())
	}
	for _, name := range s.moduleFiles(packages, s.own.thirdParty) {
		if !matchesAny(s.excluded, name) {
			s.needs[name] = Read
		}
	}
	if s.edition == edition.Student {
		s.warnOfMentions()
	}
	return nil
}

// listed returns the patterns that the teacher hands out, and notes those kept back.
func (s *selection) listed() ([]string, error) {
	settings, _ := s.nb.Metadata["gridbook"].(map[string]any)
	items, isList := settings["files"].([]any)
	if !isList && settings["files"] != nil {
		items = []any{settings["files"]}
	}
	var patterns []string
	for _, item := range items {
		written, _ := item.(string)
		written, keptBack := strings.CutPrefix(written, "!")
		pattern, ok := cleanName(written)
		switch {
		case !ok:
			return nil, s.listErrorf(`found %q, expected a path from the lesson's folder, such as "data/*.in"`,
				fmt.Sprint(item))
		case keptBack:
			s.excluded = append(s.excluded, pattern)
		default:
			patterns = append(patterns, pattern)
		}
	}
	return patterns, nil
}

func (s *selection) listErrorf(format string, args ...any) error {
	msg := `in the metadata "gridbook": "files": ` + fmt.Sprintf(format, args...)
	return &text.Error{File: s.nb.Name, Line: s.nb.MetadataLine(), Msg: msg}
}

func (s *selection) addListed(pattern string) error {
	names := s.expand(pattern)
	if len(names) == 0 {
		return s.listErrorf("there is no file %s", pattern)
	}
	for _, name := range names {
		if name == pattern && !matchesAny(s.excluded, name) && !s.isOutOfBounds(name) {
			s.needs[name] = Read // the teacher's own word, whatever writes it
		} else {
			s.add(name, Read, true)
		}
	}
	return nil
}

// addNamed adds what the edition's own cells name.
func (s *selection) addNamed() {
	for _, name := range slices.Sorted(maps.Keys(s.own.links)) {
		if s.isFile(name) && (s.isInside(name) || s.own.links[name] == Shown) {
			s.add(name, s.own.links[name], false)
		}
	}
	for _, pattern := range s.own.read.sorted() {
		for _, name := range s.expand(pattern) {
			s.add(name, Read, name != pattern)
		}
	}
	// A string that goes where no reading is seen must at least look like a file's name.
	for _, name := range s.own.named.sorted() {
		if (path.Ext(name) != "" || strings.Contains(name, "/")) && s.isFile(name) && s.isInside(name) {
			s.add(name, Read, false)
		}
	}
	for _, pattern := range s.own.written.sorted() {
		dir := path.Dir(pattern)
		if info, err := os.Stat(s.path(dir)); err == nil && info.IsDir() && path.Base(dir) != ".." && dir != "." {
			s.add(dir, Read, false)
		}
	}
}

// addForExercises adds the files that a solution reads and that students are told
// of. It returns the packages of which that is true.
func (s *selection) addForExercises() (packages []*ownPackage) {
	for _, pattern := range s.views.solved.read.sorted() {
		for _, name := range s.expand(pattern) {
			if edition.Mentions(s.views.text, name) || edition.Mentions(s.views.text, path.Base(name)) {
				s.add(name, Read, false)
			}
		}
	}
	for _, p := range s.views.solved.packages {
		inCode := strings.Contains(s.views.text, "`"+path.Base(p.importPath)+".")
		if inCode || edition.Mentions(s.views.text, p.importPath) {
			packages = append(packages, s.withImports([]string{p.importPath}, edition.Student)...)
		}
	}
	return packages
}

// add hands out a file that was found, unless it may give something away. swept
// says that it is one of many that a pattern or a folder stands for.
func (s *selection) add(name string, why Use, swept bool) {
	switch {
	case s.needs[name] > 0:
		s.needs[name] = max(s.needs[name], why)
	case matchesAny(s.excluded, name), s.isNotebook(name), why == Read && (isHidden(name) || s.isOutOfBounds(name)):
	case s.edition == edition.Teacher:
		if !matchesAny(s.own.written.specific(), name) {
			s.needs[name] = why
		}
	case s.leftBehind().bySecrets(name):
		s.warnOncef("%s is not handed out, since a solution may have written it: %s", name, HowToList(name))
	case s.leftBehind().byAnyCell(name), swept && s.views.onlySecretsName(name):
	default:
		s.needs[name] = why
	}
}

// onlySecretsName reports whether a file is a hidden test's data, an answer's picture or the like.
func (v views) onlySecretsName(name string) bool {
	names := func(u *usage) bool { return u.named[name] > 0 || u.links[name] > 0 }
	return names(v.teacher) && !names(v.student) && v.solved.read[name] == 0
}

func (s *selection) isOutOfBounds(name string) bool {
	out := s.Confined && !s.isInside(name)
	if out {
		s.warnOncef("%s is outside the lesson's folder, and is handed out only if the lesson is run", name)
	}
	return out
}

func (s *selection) warnOncef(format string, args ...any) {
	if warning := s.nb.Name + ": " + fmt.Sprintf(format, args...); !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

var fileWord = regexp.MustCompile(`[\pL\pN_/-]+(?:\.[\pL\pN]+)+`)

// warnOfMentions tells of the files that students read of and do not get.
func (s *selection) warnOfMentions() {
	seen := map[string]bool{}
	for _, name := range fileWord.FindAllString(s.views.text, -1) {
		accounted := seen[name] || s.needs[name] > 0 || s.own.named[name] > 0 || s.own.links[name] > 0
		seen[name] = true
		if !accounted && s.isFile(name) && !s.isNotebook(name) && !matchesAny(s.excluded, name) {
			s.warnOncef("%s is not handed out, since no cell reads it or links to it: %s", name, HowToList(name))
		}
	}
}

// cleanName returns a relative path in the one spelling that the package uses.
func cleanName(name string) (string, bool) {
	const longest = 1024
	if name == "" || len(name) > longest || strings.ContainsAny(name, "\n\x00:") {
		return "", false
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return name, !path.IsAbs(name) && name != "." && path.Base(name) != ".."
}

func isHidden(name string) bool { return strings.Contains("/"+trimParents(name), "/.") }

func (f *Folder) isFile(name string) bool {
	info, err := os.Stat(f.path(name))
	return err == nil && info.Mode().IsRegular()
}

// isInside reports whether a file is under the folder, even by way of its links.
func (f *Folder) isInside(name string) bool {
	dir, errDir := filepath.EvalSymlinks(f.abs)
	file, errFile := filepath.EvalSymlinks(filepath.Join(f.abs, filepath.FromSlash(name)))
	rel, err := filepath.Rel(dir, file)
	return errDir == nil && errFile == nil && err == nil && filepath.IsLocal(rel) && trimParents(name) == name
}

// expand returns the files that a name or a pattern stands for. A folder stands for all under it.
func (f *Folder) expand(pattern string) []string {
	if f.isFile(pattern) {
		return []string{pattern}
	}
	below := trimParents(pattern)
	up := strings.TrimSuffix(pattern, below)
	root := os.DirFS(f.path(up))
	matches, _ := fs.Glob(root, below)
	var names []string
	for _, match := range matches {
		_ = fs.WalkDir(root, match, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && isHidden(name):
				return fs.SkipDir
			case f.isFile(up + name):
				names = append(names, up+name)
			}
			return nil
		})
	}
	return names
}

// matchesAny reports whether a pattern matches a file, or a folder that it is in.
func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		for name := name; name != "." && name != "/"; name = path.Dir(name) {
			if matched, _ := path.Match(pattern, name); matched || pattern == name {
				return true
			}
		}
		return false
	})
}
