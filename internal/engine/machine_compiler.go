//go:build !wasm

package engine

import (
	"context"
	"io"
	"maps"
	"os/exec"

	"gridbook/internal/cell"
	"gridbook/internal/engine/build"
)

var _ goCommand = (*build.Context)(nil)

func (m *machine) compiler(ctx context.Context, at settings) (Compiler, error) {
	return m.context(ctx, at)
}

// context returns this machine's Go, with the settings of one cell.
func (m *machine) context(ctx context.Context, at settings) (*build.Context, error) {
	return m.builder.For(ctx, build.Settings{
		Dir: at.dir, Env: at.env, Flags: at.flags, AutoGet: at.autoGet, Wasm: at.wasm,
	})
}

// Compiler returns what would build the session's next cell.
func (s *Session) Compiler(ctx context.Context) (Compiler, error) {
	return s.compiler(ctx, s.snapshot().settings)
}

// nextBuild is Compiler for a session from [New].
func (s *Session) nextBuild(ctx context.Context) (*build.Context, error) {
	return s.machine().context(ctx, s.snapshot().settings)
}

// Packages returns the import paths of the packages that need no import line, by
// name and with the likeliest first. The session must be from [New].
func (s *Session) Packages(ctx context.Context) (map[string][]string, error) {
	ctx, end := s.begin(ctx)
	defer end()
	b, err := s.nextBuild(ctx)
	if err != nil {
		return nil, err
	}
	all := b.Packages(ctx)
	maps.DeleteFunc(all, func(_ string, paths []string) bool { return cell.IsGenerated(paths[0]) })
	return all, nil
}

// Modules returns a string that changes when a cell fetches a module or changes its version.
// The session must be from [New].
func (s *Session) Modules() string { return s.machine().builder.Requirements() }

// PackageDir returns the folder of a package's source. It downloads nothing.
// The session must be from [New].
func (s *Session) PackageDir(ctx context.Context, importPath string) (string, error) {
	ctx, end := s.begin(ctx)
	defer end()
	b, err := s.nextBuild(ctx)
	if err != nil {
		return "", err
	}
	return b.PackageDir(ctx, importPath, false)
}

// GoCommand returns a go command that finds these packages where the session's cells do.
// It must end before the session, which must be from [New], is closed.
func (s *Session) GoCommand(ctx context.Context, packages []string, args ...string) (*exec.Cmd, error) {
	b, err := s.nextBuild(ctx)
	if err != nil {
		return nil, err
	}
	return b.CommandFor(ctx, packages, args...)
}

// A WasiCompiler builds for wasip1 with this machine's Go, and links modules in the
// cache. It fetches no import. Many sessions may use one at the same time. It takes
// the notebook's own packages as they are when it first needs them.
type WasiCompiler struct {
	Compiler
	io.Closer // ends its work, and removes its temporary files
}

// NewWasiCompiler returns a WasiCompiler, or an error if there is no usable Go.
func NewWasiCompiler(config Config) (*WasiCompiler, error) {
	m, err := newMachine(config)
	if err != nil {
		return nil, err
	}
	at := m.defaults()
	at.autoGet, at.wasm = false, "wasip1"
	b, err := m.context(context.Background(), at)
	if err != nil {
		_ = m.Close() // the first error says more
		return nil, err
	}
	return &WasiCompiler{b, m}, nil
}
