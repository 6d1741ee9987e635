package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/host/library"
)

// isLibrary reports whether a package is gridbook's, or one of go-echarts or GoNB that comes with it.
func isLibrary(path string) bool {
	return within(path, "gridbook") || within(path, library.ECharts) || slices.Contains(library.GoNBPackages, path)
}

// isForeign reports whether a package is outside the standard library and the library.
func (c *Context) isForeign(path string) bool { return !c.std().has(path) && !isLibrary(path) }

// IsShared reports whether programs with these imports build the same in every
// session, so that building them ahead of their turn is safe.
func (c *Context) IsShared(paths []string) bool {
	return !slices.ContainsFunc(paths, c.isForeign) && !c.scratch.isEdited()
}

// Load compiles packages, so that programs that import them build at once.
func (c *Context) Load(ctx context.Context, paths ...string) error {
	_, err := c.load(ctx, paths)
	return err
}

// Resolve fills in what only the packages can tell about a cell's imports: the
// names of third-party ones.
func (c *Context) Resolve(ctx context.Context, imports []cell.Import) error {
	var foreign []string
	for _, imp := range imports {
		if imp.Path != "C" && c.isForeign(imp.Path) {
			foreign = append(foreign, imp.Path)
		}
	}
	var packages listing
	if foreign != nil {
		var err error
		if packages, err = c.load(ctx, foreign); err != nil {
			return err
		}
	}
	for i, imp := range imports {
		if p := packages[imp.Path]; p != nil && !imp.Renamed {
			imports[i].Name = p.Name
		}
	}
	return nil
}

// PackageDir returns the folder of a package's source. It uses the network only
// if download is set, and never adds a module.
func (c *Context) PackageDir(ctx context.Context, path string, download bool) (string, error) {
	if rest, ok := strings.CutPrefix(path, "gridbook/"); ok {
		return filepath.Join(c.library, rest), nil
	}
	if c.std().has(path) {
		return filepath.Join(c.Go.Root, "src", path), nil
	}
	w, err := c.workspaceFor([]string{path})
	if err != nil {
		return "", err
	}
	if p := c.known(c.key(w), false)[path]; p != nil && isDir(p.Dir) {
		return p.Dir, nil
	}
	cmd := c.command(ctx, w, "list", "-find", "-f={{.Dir}}", "--", path)
	if !download {
		cmd.Env = append(cmd.Env, "GOPROXY=off")
	}
	out, err := c.output(ctx, cmd)
	dir := strings.TrimSpace(string(out))
	if err == nil && !isDir(dir) {
		err = fmt.Errorf("there is no package %s", path)
	}
	return dir, err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// SaveModules copies into the cache the third-party modules of the library and of its tools.
func (c *Context) SaveModules(ctx context.Context) error {
	patterns := slices.Concat([]string{"tool"}, library.EChartsPackages, library.GoNBPackages)
	for _, dir := range slices.Concat(library.Wasm, library.Public) {
		if isDir(filepath.Join(c.library, dir)) {
			patterns = append(patterns, "./"+dir+"/...")
		}
	}
	return c.Go.SaveModules(ctx, c.library, patterns...)
}
