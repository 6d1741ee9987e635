package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"gridbook/internal/host/cache"
)

// The scratch module is where "go get" records third-party modules, so that the
// user's own go.mod is never edited. Its go.work adds the library and the
// notebook's module. It is made only when a cell needs it.
type scratch struct {
	mu    sync.Mutex
	dir   string
	goMod string   // as generated
	uses  []string // the folders that go.work was given
}

const scratchName = "cells"

// ScratchDir returns the folder of the scratch module.
func (b *Builder) ScratchDir() (string, error) { return b.guard.Dir(scratchName) }

// openScratch brings the scratch module up to date, and keeps the user's changes to it.
func (c *Context) openScratch() (string, error) {
	dir, err := c.ScratchDir()
	if err != nil {
		return "", err
	}
	s := &c.scratch
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dir = dir
	goVersion := strings.TrimPrefix(c.Go.Version, "go")
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil {
		s.goMod = fmt.Sprintf("module %s\n\ngo %s\n", scratchName, goVersion)
		if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte(s.goMod), 0o644); err != nil {
			return "", err
		}
	}

	path := filepath.Join(dir, "go.work")
	old, _ := os.ReadFile(path)
	work, err := modfile.ParseWork("go.work", old, nil)
	if err != nil {
		return "", fmt.Errorf("%w\n%%reset go.mod starts the cells' module afresh", err)
	}
	modules, replacements := userModules(c.settings.Dir)
	uses := []string{".", c.library}
	for _, mod := range modules {
		uses = append(uses, mod.dir)
	}
	// The editing methods fail only on malformed arguments.
	for _, use := range s.uses {
		if !slices.Contains(uses, use) {
			_ = work.DropUse(use)
		}
	}
	for _, use := range uses {
		_ = work.AddUse(use, "")
	}
	for _, r := range replacements {
		_ = work.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version)
	}
	_ = work.AddGoStmt(goVersion)
	work.Cleanup()
	if s.uses = uses; string(old) == string(modfile.Format(work.Syntax)) {
		return dir, nil
	}
	return dir, cache.WriteFile(path, modfile.Format(work.Syntax), 0o644)
}

// ResetModule forgets the modules that were fetched, and all edits to the scratch module.
func (b *Builder) ResetModule() {
	s := &b.scratch
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir != "" {
		for _, name := range moduleFiles {
			_ = os.Remove(filepath.Join(s.dir, name))
		}
	}
}

var moduleFiles = []string{"go.mod", "go.sum", "go.work", "go.work.sum"}

// isEdited reports whether the scratch module requires or replaces anything.
func (s *scratch) isEdited() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir == "" {
		return false
	}
	goMod, err := os.ReadFile(filepath.Join(s.dir, "go.mod"))
	goWork, _ := os.ReadFile(filepath.Join(s.dir, "go.work"))
	return err == nil && string(goMod) != s.goMod || strings.Contains(string(goWork), "=>")
}

// hasOwnSource reports whether the user has put source files in the scratch module.
func (b *Builder) hasOwnSource() bool {
	dir, _ := b.ScratchDir()
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return slices.Contains([]string{".go", ".s"}, filepath.Ext(entry.Name())) && !generated().MatchString(entry.Name())
	})
}
