package build

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"gridbook/internal/host/toolchain"
)

// A userModule is a module on the user's disk.
type userModule struct{ path, dir string }

// A project is the modules that the go command would work on in some folder. The library is not among them.
type project struct {
	modules      []userModule
	replacements []*modfile.Replace // of its workspace
	godebug      []*modfile.Godebug
	path         string // the import path of the folder; empty outside a module
}

// project returns the notebook's project.
func (c *Context) project() project {
	return projectAt(c.settings.Dir, toolchain.Getenv(c.settings.Env, "GOWORK"))
}

// projectAt returns the project of a folder, given the value of GOWORK.
func projectAt(dir, goWork string) project {
	var p project
	if root := findUp(dir, "go.mod"); root != "" {
		mod := p.add(filepath.Dir(root))
		if rel, err := filepath.Rel(filepath.Dir(root), dir); err == nil && len(p.modules) > 0 {
			p.path, p.godebug = path.Join(p.modules[0].path, filepath.ToSlash(rel)), mod.Godebug
		}
	}
	if goWork == "" || goWork == "auto" {
		goWork = findUp(dir, "go.work")
	}
	data, err := os.ReadFile(goWork)
	if goWork == "off" || err != nil {
		return p
	}
	work, err := modfile.ParseWork("go.work", data, nil)
	if err != nil {
		return p
	}
	for _, use := range work.Use {
		p.add(resolve(filepath.Dir(goWork), use.Path))
	}
	for _, r := range work.Replace {
		if r.New.Version == "" {
			r.New.Path = resolve(filepath.Dir(goWork), r.New.Path)
		}
	}
	p.replacements, p.godebug = work.Replace, work.Godebug
	return p
}

// resolve returns the folder that a go.work in dir means by a path.
func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// findUp returns the path of the nearest file of this name in dir or above it, or "".
// Like the go command, it ignores a stray one in the temporary folder itself.
func findUp(dir, name string) string {
	for ; dir != filepath.Dir(dir) && dir != filepath.Clean(os.TempDir()); dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// add adds the module in a folder, and returns its go.mod, which is empty if it does not parse.
func (p *project) add(dir string) *modfile.File {
	data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	mod := userModule{modfile.ModulePath(data), dir}
	known := slices.ContainsFunc(p.modules, func(m userModule) bool { return m.path == mod.path })
	if mod.path != "" && mod.path != "gridbook" && !known {
		p.modules = append(p.modules, mod)
	}
	return readGoMod(dir)
}

// readGoMod returns the go.mod in a folder, which is empty if it does not parse.
func readGoMod(dir string) *modfile.File {
	data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	if file, err := modfile.Parse("go.mod", data, nil); err == nil {
		return file
	}
	return &modfile.File{}
}

// mayImport reports whether Go's rule for internal packages lets code in the folder import a package.
func (p project) mayImport(importPath string) bool {
	at := strings.LastIndex("/"+importPath+"/", "/internal/")
	return at < 0 || at > 0 && within(p.path, importPath[:at-1])
}

// addedModules returns the modules that cells have added to the scratch module
// or to its workspace.
func (c *Context) addedModules() []userModule {
	dir, err := c.ScratchDir()
	if err != nil {
		return nil
	}
	// What the workspace was given for the notebook's own project may be out of date.
	modules := slices.DeleteFunc(projectAt(dir, "").modules, c.scratch.wasGiven)
	goMod := readGoMod(dir)
	for _, r := range goMod.Require {
		path, _ := module.EscapePath(r.Mod.Path) // a bad one names no folder
		version, _ := module.EscapeVersion(r.Mod.Version)
		modules = append(modules, userModule{r.Mod.Path, filepath.Join(c.Go.ModCache, path+"@"+version)})
	}
	for _, r := range goMod.Replace {
		if filepath.IsAbs(r.New.Path) {
			modules = append(modules, userModule{r.Old.Path, r.New.Path})
		}
	}
	return modules
}
