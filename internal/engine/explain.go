package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/lazy"
)

// These match the compiler's messages.
var (
	undefined       = lazy.Regexp(`^undefined: ([\pL_][\pL\pN_]*)$`)
	undefinedMember = lazy.Regexp(`^([\pL_][\pL\pN_]*)\.([\pL\pN_]+) undefined \(`)
	missingMethod   = lazy.Regexp(`(?:has no field or method|missing method) ([\pL\pN_]+)`)
)

// undefinedName returns the name that a compiler's message calls undefined, or "".
func undefinedName(msg string) string {
	if m := undefined().FindStringSubmatch(msg); m != nil {
		return m[1]
	}
	return ""
}

// An explainer says why a cell does not compile, where the cause is how cells are remembered.
type explainer struct {
	cell    *cell.Cell
	memory  cell.Memory // what would be remembered had it compiled
	catalog cell.Catalog
}

// asError returns the error of a cell.
func (r *compileReport) asError(ex explainer) *Error {
	faults, own := r.faults, ex.cell.Source
	if len(faults) == 0 {
		return newError(CompileError, own.Name, strings.Join(r.other, "\n"), nil)
	}
	// The cell's own faults come first, from the top down.
	slices.SortStableFunc(faults, func(a, b *cell.Error) int {
		rank := func(f *cell.Error) int {
			if f.Source != own {
				return math.MaxInt32
			}
			return f.Line
		}
		return rank(a) - rank(b)
	})

	var hints []string
	var unknown string
	for _, f := range faults {
		name := undefinedName(f.Msg)
		hint := cmp.Or(ex.undefined(f, name), ex.hiddenPackage(f), ex.brokenMethod(f), ex.earlier(f))
		if hint == "" {
			unknown = cmp.Or(unknown, name)
		} else if !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	e := faultError(CompileError, faults...)
	e.Traceback, e.unknown = append(e.Traceback, r.other...), unknown
	for _, hint := range hints {
		e.addHint(hint)
	}
	return e
}

// undefined explains a name that some cell had. It adds the gist to the fault's message.
func (ex explainer) undefined(f *cell.Error, name string) string {
	own, local := ex.cell.Source, ex.memory.Local(name)
	v := ex.memory.Value(name)
	switch {
	case name == "":
	case local == own && f.Source == own && ex.memory.NameAt(own, f.Line) != "":
		return fmt.Sprintf("%s is made by this cell's statements, which run after its declarations are compiled.\n"+
			"Move what uses it to a later cell, or make it above the other statements.", name)
	case v != nil:
		why := cmp.Or(ex.memory.Unusable(v), "values cannot be used where this cell runs")
		f.Msg = notKept(v, why)
		return wayOut(v)
	case ex.memory.Outdated(name) != nil && ex.memory.Outdated(name).Err != nil:
		o := ex.memory.Outdated(name)
		f.Msg += fmt.Sprintf(" (%s did not compile)", o.By.Name)
		return fmt.Sprintf("Mend that first:\n%v", o.Err)
	case local != nil && local != own:
		f.Msg += fmt.Sprintf(" (it was a variable of %s)", local.Name)
		return fmt.Sprintf("A variable such as %s stays only if its cell has no %%%% and no func main, "+
			"and runs to its end.\n"+
			"Or declare it with var, above any %%%% or statement: var %[1]s = ...", name)
	case f.Source == own && ex.cell.Assigns(name):
		return fmt.Sprintf("In Go, = changes a variable that is there already. To make a new one, write: %s := ...", name)
	}
	return ""
}

func notKept(v *cell.Value, why string) string {
	return fmt.Sprintf("%s was not kept from %s: %s", v.Name, v.Cell.Name, why)
}

func wayOut(v *cell.Value) string {
	return fmt.Sprintf("Make %s again in the cell that uses it, or have each cell make its own with: var %[1]s = ...",
		v.Name)
}

// hiddenPackage explains "sort.Ints undefined" where sort is the notebook's own name.
func (ex explainer) hiddenPackage(f *cell.Error) string {
	m := undefinedMember().FindStringSubmatch(f.Msg)
	if m == nil {
		return ""
	}
	name, member := m[1], m[2]
	hasIt := func(path string) bool { return slices.Contains(ex.catalog.Exports(path), member) }
	if !slices.ContainsFunc(ex.catalog.Named(name), hasIt) {
		return ""
	}
	src := ex.memory.Declares(name)
	if v := ex.memory.Value(name); v != nil && ex.memory.Local(name) != ex.cell.Source {
		src = v.Cell
	}
	if src == nil || src == ex.cell.Source {
		return fmt.Sprintf("Your own %s hides the package %[1]s. Give it another name.", name)
	}
	return fmt.Sprintf("%s is remembered from %s, and hides the package %[1]s. Forget it with: %%rm %[1]s",
		name, src.Name)
}

// brokenMethod explains a method that is missing because it no longer compiles.
func (ex explainer) brokenMethod(f *cell.Error) string {
	m := missingMethod().FindStringSubmatch(f.Msg)
	if m == nil {
		return ""
	}
	if b, ok := ex.memory.BrokenMethod(m[1], ex.catalog); ok {
		return fmt.Sprintf("%s cannot be used until this compiles:\n%v", b.Name, b.Fault)
	}
	return ""
}

// earlier explains a fault in another cell's code.
func (ex explainer) earlier(f *cell.Error) string {
	if name := ex.memory.NameAt(f.Source, f.Line); f.Source != ex.cell.Source && name != "" {
		return fmt.Sprintf("This cell uses %s, from %s, which does not compile. Mend that cell first.",
			name, f.Source.Name)
	}
	return ""
}

// An outdatedError keeps a check from giving a verdict on an answer that has since been changed.
type outdatedError cell.Outdated

func (o outdatedError) Error() string {
	if o.Err == nil {
		const form = "%s is no longer in its cell, which last ran as %s, so nothing was checked\n" +
			"The check needs a cell that declares %[1]s. Put it back and run that cell, then check again."
		return fmt.Sprintf(form, o.Name, o.By.Name)
	}
	const form = "the latest version of %s, in %s, did not compile, so nothing was checked\n" +
		"Mend this and run its cell, then check again:\n%v"
	return fmt.Sprintf(form, o.Name, o.By.Name, o.Err)
}
