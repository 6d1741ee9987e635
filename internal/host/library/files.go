package library

import (
	"crypto/sha256"
	"errors"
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

// Browser is the folder from which the browser runtime is built.
const Browser = "internal/web"

// A fileSet maps the slash-separated names of files to their contents.
type fileSet map[string][]byte

// needed returns what cells and the browser runtime are built from: the public
// folders, internal/web, and the folders that those import, all without tests.
func needed(source fs.FS) (fileSet, error) {
	files := fileSet{}
	roots := append([]string{"go.mod", "go.sum", Browser}, Public...)
	for i := 0; i < len(roots); i++ {
		err := fs.WalkDir(source, roots[i], func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == "testdata":
				return fs.SkipDir
			case entry.IsDir() || strings.HasSuffix(name, "_test.go") || files[name] != nil:
				return nil
			}
			if files[name], err = fs.ReadFile(source, name); err != nil {
				return err
			}
			for _, dir := range Imports(name, files[name]) {
				if !slices.Contains(roots, dir) {
					roots = append(roots, dir)
				}
			}
			return nil
		})
		if err != nil && (i == 0 || !errors.Is(err, fs.ErrNotExist)) {
			return nil, err
		}
	}
	return files, nil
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
