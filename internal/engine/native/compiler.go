package native

import (
	"context"
	"io"
	"maps"
	"os/exec"

	"gridbook/internal/cell"
	"gridbook/internal/engine"
	"gridbook/internal/engine/build"
)

func (m *machine) Compiler(ctx context.Context, at engine.Settings) (engine.Compiler, error) {
	return m.context(ctx, at)
}

func (m *machine) Ahead(ctx context.Context, at engine.Settings, lowPriority bool) (engine.AheadCompiler, error) {
	at.AutoGet = false
	b, err := m.context(ctx, at)
	if err != nil {
		return nil, err
	}
	b.Ahead, b.LowPriority = true, lowPriority
	return ahead{b, m}, nil
}

// An ahead builds cells before their turn.
type ahead struct {
	*build.Context
	machine *machine
}

func (a ahead) Serves(ctx context.Context, at engine.Settings) bool {
	next, err := a.machine.context(ctx, at)
	return err == nil && next.BuildsLike(a.Context)
}

// context returns this machine's Go, with the settings of one cell.
func (m *machine) context(ctx context.Context, at engine.Settings) (*build.Context, error) {
	return m.builder.For(ctx, build.Settings{
		Dir: at.Dir, Env: at.Env, Flags: at.Flags, AutoGet: at.AutoGet, Wasm: at.Wasm,
	})
}

// nextBuild returns what would build the next cell.
func (s *Session) nextBuild(ctx context.Context) (*build.Context, error) {
	return s.machine.context(ctx, s.Settings())
}

// Packages returns the import paths of the packages that need no import line, by
// name and with the likeliest first.
func (s *Session) Packages(ctx context.Context) (map[string][]string, error) {
	ctx, end := s.Begin(ctx)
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
func (s *Session) Modules() string { return s.machine.builder.Requirements() }

// PackageDir returns the folder of a package's source. It downloads nothing.
func (s *Session) PackageDir(ctx context.Context, importPath string) (string, error) {
	ctx, end := s.Begin(ctx)
	defer end()
	b, err := s.nextBuild(ctx)
	if err != nil {
		return "", err
	}
	return b.PackageDir(ctx, importPath, false)
}

// GoCommand returns a go command that finds these packages where the session's cells do.
// It must end before the session is closed.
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
	*build.Context
	io.Closer // ends its work, and removes its temporary files
}

// NewWasiCompiler returns a WasiCompiler, or an error if there is no usable Go.
func NewWasiCompiler(config Config) (*WasiCompiler, error) {
	m, err := newMachine(config)
	if err != nil {
		return nil, err
	}
	at := m.Defaults()
	at.AutoGet, at.Wasm = false, "wasip1"
	b, err := m.context(context.Background(), at)
	if err != nil {
		_ = m.Close() // the first error says more
		return nil, err
	}
	return &WasiCompiler{b, m}, nil
}
