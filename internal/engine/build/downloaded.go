package build

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// Downloaded returns the path of a package in Go's module cache that has this
// name and exports all of selected, or "". It is where goimports, and so GoNB,
// looks last. It finds nothing if modules may not be fetched, as in a build ahead.
func (c *Context) Downloaded(ctx context.Context, name string, selected []string) string {
	if c.Ahead || !c.settings.AutoGet || len(selected) == 0 {
		return ""
	}
	dirs := map[string]string{} // by import path
	for _, mod := range downloadedModules(c.Go.ModCache) {
		if ctx.Err() != nil {
			return ""
		}
		for _, importPath := range fixedTree(mod, "")[name] {
			dirs[importPath] = filepath.Join(mod.dir, strings.TrimPrefix(importPath, mod.path))
		}
	}
	for _, importPath := range slices.SortedFunc(maps.Keys(dirs), byPreference) {
		exports := apiIn(dirs[importPath]).names
		if !slices.ContainsFunc(selected, func(s string) bool { return !slices.Contains(exports, s) }) {
			return importPath
		}
	}
	return ""
}

// downloadedModules returns the newest version of each module in a module cache.
func downloadedModules(modCache string) []userModule {
	newest := map[string]string{} // versions, by escaped module path
	var visit func(escaped string)
	visit = func(escaped string) {
		entries, _ := os.ReadDir(filepath.Join(modCache, escaped))
		for _, entry := range entries {
			below, version, isModule := strings.Cut(path.Join(escaped, entry.Name()), "@")
			switch {
			case !entry.IsDir() || below == "cache" || below == "golang.org/toolchain":
			case !isModule:
				visit(below)
			case semver.Compare(version, newest[below]) > 0:
				newest[below] = version
			}
		}
	}
	visit("")
	var modules []userModule
	for escaped, version := range newest {
		if modulePath, err := module.UnescapePath(escaped); err == nil {
			modules = append(modules, userModule{modulePath, filepath.Join(modCache, escaped+"@"+version)})
		}
	}
	return modules
}
