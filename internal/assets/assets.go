// Package assets supplies the browser runtime: the scripts that draw figures,
// run explorers, set maths and edit cells.
//
// The runtime comes in parts (parts.go), and a page carries only those that its
// elements name. A part is one classic script, since a page that is opened from
// a file cannot import: esbuild bundles it from the modules in internal/web. A
// kernelspec gets plain files, and a page gets them compressed (pack.go).
//
// No third-party code is committed. packages.json pins each file by its SHA-256,
// and it comes from $GRIDBOOK_ASSETS, the cache, npm or a CDN (vendor.go).
//
// The same sources and toolchain give the same bytes.
package assets

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/host/safefile"
	"gridbook/internal/text"
)

// A Store builds each part of the runtime once. It is safe for concurrent use.
type Store struct {
	library  string
	cdn      string
	scripts  memo[string]            // by part
	packages memo[map[string][]byte] // by name

	mu       sync.Mutex
	warnings []string
}

// New returns a store that builds from the gridbook module in the given folder.
func New(dir string) *Store { return &Store{library: dir, cdn: "https://cdn.jsdelivr.net/npm"} }

// Warnings says what pages lack because third-party files could not be had.
func (s *Store) Warnings() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(s.warnings)))
}

// doWithout turns a failed download into a warning of its consequence, and
// reports whether err was one.
func (s *Store) doWithout(err error, consequence string) bool {
	failed, ok := errors.AsType[*downloadError](err)
	if ok {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.warnings = append(s.warnings, fmt.Sprintf("%s is not on this machine and could not be downloaded, so %s. "+
			"With a network, run: gridbook doctor --prepare", failed.pkg.spec(), consequence))
	}
	return ok
}

// Needs returns the parts of the runtime that the elements in html name.
func Needs(html string) []string {
	var named, needs []string
	for _, element := range strings.Split(html, "<gridbook-")[1:] {
		tag, _, _ := strings.Cut(element, ">")
		_, value, _ := strings.Cut(tag, `data-needs="`)
		value, _, _ = strings.Cut(value, `"`)
		named = append(named, strings.Fields(value)...)
	}
	for _, p := range parts {
		if slices.Contains(named, p.name) {
			needs = append(needs, p.name)
		}
	}
	return needs
}

// Inline returns script elements that hold the named parts, for the end of a
// page's body.
func (s *Store) Inline(ctx context.Context, needs ...string) (string, error) {
	for _, need := range needs {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == need }) {
			return "", fmt.Errorf("the browser runtime has no part %q", need)
		}
	}
	elements := make([]string, len(parts))
	var g errgroup.Group
	for i, p := range parts {
		if slices.Contains(needs, p.name) {
			g.Go(func() error {
				script, err := s.packed(ctx, p)
				if script != "" {
					elements[i] = "<script>" + script + "</script>\n"
				}
				return err
			})
		}
	}
	if err := g.Wait(); err != nil {
		return "", err
	}
	return strings.Join(elements, ""), nil
}

// Install writes the runtime into a kernelspec's folder, from which Jupyter
// serves it to the figures' loader. A part that fails does not stop the others.
func (s *Store) Install(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return each(parts, func(p part) error {
		if !p.jupyter {
			return nil
		}
		head, body, err := s.script(ctx, p)
		if err != nil {
			return err
		}
		return safefile.Write(p.path(dir), []byte(head+body))
	})
}

// Installed reports whether a kernelspec's folder has all that Install writes.
func Installed(dir string) bool {
	return !slices.ContainsFunc(parts, func(p part) bool {
		info, err := os.Stat(p.path(dir))
		return p.jupyter && (err != nil || info.Size() == 0)
	})
}

// Prepare puts all of the runtime in the cache, so that later work needs no
// network.
func (s *Store) Prepare(ctx context.Context) error {
	err := each(pinned(), func(pkg *npmPackage) error {
		files, err := s.files(ctx, pkg)
		if err != nil {
			return err
		}
		return pkg.keep(files)
	})
	if err != nil {
		return err
	}
	return each(parts, func(p part) error {
		_, err := s.packed(ctx, p)
		return err
	})
}

// ErrMissing is the error of Check for files that a first run will download.
var ErrMissing = errors.New("not downloaded yet")

// Check reports the third-party files that are damaged, or would have to be
// downloaded. It changes nothing.
func (s *Store) Check() error {
	var missing []string
	for _, pkg := range pinned() {
		files, err := pkg.local()
		if err != nil {
			return err
		}
		if files == nil {
			missing = append(missing, pkg.Name)
		}
	}
	if missing != nil {
		return fmt.Errorf("%w: %s", ErrMissing, strings.Join(text.FirstFew(missing, 4), ", "))
	}
	return nil
}

// each calls do for all items, a few at once, and returns the first error.
func each[T any](items []T, do func(T) error) error {
	var g errgroup.Group
	g.SetLimit(6)
	for _, item := range items {
		g.Go(func() error { return do(item) })
	}
	return g.Wait()
}

// packed returns a part as a script that is compressed, and safe in a script
// element. It returns "" for a part that a page must do without.
func (s *Store) packed(ctx context.Context, p part) (string, error) {
	return s.scripts.get(ctx, p.name, func() (string, error) {
		head, body, err := s.script(ctx, p)
		if p.without != "" && s.doWithout(err, p.without) {
			return "", nil
		}
		if err != nil {
			return "", err
		}
		if body, err = s.pack(ctx, body); err != nil {
			return "", err
		}
		return head + body, nil
	})
}

// script returns a part as one classic script, in two halves. The head is what
// a page holds as it is: credits, or WebAssembly, which is compressed already.
func (s *Store) script(ctx context.Context, p part) (head, body string, err error) {
	for _, name := range p.scripts {
		pkg := findPackage(name)
		files, err := s.files(ctx, pkg)
		if err != nil {
			return "", "", err
		}
		head += pkg.credit()
		body += pkg.wrap(files[pkg.Script])
	}
	if p.solvers {
		wasm, err := s.solvers(ctx)
		if err != nil {
			return "", "", err
		}
		head += `self.gridbookWasm = "` + Base85(wasm) + "\";\n"
	}
	generated := map[string]string{}
	if generated[stylesModule], err = s.styles(ctx, p); err != nil {
		return "", "", err
	}
	if p.goWasm {
		if generated[wasmExecModule], err = s.wasmExec(ctx); err != nil {
			return "", "", err
		}
	}
	own, err := s.bundle(ctx, generated, "web/runtime/styled.js", p.folder+"/main.js")
	return head + own.Credits, body + own.Script, err
}
