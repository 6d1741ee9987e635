// Package unwind lets a cell's program recurse deeply in a browser.
//
// A call in Go's WebAssembly takes room on the goroutine's stack, which grows, and on the
// browser's, which in a worker is full after some 5,000 calls: too few to flood a board of
// 80×80. But only the first is needed to go on. When a goroutine yields, Go returns from all
// of the browser's calls, and later resumes each from its own stack. So it is enough that
// recursive functions yield now and then.
//
// WebAssembly also never pre-empts a goroutine, so a loop that waits for another would
// wait for ever. In a program that starts goroutines, loops yield too.
package unwind

import (
	"go/ast"
	"go/parser"
	"slices"

	"gridbook/internal/cell/insert"
)

// Package is the import path of what the changed files call.
const Package = "gridbook/internal/live/unwind/count"

// Insert returns a program's files with a call to [Package] at the start of each function that
// may be recursive and each loop that may wait, and whether there is any. All else keeps its
// line and column.
func Insert(sources []string) (changed []string, found bool) {
	return yieldIn(sources, func(files []*ast.File) []*ast.BlockStmt { return append(recursive(files), waiting(files)...) })
}

// InLoops is Insert for a host that has room for deep recursion.
func InLoops(sources []string) (changed []string, found bool) { return yieldIn(sources, waiting) }

func yieldIn(sources []string, choose func([]*ast.File) []*ast.BlockStmt) (changed []string, found bool) {
	files, err := insert.Parse(sources, parser.SkipObjectResolution)
	if err != nil {
		return sources, false // The compiler says why.
	}
	blocks := choose(files.Syntax)
	for _, block := range blocks {
		files.At(block.Lbrace+1, "gridbook_count.Call();")
	}
	return files.Sources("gridbook_count", Package), len(blocks) > 0
}

// waiting returns the bodies of the loops that have a condition or none, if the program starts
// a goroutine or a timer.
func waiting(files []*ast.File) (bodies []*ast.BlockStmt) {
	concurrent := false
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.GoStmt:
				concurrent = true
			case *ast.SelectorExpr:
				concurrent = concurrent || slices.Contains([]string{"Go", "AfterFunc", "After", "Done"}, node.Sel.Name)
			case *ast.ForStmt:
				bodies = append(bodies, node.Body)
			}
		}
	}
	if !concurrent {
		return nil
	}
	return bodies
}

// recursive returns the bodies of the functions that may call themselves.
func recursive(files []*ast.File) (bodies []*ast.BlockStmt) {
	var functions []function
	for _, file := range files {
		functions = append(functions, functionsOf(file)...)
	}
	byName := map[string][]*function{}
	for i, f := range functions {
		for _, name := range f.names {
			byName[name] = append(byName[name], &functions[i])
		}
	}
	for i := range functions {
		if f := &functions[i]; f.reachesItself(byName) {
			bodies = append(bodies, f.body)
		}
	}
	return bodies
}

// A function is a declared function, a method or a function literal.
type function struct {
	body     *ast.BlockStmt
	names    []string // by which code may call it
	mentions []string // all the names in its body
}

// functionsOf returns a file's functions.
func functionsOf(file *ast.File) []function {
	var functions []function
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Body != nil {
				functions = append(functions, function{node.Body, namesIn(node.Name), namesIn(node.Body)})
			}
		case *ast.FuncLit:
			functions = append(functions, function{node.Body, assignedTo(stack), namesIn(node.Body)})
		}
		return true
	})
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
