package build

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
)

// The scratch module is where "go get" records third-party modules, so that the
// user's own go.mod is never edited. Its go.work adds the library and the
// notebook's module. It is made only when a cell needs it.
type scratch struct {
	mu    sync.Mutex
	dir   string
	goMod string // as generated
	given workEntries
}

// workEntries are what gridbook puts in go.work. The rest of that file is the user's.
type workEntries struct {
	uses         []string
	replacements []*modfile.Replace
	godebug      []*modfile.Godebug
}

// replace puts the entries in the place of earlier ones. Editing fails only on malformed arguments.
func (e workEntries) replace(earlier workEntries, work *modfile.WorkFile) {
	for _, use := range earlier.uses {
		_ = work.DropUse(use)
	}
	for _, r := range earlier.replacements {
		_ = work.DropReplace(r.Old.Path, r.Old.Version)
	}
	for _, setting := range earlier.godebug {
		_ = work.DropGodebug(setting.Key)
	}
	work.Cleanup()
	for _, use := range e.uses {
		_ = work.AddUse(use, "")
	}
	for _, r := range e.replacements {
		_ = work.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version)
	}
	for _, setting := range e.godebug {
		_ = work.AddGodebug(setting.Key, setting.Value)
	}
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
	own := c.project()
	if err := s.writeGoMod(own, goVersion); err != nil {
		return "", err
	}
	vendored, err := c.openVendored(own)
	if err != nil {
		return "", err
	}

	path := filepath.Join(dir, "go.work")
	old, _ := os.ReadFile(path)
	work, err := modfile.ParseWork("go.work", old, nil)
	if err != nil {
		return "", fmt.Errorf("%w\n%%reset go.mod starts the cells' module afresh", err)
	}
	entries := workEntries{[]string{".", c.library}, slices.Concat(vendored, own.replacements), own.godebug}
	entries.replacements = append(entries.replacements, c.chosenGoNB(dir, work)...)
	for _, mod := range own.modules {
		entries.uses = append(entries.uses, mod.dir)
	}
	_ = work.AddGoStmt(goVersion) // the toolchain's version is valid
	entries.replace(s.given, work)
	s.given = entries
	if text := modfile.Format(work.Syntax); !bytes.Equal(text, old) {
		return dir, cache.WriteFile(path, text, 0o644)
	}
	return dir, nil
}

// chosenGoNB returns the replacement, if one is needed, by which a version of GoNB that a cell asked
// for wins. A workspace takes the latest that any of its modules requires, and the library is one.
func (c *Context) chosenGoNB(dir string, work *modfile.WorkFile) []*modfile.Replace {
	chosen := library.Requirement(dir, library.GoNB)
	if chosen.Version == "" {
		return nil
	}
	pinned := library.Requirement(c.library, library.GoNB)
	isUsers := func(r *modfile.Replace) bool { return r.Old.Path == library.GoNB && r.Old != pinned }
	if semver.Compare(chosen.Version, pinned.Version) >= 0 ||
		slices.ContainsFunc(slices.Concat(readGoMod(dir).Replace, work.Replace), isUsers) {
		return nil
	}
	return []*modfile.Replace{{Old: pinned, New: chosen}}
}

// writeGoMod makes the scratch module's go.mod, or renames the module after %cd. Its path is
// below that of the notebook's folder, so that cells may import the same internal packages.
func (s *scratch) writeGoMod(own project, goVersion string) error {
	name := path.Join(own.path, scratchName)
	for module.CheckImportPath(name) != nil && name != scratchName { // a folder may have any name
		name = path.Join(path.Dir(path.Dir(name)), scratchName)
	}
	if name != scratchName {
		name += "-of-gridbook" // so that no package of the user's has it
	}
	file := filepath.Join(s.dir, "go.mod")
	s.goMod = fmt.Sprintf("module %s\n\ngo %s\n", name, goVersion)
	old, err := os.ReadFile(file)
	if err != nil {
		return os.WriteFile(file, []byte(s.goMod), 0o644)
	}
	if was := modfile.ModulePath(old); was != name && was != "" {
		return os.WriteFile(file, bytes.Replace(old, []byte("module "+was), []byte("module "+name), 1), 0o644)
	}
	return nil
}

// ResetModule forgets the modules that were fetched, and all edits to the scratch
// module's go.mod. If asked, it forgets those to its go.work too.
func (b *Builder) ResetModule(workspace bool) {
	s := &b.scratch
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir == "" {
		return
	}
	names := []string{"go.mod", "go.sum"}
	if workspace {
		names = append(names, "go.work", "go.work.sum")
	}
	for _, name := range names {
		_ = os.Remove(filepath.Join(s.dir, name))
	}
}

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
		ext := filepath.Ext(entry.Name())
		return (ext == ".go" || ext == ".s") && !generated().MatchString(entry.Name())
	})
}

// Requirements returns the scratch module's go.mod if it requires or replaces anything, or else "".
func (b *Builder) Requirements() string {
	if !b.scratch.isEdited() {
		return ""
	}
	dir, _ := b.ScratchDir()
	goMod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return string(goMod)
}

// wasGiven reports whether a module is in go.work because openScratch put it there.
func (s *scratch) wasGiven(mod userModule) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Contains(s.given.uses, mod.dir)
}
