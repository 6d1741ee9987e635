package trace

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"gridbook/internal/cell"
)

// A body is a function whose statements are being instrumented.
type body struct {
	*instrumenter
	index int  // among the code's functions
	jumps bool // it has a goto, so any statement may run again and again
}

// function instruments a declared function or a literal, and the literals in it. It inserts no
// literal itself, which would change the names of the others in a stack trace.
func (in *instrumenter) function(node ast.Node, name string, span cell.Span) {
	f := &function{Name: in.program.Translate(name), Main: span == in.what.Main}
	f.Cell, f.From, f.To = in.list(span)
	b := &body{instrumenter: in, index: len(in.code.Functions)}
	in.code.Functions = append(in.code.Functions, f)

	receiver, signature, block := partsOf(node)
	for part := range ast.Preorder(block) {
		branch, ok := part.(*ast.BranchStmt)
		b.jumps = b.jumps || ok && branch.Tok == token.GOTO
	}
	variables := scope{}.with(namesOf(receiver)...).with(namesOf(signature.Params)...)
	f.Parameters = len(variables)
	variables = variables.with(namesOf(signature.Results)...)

	var prologue string
	var used []int
	for _, id := range mentions(block) {
		if !in.isGlobal(id) && !isDeclaredOutside(id, node) || slices.Contains(used, in.number(id)) {
			continue
		}
		if used = append(used, in.number(id)); in.isGlobal(id) {
			prologue += fmt.Sprintf("%s.Uses(%d, &%s);", thisCall, in.number(id), id.Name)
		} else {
			variables, f.Captured = variables.with(id), append(f.Captured, in.number(id))
		}
	}
	entry := "Step"
	if f.Main {
		entry = "Reach" // nobody called it
	}
	prologue += fmt.Sprintf("defer %s.Leave();", thisCall)
	for _, result := range slices.Backward(in.nameResults(signature.Results)) {
		prologue += fmt.Sprintf("defer %s.Result(%s, &%s);", recorder, thisCall, result)
	}
	prologue += b.call(entry, site{Line: f.From, Kind: "call"}, variables)
	in.At(block.Lbrace+1, "%s := %s.Enter(); if %[1]s.Followed() {%[3]s};", thisCall, recorder, prologue)

	variables = b.statements(block.List, variables, b.jumps)
	if signature.Results.NumFields() == 0 {
		in.At(block.Rbrace, "; if %s.Followed() {%s}", thisCall, b.call("Reach", site{Line: f.To}, variables))
	}
	ast.PreorderStack(block, nil, func(node ast.Node, stack []ast.Node) bool {
		_, isLiteral := node.(*ast.FuncLit)
		if isLiteral {
			in.function(node, functionName(node, stack), in.spanOf(node))
		}
		return !isLiteral
	})
}

func partsOf(function ast.Node) (receiver *ast.FieldList, signature *ast.FuncType, block *ast.BlockStmt) {
	if d, ok := function.(*ast.FuncDecl); ok {
		return d.Recv, d.Type, d.Body
	}
	literal := function.(*ast.FuncLit)
	return nil, literal.Type, literal.Body
}

func namesOf(fields *ast.FieldList) (names []*ast.Ident) {
	if fields != nil {
		for _, field := range fields.List {
			names = append(names, field.Names...)
		}
	}
	return names
}

// nameResults gives a name to each result that has none, and returns all the names.
func (in *instrumenter) nameResults(results *ast.FieldList) (names []string) {
	if results.NumFields() == 0 {
		return nil
	}
	if !results.Opening.IsValid() {
		in.At(results.Pos(), "(")
		defer in.At(results.End(), ")")
	}
	fresh := func() string { return fmt.Sprint("gridbook_result", len(names)) }
	for _, field := range results.List {
		if field.Names == nil {
			in.At(field.Pos(), "%s ", fresh())
			names = append(names, fresh())
		}
		for _, id := range field.Names {
			name := id.Name
			if name == "_" {
				name = fresh()
				in.Rename(id, name)
			}
			names = append(names, name)
		}
	}
	return names
}

// call adds a site, and returns a call of the recorder that gives it the variables there.
func (b *body) call(method string, s site, variables scope) string {
	s.Function, s.Variables = b.index, []int{}
	call := fmt.Sprintf("%s.%s(%d", thisCall, method, len(b.code.Sites))
	for _, id := range variables {
		if s.Variables = append(s.Variables, b.number(id)); b.shared[id.Obj] {
			call += fmt.Sprintf(", %s.Ref{To: &%s}", recorder, id.Name)
		} else {
			call += ", " + id.Name
		}
	}
	b.code.Sites = append(b.code.Sites, s)
	return call + ")"
}

// step inserts a step at a position.
func (b *body) step(pos token.Pos, s site, variables scope, repeats bool) {
	condition := "Followed"
	if repeats {
		condition = "Due"
	}
	b.At(pos, "if %s.%s() {%s};", thisCall, condition, b.call("Step", s, variables))
}

// siteOf returns the site of a statement.
func (b *body) siteOf(stmt ast.Stmt) site {
	s := site{Elements: b.elements(stmt)}
	if at := b.locate(stmt.Pos()); at != nil {
		s.Line = at.Line
	}
	return s
}

// statements instruments a list of statements, which may repeat within a call, and returns the scope at its end.
func (b *body) statements(list []ast.Stmt, variables scope, repeats bool) scope {
	for _, stmt := range list {
		// A break or a continue needs its label on the statement, and a goto should come to the step.
		pos := stmt.Pos()
		for label, ok := stmt.(*ast.LabeledStmt); ok; label, ok = stmt.(*ast.LabeledStmt) {
			if stmt = label.Stmt; !isBreakable(stmt) {
				pos = stmt.Pos()
			}
		}
		if isWritten(stmt) {
			_, returns := stmt.(*ast.ReturnStmt)
			b.step(pos, b.siteOf(stmt), variables, repeats && !returns)
		}
		if _, ok := stmt.(*ast.GoStmt); ok {
			b.At(pos, "%s.Stop();", recorder)
		}
		b.inside(stmt, variables, repeats)
		variables = variables.after(stmt)
	}
	return variables
}

func isBreakable(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

// isWritten reports whether a statement is one that the user wrote, and that does something itself.
func isWritten(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.EmptyStmt, *ast.BlockStmt:
		return false
	case *ast.DeclStmt:
		return stmt.Decl.(*ast.GenDecl).Tok == token.VAR
	case *ast.DeferStmt:
		return !isGenerated(stmt.Call)
	case *ast.ExprStmt: // the one that shows a cell's result holds the user's expression
		return !isGenerated(stmt.X) || rootOf(stmt.X.(*ast.CallExpr).Fun).Name == cell.ShowName
	case *ast.AssignStmt:
		to, _ := stmt.Lhs[0].(*ast.Ident)
		from, _ := stmt.Rhs[0].(*ast.Ident)
		return len(stmt.Lhs) > 1 || to == nil || from == nil || isShown(to) && to.Name != "main"
	}
	return true
}

// inside instruments the statements within one.
func (b *body) inside(stmt ast.Stmt, variables scope, repeats bool) {
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		b.statements(stmt.List, variables, repeats)
	case *ast.IfStmt:
		variables = variables.after(stmt.Init)
		b.inside(stmt.Body, variables, repeats)
		if next, ok := stmt.Else.(*ast.IfStmt); ok {
			b.At(next.Pos(), "{")
			b.statements([]ast.Stmt{next}, variables, repeats)
			b.At(next.End(), "}")
		} else {
			b.inside(stmt.Else, variables, repeats)
		}
	case *ast.ForStmt:
		b.loop(b.siteOf(stmt), stmt.Body, variables.after(stmt.Init))
	case *ast.RangeStmt:
		round := b.siteOf(stmt)
		if element := b.expression(&ast.IndexExpr{X: stmt.X, Index: stmt.Key}); element != nil {
			round.Elements = append(round.Elements, element)
		}
		b.loop(round, stmt.Body, variables.after(&ast.AssignStmt{Lhs: []ast.Expr{stmt.Key, stmt.Value}, Tok: stmt.Tok}))
	case *ast.SwitchStmt:
		b.clauses(stmt.Body, variables.after(stmt.Init), repeats)
	case *ast.TypeSwitchStmt:
		b.clauses(stmt.Body, variables.after(stmt.Init).after(stmt.Assign), repeats)
	case *ast.SelectStmt:
		b.clauses(stmt.Body, variables, repeats)
	}
}

// loop instruments the body of a loop. Each round begins with a step on the loop's own line.
func (b *body) loop(round site, block *ast.BlockStmt, variables scope) {
	round.Kind = "round"
	b.step(block.Lbrace+1, round, variables, true)
	b.statements(block.List, variables, true)
}

func (b *body) clauses(block *ast.BlockStmt, variables scope, repeats bool) {
	for _, clause := range block.List {
		switch clause := clause.(type) {
		case *ast.CaseClause:
			b.statements(clause.Body, variables, repeats)
		case *ast.CommClause:
			b.statements(clause.Body, variables.after(clause.Comm), repeats)
		}
	}
}
