package cell

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// This file has the rules for answers: what is taken back after one, and what none may do.

var givenImport = Import{Path: keptImport.Path + "/given", Name: generated + "given"}

// A sharing is how an answer comes to a variable that its check uses too.
type sharing struct {
	reads, writes bool // in its own code
	delegates     bool // it calls a function of the variable's own cell, which writes to it
	isTally       bool // the rule is to see that, as it may a count of queries
}

func (c check) sharing(variable *decl, name string) (s sharing) {
	for _, a := range c.answer {
		if a.src == variable.src && !slices.ContainsFunc(a.keys(), c.argument.mentions) {
			s.delegates = s.delegates || a.changes(name) != nil
		} else {
			s.reads, s.writes = s.reads || a.mentions(name), s.writes || a.changes(name) != nil
		}
	}
	checkWrites := slices.ContainsFunc(c.own, func(d *decl) bool { return d.changes(name) != nil && !slices.Contains(c.answer, d) })
	s.isTally = s.delegates && c.function == "Verify" && (!s.writes || !checkWrites) // else it is room for both to work in
	return s
}

// guards returns the edits that have each check in d take back what its answer does to the
// variables that the check uses too, but for tallies.
func (s *scope) guards(d *decl) (edits []edit) {
	if d.checks == nil {
		return nil
	}
	for _, c := range s.checks([]*decl{d}) {
		var pointers []string
		for _, v := range c.own {
			for _, name := range v.variables() {
				isPassed := c.argument.mentions(name) && !c.argument.assigns(name)
				if shared := c.sharing(v, name); (shared.reads || shared.delegates || isPassed) && !shared.isTally {
					if v.value != nil {
						name = s.nameOf(v.value)
					}
					pointers = append(pointers, ", &"+name)
				}
			}
		}
		opening := edit{c.name.start, 0, givenImport.Name + ".Guard("}
		if c.in == d && pointers != nil && !slices.Contains(edits, opening) {
			edits = append(edits, opening, edit{c.name.end, 0, strings.Join(pointers, "") + ")"})
		}
	}
	return edits
}

// An answer shares its memory with its check, so what can write anywhere, or speak for the
// check, can forge a verdict; and the sandbox starts no process. These are refused wherever
// the check runs, so that none passes which marking would not run.
var (
	refusedPackages = []string{
		"C", "os/exec", "plugin", "syscall", "testing", "unsafe", "html/template", "text/template", "runtime/cgo",
		"golang.org/x/sys", checksPackage, keptImport.Path,
	}
	// These have unsafe.Pointer in their types, from which code that does not import unsafe can take it.
	refusedWords = []string{
		"UnsafePointer", "SetPointer", "LoadPointer", "StorePointer", "SwapPointer", "CompareAndSwapPointer",
		"MethodByName", "WriteHeapDump",
	}
)

// refusal returns an error at the first thing in d that an answer may not use, or nil.
func (s *scope) refusal(d *decl) *Error {
	refuse := func(offset int, what string) *Error {
		return d.errorAt(offset, "an answer cannot use %s, since marking refuses it", what)
	}
	if d.value != nil {
		return nil
	}
	for _, imp := range s.importsOf(d) {
		isRefused := func(root string) bool { return strings.HasPrefix(imp.Path+"/", root+"/") }
		for _, u := range d.uses {
			switch {
			case u.name != imp.Name && !slices.Contains(imp.Exports, u.name):
			case slices.ContainsFunc(refusedPackages, isRefused):
				return refuse(u.offset, "package "+imp.Path)
			case imp.Path == "reflect" && u.selector != "DeepEqual" && u.name != "DeepEqual":
				return refuse(u.offset, "any of package reflect but DeepEqual")
			}
		}
	}
	for _, t := range Lex(d.text) {
		word := d.text[t.Start:t.End]
		isOurs := strings.HasPrefix(strings.ToLower(word), generated)
		if t.Kind == token.IDENT && (isOurs || slices.Contains(refusedWords, word)) {
			return refuse(t.Start, word)
		}
	}
	return nil
}

const cannotChange = "an answer cannot change %s, which its check uses"

// tampering returns an error if d, which runs before a check, changes a variable
// that another cell has given to the check.
func (s *scope) tampering(d *decl, c check) *Error {
	for _, actor := range append(s.reach(d), d) {
		for _, u := range actor.uses {
			isGiven := func(v *decl) bool { return v.src != d.src && slices.Contains(v.variables(), u.name) }
			if u.changed && actor.src == d.src && slices.ContainsFunc(c.own, isGiven) && !slices.Contains(c.answer, actor) {
				return actor.errorAt(u.offset, cannotChange, u.name)
			}
		}
	}
	return nil
}

// miscounting returns an error if d, which is part of an answer, changes a tally itself.
func (c check) miscounting(d *decl) *Error {
	for _, v := range c.own {
		for _, name := range v.variables() {
			if u := d.changes(name); u != nil && d.src != v.src && c.sharing(v, name).isTally {
				return d.errorAt(u.offset, cannotChange, name)
			}
		}
	}
	return nil
}

// refusedIn returns an error if an answer to some checks breaks a rule. An answer is all that
// only it reaches, and the initialisers in the cells of that.
func (s *scope) refusedIn(checks []check) *Error {
	for _, c := range checks {
		theirs := slices.DeleteFunc(slices.Clone(c.answer), func(d *decl) bool { return slices.Contains(c.own, d) })
		if err := s.callsStandIn(c); err != nil {
			return err
		}
		cells := map[*Source]bool{}
		for _, d := range theirs {
			cells[d.src] = cells[d.src] || slices.ContainsFunc(d.keys(), c.argument.mentions)
			if err := cmp.Or(s.refusal(d), c.miscounting(d)); err != nil {
				return err
			}
		}
		maps.DeleteFunc(cells, func(_ *Source, isAnswers bool) bool { return !isAnswers })
		for _, d := range s.decls {
			if d.effects && cells[d.src] && !slices.Contains(c.own, d) {
				if err := cmp.Or(s.refusal(d), s.tampering(d, c)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
