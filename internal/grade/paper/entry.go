package paper

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// addEntry adds the function that runs the question's statements or tests. The
// statements of the cells whose variables it needs come first, each around the next.
func (t *Trial) addEntry() {
	c := t.view.cell
	entry := &piece{decl: &decl{cell: c, words: map[string]bool{}}, imports: map[string]string{}}
	t.pieces, t.answersInMain = append(t.pieces, entry), t.view.answersInMain && c.main != nil

	var body, end strings.Builder
	variables := map[string]bool{}
	for _, d := range t.statements() {
		if d.fault != nil {
			t.Faults = append(t.Faults, Fault{d.fault.Cell, d.fault.Line, true, d.fault.Msg})
		}
		entry.shape, entry.submits = entry.shape+d.shape, append(entry.submits, d.submits...)
		maps.Copy(entry.words, d.words)
		entry.text, entry.embeds = entry.text+d.text, entry.embeds || d.embeds
		text := t.rewrite(d, func(u use) string {
			if variables[u.name] {
				return u.name
			}
			return t.teacherName(entry, d, u)
		})
		fmt.Fprintf(&body, "{\n%s%s\n", directive(d, false), text)
		for _, name := range d.names {
			variables[name] = true
			body.WriteString("_ = " + name + "\n")
		}
		end.WriteString("}\n")
	}
	for _, name := range c.tests() {
		entry.imports[testingPackage] = "_"
		fmt.Fprintf(&body, "%s(%q, %s)\n", addTestFunc, name, t.teacherName(entry, entry.decl, use{name: name}))
	}
	for _, imp := range t.view.imports {
		if imp.Name == "_" && entry.imports[imp.Path] == "" {
			entry.imports[imp.Path] = "_"
		}
	}
	entry.code = fmt.Sprintf("func %s() {\n%s%s}", t.entryName(), &body, &end)
	entry.keys = []string{t.entryName()}
}

// statements returns the question's statements, after those above that make or
// change the variables that they use.
func (t *Trial) statements() []*decl {
	main := t.view.cell.main
	if main == nil {
		return nil
	}
	wanted := map[string]bool{}
	want := func(d *decl) {
		for _, u := range d.uses {
			_, declared := t.view.entries[u.name]
			makes := func(s statements) bool { return slices.Contains(s.names, u.name) }
			wanted[u.name] = wanted[u.name] || !declared && !u.mayBeKey && slices.ContainsFunc(t.view.kept, makes)
		}
	}
	want(main)
	list := []*decl{main}
	for _, s := range slices.Backward(t.view.kept) {
		makes := slices.ContainsFunc(s.names, func(name string) bool { return wanted[name] })
		changes := slices.ContainsFunc(s.uses, func(u use) bool { return wanted[u.name] }) && !s.words["exercise"]
		if makes || changes {
			for _, name := range s.names {
				delete(wanted, name)
			}
			want(s.decl)
			list, t.answersInMain = append(list, s.decl), t.answersInMain || s.isAnswer
		}
	}
	slices.Reverse(list)
	return list
}

// addInits adds the init functions that set up a variable of the trial, and the
// teacher's that use no variable at all.
func (t *Trial) addInits() {
	for _, d := range t.view.inits {
		if reached, usesVariable := t.setsUp(d, false); reached || !usesVariable && d.kind == token.FUNC {
			t.add(d, false)
		}
	}
	t.addStudentsInits()
}

func (t *Trial) addStudentsInits() {
	for _, c := range t.work.code {
		for _, d := range c.decls {
			if d.names != nil || d.kind != token.FUNC || t.work.lesson.handedOut[d.shape] {
				continue
			}
			if reached, _ := t.setsUp(d, true); reached {
				t.add(d, true)
			}
		}
	}
}

// setsUp reports whether d uses a variable that is in the trial, and whether it uses any.
func (t *Trial) setsUp(d *decl, student bool) (reached, usesVariable bool) {
	for _, u := range d.uses {
		if target := t.resolve(u.name, student).decl; target != nil && target.kind == token.VAR {
			reached, usesVariable = reached || t.reached[target] != nil, true
		}
	}
	return reached, usesVariable
}
