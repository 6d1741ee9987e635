// Package assets supplies the browser runtime: the scripts that draw figures,
// run explorers and set maths.
//
// The runtime has three parts, each one classic script: "echarts", "explorer"
// and "math". A part is gridbook's own modules from internal/web, linked, plus
// a third-party file with a pinned hash or the solvers built as WebAssembly.
// The same sources and toolchain give the same bytes.
package assets

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/host/library"
	"gridbook/internal/host/safefile"
)

// A part of the runtime is a folder of internal/web, entered at its main.js.
type part struct {
	name    string
	folder  string
	vendor  *vendored
	wasm    bool
	jupyter bool // JupyterLab needs it; it sets maths itself
}

// parts are in the order in which a page must run them.
var parts = []part{
	{name: "echarts", folder: "figure", vendor: &echarts, jupyter: true},
	{name: "math", folder: "math", vendor: &temml},
	{name: "explorer", folder: "explorer", wasm: true, jupyter: true},
}

// A Store builds each part of the runtime once. It is safe for concurrent use.
type Store struct {
	library string
	cdn     string
	built   map[string]*once
}

// A once keeps the first result that comes without an error.
type once struct {
	sync.Mutex
	value string
}

func (o *once) get(build func() (string, error)) (string, error) {
	o.Lock()
	defer o.Unlock()
	if o.value == "" {
		value, err := build()
		if err != nil {
			return "", err
		}
		o.value = value
	}
	return o.value, nil
}

// New returns a store that builds from the gridbook module in the given folder.
func New(dir string) *Store {
	s := &Store{library: dir, cdn: "https://cdn.jsdelivr.net/npm", built: map[string]*once{}}
	for _, p := range parts {
		s.built[p.name] = new(once)
	}
	return s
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
		if s.built[need] == nil {
			return "", fmt.Errorf("the browser runtime has no part %q", need)
		}
	}
	elements := make([]string, len(parts))
	err := each(func(p part) (err error) {
		if slices.Contains(needs, p.name) {
			elements[slices.Index(parts, p)], err = s.element(ctx, p)
		}
		return err
	})
	if err != nil {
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
	return each(func(p part) error {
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

// path returns where the figures' loader looks for a part.
func (p part) path(dir string) string { return filepath.Join(dir, "gridbook-"+p.name+".js") }

// Prepare puts all of the runtime in the cache, so that later work needs no
// network.
func (s *Store) Prepare(ctx context.Context) error {
	return each(func(p part) error {
		if _, err := s.element(ctx, p); err != nil || p.vendor == nil {
			return err
		}
		data, err := p.vendor.get(ctx, s.cdn)
		if err != nil {
			return err
		}
		return p.vendor.keep(data)
	})
}

// ErrMissing is the error of Check for files that a first run will download.
var ErrMissing = errors.New("not downloaded yet")

// Check reports the third-party files that are damaged, or would have to be
// downloaded. It changes nothing.
func (s *Store) Check() error {
	var missing []string
	for _, p := range parts {
		if p.vendor == nil {
			continue
		}
		data, err := p.vendor.local()
		if err != nil {
			return err
		}
		if data == nil {
			missing = append(missing, p.vendor.file)
		}
	}
	if missing != nil {
		return fmt.Errorf("%w: %s", ErrMissing, strings.Join(missing, ", "))
	}
	return nil
}

// each calls do for all parts at once, and returns the first error.
func each(do func(part) error) error {
	var g errgroup.Group
	for _, p := range parts {
		g.Go(func() error { return do(p) })
	}
	return g.Wait()
}

func (s *Store) web() fs.FS { return os.DirFS(filepath.Join(s.library, library.Browser)) }

// element returns a part as a script element, compressed.
func (s *Store) element(ctx context.Context, p part) (string, error) {
	return s.built[p.name].get(func() (string, error) {
		head, script, err := s.script(ctx, p)
		if err != nil {
			return "", err
		}
		script, err = pack(s.web(), script)
		return "<script>" + head + script + "</script>\n", err
	})
}

// script returns a part as one classic script, in two halves. The head is what
// a page holds as it is: a credit, or WebAssembly, which is compressed already.
func (s *Store) script(ctx context.Context, p part) (head, body string, err error) {
	generated := map[string]string{}
	if generated["runtime/styles.js"], err = stylesModule(s.web(), p.folder); err != nil {
		return "", "", err
	}
	if p.vendor != nil {
		head = p.vendor.credit()
		if body, err = p.vendor.script(ctx, s.cdn); err != nil {
			return "", "", err
		}
	}
	if p.wasm {
		wasm, worker, err := s.solvers(ctx)
		if err != nil {
			return "", "", err
		}
		head = `self.gridbookWasm = "` + base85(wasm) + "\";\n"
		generated["runtime/payload.js"] = constant("worker", worker) + "export const wasm = self.gridbookWasm;\n"
	}
	own, err := link(s.web(), generated, "runtime/styled.js", p.folder+"/main.js")
	return head, body + own, err
}
