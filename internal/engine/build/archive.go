package build

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gridbook/internal/cell"
)

// An Archive is a compiled package that no module has, in a file of the caller's.
type Archive struct {
	Path    string // by which other archives import it
	File    string
	Imports []string // of the library's and Go's packages, not of other archives
}

// Compile makes an archive of some files, which may import other archives.
func (c *Context) Compile(ctx context.Context, a Archive, files []string, others ...Archive) error {
	return c.among(ctx, append(slices.Clip(others), Archive{Imports: a.Imports}), func(dir string, packages listing) error {
		return c.compile(ctx, dir, &cell.Program{Files: files}, packages, "-p="+a.Path, "-o="+a.File)
	})
}

// LinkArchives links the archive of a main package with the others into a file.
func (c *Context) LinkArchives(ctx context.Context, file string, main Archive, others ...Archive) error {
	return c.among(ctx, append(slices.Clip(others), main), func(dir string, packages listing) error {
		if err := writeImportConfig(dir, packages); err != nil {
			return err
		}
		return c.tool(ctx, dir, "link", append(c.linkFlags(), "-importcfg=importcfg", "-o="+file, main.File)...)
	})
}

// CheckImports returns a [*cell.ImportError] if a cell may not import one of some packages.
func (c *Context) CheckImports(paths []string) error {
	for _, path := range paths {
		if err := c.checkImport(path); err != nil {
			return err
		}
	}
	return nil
}

// among calls work with a new folder, and a listing of some archives and all that they import.
func (c *Context) among(ctx context.Context, archives []Archive, work func(dir string, packages listing) error) error {
	var imports []string
	for _, a := range archives {
		imports = append(imports, a.Imports...)
	}
	slices.Sort(imports)
	packages, err := c.loadIn(ctx, slices.Compact(imports))
	if err != nil {
		return err
	}
	packages = maps.Clone(packages)
	for _, a := range archives {
		if a.File != "" {
			packages[a.Path] = &pkg{Export: filepath.Clean(a.File)}
		}
	}
	dir, err := c.guard.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return work(dir, packages)
}
