package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/lazy"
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
	NeedsGo   bool // it uses cgo, go:embed or go:debug, which only the go command can build
	UsesStdin bool // its own code mentions standard input, and never gonbui.RequestInput
	Values

	sources  []*Source
	at       map[string]Import // where each import was first needed
	literals map[string]*decl  // that its values may hold, by key
	links    []string          // for the files that it saves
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
var place = lazy.Regexp(anyFolder + filePrefix + `(\d+)\.go(?::(\d+)(?::(\d+))?` + realPlace + `)?`)

const anyFolder, realPlace = `(?:(?:[A-Za-z]:)?[^\s:"'(=]*[/\\])?`, `(?:\[[^\]]*\.go:[\d:]+\])?`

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

// generatedCode matches what messages may quote of the code that is written around a cell.
var generatedCode = []struct {
	pattern func() *regexp.Regexp
	plain   string
}{
	{lazy.Regexp(`in (argument|call) to ` + showName + `\.\w+`), "in the cell's result"},
	{lazy.Regexp(keptName + `\.Literal\("\w+", (func.*?\{…?\})\)`), "$1"},
	{lazy.Regexp(keptName + `\.Timer`), ""},
	{lazy.Regexp(literalPrefix + `[0-9a-f]+|` + calledMain), "main"},
	{lazy.Regexp(valuePrefix + `|` + newPrefix + `\d+_|` + OwnSuffix), ""},
}

// Translate puts a message in terms of cells, in place of made-up files and names.
func (p *Program) Translate(text string) string {
	if !strings.Contains(text, generated) {
		return text
	}
	for _, r := range generatedCode {
		text = r.pattern().ReplaceAllString(text, r.plain)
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

// IsAboutCell reports whether a tool's output names a place in a cell.
func IsAboutCell(output string) bool { return strings.Contains(output, filePrefix) }
