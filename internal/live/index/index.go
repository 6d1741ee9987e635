// Package index describes the packages in a live page's toolchain. Export writes
// an Index, and the session in the page reads it in place of asking the go command.
package index

import (
	"fmt"
	"maps"
	"slices"

	"gridbook/internal/cell"
)

// The files of a toolchain that hold an Index as JSON. The lesson's adds to the library's.
const (
	LibraryFile = "library.json"
	LessonFile  = "lesson.json"
)

// NotebookFile holds the lesson as it was handed out, from which its checks are taken.
const NotebookFile = "lesson.ipynb"

// Root is the folder of a toolchain that holds the lesson's own files.
const Root = "lesson"

// Gonbui is GoNB's client for displays. A program that holds it must also import GonbuiServer.
const (
	Gonbui       = "github.com/janpfeifer/gonb/gonbui"
	GonbuiServer = "gridbook/internal/live/gonbpipe"
)

// Archive returns the name of the file that holds a compiled package.
func Archive(path string) string { return "pkg/" + path + ".a" }

// An Index is a set of packages. It implements [cell.Catalog].
type Index struct {
	Go       string             `json:"go,omitempty"`      // "go1.26.0"
	Version  string             `json:"version,omitempty"` // of gridbook
	Dir      string             `json:"dir,omitempty"`     // where in Root the lesson runs
	Folders  []string           `json:"folders,omitempty"` // in Root, that may be empty
	Keep     bool               `json:"keep,omitempty"`    // the lesson begins under %keep
	Packages map[string]Package `json:"packages,omitempty"`
	// Names holds the paths that need no import line, the likeliest first. It is
	// the kernel's table, with packages that the page lacks, so that a name means
	// the same in both.
	Names map[string][]string `json:"names,omitempty"`
	// Unfit holds the packages that the lesson imports, and that cannot be built for a page.
	Unfit []string `json:"unfit,omitempty"`
}

// A Package is one that the toolchain has compiled.
type Package struct {
	Name    string   `json:"name"`
	Imports []string `json:"imports,omitempty"`
	Exports []string `json:"exports,omitempty"`
	Funcs   []string `json:"funcs,omitempty"`
	Errors  []string `json:"errors,omitempty"`
	Acts    bool     `json:"acts,omitempty"`    // it may change a program by being linked
	Private bool     `json:"private,omitempty"` // it is there for other packages, and no cell may import it

	Standard bool `json:"standard,omitempty"`
}

// Add adds a lesson's index to the library's.
func (x *Index) Add(lesson Index) {
	x.Version, x.Dir, x.Folders, x.Unfit = lesson.Version, lesson.Dir, lesson.Folders, lesson.Unfit
	x.Keep = lesson.Keep
	maps.Copy(x.Packages, lesson.Packages)
	maps.Copy(x.Names, lesson.Names)
}

// Named implements [cell.Catalog].
func (x *Index) Named(name string) []string { return x.Names[name] }

// Exports implements [cell.Catalog].
func (x *Index) Exports(path string) []string { return x.Packages[path].Exports }

// Funcs implements [cell.Members].
func (x *Index) Funcs(path string) []string { return x.Packages[path].Funcs }

// Errors implements [cell.Members].
func (x *Index) Errors(path string) []string { return x.Packages[path].Errors }

// Inert implements [cell.Catalog].
func (x *Index) Inert(path string) bool { return !x.Packages[path].Acts }

// Standard implements [cell.Catalog].
func (x *Index) Standard(path string) bool { return x.Packages[path].Standard }

// Check returns a [*cell.ImportError] unless a cell can import a package.
func (x *Index) Check(path string) error {
	var msg string
	switch p, ok := x.Packages[path]; {
	case path == "unsafe", ok && !p.Private:
		return nil
	case ok:
		msg = fmt.Sprintf("use of internal package %s not allowed", path)
	case slices.Contains(x.Unfit, path):
		msg = UnfitMessage(path)
	default:
		msg = fmt.Sprintf("package %s is not in this page, which has only the lesson's packages "+
			"and the common ones of Go. To use others, open the notebook in JupyterLab", path)
	}
	return &cell.ImportError{Path: path, Msg: msg}
}

// UnfitMessage is what Check says of a package in Unfit.
func UnfitMessage(path string) string { return "package " + path + " cannot run in a page" }

// Linked returns, sorted, the packages in a program that has these imports.
func (x *Index) Linked(imports []string) []string {
	linked := map[string]bool{}
	var visit func(path string)
	visit = func(path string) {
		if p, ok := x.Packages[path]; ok && !linked[path] {
			linked[path] = true
			for _, imported := range p.Imports {
				visit(imported)
			}
		}
	}
	visit("runtime")
	for _, path := range imports {
		visit(path)
	}
	return slices.Sorted(maps.Keys(linked))
}
