package handout

import (
	"go/ast"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"gridbook/internal/notebook/edition"
)

// modules are the Go modules on the teacher's disk that a lesson can import.
type modules struct {
	dirs     map[string]string // by module path; all paths are from the lesson's folder
	files    []string          // go.mod and the like
	byName   map[string][]string
	packages map[packageKey]*ownPackage
}

type packageKey struct {
	importPath string
	edition    edition.Edition
}

// An ownPackage is an edition of a package in one of the modules.
type ownPackage struct {
	importPath string
	files      []string
	syntax     []*ast.File
}

// ownModules finds the module that the folder is in, with those of its workspace and
// their replacements.
func (f *Folder) ownModules() *modules {
	if f.modules != nil {
		return f.modules
	}
	m := &modules{dirs: map[string]string{}, packages: map[packageKey]*ownPackage{}}
	f.modules = m
	inModule := false
	// Like the go command, ignore a stray go.mod in the temporary folder itself.
	for abs, dir := f.abs, "."; abs != filepath.Dir(abs) && abs != filepath.Clean(os.TempDir()); {
		inModule = inModule || f.addModule(dir)
		if f.addWorkspace(dir) {
			break
		}
		abs, dir = filepath.Dir(abs), path.Join(dir, "..")
	}
	return m
}

// addModule reports whether a folder has a go.mod.
func (f *Folder) addModule(dir string) bool {
	m, name := f.modules, path.Join(dir, "go.mod")
	data, err := os.ReadFile(f.path(name))
	modulePath := modfile.ModulePath(data)
	if _, known := m.dirs[modulePath]; known || modulePath == "" || modulePath == "gridbook" {
		return err == nil
	}
	m.dirs[modulePath] = dir
	m.files = append(m.files, name, path.Join(dir, "go.sum"), path.Join(dir, "vendor"))
	if mod, err := modfile.Parse(name, data, nil); err == nil {
		f.addReplacements(dir, mod.Replace)
	}
	return true
}

// addWorkspace reports whether a folder has a go.work.
func (f *Folder) addWorkspace(dir string) bool {
	name := path.Join(dir, "go.work")
	data, err := os.ReadFile(f.path(name))
	if err != nil {
		return false
	}
	if work, err := modfile.ParseWork(name, data, nil); err == nil {
		f.modules.files = append(f.modules.files, name, name+".sum")
		for _, use := range work.Use {
			f.addLocal(dir, use.Path)
		}
		f.addReplacements(dir, work.Replace)
	}
	return true
}

func (f *Folder) addReplacements(dir string, replacements []*modfile.Replace) {
	for _, r := range replacements {
		if r.New.Version == "" {
			f.addLocal(dir, r.New.Path)
		}
	}
}

// addLocal adds a module that a go.mod or go.work gives by its folder. One with an
// absolute path cannot move with the handout.
func (f *Folder) addLocal(dir, target string) {
	if !filepath.IsAbs(target) {
		f.addModule(path.Join(dir, filepath.ToSlash(target)))
	}
}

// moduleFiles returns the files of some packages, and those that make them a module.
func (f *Folder) moduleFiles(packages []*ownPackage, thirdParty bool) []string {
	m := f.ownModules()
	if len(packages) == 0 && !thirdParty {
		return nil
	}
	var names []string
	for _, name := range m.files {
		names = append(names, f.expand(name)...)
	}
	for _, p := range packages {
		names = append(names, p.files...)
	}
	return names
}

// withImports returns the modules' own packages among some, and all such that they import.
func (f *Folder) withImports(importPaths []string, e edition.Edition) []*ownPackage {
	var packages []*ownPackage
	for queue := slices.Clone(importPaths); len(queue) > 0; queue = queue[1:] {
		if p := f.ownPackage(queue[0], e); p != nil && !slices.Contains(packages, p) {
			packages = append(packages, p)
			for _, file := range p.syntax {
				queue = append(queue, importsOf(file)...)
			}
		}
	}
	return packages
}

// companions are the extensions of the files that the go command builds with Go source.
var companions = []string{".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".s", ".S", ".syso"}

// ownPackage returns nil unless one of the modules has the package. Its tests are
// left out: they may be those that mark the work.
func (f *Folder) ownPackage(importPath string, e edition.Edition) *ownPackage {
	m, key := f.ownModules(), packageKey{importPath, e}
	if p, known := m.packages[key]; known {
		return p
	}
	m.packages[key] = nil
	dir, longest := "", 0
	for modulePath, root := range m.dirs {
		if below, ok := strings.CutPrefix(importPath+"/", modulePath+"/"); ok && len(modulePath) > longest {
			dir, longest = path.Join(root, below), len(modulePath)
		}
	}
	if dir == "" {
		return nil
	}
	p := &ownPackage{importPath: importPath}
	entries, _ := os.ReadDir(f.path(dir))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch ext := path.Ext(name); {
		case strings.ContainsAny(entry.Name()[:1], "._"), strings.HasSuffix(name, "_test.go"), !f.isFile(name):
		case ext == ".go":
			f.addGoFile(p, name, e)
		case slices.Contains(companions, ext):
			p.files = append(p.files, name)
		}
	}
	if len(p.syntax) > 0 {
		m.packages[key] = p
	}
	return m.packages[key]
}

func (f *Folder) addGoFile(p *ownPackage, name string, e edition.Edition) {
	data, _ := os.ReadFile(f.path(name)) // a fault is reported when the file is handed out
	if stripped, err := edition.ApplyToFile(name, data); e == edition.Student && err == nil {
		data = stripped
	}
	file := parse(string(data))
	if file.Name.Name == "main" {
		return // a generator, or the teacher's own program
	}
	p.files, p.syntax = append(p.files, name), append(p.syntax, file)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			directive, ok := ast.ParseDirective(comment.Slash, comment.Text)
			if !ok || directive.Tool != "go" || directive.Name != "embed" {
				continue
			}
			patterns, _ := directive.ParseArgs()
			for _, pattern := range patterns {
				embedded := path.Join(path.Dir(name), strings.TrimPrefix(pattern.Arg, "all:"))
				p.files = append(p.files, f.expand(embedded)...)
			}
		}
	}
}

// importedByName returns the packages that cells use with no import line: those of
// the right name that declare all that is selected from it.
func (f *Folder) importedByName(selectors map[string][]string) (importPaths []string) {
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		for _, importPath := range f.packagesNamed(name) {
			if p := f.ownPackage(importPath, edition.Teacher); p != nil && p.declares(selectors[name]) {
				importPaths = append(importPaths, importPath)
			}
		}
	}
	return importPaths
}

func (f *Folder) packagesNamed(name string) []string {
	m := f.ownModules()
	if m.byName != nil {
		return m.byName[name]
	}
	m.byName = map[string][]string{}
	for _, modulePath := range slices.Sorted(maps.Keys(m.dirs)) {
		_ = fs.WalkDir(os.DirFS(f.path(m.dirs[modulePath])), ".", func(dir string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir():
			case dir != "." && isHidden(dir),
				slices.Contains([]string{"vendor", "testdata", "node_modules"}, entry.Name()):
				return fs.SkipDir
			default:
				importPath := path.Join(modulePath, dir)
				m.byName[path.Base(importPath)] = append(m.byName[path.Base(importPath)], importPath)
			}
			return nil
		})
	}
	return m.byName[name]
}

func (p *ownPackage) declares(names []string) bool {
	code := newProgram()
	for _, file := range p.syntax {
		code.addFile(file)
	}
	declared := map[string]bool{}
	code.walk(func(n ast.Node, in scope) {
		if spec, ok := n.(*ast.TypeSpec); ok && in == nil {
			declared[spec.Name.Name] = true
		}
	})
	return !slices.ContainsFunc(names, func(name string) bool {
		_, isValue := code.assigned[variable{name: name}]
		return !isValue && !declared[name] && code.functions[name] == nil
	})
}
