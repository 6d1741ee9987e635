package complete

import (
	"context"
	"fmt"
	"go/ast"
	"go/doc/comment"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A Doc explains a name.
type Doc struct {
	Declaration string // as Go source
	Comment     string // in the syntax of Go's doc comments
	Methods     string // of a type: one a line
}

// Text returns the explanation as plain text.
func (d Doc) Text() string {
	printer := comment.Printer{TextWidth: 80}
	return paragraphs(d.Declaration, string(printer.Text(d.parse())), d.Methods)
}

// Markdown returns the explanation as Markdown.
func (d Doc) Markdown() string {
	printer := comment.Printer{
		HeadingLevel: 4,
		HeadingID:    func(*comment.Heading) string { return "" },
		DocLinkURL:   func(*comment.DocLink) string { return "" },
	}
	return paragraphs(fenced(d.Declaration), string(printer.Markdown(d.parse())), fenced(d.Methods))
}

func (d Doc) parse() *comment.Doc {
	parser := comment.Parser{LookupSym: func(_, _ string) bool { return true }}
	return parser.Parse(d.Comment)
}

func fenced(code string) string {
	if code == "" {
		return ""
	}
	return "```go\n" + code + "\n```"
}

func paragraphs(texts ...string) string {
	for i, text := range texts {
		texts[i] = strings.TrimRight(text, "\n")
	}
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
}

func (l *loader) packageDoc(ctx context.Context, path string) (Doc, bool) {
	p, err := l.load(ctx, path)
	if err != nil {
		return Doc{}, false
	}
	d := Doc{Declaration: fmt.Sprintf("package %s // import %q", p.files[0].Name.Name, path)}
	for _, file := range p.files {
		if text := file.Doc.Text(); len(text) > len(d.Comment) {
			d.Comment = text
		}
	}
	return d, true
}

func (l *loader) objectDoc(ctx context.Context, a *analysis, obj types.Object) Doc {
	if obj.Pkg() == nil || obj.Pkg() == types.Unsafe {
		return l.predeclaredDoc(ctx, obj)
	}
	files := a.files
	if p := l.packages[obj.Pkg().Path()]; p != nil && obj.Pkg() != a.pkg {
		files = p.files
	}
	node, text := declaration(files, func(id *ast.Ident) bool { return id.Pos() == obj.Pos() })
	d := Doc{Declaration: types.ObjectString(obj, a.qualify), Comment: text}
	switch obj := obj.(type) {
	case *types.Const:
		d.Declaration += " = " + obj.Val().String()
	case *types.TypeName:
		if spec, ok := node.(*ast.TypeSpec); ok {
			d.Declaration = l.source(spec)
		}
		var lines []string
		for _, m := range a.describe(methods(obj.Type())) {
			lines = append(lines, "func ("+obj.Name()+") "+m.Text+m.Detail)
		}
		if !types.IsInterface(obj.Type()) {
			d.Methods = strings.Join(lines, "\n")
		}
	}
	return d
}

// predeclaredDoc explains a name such as append, from the files that Go keeps
// to document them.
func (l *loader) predeclaredDoc(ctx context.Context, obj types.Object) Doc {
	d, path := Doc{Declaration: obj.String()}, "builtin"
	if obj.Pkg() != nil {
		path = obj.Pkg().Path()
	}
	if p, err := l.load(ctx, path); err == nil {
		var node ast.Node
		node, d.Comment = declaration(p.files, func(id *ast.Ident) bool { return id.Name == obj.Name() })
		if fn, ok := node.(*ast.FuncDecl); ok {
			d.Declaration = l.source(&ast.FuncDecl{Name: fn.Name, Type: fn.Type})
		}
	}
	return d
}

// declaration returns the first node in files that declares a name that is
// wanted, and its comment.
func declaration(files []*ast.File, wanted func(*ast.Ident) bool) (found ast.Node, text string) {
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			var names []*ast.Ident
			var above, beside *ast.CommentGroup
			switch node := node.(type) {
			case *ast.FuncDecl:
				names, above = []*ast.Ident{node.Name}, node.Doc
			case *ast.TypeSpec:
				names, above, beside = []*ast.Ident{node.Name}, node.Doc, node.Comment
			case *ast.ValueSpec:
				names, above, beside = node.Names, node.Doc, node.Comment
			case *ast.Field:
				names, above, beside = node.Names, node.Doc, node.Comment
			}
			if found == nil && slices.ContainsFunc(names, wanted) {
				if group, ok := stack[len(stack)-1].(*ast.GenDecl); ok && above == nil {
					above = group.Doc
				}
				found, text = node, paragraphs(above.Text(), beside.Text())
			}
			return found == nil
		})
	}
	return found, text
}

// source prints a function's signature or a type's declaration.
func (l *loader) source(node ast.Node) string {
	if spec, ok := node.(*ast.TypeSpec); ok {
		bare := *spec
		bare.Doc, bare.Comment = nil, nil
		node = &ast.GenDecl{Tok: token.TYPE, TokPos: spec.Pos(), Specs: []ast.Spec{&bare}}
	}
	var s strings.Builder
	_ = format.Node(&s, l.fset, node)
	return s.String()
}
