package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
)

// ErrUsage stands for the usage line of the command that returns it.
var ErrUsage = errors.New("wrong arguments")

// commands runs those of a cell, as far as the first that fails.
func (x *execution) commands(ctx context.Context, c *cell.Cell) error {
	for _, cmd := range c.Commands {
		if err := x.command(ctx, cmd); err != nil {
			return commandError(c.Source, cmd, err)
		}
		x.commit()
	}
	return nil
}

// command runs one "%" or "!" command.
func (x *execution) command(ctx context.Context, cmd cell.Command) error {
	switch cmd.Name {
	case "%%", "%main", "%args", "%exec", "%test":
		return nil // they shape the program
	case "%trace":
		if len(cmd.Args) > 0 {
			return ErrUsage
		}
	case "%keep":
		if len(cmd.Args) > 0 {
			return ErrUsage
		}
		x.memory = x.memory.Keeping()
	case "%ls", "%list":
		x.list()
	case "%rm", "%remove":
		return x.forget(cmd.Args)
	case "%reset":
		return x.reset(ctx, cmd)
	case "%env":
		return x.setenv(cmd.Args)
	case "%goflags":
		if len(cmd.Args) > 0 {
			x.settings.Flags = slices.DeleteFunc(slices.Clone(cmd.Args), func(flag string) bool { return flag == "" })
		}
		x.printf("%%goflags=%q\n", x.settings.Flags)
	case "%autoget", "%noautoget":
		x.settings.AutoGet = cmd.Name == "%autoget"
	case "%with_inputs", "%with_password":
		x.asks = cmd.Name
	case "%help":
		x.markdown(help())
	case "%track", "%untrack", "%goworkfix":
		x.printf("%s is not needed: edits to local packages take effect in the next cell.\n", cmd.Name)
	case "%%gx":
		return fmt.Errorf("%s is not supported", cmd.Name)
	case "%cd", "%version", "%wasm":
		if !x.recalling {
			return x.outerCommand(ctx, cmd)
		}
	case "%capture", "%%writefile", "%%script", "%%bash", "%%sh", "!", "!*", "%widgets", "%widgets_hb":
		if !x.req.CompileOnly {
			return x.outerCommand(ctx, cmd)
		}
	default:
		const notice = "%s, line %d: there is no command %s; %%help lists them.\n"
		x.out.Printf(output.Stderr, notice, x.req.Name, cmd.Line, cmd.Name)
	}
	return nil
}

func (x *execution) printf(format string, args ...any) { x.out.Printf(output.Stdout, format, args...) }

func (x *execution) markdown(text string) {
	data := map[string]any{"text/markdown": text, "text/plain": text}
	x.out.Display(Display{Data: data, Metadata: map[string]any{}}, len(text))
}

// help returns the table of commands, in Markdown.
func help() string {
	var b strings.Builder
	b.WriteString("Declarations are remembered from cell to cell, and so are the variables of a cell with no `%%`.\n" +
		"Commands run before the cell's Go code, and may be written after `//gonb:`.\n\n" +
		"| Command | Does |\n| --- | --- |\n")
	for _, c := range cell.Commands {
		fmt.Fprintf(&b, "| `%s` | %s |\n", c.Usage, c.Summary)
	}
	return b.String()
}

func (x *execution) list() {
	entries := x.memory.Entries()
	if len(entries) == 0 {
		x.printf("Nothing is remembered.\n")
	}
	for _, e := range entries {
		x.printf("%-6s %s\n", e.Kind, strings.TrimSpace(e.Name+" "+e.Note))
	}
}

func (x *execution) forget(names []string) error {
	if len(names) == 0 {
		return ErrUsage
	}
	for _, name := range names {
		var gone []cell.Entry
		if x.memory, gone = x.memory.Forget(name); len(gone) == 0 {
			x.out.Printf(output.Stderr, "Nothing named %s is remembered; %%ls lists what is.\n", name)
		}
		for _, e := range gone {
			x.printf("Removed %s %s.\n", e.Kind, e.Name)
		}
	}
	return nil
}

func (x *execution) reset(ctx context.Context, cmd cell.Command) error {
	switch args := cmd.Args; {
	case len(args) == 0:
		x.memory, x.last = x.memory.Reset(), nil
		x.printf("All declarations are forgotten.\n")
	case len(args) > 1 || args[0] != "go.mod":
		return ErrUsage
	}
	if x.recalling {
		return nil
	}
	return x.outerCommand(ctx, cmd) // for the modules
}

func (x *execution) setenv(args []string) error {
	if len(args) == 1 {
		args = strings.SplitN(args[0], "=", 2)
	}
	if len(args) != 2 || args[0] == "" || strings.Contains(args[0], "=") || strings.Contains(args[0]+args[1], "\x00") {
		return ErrUsage
	}
	isOld := func(entry string) bool { return strings.HasPrefix(entry, args[0]+"=") }
	x.settings.Env = append(slices.DeleteFunc(slices.Clone(x.settings.Env), isOld), args[0]+"="+args[1])
	x.printf("Set: %s=%q\n", args[0], args[1])
	return nil
}

// VersionName returns how gridbook names itself at a version, which may be empty.
func VersionName(version string) string { return strings.TrimSpace("gridbook " + version) }

// WriteFile runs %%writefile.
func (t Turn) WriteFile(cmd cell.Command, write func(name string, data []byte, appending bool) error) error {
	name, appending, err := FileArgs(cmd.Args)
	if err != nil {
		return err
	}
	if err := write(name, []byte(cmd.Text), appending); err != nil {
		return CannotWrite(name, err)
	}
	if appending {
		t.Printf("Appended to %s.\n", name)
	} else {
		t.Printf("Wrote %s.\n", name)
	}
	return nil
}

// FileArgs reads the arguments "[-a] FILE".
func FileArgs(args []string) (name string, appending bool, err error) {
	if appending = len(args) > 0 && args[0] == "-a"; appending {
		args = args[1:]
	}
	if len(args) != 1 {
		return "", false, ErrUsage
	}
	return args[0], appending, nil
}

// CannotWrite words an error with the name that the user typed.
func CannotWrite(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
