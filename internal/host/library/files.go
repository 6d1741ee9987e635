package library

import (
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Public lists the folders whose packages a cell may import.
var Public = []string{"solvers", "charts", "kernel_ext"}

// Scripts lists the folders of JavaScript and CSS from which the browser runtime is built.
var Scripts = []string{"internal/web", "internal/live/web"}

// Wasm lists the programs that are built to run in a browser.
var Wasm = []string{"internal/problem/wasm", "internal/live/session"}

// A fileSet maps the slash-separated names of files to their contents.
type fileSet map[string][]byte

// lessons is the one folder of the embedded source that nothing is built from.
const lessons = "notebooks"

// read returns the embedded files that cells and pages are built from.
func read(embedded fs.FS) (fileSet, error) {
	files := fileSet{}
	err := fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case name == lessons:
			return fs.SkipDir
		case !entry.IsDir():
			files[name], err = fs.ReadFile(embedded, name)
		}
		return err
	})
	return files, err
}

// Imports returns the folders of the gridbook packages that a file imports.
func Imports(name string, content []byte) []string {
	if !strings.HasSuffix(name, ".go") {
		return nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, content, parser.ImportsOnly)
	if err != nil {
		return nil // the compiler says why
	}
	var dirs []string
	for _, spec := range file.Imports {
		if dir, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, "\"`"), "gridbook/"); ok {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func (files fileSet) hash() string {
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(h, "%s %d\n", name, len(files[name]))
		h.Write(files[name])
	}
	return fmt.Sprintf("%.8x", h.Sum(nil))
}
