package cell

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// The names in the code that is written around a cell. [Program.Translate] takes them out of messages.
const (
	generated     = "gridbook_"
	filePrefix    = generated + "cell_"
	showName      = generated + "show"
	calledMain    = generated + "main"
	valuePrefix   = generated + "value_"
	literalPrefix = generated + "literal_"
	newPrefix     = generated + "new"
)

// A file is a Go file being composed.
type file struct {
	imports map[string]Import // by key
	body    strings.Builder
}

// fits reports whether no name would mean two packages in the file.
func (f *file) fits(imports []Import) bool {
	return !slices.ContainsFunc(imports, func(imp Import) bool {
		old, ok := f.imports[imp.key()]
		return ok && old.Path != imp.Path
	})
}

func (f *file) String() string {
	var b strings.Builder
	b.WriteString("package main\n\n")
	for _, key := range slices.Sorted(maps.Keys(f.imports)) {
		if imp := f.imports[key]; imp.Path == "C" {
			fmt.Fprintf(&b, "\n%s\nimport \"C\"\n", imp.preamble)
		} else {
			fmt.Fprintf(&b, "import %s %q\n", imp.Name, imp.Path)
		}
	}
	return b.String() + f.body.String()
}

// A composer writes one program.
type composer struct {
	*scope
	p     *Program
	files []*file
}

// compose writes a program of decls, which also imports kept. If it runs, it has the cell's main,
// and run is those of decls that can change what it does.
func (s *scope) compose(decls, run []*decl, kept []Import, runs bool) *Program {
	c := &composer{s, &Program{Test: s.cell.Test, at: map[string]Import{}}, []*file{{imports: map[string]Import{}}}}
	p := c.p
	if runs {
		p.Values, p.UsesStdin = s.valuesOf(run), usesStdin(append(slices.Clip(run), s.cell.mainDecl()))
		c.addDecls(decls, run)
		c.addMain(kept)
	} else {
		c.addDecls(decls, nil)
		c.add(emptyMain, nil)
	}

	for _, imp := range kept {
		if _, ok := p.at[imp.Path]; !ok {
			if p.at[imp.Path] = imp; imp.Path != "C" {
				imp.Name = "_"
			}
			c.files[0].imports[imp.key()] = imp
		}
	}
	for _, f := range c.files {
		p.Files = append(p.Files, f.String())
	}
	if runs && s.cell.debug != nil {
		p.Files[0], p.NeedsGo = strings.Join(s.cell.debug, "\n")+"\n"+p.Files[0], true
	}
	if _, cgo := p.at["C"]; cgo {
		p.NeedsGo = true
		delete(p.at, "C")
	}
	p.Imports = slices.Sorted(maps.Keys(p.at))
	return p
}

// add writes a declaration, with edits, and has its file import what it needs.
func (c *composer) add(d *decl, edits []edit, more ...Import) {
	imports := append(c.importsOf(d), more...)
	if slices.ContainsFunc(edits, func(e edit) bool { return strings.Contains(e.text, keptName) }) {
		imports = append(imports, keptImport)
	}
	if guards := c.guards(d); guards != nil {
		edits, imports = slices.Concat(edits, guards), append(imports, givenImport)
	}
	f := c.files[len(c.files)-1]
	if !f.fits(imports) {
		f = &file{imports: map[string]Import{}}
		c.files = append(c.files, f)
	}
	for _, imp := range imports {
		f.imports[imp.key()] = imp
		if imp.src == nil && d.src != nil {
			imp.src, imp.line = d.src, d.line
		}
		if c.p.at[imp.Path].src == nil {
			c.p.at[imp.Path] = imp
		}
	}
	text := d.text
	if d.src != nil {
		c.p.sources = append(c.p.sources, d.src)
		directive := fmt.Sprintf("//line %s%d.go:%d:%d\n", filePrefix, len(c.p.sources), d.line, d.col)
		text = directive + d.edited(slices.Concat(edits, d.edits, c.renames(d)))
	}
	fmt.Fprintf(&f.body, "\n%s%s%s\n", d.before, text, d.after)
	c.p.NeedsGo = c.p.NeedsGo || strings.Contains(d.text, "//go:embed ")
}

// addDecls writes declarations, so that the same ones always give the same program.
//
// Go initialises a variable as soon as all that it uses are. So the loader and the values come
// first, then the other vars in their order, and last those that the cell makes into values.
// Init functions run in the order of their names, as in GoNB.
func (c *composer) addDecls(decls, run []*decl) {
	if c.p.saves() {
		c.add(c.loader(c.p, run), nil)
	}
	var loaded, vars, own, rest []*decl
	for _, d := range decls {
		switch {
		case d.kind != token.VAR:
			rest = append(rest, d)
		case d.value != nil:
			loaded = append(loaded, d)
		case d.src == c.cell.Source && c.isKept(d.keys()[0]):
			own = append(own, d)
		default:
			vars = append(vars, d)
		}
	}
	slices.SortStableFunc(rest, func(a, b *decl) int { return strings.Compare(a.keys()[0], b.keys()[0]) })
	for _, d := range slices.Concat(loaded, vars, own, rest) {
		c.add(d, c.p.wraps[d])
	}
}

// addMain writes the cell's main function, which is the last of a program that also imports kept.
func (c *composer) addMain(kept []Import) {
	var imports []Import
	prologue := c.p.prologue()
	if prologue != "" {
		imports = append(imports, keptImport)
	}
	main := c.cell.main
	if main == nil {
		c.add(&decl{text: "func main() {" + prologue + "}"}, nil, imports...)
		return
	}
	if c.cell.callsMain() && c.main != nil {
		prologue += "main := " + calledMain + ";"
	}
	if !main.whole && c.mayUseFlags(slices.Concat(c.importsOf(main.decl), kept)) {
		prologue = generated + "flag.Parse();" + prologue
		imports = append(imports, Import{Path: "flag", Name: generated + "flag"})
	}
	var edits []edit
	if prologue != "" {
		edits = append(edits, edit{main.body, 0, prologue})
	}
	if r := main.result; r != nil {
		imports = append(imports, Import{Path: "gridbook/kernel_ext/kept/result", Name: showName})
		edits = append(edits, edit{r.start, 0, r.shower() + "("})
	}
	edits = slices.Concat(edits, c.p.wraps[main.decl], c.localEdits(c.p.Values))
	if r := main.result; r != nil {
		edits = append(edits, edit{r.end, 0, ")"})
	}
	c.add(main.decl, edits, imports...)
}

// mayUseFlags reports whether flag.Parse could make a difference to the program, given more imports.
func (c *composer) mayUseFlags(more []Import) bool {
	imports := slices.AppendSeq(more, maps.Values(c.p.at))
	return len(c.cell.Args) > 0 || slices.ContainsFunc(imports, func(imp Import) bool {
		return imp.Path == "flag" || imp.Path == "testing" || !c.catalog.Inert(imp.Path)
	})
}

// shower returns the function that shows a result.
func (r *result) shower() string {
	switch {
	case r.counts:
		return showName + ".Count"
	case r.call:
		return showName + ".Call"
	}
	return showName + ".Values"
}

// usesStdin works out [Program.UsesStdin].
func usesStdin(decls []*decl) bool {
	reads := false
	for _, d := range decls {
		for _, selected := range d.selectors {
			if slices.Contains(selected, "RequestInput") {
				return false
			}
		}
		scans := func(name string) bool { return name == "Scan" || name == "Scanf" || name == "Scanln" }
		reads = reads || slices.Contains(d.selectors["os"], "Stdin") || slices.ContainsFunc(d.selectors["fmt"], scans)
	}
	return reads
}
