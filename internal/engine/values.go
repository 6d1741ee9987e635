package engine

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
	"gridbook/internal/values"
)

// loadEnv returns the environment entry that tells a program where its values are.
func loadEnv(store Store, p *cell.Program) string {
	lines := map[string]string{} // by file
	for _, v := range p.Loads {
		lines[v.File.Name] += "\t" + v.Name
	}
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(lines)) {
		fmt.Fprintf(&list, "%s/%s%s\n", store.Dir(), name, lines[name])
	}
	return values.LoadVariable + "=" + list.String()
}

// keepValues takes in what a program has left in the store under a name, unless it
// ended in an error. It returns the cell's error, which the report may explain better.
func (x *execution) keepValues(store Store, built *Built, name string, exit Exit, runErr error) error {
	p := built.Program
	text, err := store.ReadFile(name)
	if err != nil {
		return x.withoutReport(built, exit, runErr)
	}
	store.Remove(name)
	report, err := values.ParseReport(string(text))
	if err != nil {
		return errors.Join(runErr, err)
	}
	if runErr != nil {
		for _, group := range report.Groups {
			store.Remove(name + group.Suffix)
		}
		return x.unreadable(p, report, runErr)
	}

	x.saved = p.Saved(report, name)
	// A file goes when nothing is left that could load it: no memory, and no program kept for a rerun.
	files := map[*cell.File]bool{nil: true}
	for _, v := range x.saved {
		if !files[v.File] {
			files[v.File] = true
			runtime.AddCleanup(v.File, store.Remove, v.File.Name)
		}
	}
	x.memory = x.memory.WithValues(x.saved)
	for _, sentence := range report.Ended {
		x.out.Printf(output.Stderr, "%s\n", sentence)
	}
	x.commit()
	go runtime.GC() // the files may be large, and the session itself makes too little garbage to cause one
	return nil
}

// withoutReport deals with a program that did not get as far as saving its values.
func (x *execution) withoutReport(built *Built, exit Exit, runErr error) error {
	p := built.Program
	if exit.Code == values.ExitCannotWrite {
		return errors.New("the cell's values could not be written to the temporary folder")
	}
	if runErr != nil || p.IsCheck && len(p.Makes) == 0 {
		return runErr
	}
	for _, v := range p.Loads {
		x.out.Printf(output.Stderr, "The program exited early, so any change to %s will not stay.\n", v.Name)
	}
	x.saved = p.Unfinished(built.source, "that cell's program exited before its end")
	x.memory = x.memory.WithValues(x.saved)
	x.commit()
	return nil
}

// unreadable returns the error of a program that could not load a value, or else runErr.
func (x *execution) unreadable(p *cell.Program, report *values.Report, runErr error) error {
	// One that the cell uses comes before those that only share its file.
	for _, v := range slices.Concat(p.Uses, p.Loads) {
		if why, ok := report.Unreadable[v.Name]; ok {
			e := newError(CompileError, x.req.Name, notKept(v, why), nil)
			how := fmt.Sprintf("by running %s once more", v.Cell.Name)
			if slices.ContainsFunc(p.Makes, func(made *cell.Value) bool { return made.Name == v.Name }) {
				how = "in a cell that does not use the old one" // this may well be its cell
			}
			e.addHint(fmt.Sprintf("Make %s again, %s.", v.Name, how))
			e.unloaded = true
			return e
		}
	}
	return runErr
}

// sayWhatIsNotKept tells of the variables of a program that will not be what a user may expect.
func (x *execution) sayWhatIsNotKept(p *cell.Program) {
	for _, name := range p.Hides {
		x.out.Printf(output.Stderr, "This cell's %s will not stay, because that name is remembered already. "+
			"To let it replace the earlier one, put %%keep in a cell.\n", name)
	}
	for _, name := range p.Settings {
		x.out.Printf(output.Stderr, "Any change through %s ends with this cell. "+
			"To make it in every cell, put it in a func init() that uses no variable.\n", name)
	}
	// A program that compiles can use a lost value only if a var is there to take its place.
	for _, v := range p.Uses {
		if why := x.memory.Unusable(v); why != "" {
			x.out.Printf(output.Stderr, "%s. It starts afresh from its declaration.\n", notKept(v, why))
		}
	}
}
