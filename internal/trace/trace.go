// Package trace shows a cell's run step by step.
//
// [Instrument] makes a copy of a sound program in which the notebook's own functions call package
// recorder: as they begin and end, and before each statement. It needs no types, since each
// call is given the variables that are in scope, which the recorder reads by reflection. The
// program writes its steps among its output, as package wire describes. A [Collector] takes them
// out again, and makes the element that the player of internal/web/steps shows.
package trace

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/cell/insert"
)

const (
	recorderPath = "gridbook/kernel_ext/kept/recorder"
	boardsPath   = recorderPath + "/boards"
)

// What the inserted code calls the recorder, and the call that it is in.
const (
	recorder = "gridbook_recorder"
	thisCall = "gridbook_call"
)

// Code is what the steps of a traced program refer to. It is no part of the program, which
// so stays the same when its cells are renamed. internal/web/steps/trace/types.d.ts describes the fields.
type Code struct {
	Cells     []*listing  `json:"cells"`
	Functions []*function `json:"functions"`
	Sites     []site      `json:"sites"`
	Variables []string    `json:"variables"`
}

// A listing is the lines of a cell that hold traced code.
type listing struct {
	Name  string         `json:"name"`
	Lines map[int]string `json:"lines"`

	source *cell.Source
}

type function struct {
	Name       string `json:"name"`
	Cell       int    `json:"cell"`
	From       int    `json:"from"`
	To         int    `json:"to"`
	Parameters int    `json:"parameters"`
	Captured   []int  `json:"captured,omitempty"`
	Main       bool   `json:"main,omitempty"`
}

// A site is a place at which a step is recorded.
type site struct {
	Function  int    `json:"function"`
	Line      int    `json:"line"`
	Kind      string `json:"kind,omitempty"`
	Variables []int  `json:"variables"`
	Elements  []any  `json:"elements,omitempty"`
}

// An instrumenter inserts the calls into one program.
type instrumenter struct {
	*insert.Files
	program *cell.Program
	what    cell.Tracing
	code    Code

	globals map[string]any // the package's variables, each as its declaration
	ids     map[any]int    // of the variables, by the parser's object or by a global's name
	shared  map[any]bool   // the parser's objects for the locals that are passed by reference
	stderr  bool           // the code may print to standard error
}

// Instrument returns a copy of a program that records its steps.
func Instrument(p *cell.Program, what cell.Tracing) (*cell.Program, *Code, error) {
	files, err := insert.Parse(p.Files, 0)
	if err != nil {
		return nil, nil, err
	}
	in := &instrumenter{Files: files, program: p, what: what, ids: map[any]int{}}
	in.survey()
	starts := what.IsCheck // there the check starts the recording, for the answer alone
	for _, file := range files.Syntax {
		for _, d := range file.Decls {
			if first := in.firstValue(d); !starts && first != nil && first.Source == what.Cell {
				// Go initialises in this order, so the cell's own variables are traced and earlier cells' are not.
				in.At(d.Pos(), "var _ = %s.Start(%t);", recorder, in.stderr)
				starts = true
			}
			in.declaration(d)
		}
	}

	traced, more := *p, []string{recorderPath}
	if slices.ContainsFunc(p.Imports, mayHaveBoards) {
		more = append(more, boardsPath)
	}
	imports := "package main\n"
	for _, path := range more {
		imports += fmt.Sprintf("import _ %q\n", path)
	}
	traced.Files = append(files.Sources(recorder, recorderPath), imports)
	traced.Imports = slices.Sorted(slices.Values(slices.Concat(p.Imports, more)))
	return &traced, &in.code, nil
}

// mayHaveBoards reports whether a package can give a program a board of one of the problems.
func mayHaveBoards(path string) bool {
	return strings.HasPrefix(path, "gridbook/solvers/") || path == "gridbook/kernel_ext/control" ||
		path == "gridbook/kernel_ext/exercise"
}

// locate returns the place in a cell that a position stands for, or nil.
func (in *instrumenter) locate(pos token.Pos) *cell.Error {
	return in.program.Locate(in.Position(pos).String())
}

// firstValue returns the place of a declaration's first initial value, or nil.
func (in *instrumenter) firstValue(d ast.Decl) *cell.Error {
	if gen, ok := d.(*ast.GenDecl); ok && gen.Tok == token.VAR && len(gen.Specs) > 0 {
		if spec := gen.Specs[0].(*ast.ValueSpec); len(spec.Values) > 0 && !isGenerated(spec.Values[0]) {
			return in.locate(spec.Values[0].Pos())
		}
	}
	return nil
}

// declaration instruments the functions of a declaration that are to be traced.
func (in *instrumenter) declaration(d ast.Decl) {
	ast.PreorderStack(d, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			switch name := functionName(node, nil); {
			case node.Body == nil || cell.IsGeneratedName(name):
			case name == "main" && in.what.Main.Source != nil:
				in.At(node.Body.Lbrace+1, "%s.Start(%t);", recorder, in.stderr)
				in.function(node, name, in.what.Main)
				return false
			case name != "main":
				return !in.outermost(node, name)
			}
		case *ast.FuncLit:
			return !in.outermost(node, functionName(node, stack))
		}
		return true
	})
}

// outermost instruments a function that is inside no traced one, if it is to be traced itself.
func (in *instrumenter) outermost(node ast.Node, name string) bool {
	span := in.spanOf(node)
	holds := func(s cell.Span) bool { return s.Source == span.Source && s.Start <= span.Start && span.Start < s.End }
	if span.Source == nil || in.what.IsCheck && !slices.ContainsFunc(in.what.Answers, holds) {
		return false
	}
	in.function(node, name, span)
	return true
}

// spanOf returns the text of a function in its cell.
func (in *instrumenter) spanOf(node ast.Node) cell.Span {
	from, to := in.locate(node.Pos()), in.locate(node.End()-1)
	if from == nil || to == nil {
		return cell.Span{}
	}
	offset := func(at *cell.Error) (n int) {
		for _, line := range strings.SplitAfter(at.Source.Text, "\n")[:at.Line-1] {
			n += len(line)
		}
		return n + max(at.Col, 1) - 1
	}
	return cell.Span{Source: from.Source, Start: offset(from), End: offset(to) + 1}
}

// list adds a function's lines to the listing of its cell, and returns where they are.
func (in *instrumenter) list(span cell.Span) (index, from, to int) {
	index = slices.IndexFunc(in.code.Cells, func(l *listing) bool { return l.source == span.Source })
	if index < 0 {
		index = len(in.code.Cells)
		in.code.Cells = append(in.code.Cells, &listing{span.Source.Name, map[int]string{}, span.Source})
	}
	lines, start, number := in.code.Cells[index].Lines, 0, 0
	for line := range strings.Lines(span.Source.Text) {
		lineStart, end := start, start+len(line)
		start, number = end, number+1
		isCommand := from == 0 && strings.HasPrefix(line, "%%")
		if end <= span.Start || lineStart >= span.End || isCommand {
			continue
		}
		if in.what.IsCheck { // the same line may hold the reference
			line = line[max(span.Start-lineStart, 0) : min(span.End, end)-lineStart]
		}
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			from, to = cmp.Or(from, number), number
		}
		if len(line) >= len(lines[number]) {
			lines[number] = strings.ReplaceAll(line, cell.OwnSuffix, "")
		}
	}
	return index, from, to
}

// functionName returns what a student would call a function. A literal has the name that it is assigned to.
func functionName(node ast.Node, stack []ast.Node) string {
	if d, ok := node.(*ast.FuncDecl); ok {
		if d.Recv != nil && len(d.Recv.List) > 0 {
			for part := range ast.Preorder(d.Recv.List[0].Type) {
				if id, ok := part.(*ast.Ident); ok {
					return id.Name + "." + d.Name.Name
				}
			}
		}
		return d.Name.Name
	}
	for _, around := range slices.Backward(stack) {
		switch around := around.(type) {
		case *ast.AssignStmt:
			if i := slices.Index(around.Rhs, node.(ast.Expr)); i >= 0 {
				if id, ok := around.Lhs[i].(*ast.Ident); ok {
					return id.Name
				}
			}
		case *ast.ValueSpec:
			if i := slices.Index(around.Values, node.(ast.Expr)); i >= 0 {
				return around.Names[i].Name
			}
		case *ast.CallExpr:
			if isGenerated(around) { // it only passes the literal through
				node = around
				continue
			}
		}
		break
	}
	return "func"
}

// isGenerated reports whether an expression calls a package that only the code around a cell imports.
func isGenerated(x ast.Expr) bool {
	if call, ok := x.(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			pkg, ok := selector.X.(*ast.Ident)
			return ok && cell.IsGeneratedName(pkg.Name)
		}
	}
	return false
}
