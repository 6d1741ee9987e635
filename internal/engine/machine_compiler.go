//go:build !wasm

package engine

import (
	"context"
	"maps"
	"os/exec"

	"gridbook/internal/cell"
	"gridbook/internal/engine/build"
)

// A goCompiler is this machine's Go, with the settings of one cell. It is also a [goCommand].
type goCompiler struct{ *build.Context }

func (c goCompiler) Catalog(ctx context.Context) cell.Catalog { return c.Context.Catalog(ctx) }

func (m *machine) compiler(ctx context.Context, at settings) (Compiler, error) {
	return m.context(ctx, at)
}

func (m *machine) context(ctx context.Context, at settings) (goCompiler, error) {
	b, err := m.builder.For(ctx, build.Settings{
		Dir: at.dir, Env: at.env, Flags: at.flags, AutoGet: at.autoGet, Wasm: at.wasm,
	})
	return goCompiler{b}, err
}

// Packages returns the import paths of the packages that need no import line, by
// name and with the likeliest first. The session must be from [New].
func (s *Session) Packages(ctx context.Context) (map[string][]string, error) {
	ctx, end := s.begin(ctx)
	defer end()
	b, err := s.machine().context(ctx, s.snapshot().settings)
	if err != nil {
		return nil, err
	}
	all := b.Context.Catalog(ctx).All()
	maps.DeleteFunc(all, func(_ string, paths []string) bool { return cell.IsGenerated(paths[0]) })
	return all, nil
}

// Modules returns a string that changes when a cell fetches a module or changes its version.
func (s *Session) Modules() string {
	if m, ok := s.host.(*machine); ok {
		return m.builder.Requirements()
	}
	return ""
}

// PackageDir returns the folder of a package's source. It downloads nothing.
// The session must be from [New].
func (s *Session) PackageDir(ctx context.Context, importPath string) (string, error) {
	ctx, end := s.begin(ctx)
	defer end()
	b, err := s.machine().context(ctx, s.snapshot().settings)
	if err != nil {
		return "", err
	}
	return b.PackageDir(ctx, importPath, false)
}

// Compiler returns what would build the session's next cell.
func (s *Session) Compiler(ctx context.Context) (Compiler, error) {
	return s.host.compiler(ctx, s.snapshot().settings)
}

// GoCommand returns a go command that finds these packages where the session's cells do.
// It must end before the session, which must be from [New], is closed.
func (s *Session) GoCommand(ctx context.Context, packages []string, args ...string) (*exec.Cmd, error) {
	b, err := s.machine().context(ctx, s.snapshot().settings)
	if err != nil {
		return nil, err
	}
	return b.CommandFor(ctx, packages, args...)
}

// A WasiCompiler is a [Compiler] that builds for wasip1 with this machine's Go. It
// fetches no import. Many sessions may use one at the same time. It takes the
// notebook's own packages as they are when it first needs them.
type WasiCompiler struct {
	machine *machine
	b       *build.Context
}

// NewWasiCompiler returns a WasiCompiler, or an error if there is no usable Go.
func NewWasiCompiler(config Config) (*WasiCompiler, error) {
	m, err := newMachine(config)
	if err != nil {
		return nil, err
	}
	at := m.defaults()
	b, err := m.builder.For(context.Background(), build.Settings{Dir: at.dir, Env: at.env, Wasm: "wasip1"})
	if err != nil {
		_ = m.close() // the first error says more
		return nil, err
	}
	return &WasiCompiler{m, b}, nil
}

// Close ends the compiler's work, and removes its temporary files.
func (c *WasiCompiler) Close() error { return c.machine.close() }

// Catalog implements [Compiler].
func (c *WasiCompiler) Catalog(ctx context.Context) cell.Catalog { return c.b.Catalog(ctx) }

// Packages returns all that the catalog names, as [Session.Packages] does.
func (c *WasiCompiler) Packages(ctx context.Context) map[string][]string {
	return c.b.Catalog(ctx).All()
}

// Resolve implements [Compiler].
func (c *WasiCompiler) Resolve(ctx context.Context, imports []cell.Import) error {
	return c.b.Resolve(ctx, imports)
}

// Check implements [Compiler].
func (c *WasiCompiler) Check(ctx context.Context, p *cell.Program) error { return c.b.Check(ctx, p) }

// Link implements [Compiler]. The path is that of a WebAssembly module in the cache.
func (c *WasiCompiler) Link(ctx context.Context, p *cell.Program) (string, error) {
	return c.b.Link(ctx, p)
}
