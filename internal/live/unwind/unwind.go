// Package unwind lets a cell's program recurse deeply in a browser.
//
// A call in Go's WebAssembly takes room on the goroutine's stack, which grows, and on the
// browser's, which in a worker is full after some 5,000 calls: too few to flood a board of
// 80×80. But only the first is needed to go on. When a goroutine yields, Go returns from all
// of the browser's calls, and later resumes each from its own stack. So it is enough that
// recursive functions yield now and then.
package unwind

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// Package is the import path of what the changed files call.
const Package = "gridbook/internal/live/unwind/count"

// Insert returns a program's files with a call to [Package] at the start of each function
// that may be recursive, and whether there is any. All else keeps its line and column.
func Insert(sources []string) (changed []string, found bool) {
	fset := token.NewFileSet()
	var files []*ast.File
	var functions []function
	for i, source := range sources {
		file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
		if err != nil {
			return sources, false // The compiler says why.
		}
		files, functions = append(files, file), append(functions, functionsOf(file, i)...)
	}
	byName := map[string][]*function{}
	for i, f := range functions {
		for _, name := range f.names {
			byName[name] = append(byName[name], &functions[i])
		}
	}

	changed = slices.Clone(sources)
	insert := func(file int, at token.Pos, code string) {
		p := fset.Position(at)
		restore := fmt.Sprintf("/*line :%d:%d*/", p.Line, max(p.Column, 1))
		changed[file] = changed[file][:p.Offset] + code + restore + changed[file][p.Offset:]
	}
	for i := range slices.Backward(functions) { // so that the earlier offsets stay true
		if f := &functions[i]; f.reachesItself(byName) {
			insert(f.file, f.body.Lbrace+1, "gridbook_count.Call();")
		}
	}
	for i, file := range files {
		if changed[i] != sources[i] {
			found = true
			end := fset.Position(file.Name.End()).Offset
			changed[i] = fmt.Sprintf("%s; import gridbook_count %q%s", changed[i][:end], Package, changed[i][end:])
		}
	}
	return changed, found
}

// A function is a declared function, a method or a function literal.
type function struct {
	file     int
	body     *ast.BlockStmt
	names    []string // by which code may call it
	mentions []string // all the names in its body
}

// functionsOf returns a file's functions, in the order in which their bodies start.
func functionsOf(file *ast.File, index int) []function {
	var functions []function
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Body != nil {
				functions = append(functions, function{index, node.Body, namesIn(node.Name), namesIn(node.Body)})
			}
		case *ast.FuncLit:
			functions = append(functions, function{index, node.Body, assignedTo(stack), namesIn(node.Body)})
		}
		return true
	})
	slices.SortFunc(functions, func(a, b function) int { return int(a.body.Lbrace - b.body.Lbrace) })
	return functions
}

// assignedTo returns the names on the left of the innermost assignment among some nodes. The
// literal need not be all of the right side: it may be given to a function that memoises it.
func assignedTo(stack []ast.Node) []string {
	for _, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			return namesIn(node.Lhs...)
		case *ast.ValueSpec:
			return namesIn(node.Names...)
		case *ast.BlockStmt:
			return nil
		}
	}
	return nil
}

func namesIn[N ast.Node](nodes ...N) (names []string) {
	for _, root := range nodes {
		for node := range ast.Preorder(root) {
			if id, ok := node.(*ast.Ident); ok {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

// reachesItself goes by names alone. Taking a function for recursive only costs it a counter.
func (f *function) reachesItself(byName map[string][]*function) bool {
	seen := map[*function]bool{}
	for queue := []*function{f}; len(queue) > 0 && !seen[f]; queue = queue[1:] {
		for _, name := range queue[0].mentions {
			for _, callee := range byName[name] {
				if !seen[callee] {
					seen[callee], queue = true, append(queue, callee)
				}
			}
		}
	}
	return seen[f]
}
