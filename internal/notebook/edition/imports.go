package edition

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"gridbook/internal/cell"
)

// keepImports gives a blank name to each import of a stripped Go file that only its
// secrets used. A cell needs no such care, as its unused imports are dropped.
func keepImports(original, stripped string) string {
	_, usedBefore := parseFile(original)
	file, used := parseFile(stripped)
	if file == nil {
		return stripped
	}
	for _, spec := range slices.Backward(file.Imports) {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := cell.GuessName(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if usedBefore[name] && !used[name] && name != "C" {
			stripped = stripped[:spec.Pos()-file.FileStart] + "_ " + stripped[spec.Path.Pos()-file.FileStart:]
		}
	}
	return stripped
}

// parseFile returns a file's tree, and the names in it that stand before a dot.
func parseFile(source string) (*ast.File, map[string]bool) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil
	}
	qualifiers := map[string]bool{}
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := selector.X.(*ast.Ident); ok {
				qualifiers[id.Name] = true
			}
		}
	}
	return file, qualifiers
}
