package cell

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Program is the source of a main package.
//
// Its line directives name made-up files, which [Program.Locate] turns back into
// cells. A cell's name is thus no part of the source, and a cell that is run
// again under a new name gives the same program.
type Program struct {
	Files     []string // more than one only if a name means two packages
	Imports   []string // sorted paths
	Test      bool
	NeedsGo   bool // it uses cgo or go:embed, which only the go command can build
	UsesStdin bool // its own code mentions standard input, and never gonbui.RequestInput

	sources []*Source
	at      map[string]Import // where each import was first needed
}

const (
	filePrefix = "gridbook_cell_"
	showFunc   = "gridbook_show"
)

// showDecl shows a final expression, and tells the display pipe that it is one.
var showDecl = &decl{
	text: "func " + showFunc + `(values ...any) { gridbook_os.Setenv("GRIDBOOK_RESULT", "1"); gridbook_display.Show(values...) }`,
}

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

// usesStdin works out [Program.UsesStdin].
func usesStdin(decls []*decl) bool {
	reads := false
	for _, d := range decls {
		for _, selected := range d.selectors {
			if slices.Contains(selected, "RequestInput") {
				return false
			}
		}
		reads = reads || slices.Contains(d.selectors["os"], "Stdin") ||
			slices.ContainsFunc(d.selectors["fmt"], func(name string) bool { return strings.HasPrefix(name, "Scan") })
	}
	return reads
}

// compose writes a program of decls and main, which also imports kept.
func (s *scope) compose(c *Cell, decls []*decl, main *decl, kept []Import) *Program {
	p := &Program{Test: c.Test, UsesStdin: usesStdin(append(slices.Clip(decls), main)), at: map[string]Import{}}
	files := []*file{{imports: map[string]Import{}}}
	add := func(d *decl, before string, imports ...Import) {
		f := files[len(files)-1]
		if !f.fits(imports) {
			f = &file{imports: map[string]Import{}}
			files = append(files, f)
		}
		for _, imp := range imports {
			f.imports[imp.key()] = imp
			if imp.src == nil && d.src != nil {
				imp.src, imp.line = d.src, d.line
			}
			if p.at[imp.Path].src == nil {
				p.at[imp.Path] = imp
			}
		}
		fmt.Fprintf(&f.body, "\n%s%s%s%s\n", before, p.directive(d), d.text, d.after)
		p.NeedsGo = p.NeedsGo || strings.Contains(d.text, "//go:embed ")
	}

	if main != emptyMain && c.ShowsResult() {
		add(showDecl, "", Import{Path: "os", Name: "gridbook_os"}, Import{Path: "gridbook/kernel_ext/display", Name: "gridbook_display"})
	}
	for _, d := range order(decls) {
		add(d, d.before, s.importsOf(d)...)
	}
	before, imports := main.before, s.importsOf(main)
	if main != emptyMain && !c.main.whole && s.mayUseFlags(c, p, slices.Concat(imports, kept)) {
		before, imports = before+"gridbook_flag.Parse()\n", append(imports, Import{Path: "flag", Name: "gridbook_flag"})
	}
	add(main, before, imports...)

	for _, imp := range kept {
		if _, ok := p.at[imp.Path]; !ok {
			if p.at[imp.Path] = imp; imp.Path != "C" {
				imp.Name = "_"
			}
			files[0].imports[imp.key()] = imp
		}
	}
	for _, f := range files {
		p.Files = append(p.Files, f.String())
	}
	if _, cgo := p.at["C"]; cgo {
		p.NeedsGo = true
		delete(p.at, "C")
	}
	p.Imports = slices.Sorted(maps.Keys(p.at))
	return p
}

// mayUseFlags reports whether flag.Parse could make a difference to a program
// that has the imports of p and more.
func (s *scope) mayUseFlags(c *Cell, p *Program, more []Import) bool {
	return len(c.Args) > 0 || slices.ContainsFunc(slices.AppendSeq(more, maps.Values(p.at)), func(imp Import) bool {
		return imp.Path == "flag" || imp.Path == "testing" || !s.catalog.Inert(imp.Path)
	})
}

// directive returns the line directive that goes before the text of d.
func (p *Program) directive(d *decl) string {
	if d.src == nil {
		return ""
	}
	p.sources = append(p.sources, d.src)
	return fmt.Sprintf("//line %s%d.go:%d:%d\n", filePrefix, len(p.sources), d.line, d.col)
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

// ImportError returns an error at the line that needs a package, or nil if no line does.
func (p *Program) ImportError(path, msg string) *Error {
	if imp := p.at[path]; imp.src != nil {
		return imp.Error(msg)
	}
	return nil
}

// place matches a made-up file, with any folder and what it has of line and
// column, after which the compiler may add the place in the real file.
var place = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:(?:[A-Za-z]:)?[^\s:"'(=]*[/\\])?` + filePrefix + `(\d+)\.go(?::(\d+)(?::(\d+))?(?:\[[^\]]*\.go:[\d:]+\])?)?`)
})

// Locate reads text of the form "FILE:LINE[:COLUMN][: MESSAGE]" from the compiler
// or a stack trace. It returns nil unless the place is in a cell.
func (p *Program) Locate(text string) *Error {
	match := place().FindStringSubmatchIndex(text)
	if match == nil || strings.Contains(text[:match[0]], ": ") {
		return nil
	}
	e := p.locate(place().FindStringSubmatch(text))
	if e != nil {
		e.Msg = p.Translate(strings.TrimSpace(strings.TrimPrefix(text[match[1]:], ":")))
		e.Msg = strings.ReplaceAll(e.Msg, "in argument to "+showFunc, "in the cell's result")
	}
	return e
}

func (p *Program) locate(match []string) *Error {
	n, _ := strconv.Atoi(match[1])
	if n < 1 || n > len(p.sources) {
		return nil
	}
	e := &Error{Source: p.sources[n-1]}
	e.Line, _ = strconv.Atoi(match[2])
	e.Col, _ = strconv.Atoi(match[3])
	// The brace that closes main comes after the cell's last line.
	if last := 1 + strings.Count(e.Source.Text, "\n"); e.Line > last {
		e.Line, e.Col = last, 0
	}
	return e
}

// Translate replaces the made-up files in a message with the cells that they stand for.
func (p *Program) Translate(text string) string {
	if !strings.Contains(text, filePrefix) {
		return text
	}
	return place().ReplaceAllStringFunc(text, func(found string) string {
		switch e := p.locate(place().FindStringSubmatch(found)); {
		case e == nil:
			return found
		case e.Line == 0:
			return e.Source.Name
		default:
			return fmt.Sprintf("%s, line %d", e.Source.Name, e.Line)
		}
	})
}

// Sources returns the cells that have code in the program.
func (p *Program) Sources() []*Source {
	var sources []*Source
	for _, src := range p.sources {
		if !slices.Contains(sources, src) {
			sources = append(sources, src)
		}
	}
	return sources
}

// A Failure is what the compiler or the linker printed when it refused a program.
type Failure struct{ Output string }

func (f *Failure) Error() string { return f.Output }

// An ImportError says why a package cannot be imported.
type ImportError struct{ Path, Msg string }

func (e *ImportError) Error() string { return e.Msg }
