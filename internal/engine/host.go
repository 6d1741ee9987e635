package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
)

// A Compiler builds programs. Check and Link may be called at the same time. They refuse
// a program with a [*cell.Failure], and one of its imports with a [*cell.ImportError].
type Compiler interface {
	// Catalog returns the packages that need no import line. It serves one cell.
	Catalog(ctx context.Context) cell.Catalog
	// Resolve corrects the names that were guessed for a cell's imports.
	Resolve(ctx context.Context, imports []cell.Import) error
	// Check compiles a program without linking it.
	Check(ctx context.Context, p *cell.Program) error
	// Link builds a program, and returns the path by which the [Executor] finds it.
	Link(ctx context.Context, p *cell.Program) (path string, err error)
}

// An Executor runs programs.
type Executor interface {
	// Run runs a job to its end. When ctx is done, it stops the program and returns
	// the cause; when the console is flooded, it does so and returns [output.ErrFlood].
	Run(ctx context.Context, job Job) (Exit, error)
}

// A Job is one run of a program.
type Job struct {
	Path      string
	Args, Env []string // Args are without the program's name
	Program   *cell.Program
	Traced    *Built    // if not nil, the copy that records the answers of its checks
	Input     InputFunc // may be nil
	Page      Page      // may be nil
	Console   *output.Console

	Dir string // where it runs, on a [System]
}

// An Exit tells how a program ended.
type Exit struct {
	Code   int
	Status string // in words, if there is more to say than the code
}

func (e Exit) String() string { return cmp.Or(e.Status, fmt.Sprint("exit status ", e.Code)) }

// A Store is a flat folder that all of a session's programs can read and write.
type Store interface {
	Dir() string // as the programs name it
	ReadFile(name string) ([]byte, error)
	Remove(name string) // may be called at any time, even after the session is closed
}

// A Host is a place to run cells.
type Host struct {
	System   System   // if nil, there is no shell and no go command
	Compiler Compiler // serves where there is no System
	Executor Executor // if nil, programs are built and not run
	Store    Store    // if nil, values are not kept
	// WriteFile serves %%writefile, which is refused if it is nil.
	WriteFile func(name string, data []byte, appending bool) error

	Place   string // ends the sentence "cgo cannot run in"
	Version string // of gridbook, for %version
	Batch   bool   // holds stderr back until the next display or the program's end
	Notice  string // is shown under the first cell
	Keep    bool   // the session begins under %keep
}

func (s *Session) compiler(ctx context.Context, at Settings) (Compiler, error) {
	if s.host.System != nil {
		return s.host.System.Compiler(ctx, at)
	}
	return s.host.Compiler, nil
}

// outerCommand runs a command that acts outside the session.
func (x *execution) outerCommand(ctx context.Context, cmd cell.Command) error {
	switch s := x.session; {
	case s.host.System != nil:
		return s.host.System.Command(ctx, x.turn(), cmd)
	case cmd.Name == "%version":
		x.printf("%s, with %s\n", VersionName(s.host.Version), runtime.Version())
	case cmd.Name == "%%writefile":
		return x.turn().WriteFile(cmd, s.host.WriteFile)
	}
	return nil
}

// admit returns an error if a cell cannot run in the session's place.
func (s *Session) admit(c *cell.Cell) error {
	what, line := needsMachine(c)
	if what == "" || s.host.System != nil || what == "%%writefile" && s.host.WriteFile != nil {
		return nil
	}
	msg := fmt.Sprintf("%s cannot run in %s", what, cmp.Or(s.host.Place, "this place"))
	return faultError(Unsupported, &cell.Error{Source: c.Source, Line: line, Msg: msg})
}

// CannotRun returns what a cell has that needs a machine with Go and a shell, or "".
// Of these, a [Host] can provide only "%%writefile".
func CannotRun(source string) string {
	c, _ := cell.Parse("", source)
	what, _ := needsMachine(c)
	return what
}

func needsMachine(c *cell.Cell) (what string, line int) {
	for _, cmd := range c.Commands {
		switch cmd.Name {
		case "!", "!*":
			return "a shell command", cmd.Line
		case "%test", "%cd", "%goflags", "%capture", "%%writefile", "%%script", "%%bash", "%%sh",
			"%wasm", "%widgets", "%widgets_hb":
			return cmd.Name, cmd.Line
		}
	}
	return c.NeedsGo()
}
