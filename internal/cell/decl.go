package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A decl is a function, a type, a line of variables or a block of constants.
// It is never changed, so that memories can share it.
type decl struct {
	kind     token.Token
	names    []declared
	receiver string // a method's type
	alias    bool   // a type that is another's alias
	generic  bool   // a function with type parameters
	effects  bool   // it acts when the program starts, even if nothing uses it
	function bool   // a var whose initial value is a function literal
	spawns   bool   // it may start a goroutine

	before, text, after string // text is the cell's own
	src                 *Source
	offset, line, col   int // where text starts

	refs      map[string]bool     // every name that it takes from outside itself
	selectors map[string][]string // the y of each x.y where x may be a package, by x
	uses      []use
	fields    []string // the names of its fields and parameters
	checks    []checkCall
	literals  []literal // of main and of initialisers

	// These are for what no cell has written just so.
	value   *Value // the one that it declares
	imports []Import
	edits   []edit
}

// A declared is a name, at an offset in the text of its declaration.
type declared struct {
	name   string
	offset int
}

// keys returns the names by which later declarations replace this one.
func (d *decl) keys() []string {
	var keys []string
	for _, n := range d.names {
		switch {
		case d.receiver != "":
			keys = append(keys, d.receiver+"."+n.name)
		case n.name != "_":
			keys = append(keys, n.name)
		}
	}
	if keys == nil {
		return []string{"_ " + d.text}
	}
	return keys
}

// start returns where the text of d, which is from f, begins.
func (f *fragment) start(d *decl) token.Pos { return token.Pos(d.offset - f.base) }

// name returns what messages call the declaration: "Type.Method" for a method.
func (d *decl) name() string { return listedName(d.keys()[0]) }

// without returns the declaration with the given keys gone, or nil if nothing
// is left. A name that goes becomes "_", so that iota and tuples keep their places.
func (d *decl) without(gone map[string]bool) *decl {
	keys := d.keys()
	switch left := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return gone[key] }); len(left) {
	case 0:
		return nil
	case len(keys):
		return d
	}
	rest := *d
	rest.names = nil
	for _, n := range d.names {
		if gone[n.name] {
			rest.text = rename(rest.text, n, "_")
		} else {
			rest.names = append(rest.names, n)
		}
	}
	return &rest
}

// rename replaces a name with a shorter one, and keeps all columns.
func rename(text string, n declared, to string) string {
	return text[:n.offset] + to + strings.Repeat(" ", len(n.name)-len(to)) + text[n.offset+len(n.name):]
}

// newDecl returns the declaration of names that is node, with its doc comment.
func (f *fragment) newDecl(kind token.Token, doc *ast.CommentGroup, node ast.Node, names ...*ast.Ident) *decl {
	start := node.Pos()
	if doc != nil {
		start = doc.Pos()
	}
	d := &decl{kind: kind, text: f.slice(start, node.End()), src: f.src, offset: f.offset(start)}
	d.line, d.col = position(f.src.Text, f.offset(start))
	for _, id := range names {
		d.names = append(d.names, declared{id.Name, int(id.Pos() - start)})
	}
	if f.readNames(d, node, start); kind == token.VAR {
		f.readLiterals(d, node, nil)
	}
	return d
}

func (f *fragment) funcDecl(node *ast.FuncDecl) *decl {
	d := f.newDecl(token.FUNC, node.Doc, node, node.Name)
	d.generic = node.Type.TypeParams != nil
	if node.Recv != nil {
		d.receiver = "_"
		if len(node.Recv.List) > 0 {
			d.receiver = baseType(node.Recv.List[0].Type)
		}
	} else if name := node.Name.Name; name == "init" || strings.HasPrefix(name, "init_") {
		d.text, d.effects = rename(d.text, d.names[0], "init"), true
		f.readLiterals(d, node, nil)
	}
	return d
}

// isTest reports whether "go test" takes d for a test, a benchmark or the like, which it does by name.
func (d *decl) isTest() bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(d.names[0].name, prefix) }
	kinds := []string{"Test", "Example", "Fuzz", "Benchmark"}
	return d.kind == token.FUNC && d.receiver == "" && slices.ContainsFunc(kinds, hasPrefix)
}

// baseType returns the T of a receiver such as *T[K].
func baseType(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return "_"
}

// genDecls returns one decl for each line of a group, but one for all of a
// block of constants, whose lines depend on their places.
func (f *fragment) genDecls(node *ast.GenDecl) []*decl {
	var decls []*decl
	var constants []*ast.Ident
	for _, spec := range node.Specs {
		var doc *ast.CommentGroup
		var names []*ast.Ident
		var alias, effects, function bool
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			doc, names, alias = spec.Doc, []*ast.Ident{spec.Name}, spec.Assign.IsValid()
		case *ast.ValueSpec:
			doc, names, effects = spec.Doc, spec.Names, !inert(spec.Values...)
			if len(spec.Values) == 1 {
				_, function = spec.Values[0].(*ast.FuncLit)
			}
		}
		var d *decl
		switch {
		case node.Tok == token.CONST:
			constants = append(constants, names...)
			continue
		case node.Lparen.IsValid():
			d = f.newDecl(node.Tok, doc, spec, names...)
			d.before, d.after = node.Tok.String()+" (\n", "\n)"
		default:
			d = f.newDecl(node.Tok, node.Doc, node, names...)
		}
		d.alias, d.effects, d.function = alias, effects, function
		decls = append(decls, d)
	}
	if constants != nil {
		decls = append(decls, f.newDecl(token.CONST, node.Doc, node, constants...))
	}
	return decls
}

// inert reports whether working out initial values surely does not print, wait,
// panic or change anything. A program can leave them out if it does not use them.
func inert(values ...ast.Expr) bool {
	return !slices.ContainsFunc(values, func(value ast.Expr) bool { return !isInert(value) })
}

func isInert(value ast.Expr) bool {
	switch x := ast.Unparen(value).(type) {
	case *ast.BasicLit, *ast.FuncLit, *ast.Ident:
		return true
	case *ast.SelectorExpr:
		return inert(x.X)
	case *ast.CompositeLit:
		return inert(x.Elts...)
	case *ast.KeyValueExpr:
		return inert(x.Key, x.Value)
	case *ast.UnaryExpr:
		return x.Op != token.ARROW && inert(x.X)
	case *ast.BinaryExpr:
		// Dividing by zero panics, as does a negative shift. The compiler rules out a literal one.
		_, literal := x.Y.(*ast.BasicLit)
		risky := x.Op == token.QUO || x.Op == token.REM || x.Op == token.SHL || x.Op == token.SHR
		return (literal || !risky) && inert(x.X, x.Y)
	case *ast.CallExpr:
		fun := types.ExprString(x.Fun)
		varies := func(size ast.Expr) bool { _, literal := size.(*ast.BasicLit); return !literal }
		return fun == "make" && len(x.Args) > 0 && !slices.ContainsFunc(x.Args[1:], varies) ||
			fun == "errors.New" && inert(x.Args...)
	}
	return false
}
