package handout

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath, Dir string
	Module          *listedModule

	GoFiles, CgoFiles, CFiles, CXXFiles, HFiles, SFiles, SysoFiles, EmbedFiles []string
	IgnoredGoFiles                                                             []string
}

type listedModule struct {
	Path, Version, GoMod string
	Replace              *listedModule
}

// isOwn reports whether a package is in a folder of the teacher's, and not one of
// Go's, of gridbook's or of a module that the go command fetches.
func (p listedPackage) isOwn() bool {
	m := p.Module
	return m != nil && m.Path != "gridbook" && (m.Version == "" || m.Replace != nil && m.Replace.Version == "")
}

// packageFiles returns the files of the teacher's own packages that a notebook's cells
// need, and those that make them a module. It takes the packages in an edition too, so
// students do not get one that only a solution in another imports.
func (f Folder) packageFiles(ctx context.Context, nb *ipynb.Notebook, e edition.Edition) ([]string, error) {
	names, cells := f.moduleFiles(), goCells(nb)
	if names == nil || cells == nil {
		return nil, nil
	}
	session, err := native.New(f.Engine)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	compiler, err := session.Compiler(ctx)
	if err != nil {
		return nil, err
	}
	catalog := compiler.Catalog(ctx)
	queue := slices.DeleteFunc(cell.ImportsOf(cells, catalog), func(importPath string) bool {
		return importPath == "C" || catalog.Standard(importPath) || catalog.Inert(importPath)
	})
	if len(queue) == 0 {
		return nil, nil
	}
	packages, err := ownPackages(ctx, session, queue)
	if err != nil {
		return nil, err
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, p := range packages[queue[0]] {
			goMod := f.name(p.Module.GoMod)
			names = append(names, goMod, path.Join(path.Dir(goMod), "go.sum"))
			sources := slices.Concat(p.GoFiles, p.CgoFiles)
			for _, file := range sources {
				queue = append(queue, importsOf(filepath.Join(p.Dir, file), e)...)
			}
			others := slices.Concat(p.CFiles, p.CXXFiles, p.HFiles, p.SFiles, p.SysoFiles, p.EmbedFiles)
			for _, file := range append(sources, others...) {
				names = append(names, f.name(filepath.Join(p.Dir, file)))
			}
		}
		delete(packages, queue[0])
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !f.isFile(name) }), nil
}

// ownPackages asks the go command for the teacher's packages among some and all that
// they import. Where that depends on the system, it asks for each that a student may have.
func ownPackages(ctx context.Context, session *native.Session, roots []string) (map[string][]listedPackage, error) {
	packages, portable := map[string][]listedPackage{}, true
	for _, target := range [][]string{
		nil, {"GOOS=linux"}, {"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows"}, {"GOOS=wasip1", "GOARCH=wasm"},
	} {
		list, err := session.GoCommand(ctx, roots, append([]string{"list", "-e", "-deps", "-json", "--"}, roots...)...)
		if err != nil {
			return nil, err
		}
		var stderr bytes.Buffer
		list.Env, list.Stderr = append(list.Env, target...), &stderr
		out, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list: %w: %s", err, bytes.TrimSpace(stderr.Bytes()))
		}
		for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
			var p listedPackage
			if err := decoder.Decode(&p); err != nil {
				return nil, err
			}
			if p.isOwn() {
				packages[p.ImportPath] = append(packages[p.ImportPath], p)
				portable = portable && p.IgnoredGoFiles == nil
			}
		}
		if portable {
			break
		}
	}
	return packages, nil
}

// importsOf returns what an edition of a Go file imports. A fault in the file is
// reported when it is handed out, or compiled.
func importsOf(file string, e edition.Edition) (paths []string) {
	data, _ := os.ReadFile(file)
	if e == edition.Student {
		data, _ = edition.ApplyToFile(file, data)
	}
	syntax, _ := parser.ParseFile(token.NewFileSet(), file, string(data), parser.ImportsOnly)
	for _, spec := range syntax.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, "\"`"))
	}
	return paths
}

// moduleFiles returns the files of the module and the workspace that the folder is in,
// which say what version an import means. They need not all exist.
func (f Folder) moduleFiles() (names []string) {
	// Like the go command, ignore a stray go.mod in the temporary folder itself.
	for dir := f.abs(); dir != filepath.Dir(dir) && dir != filepath.Clean(os.TempDir()); dir = filepath.Dir(dir) {
		in := func(file string) string { return f.name(filepath.Join(dir, file)) }
		if names == nil && f.isFile(in("go.mod")) {
			names = append(f.expand(in("vendor")), in("go.mod"), in("go.sum"))
		}
		if f.isFile(in("go.work")) {
			return append(names, in("go.work"), in("go.work.sum"))
		}
	}
	return names
}
