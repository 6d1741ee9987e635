package edition

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/cell"
)

// dropImports removes each import of a stripped Go file that only its secrets
// used, so that students do not need that package. A cell needs no such care, as its unused imports are dropped.
func dropImports(original, stripped string) string {
	_, usedBefore := parseFile(original)
	file, used := parseFile(stripped)
	if file == nil {
		return stripped
	}
	isNeeded := func(spec *ast.ImportSpec) bool {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := cell.GuessName(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		return !usedBefore[name] || used[name] || name == "C"
	}
	for _, spec := range slices.Backward(file.Imports) {
		if isNeeded(spec) {
			continue
		}
		before, after := stripped[:spec.Pos()-file.FileStart], stripped[spec.End()-file.FileStart:]
		before = strings.TrimSuffix(strings.TrimRight(before, " \t"), "import")
		stripped = before + strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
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
