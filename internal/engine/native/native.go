// Package native runs a notebook on this machine: it gives an [engine.Session] the
// machine's Go, processes, shell and files.
package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"gridbook/internal/display/panel"
	"gridbook/internal/display/pipe"
	"gridbook/internal/engine"
	"gridbook/internal/engine/build"
	"gridbook/internal/engine/proc"
	"gridbook/internal/engine/run"
	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/values"
)

// A Config describes a session on this machine.
type Config struct {
	Library string   // the gridbook module's folder, from [library.Find]
	Source  fs.FS    // the embedded source, with which a deleted cache is mended; may be nil
	Dir     string   // where cells run; by default the current folder
	Env     []string // NAME=VALUE pairs to add to the environment
	Version string   // of gridbook, for %version

	// Served and ServedURL are the folder that a Jupyter server serves, and the
	// address under which its files are. %wasm makes a folder there.
	Served, ServedURL string

	// Keep begins the session under %keep.
	Keep bool
	// Notice is shown under the first cell.
	Notice string
	// Batch holds stderr back until the next display or the program's end, so
	// that the order of the output does not depend on timing.
	Batch bool
}

// A machine is this computer's Go, processes and files: a session's executor and its system.
type machine struct {
	config  Config
	guard   *proc.Guard
	builder *build.Builder
}

// A Session is a notebook being run on this machine.
type Session struct {
	*engine.Session
	machine *machine
}

// New starts a session on this machine. It does not need Go: without it, cells fail and say why.
func New(config Config) (*Session, error) {
	m, err := newMachine(config)
	if err != nil {
		return nil, err
	}
	dir, _ := m.guard.Dir("values") // see [folder.Dir]
	host := engine.Host{
		System: m, Executor: m, Store: folder(dir), Batch: config.Batch, Keep: config.Keep, Notice: config.Notice,
	}
	return &Session{engine.NewSession(host), m}, nil
}

func newMachine(config Config) (*machine, error) {
	var err error
	if config.Library, err = filepath.Abs(config.Library); err != nil {
		return nil, err
	}
	if config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	if _, err := os.Stat(config.Dir); err != nil {
		return nil, fmt.Errorf("no folder to run cells in: %w", err)
	}
	guard, err := proc.NewGuard()
	if err != nil {
		return nil, err
	}
	restore := func() error { return library.Restore(config.Source, config.Library) }
	return &machine{config, guard, build.New(guard, config.Library, restore)}, nil
}

func (m *machine) Defaults() engine.Settings {
	// What belongs to a cell that runs this process is not passed on.
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(cellVariables, name)
	})
	return engine.Settings{Dir: m.config.Dir, Env: append(inherited, m.config.Env...), AutoGet: true}
}

// cellVariables are set for one program of one cell.
var cellVariables = []string{
	protocol.GONB_PIPE_ENV, protocol.GONB_PIPE_BACK_ENV, pipe.Variable, pipe.Variable + pipe.BackSuffix,
	panel.ValuesVar, panel.KeptVar, panel.TokenVar, values.LoadVariable, values.SaveVariable,
}

// Close ends the machine's work, and removes its temporary files.
func (m *machine) Close() error {
	cache.Trim()
	return m.guard.Close()
}

// A folder is a [engine.Store] on this machine's disk.
type folder string

func (f folder) Dir() string {
	_ = os.MkdirAll(string(f), 0o700) // if it cannot be made, a program that writes there says so
	return string(f)
}

func (f folder) path(name string) string              { return filepath.Join(string(f), name) }
func (f folder) ReadFile(name string) ([]byte, error) { return os.ReadFile(f.path(name)) }
func (f folder) Remove(name string)                   { _ = os.Remove(f.path(name)) }

// Run runs a cell's program as a process.
func (m *machine) Run(ctx context.Context, job engine.Job) (engine.Exit, error) {
	process := run.Job{Cmd: exec.Command(job.Path, job.Args...), UsesStdin: job.Program.UsesStdin, Displays: true}
	exit, err := m.start(ctx, process, job)
	switch {
	case errors.As(err, &run.StartError{}):
		return exit, engine.VanishedError{Err: err}
	case errors.Is(err, run.ErrNoPage):
		return exit, engine.UnsupportedError{Err: err}
	}
	return exit, err
}

// start runs a process to its end, with the environment, input and console of a job.
// Unless the process has a folder, it runs in that of the cells.
func (m *machine) start(ctx context.Context, process run.Job, job engine.Job) (engine.Exit, error) {
	cmd := process.Cmd
	cmd.Dir = cmp.Or(cmd.Dir, job.Dir)
	if _, err := os.Stat(cmd.Dir); err != nil {
		return engine.Exit{}, errors.New("the folder that cells run in is gone: choose another with %cd")
	}
	gonb, err := m.gonbEnv(job.Dir)
	if err != nil {
		return engine.Exit{}, err
	}
	cmd.Env = slices.Concat(job.Env, gonb, []string{"PWD=" + cmd.Dir}, cmd.Env)
	process.Input, process.Page = job.Input, job.Page
	state, err := run.Run(ctx, m.guard, process, job.Console)
	if state == nil {
		return engine.Exit{}, err
	}
	return engine.Exit{Code: state.ExitCode(), Status: state.String()}, err
}

// gonbEnv returns the variables that GoNB sets for programs and shell commands.
func (m *machine) gonbEnv(dir string) ([]string, error) {
	scratch, err := m.builder.ScratchDir()
	return []string{
		protocol.GONB_DIR_ENV + "=" + dir,
		protocol.GONB_TMP_DIR_ENV + "=" + scratch,
		protocol.GONB_VERSION + "=" + engine.VersionName(m.config.Version),
		protocol.GONB_GIT_COMMIT + "=" + commit(),
	}, err
}

// commit returns the revision that this binary was built from, if it knows.
var commit = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
})
