package paper

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/ipynb"
)

// A code is the Go of one cell. Its comments are blanked, so no directive of a
// student's reaches the compiler.
type code struct {
	id       string
	number   int
	source   string // as written
	commands []cell.Command
	imports  []cell.Import
	decls    []*decl
	main     *decl // its statements, or nil
}

func (c *code) has(command string) bool {
	return slices.ContainsFunc(c.commands, func(cmd cell.Command) bool { return cmd.Name == command })
}

// A decl is a function, a type, a line of variables, a block of constants, or
// the statements of a cell.
type decl struct {
	cell *code
	kind token.Token // ILLEGAL for statements
	line int         // of the text, in its cell

	before, text string // text is the cell's own
	written      string // the text with its comments
	shape        string // its tokens, however they are laid out
	fault        *Fault // if it does not parse

	names    []string // what it declares: "T.m" for a method, and nothing for init or "_"
	receiver string   // a method's type
	alias    bool     // a type that is another's alias
	embeds   bool     // it has a struct with an embedded field

	uses     []use               // in order
	selected map[string][]string // the y of each x.y where x is not local, by x
	words    map[string]bool     // all its identifiers
	submits  []string            // see [cell.Submitted]
}

// A use is an identifier that stands for something outside its function: a
// declaration, a package, or what Go predeclares.
type use struct {
	name     string
	offset   int
	declares bool
	mayBeKey bool // it is the key of a literal that may be a struct's
}

func (d *decl) method() string { return strings.TrimPrefix(d.names[0], d.receiver+".") }

func (d *decl) lastLine() int { return d.line + strings.Count(d.text, "\n") }

// readCode reads any text, however broken.
func readCode(c ipynb.Cell, source string) *code {
	source = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(source)
	layout := cell.Outline(source)
	read := &code{id: c.ID, number: c.Number, source: source, commands: layout.Commands}
	text := []byte(layout.Code)
	for _, t := range layout.Tokens {
		if t.Kind == token.COMMENT {
			blank(text[t.Start:t.End])
		}
	}
	statements, first := slices.Clone(text), -1
	for _, chunk := range layout.Chunks {
		if !chunk.InMain {
			read.addChunk(chunk, string(text[chunk.Start:chunk.End]))
			blank(statements[chunk.Start:chunk.End])
		} else if first < 0 {
			first = chunk.Start
		}
	}
	if first >= 0 {
		read.main = read.statements(first, string(statements[first:]))
	}
	return read
}

func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

// A fragment is a piece of a cell, parsed as a file.
type fragment struct {
	*ast.File
	cell  *code
	text  string // the whole file
	base  int    // an offset in text, plus base, is one in the cell
	fault *Fault

	outer map[*ast.Ident]bool // the identifiers that nothing in it declares
}

func (c *code) parse(offset int, before, text, after string) fragment {
	const clause = "package main;"
	f := fragment{cell: c, text: clause + before + text + after, base: offset - len(clause+before)}
	var err error
	f.File, err = parser.ParseFile(token.NewFileSet(), "", f.text, 0)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		end := offset + len(strings.TrimRight(text, " \n"))
		f.fault = &Fault{Cell: c.number, Line: c.lineAt(min(f.base+list[0].Pos.Offset, end)), Msg: list[0].Msg}
	}
	f.outer = map[*ast.Ident]bool{}
	for _, id := range f.Unresolved {
		f.outer[id] = true
	}
	return f
}

func (c *code) lineAt(offset int) int {
	return 1 + strings.Count(c.source[:min(max(offset, 0), len(c.source))], "\n")
}

// addChunk adds the imports or declarations of one top-level chunk.
func (c *code) addChunk(chunk cell.Chunk, text string) {
	if chunk.Kind == token.PACKAGE {
		return
	}
	f, shape := c.parse(chunk.Start, "", text, ""), shapeOf(text)
	for _, node := range f.Decls {
		var decls []*decl
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil && node.Name.Name == "main" && node.Body != nil && f.fault == nil {
				from, to := int(node.Body.Lbrace), int(node.Body.Rbrace)-1
				c.main = c.statements(f.base+from, f.text[from:to])
				continue
			}
			decls = append(decls, f.funcDecl(node))
		case *ast.GenDecl:
			decls = f.genDecls(node)
		}
		for _, d := range decls {
			if f.fault != nil { // the parser may have stopped anywhere
				d.written, d.shape = c.source[chunk.Start:chunk.End], shape
			}
			c.decls = append(c.decls, d)
		}
	}
}

func (f fragment) funcDecl(node *ast.FuncDecl) *decl {
	d := f.decl(token.FUNC, node, node.Pos(), node.End())
	switch name := node.Name.Name; {
	case node.Recv != nil:
		d.receiver = "_"
		for n := range ast.Preorder(node.Recv) {
			if field, ok := n.(*ast.Field); ok {
				d.receiver = firstName(field.Type)
				break
			}
		}
		d.names = []string{d.receiver + "." + name}
	case name == "init" || strings.HasPrefix(name, "init_"): // the dialect's way to have several
		at := int(node.Name.Pos() - node.Pos())
		d.text = d.text[:at] + "init" + strings.Repeat(" ", len(name)-len("init")) + d.text[at+len(name):]
		d.uses = slices.DeleteFunc(d.uses, func(u use) bool { return u.offset == at })
	default:
		d.declare(node.Pos(), node.Name)
	}
	return d
}

func firstName(x ast.Expr) string {
	for n := range ast.Preorder(x) {
		if id, ok := n.(*ast.Ident); ok {
			return id.Name
		}
	}
	return "_"
}

// genDecls returns a decl for each line of a group, but one for a whole block of
// constants, whose lines depend on their places.
func (f fragment) genDecls(node *ast.GenDecl) (decls []*decl) {
	if node.Tok == token.CONST && len(node.Specs) > 0 {
		d := f.decl(node.Tok, node, node.Pos(), node.End())
		for _, spec := range node.Specs {
			d.declare(node.Pos(), spec.(*ast.ValueSpec).Names...)
		}
		return []*decl{d}
	}
	for _, spec := range node.Specs {
		if spec, ok := spec.(*ast.ImportSpec); ok {
			f.cell.addImport(spec)
			continue
		}
		d := f.decl(node.Tok, spec, spec.Pos(), spec.End())
		d.before = node.Tok.String() + " "
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			d.declare(spec.Pos(), spec.Names...)
		case *ast.TypeSpec:
			d.declare(spec.Pos(), spec.Name)
			d.alias = spec.Assign.IsValid()
		}
		decls = append(decls, d)
	}
	return decls
}

func (c *code) addImport(spec *ast.ImportSpec) {
	if path, err := strconv.Unquote(spec.Path.Value); err == nil {
		imp := cell.Import{Path: path, Name: cell.GuessName(path)}
		if spec.Name != nil {
			imp.Name = spec.Name.Name
		}
		c.imports = append(c.imports, imp)
	}
}

func (d *decl) declare(start token.Pos, names ...*ast.Ident) {
	for _, id := range names {
		if id.Name == "_" {
			continue
		}
		d.names = append(d.names, id.Name)
		for i, u := range d.uses {
			d.uses[i].declares = u.declares || u.offset == int(id.Pos()-start)
		}
	}
}

// statements reads the statements at an offset. Their names are their variables.
func (c *code) statements(offset int, text string) *decl {
	f := c.parse(offset, "func _() {", text, "\n}")
	if f.fault != nil {
		return &decl{cell: c, fault: f.fault, shape: shapeOf(text)}
	}
	body := f.Decls[0].(*ast.FuncDecl).Body
	if n := len(body.List); n > 0 {
		// A cell may end in a value for the kernel to show.
		if last, ok := body.List[n-1].(*ast.ExprStmt); ok && !isCall(last.X) {
			at := f.base + int(last.Pos()) - 1 - offset
			return c.statements(offset, text[:at]+"_ = "+text[at:])
		}
	}
	d := f.decl(token.ILLEGAL, body, body.Lbrace+1, body.Rbrace)
	for _, stmt := range body.List {
		for _, id := range cell.VariablesOf(stmt) {
			d.names = append(d.names, id.Name)
		}
	}
	return d
}

func isCall(x ast.Expr) bool {
	_, ok := ast.Unparen(x).(*ast.CallExpr)
	return ok
}

// decl returns the declaration that is a node, with the text between two positions.
func (f fragment) decl(kind token.Token, node ast.Node, from, to token.Pos) *decl {
	start, end := int(from)-1, int(to)-1
	if f.fault != nil || end > len(f.text) {
		end = len(f.text)
	}
	d := &decl{cell: f.cell, kind: kind, text: f.text[start:end], line: f.cell.lineAt(f.base + start), fault: f.fault}
	d.written = f.cell.source[min(f.base+start, len(f.cell.source)):min(f.base+end, len(f.cell.source))]
	if f.fault == nil { // or else it has that of its whole chunk
		d.shape = shapeOf(d.text)
	}
	f.findUses(d, node, from)
	return d
}

// findUses relies on the parser's own scopes, which are exact but for the keys of literals.
func (f fragment) findUses(d *decl, node ast.Node, start token.Pos) {
	isOwn := func(id *ast.Ident) bool { return id.Obj != nil && f.Scope != nil && f.Scope.Lookup(id.Name) == id.Obj }
	doubtful := map[*ast.Ident]bool{}
	d.selected, d.words = map[string][]string{}, map[string]bool{}
	for n := range ast.Preorder(node) {
		if name := cell.Submitted(n); name != "" {
			d.submits = append(d.submits, name)
		}
		switch n := n.(type) {
		case *ast.CompositeLit:
			_, isMap := n.Type.(*ast.MapType)
			_, isArray := n.Type.(*ast.ArrayType)
			for _, element := range n.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					if key, ok := pair.Key.(*ast.Ident); ok {
						f.outer[key], doubtful[key] = key.Obj == nil, !isMap && !isArray
					}
				}
			}
		case *ast.StructType:
			isEmbedded := func(field *ast.Field) bool { return field.Names == nil }
			d.embeds = d.embeds || slices.ContainsFunc(n.Fields.List, isEmbedded)
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok && f.outer[x] {
				d.selected[x.Name] = append(d.selected[x.Name], n.Sel.Name)
			}
		case *ast.Ident:
			d.words[n.Name] = true
			if n.Name != "_" && (f.outer[n] || isOwn(n)) {
				d.uses = append(d.uses, use{name: n.Name, offset: int(n.Pos() - start), mayBeKey: doubtful[n]})
			}
		}
	}
	slices.SortFunc(d.uses, func(a, b use) int { return a.offset - b.offset })
}

// tokensOf returns the tokens of code that are not layout.
func tokensOf(text string) []cell.Token {
	return slices.DeleteFunc(cell.Lex(text), func(t cell.Token) bool {
		return t.Kind == token.COMMENT || t.Kind == token.SEMICOLON || t.Kind == token.COMMA
	})
}

func shapeOf(text string) string {
	var b strings.Builder
	for _, t := range tokensOf(text) {
		b.WriteString(text[t.Start:t.End] + " ")
	}
	return b.String()
}
