package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"gridbook/internal/cell"
)

// listed is a package as "go list" describes it.
type listed struct {
	ImportPath, Name, Dir, Export string
	Imports, EmbedFiles           []string
	Standard                      bool
	Error                         *struct {
		ImportStack []string
		Err         string
	}
}

// list has the go command compile packages. Even on an error, it returns those that did compile.
func (c *Context) list(ctx context.Context, w workspace, paths []string) (listing, error) {
	start := time.Now().Add(-10 * time.Millisecond) // file times come from a coarser clock
	args := []string{"list", "-e", "-export", "-deps"}
	args = append(args, "-json=ImportPath,Name,Dir,Export,Imports,EmbedFiles,Standard,Error")
	if c.settings.Wasm != "" {
		// Pages are built so too, and both then share Go's build cache.
		args = append(args, "-trimpath")
	} else {
		// The linker leaves debugging data out, and is a fifth faster if it need not read any.
		args = append(args, "-gcflags=all=-dwarf=false")
	}
	out, err := c.output(ctx, c.command(ctx, w, slices.Concat(args, []string{"--"}, paths)...))
	if err != nil {
		return nil, err
	}
	packages, missing := listing{}, &missingError{}
	var failed error
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var l listed
		if err := decoder.Decode(&l); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		switch {
		case l.Error != nil:
			e := &cell.ImportError{Path: l.ImportPath, Msg: c.explain(l, w)}
			if len(l.Error.ImportStack) > 0 {
				e.Path = l.Error.ImportStack[0]
			}
			if c.canGet(l) {
				missing.paths = append(missing.paths, l.ImportPath)
				missing.ImportError = e
			} else if failed == nil {
				failed = e
			}
		case l.Name == "main":
			failed = &cell.ImportError{Path: l.ImportPath,
				Msg: l.ImportPath + " is a program, which cannot be imported"}
		case l.Export != "":
			packages[l.ImportPath] = c.newPkg(l, start)
		}
	}
	if failed == nil && missing.paths != nil {
		return packages, missing
	}
	return packages, failed
}

// newPkg describes a package from a listing that began at start.
func (c *Context) newPkg(l listed, start time.Time) *pkg {
	p := &pkg{Name: l.Name, Dir: l.Dir, Export: l.Export, Imports: l.Imports}
	if i := slices.Index(p.Imports, "C"); i >= 0 {
		p.Imports = slices.Delete(p.Imports, i, i+1)
		p.Cgo = !l.Standard
		if l.ImportPath != "runtime/cgo" {
			p.Imports = append(p.Imports, "runtime/cgo", "syscall")
		}
	}
	if l.Standard || strings.HasPrefix(l.Dir, c.Go.ModCache+string(filepath.Separator)) {
		return p
	}
	p.Watch = []string{l.Dir}
	for _, name := range l.EmbedFiles {
		if dir := filepath.Dir(filepath.Join(l.Dir, name)); !slices.Contains(p.Watch, dir) {
			p.Watch = append(p.Watch, dir)
		}
	}
	// After an edit during the listing, it is not known which source was compiled.
	if stamp, changed := stampOf(p.Watch); changed.Before(start) || changed.After(time.Now()) {
		p.Stamp = stamp
	}
	return p
}

// explain rewords the go command's complaint about a package.
func (c *Context) explain(l listed, w workspace) string {
	msg := strings.TrimSpace(l.Error.Err)
	switch {
	case l.Dir == "" && !hasHost(l.ImportPath) && !c.isUsers(l.ImportPath):
		// With no network, the go command blames a go.mod that it could not fetch.
		return fmt.Sprintf("there is no package %s", l.ImportPath)
	case c.canGet(l):
		const form = "no module provides package %s: fetch it with %%autoget, or with !*go get %[1]s"
		return fmt.Sprintf(form, l.ImportPath)
	case strings.Contains(msg, noModule), strings.Contains(msg, "is not in std"):
		return fmt.Sprintf("there is no package %s in your module", l.ImportPath)
	}
	// Compiler messages name files by their shortest path from the workspace.
	if rel, err := filepath.Rel(w.dir, l.Dir); err == nil && l.Dir != "" {
		sep := string(filepath.Separator)
		byImportPath := strings.NewReplacer("\n"+rel+sep, "\n"+l.ImportPath+"/", "\n"+l.Dir+sep, "\n"+l.ImportPath+"/")
		msg = byImportPath.Replace("\n" + msg)[1:]
	}
	if rest, ok := strings.CutPrefix(msg, "# "+l.ImportPath+"\n"); ok {
		return fmt.Sprintf("package %s does not compile:\n%s", l.ImportPath, rest)
	}
	return fmt.Sprintf("cannot import %s: %s", l.ImportPath, msg)
}

const noModule = "no required module provides package"

// canGet reports whether "go get" could supply a package that failed to load.
func (c *Context) canGet(l listed) bool {
	return strings.Contains(l.Error.Err, noModule) && !c.isUsers(l.ImportPath)
}

// isUsers reports whether a path lies in the notebook's own module or workspace.
func (c *Context) isUsers(path string) bool {
	return slices.ContainsFunc(c.project().modules, func(m userModule) bool { return within(path, m.path) })
}

// hasHost reports whether an import path is one that can be fetched.
func hasHost(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return strings.Contains(first, ".")
}

// A missingError lists packages whose modules have not been fetched.
type missingError struct {
	*cell.ImportError
	paths []string
}

func (e *missingError) Unwrap() error { return e.ImportError }

// get adds the modules of missing packages to the scratch module.
func (c *Context) get(ctx context.Context, missing *missingError) error {
	if !c.settings.AutoGet {
		return missing
	}
	dir, err := c.openScratch()
	if err != nil {
		return err
	}
	_, err = c.output(ctx, c.Go.Command(ctx, dir, append([]string{"get", "--"}, missing.paths...)...))
	if failure := (*cell.Failure)(nil); errors.As(err, &failure) {
		msg := fmt.Sprintf("cannot fetch %s:\n%s", strings.Join(missing.paths, ", "), failure.Output)
		return &cell.ImportError{Path: missing.Path, Msg: msg}
	}
	return err
}

// checkImport refuses what the go command would, had it seen the import in a file.
func (c *Context) checkImport(path string) error {
	elements := strings.Split(path, "/")
	patterns := []string{"all", "std", "cmd", "tool", "work", "main"}
	var form string
	switch {
	case strings.HasPrefix(path, ".") || strings.HasPrefix(path, "/"):
		form = "cannot import %q by its folder: put it in a module, and import it by that module's path"
	case module.CheckImportPath(path) != nil || strings.Contains(path, "...") || slices.Contains(patterns, path):
		form = "%q is not an import path"
	case elements[0] == "vendor", slices.Contains(elements, "internal") && !c.project().mayImport(path):
		form = "use of internal package %s not allowed"
	default:
		return nil
	}
	return &cell.ImportError{Path: path, Msg: fmt.Sprintf(form, path)}
}

// within reports whether an import path is parent or below it.
func within(path, parent string) bool { return path == parent || strings.HasPrefix(path, parent+"/") }
