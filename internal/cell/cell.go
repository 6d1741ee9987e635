// Package cell reads the notebook dialect, and turns cells into Go programs.
//
// [Parse] splits a cell into commands, declarations and a main function. A
// [Memory] holds the declarations of earlier cells, and [Memory.Plan] composes
// the programs that check and run the next one. All are plain values: the
// package starts no process and reads no file.
package cell

import (
	"fmt"
	"go/token"
	"strings"
)

// A Source is the text of a cell, and the name that errors call it by.
type Source struct {
	Name string // such as "cell 3"
	Text string
	ID   string // the same for every version of one cell, if the notebook tells it
}

// Line returns the nth line of the text, counted from 1, or "" if there is none.
func (s *Source) Line(n int) string {
	lines := strings.Split(s.Text, "\n")
	if n < 1 || n > len(lines) {
		return ""
	}
	return lines[n-1]
}

// An Error is a fault at a place in a cell.
type Error struct {
	Source    *Source
	Line, Col int // counted from 1; Col counts bytes, and is 0 if unknown
	Msg       string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s, line %d: %s", e.Source.Name, e.Line, e.Msg)
}

// errorAt returns an Error at a byte offset.
func (s *Source) errorAt(offset int, format string, args ...any) *Error {
	line, col := position(s.Text, offset)
	return &Error{s, line, col, fmt.Sprintf(format, args...)}
}

func position(text string, offset int) (line, col int) {
	before := text[:min(offset, len(text))]
	return 1 + strings.Count(before, "\n"), len(before) - strings.LastIndexByte(before, '\n')
}

// A Cell is a parsed cell. Its commands run before its Go code.
type Cell struct {
	Source   *Source
	Commands []Command
	Imports  []Import
	Args     []string // the program's arguments
	Test     bool     // whether the cell is run by "go test"
	Trace    bool     // whether its run is to be shown step by step

	decls []*decl
	main  *mainFunc // nil if the cell only declares
	// The func main that the cell spells out, for statements to call: its own, or a later cell's.
	callable *decl
	debug    []string // its //go:debug lines
	ownTests bool     // Args select the tests that it declares

	apart   bool // it neither sees nor leaves values
	shadows bool // its variables are new ones, even where an earlier cell has one of that name
}

// Parse reads a cell. If only the Go code is at fault, it returns the cell's
// commands along with the error, which is always an [*Error].
func Parse(name, text string) (*Cell, error) {
	src := &Source{Name: name, Text: normalize(text)}
	c := &Cell{Source: src}
	layout := Outline(src.Text)
	commands := layout.Commands
	c.Commands = commands

	var exec *Command
	for i, cmd := range commands {
		switch cmd.Name {
		case "%%", "%main", "%args":
			c.Args = cmd.Args
		case "%test":
			c.Test, c.Args = true, cmd.Args
		case "%trace":
			c.Trace = true
		case "%exec":
			if len(cmd.Args) == 0 || !isFuncName(cmd.Args[0]) {
				const usage = "%exec needs the name of a function, as in: %exec report -n=4"
				return &Cell{Source: src}, src.errorAt(cmd.Start, "%s", usage)
			}
			exec, c.Args = &commands[i], cmd.Args[1:]
		}
	}
	if err := c.parseCode(layout, exec); err != nil {
		return &Cell{Source: src, Commands: commands}, err
	}
	if c.Test && len(c.Args) == 0 {
		c.Args = c.testArgs()
		c.ownTests = len(c.Args) > 1
	}
	return c, nil
}

// normalize drops a byte order mark, and makes every line end in "\n".
func normalize(text string) string {
	text = strings.TrimPrefix(text, "\ufeff")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

func isFuncName(name string) bool {
	pkg, fn, qualified := strings.Cut(name, ".")
	return token.IsIdentifier(pkg) && (!qualified || token.IsIdentifier(fn))
}

// HasCode reports whether the cell holds any Go code.
func (c *Cell) HasCode() bool {
	return c.main != nil || c.Test || len(c.decls) > 0 || len(c.Imports) > 0
}

// HasMain reports whether the cell runs anything but initialisers.
func (c *Cell) HasMain() bool { return c.main != nil || c.Test }

// Initialisers returns the names of the cell's declarations that act when any program starts.
func (c *Cell) Initialisers() (names []string) {
	for _, d := range c.decls {
		if d.effects {
			names = append(names, d.name())
		}
	}
	return names
}

// NeedsGo returns what the cell has that only the go command can build, and its line, or "".
func (c *Cell) NeedsGo() (what string, line int) {
	for _, imp := range c.Imports {
		if imp.Path == "C" {
			return "cgo", imp.line
		}
	}
	for _, d := range c.decls {
		if strings.Contains(d.text, "//go:embed ") {
			return "go:embed", d.line
		}
	}
	if c.debug != nil {
		return "go:debug", 1
	}
	return "", 0
}

// ShowsResult reports whether the cell ends in an expression whose value is shown.
func (c *Cell) ShowsResult() bool { return c.main != nil && c.main.result != nil }

// WithoutResult returns the cell with its final expression run but not shown.
// Only the compiler knows whether a call has a value.
func (c *Cell) WithoutResult() *Cell {
	plain, main := *c, *c.main
	main.result = nil
	plain.main = &main
	return &plain
}

// Apart returns the cell for a place where values can be neither loaded nor saved.
func (c *Cell) Apart() *Cell {
	apart := *c
	apart.apart = true
	return &apart
}

// Shadowing returns the cell with its variables always new ones. Only the
// compiler knows whether one has the type of the value whose name it takes.
func (c *Cell) Shadowing() *Cell {
	shadowing := *c
	shadowing.shadows = true
	return &shadowing
}

// callsMain reports whether the cell's statements call a func main, as they would in a REPL.
func (c *Cell) callsMain() bool { return c.main != nil && !c.main.whole && c.main.mentions("main") }

// testArgs selects the tests and benchmarks that the cell itself declares, or
// else all that are remembered.
func (c *Cell) testArgs() []string {
	var tests, benchmarks []string
	for _, d := range c.decls {
		switch name := d.names[0].name; {
		case !d.isTest():
		case strings.HasPrefix(name, "Benchmark"):
			benchmarks = append(benchmarks, name)
		case name != "TestMain":
			tests = append(tests, name)
		}
	}
	args := []string{"-test.v"}
	if len(tests)+len(benchmarks) > 0 {
		args = append(args, "-test.run=^("+strings.Join(tests, "|")+")$")
	}
	if len(benchmarks) > 0 {
		args = append(args, "-test.bench=^("+strings.Join(benchmarks, "|")+")$")
	}
	return args
}
