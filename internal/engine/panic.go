package engine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/lazy"
)

// exitError returns the error of a cell's program that ended badly, or nil.
// crash is the runtime's report, if there is one.
func exitError(name string, built *Built, exit Exit, crash string) error {
	switch {
	case crash != "":
		return crashError(name, built, crash)
	case exit.Code == 0:
		return nil
	case built.Program.Test && exit.Code == 1:
		return newError(ExitError, name, "a test failed", nil)
	}
	return newError(ExitError, name, exit.String(), nil)
}

// maxFrames is the most calls that a traceback shows.
const maxFrames = 20

var (
	goroutineHeader = lazy.Regexp(`(?m)^(goroutine \d+ .*|runtime stack):$`)
	initialiser     = lazy.Regexp(`^(map\.)?init(\.\d+)?$`)
	// A literal's name depends on where the function around it was inlined, which tracing changes.
	literalName = lazy.Regexp(`^[^ ,]*\.func\d[^ ,]*`)
	// These parts of a report differ from run to run.
	signalLine = lazy.Regexp(`(?m)^(\[signal |PC=0x).*\n`)
	address    = lazy.Regexp(`\) 0x[0-9a-f]{6,}\b`)
)

// A frame is one call in a stack trace.
type frame struct {
	function string
	fault    *cell.Error // nil outside the cells
	place    string      // outside the cells: the package's path, the file and the line
	repeats  int
}

// crashError turns the runtime's report of a crash into an Error that names
// cells, and that is the same on every run and every machine.
func crashError(name string, built *Built, report string) *Error {
	p := built.Program
	parts := goroutineHeader().Split(report, -1)
	msg := signalLine().ReplaceAllString(parts[0], "")
	msg = p.Translate(strings.TrimSpace(address().ReplaceAllString(msg, ")")))

	// The first goroutine with a cell in it is the one that crashed, or is stuck.
	var frames []frame
	for _, stack := range parts[1:] {
		found := parseStack(p, stack)
		if slices.ContainsFunc(found, func(f frame) bool { return f.fault != nil }) {
			frames = found
			break
		}
		if frames == nil {
			frames = found
		}
	}

	e := &Error{Name: Panic, Value: oneLine(msg), Cell: name, Traceback: strings.Split(msg, "\n")}
	if strings.Contains(msg, "stack overflow") {
		frames = recursion(frames)
		const hint = "The calls never stop: does the recursion have a base case, and does it reach it?"
		e.Traceback = append(e.Traceback, hint)
	}
	for i, f := range frames {
		if f.fault != nil {
			around := cmp.Or(built.memory.NameAt(f.fault.Source, f.fault.Line), "main")
			f.function = literalName().ReplaceAllLiteralString(f.function, "a function inside "+p.Translate(around))
		}
		if f.fault != nil && e.Line == 0 {
			e.Cell, e.Line = f.fault.Source.Name, f.fault.Line
		}
		if i < maxFrames-1 || i == len(frames)-1 {
			e.Traceback = append(e.Traceback, f.lines()...)
		} else if i == maxFrames-1 {
			e.Traceback = append(e.Traceback, "  ...")
		}
	}
	if n := len(frames); n > 0 && frames[n-1].fault != nil && initialiser().MatchString(frames[n-1].function) {
		at := frames[n-1].fault
		if culprit := built.memory.NameAt(at.Source, at.Line); culprit != "" {
			e.addHint(fmt.Sprintf("%s is remembered, and runs at the start of every %%%% cell. "+
				"Declare it anew, or forget it with: %%rm %[1]s", culprit))
		}
	}
	return e
}

func (f frame) lines() []string {
	where := f.place
	if f.fault != nil {
		where = fmt.Sprintf("%s, line %d", f.fault.Source.Name, f.fault.Line)
	}
	head := fmt.Sprintf("  %s, in %s", where, f.function)
	if f.repeats > 0 {
		head += " (again and again)"
	}
	if f.fault == nil {
		return []string{head}
	}
	lines := []string{head}
	for _, line := range excerpt(f.fault) {
		lines = append(lines, "  "+line)
	}
	return lines
}

// parseStack reads pairs of lines, a call and its place, innermost first. It
// leaves out the runtime's own calls.
func parseStack(p *cell.Program, stack string) []frame {
	var frames []frame
	lines := strings.Split(stack, "\n")
	for i := 1; i < len(lines); i++ {
		place, ok := strings.CutPrefix(lines[i], "\t")
		if !ok {
			continue
		}
		function, created := strings.CutPrefix(lines[i-1], "created by ")
		if created {
			function, _, _ = strings.Cut(function, " in goroutine ")
		} else if open := strings.LastIndexByte(function, '('); open > 0 {
			function = function[:open]
		}
		f := frame{function: path.Base(function), fault: p.Locate(place)}
		pkg, name, _ := strings.Cut(f.function, ".")
		if f.fault != nil {
			f.function = p.Translate(name)
		}
		pkg = path.Join(path.Dir(function), pkg)
		machinery := slices.Contains([]string{"runtime", "main", "panic", "testing"}, pkg) || cell.IsGenerated(pkg) ||
			path.Dir(pkg) == "main" // as the marker has each program
		if f.fault == nil && (machinery || strings.HasPrefix(pkg, "internal/")) {
			continue
		}
		f.place, _, _ = strings.Cut(pkg+"/"+path.Base(place), " ")
		if created {
			f.function += ", which started the goroutine"
		}
		if n := len(frames); n > 0 && frames[n-1].function == f.function && frames[n-1].place == f.place {
			frames[n-1].repeats++
		} else {
			frames = append(frames, f)
		}
	}
	return frames
}

// recursion shortens the stack of an endless recursion. Which call happened to
// overflow says nothing, so it keeps the outer calls, down to the first that repeats.
func recursion(frames []frame) []frame {
	for i := len(frames) - 1; i >= 0; i-- {
		if frames[i].repeats > 0 {
			return frames[i:]
		}
		isSame := func(f frame) bool { return f.place == frames[i].place }
		if j := slices.IndexFunc(frames[i+1:], isSame); j >= 0 {
			frames[i+1+j].repeats++
			return frames[i+1:]
		}
	}
	return frames
}
