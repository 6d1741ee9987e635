package live

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine/native"
	"gridbook/internal/host/cache"
	"gridbook/internal/live/index"
)

// A builder runs the go command for the browser.
type builder struct {
	session  *native.Session                // in which the packages are found
	progress func(what string, percent int) // may be nil

	what     string
	from, to int // the share of all the work that this stage is, in percent
}

func (b builder) stage(what string, from, to int) builder {
	b.what, b.from, b.to = what, from, to
	return b
}

// programs builds main packages, and returns each as a file NAME.wasm.
func (b builder) programs(ctx context.Context, goos string, packages ...string) ([]file, error) {
	dir, err := os.MkdirTemp("", "gridbook-live-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	// With its profile, the compiler is larger, and all that it imports is compiled a second time.
	args := []string{"build", "-pgo=off", "-ldflags=-s -w -buildid=", "-o", dir + string(filepath.Separator)}
	if _, err := b.compile(ctx, goos, nil, args, packages); err != nil {
		return nil, err
	}
	contents := map[string][]byte{}
	for _, p := range packages {
		linked := filepath.Join(dir, path.Base(p))
		if err := cache.CheckLinked(linked); err != nil {
			return nil, err
		}
		if contents[path.Base(p)+".wasm"], err = os.ReadFile(linked); err != nil {
			return nil, err
		}
	}
	return pack(contents)
}

// A listed package is one as "go list" describes it.
type listed struct {
	ImportPath, Name string
	Export           string // the archive; empty if it or an import did not compile
	Imports          []string
	Error            *struct{ Err string }
}

// id identifies the archive: the go command names it by a hash of its content.
func (p listed) id() string { return filepath.Base(p.Export) }

// list compiles packages for wasip1, and returns them and all that they import, sorted.
func (b builder) list(ctx context.Context, paths []string) ([]listed, error) {
	args := []string{"list", "-e", "-export", "-deps", "-json=ImportPath,Name,Export,Imports,Error"}
	out, err := b.compile(ctx, "wasip1", paths, args, paths)
	if err != nil {
		return nil, err
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		if p.ImportPath != "unsafe" { // which is the compiler's own
			packages = append(packages, p)
		}
	}
	slices.SortFunc(packages, func(a, b listed) int { return strings.Compare(a.ImportPath, b.ImportPath) })
	return packages, nil
}

// compile runs a go command that compiles packages, and reports its progress.
// It runs where cells would find the given imports.
func (b builder) compile(ctx context.Context, goos string, imports, args, packages []string) ([]byte, error) {
	onLine := func() {}
	if b.progress != nil {
		b.progress(b.what, b.from)
		all, err := b.run(ctx, goos, imports, onLine, slices.Concat([]string{"list", "-e", "-deps"}, packages))
		if err != nil {
			return nil, err
		}
		// With -v, the go command names each package as it compiles it.
		done, total := 0, max(1, bytes.Count(all, []byte("\n")))
		args = append(slices.Clip(args), "-v")
		onLine = func() {
			done++
			b.progress(b.what, b.from+(b.to-b.from)*min(done, total)/total)
		}
	}
	return b.run(ctx, goos, imports, onLine, slices.Concat(args, []string{"--"}, packages))
}

// run returns what a go command prints, and calls onLine for each line of its stderr.
func (b builder) run(ctx context.Context, goos string, imports []string, onLine func(), args []string) ([]byte, error) {
	cmd, err := b.session.GoCommand(ctx, imports, args...)
	if err != nil {
		return nil, err
	}
	// The user's own settings, such as -race, are for this machine. An empty
	// variable would leave those of "go env -w" in force; a comma is an empty list.
	cmd.Env = append(cmd.Env, "GOOS="+goos, "GOARCH=wasm", "CGO_ENABLED=0", "GOEXPERIMENT=,", "GOFIPS140=off",
		"GOFLAGS=-trimpath -buildvcs=false -mod=readonly")
	stderr := &lineCounter{onLine: onLine}
	cmd.Stderr = stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, stderr.messages())
	}
	return out, nil
}

// A lineCounter keeps what is written to it, and calls onLine for each line.
type lineCounter struct {
	text   []byte
	onLine func()
}

func (c *lineCounter) Write(data []byte) (int, error) {
	c.text = append(c.text, data...)
	for range bytes.Count(data, []byte("\n")) {
		c.onLine()
	}
	return len(data), nil
}

// messages returns the text without the lines that only name a package.
func (c *lineCounter) messages() string {
	lines := strings.Split(string(c.text), "\n")
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, " ") }), "\n")
}

// describe returns the index's entries for packages. Only the roots get their
// exports, which decide between packages of one name: those of syscall are thousands.
func describe(packages []listed, roots []string, catalog cell.Catalog) map[string]index.Package {
	described := map[string]index.Package{}
	for _, p := range packages {
		elements := strings.Split(p.ImportPath, "/")
		entry := index.Package{Name: p.Name, Imports: p.Imports, Standard: catalog.Standard(p.ImportPath)}
		entry.Private = slices.Contains(elements, "internal") || elements[0] == "vendor"
		entry.Acts = !entry.Private && !catalog.Inert(p.ImportPath)
		if slices.Contains(roots, p.ImportPath) {
			entry.Exports = catalog.Exports(p.ImportPath)
			if members, ok := catalog.(cell.Members); ok {
				entry.Funcs, entry.Errors = members.Funcs(p.ImportPath), members.Errors(p.ImportPath)
			}
		}
		described[p.ImportPath] = entry
	}
	return described
}

// packPackages packs the archives of some packages and their index, under a name, with any other contents.
func packPackages(packages []listed, name string, x index.Index, contents map[string][]byte) (_ []file, err error) {
	for _, p := range packages {
		if contents[index.Archive(p.ImportPath)], err = os.ReadFile(p.Export); err != nil {
			return nil, err
		}
	}
	if contents[name], err = json.Marshal(x); err != nil {
		return nil, err
	}
	return pack(contents)
}
