package standin

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"gridbook/internal/cell"
)

// A signature is a function's name and types, with names of our own for its parameters and results.
type signature struct {
	name            string
	params, results []variable
	fault           string // why it can have no stand-in
}

type variable struct{ name, typ string }

// signatureOf reads the text of a function, which has parsed before.
func signatureOf(text string) signature {
	text = "package p\n" + text
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	f := file.Decls[0].(*ast.FuncDecl)
	variables := func(prefix string, fields *ast.FieldList) (list []variable) {
		if fields == nil {
			return nil
		}
		for _, field := range fields.List {
			typ := text[field.Type.Pos()-file.FileStart : field.Type.End()-file.FileStart]
			for range max(len(field.Names), 1) {
				list = append(list, variable{fmt.Sprint(prefix, len(list)+1), typ})
			}
		}
		return list
	}
	s := signature{name: f.Name.Name, params: variables("arg", f.Type.Params), results: variables("result", f.Type.Results)}
	switch {
	case f.Type.TypeParams != nil:
		s.fault = "it has type parameters, so call it from a secret function that has none"
	case len(s.results) == 1 && s.results[0].typ == "error":
		s.fault = "a rule must judge answers that nobody has seen yet. Let it call a secret function of the board alone"
	}
	return s
}

// join writes each of some variables, with commas between them.
func join(list []variable, write func(variable) string) string {
	var all []string
	for _, v := range list {
		all = append(all, write(v))
	}
	return strings.Join(all, ", ")
}

func declared(v variable) string { return v.name + " " + v.typ }
func pointer(v variable) string  { return "&" + v.name }

func passed(v variable) string {
	if strings.HasPrefix(v.typ, "...") {
		return v.name + "..."
	}
	return v.name
}

// calling returns a function of this signature that calls one of package recorded, with
// a string, pointers to its arguments, some more text, and pointers to its results.
func (s signature) calling(function, first, more string) string {
	head, results := fmt.Sprintf("func %s(%s)", s.name, join(s.params, declared)), ""
	if s.results != nil {
		head, results = fmt.Sprintf("%s (%s)", head, join(s.results, declared)), ", "+join(s.results, pointer)
	}
	return fmt.Sprintf("%s {\n\t%s.%s(%q, []any{%s}%s%s)\n\treturn\n}\n",
		head, cell.StandInImport.Name, function, first, join(s.params, pointer), more, results)
}

// recording returns a function that calls the real one, and records that under a number.
func (s signature) recording(number int) string {
	call := fmt.Sprintf("%s%s(%s)", s.name, realSuffix, join(s.params, passed))
	if s.results != nil {
		call = join(s.results, passed) + " = " + call
	}
	return s.calling("Record", fmt.Sprint(number), ", func() { "+call+" }")
}

func (s signature) standIn(table string) string {
	const comment = "// %s is for the checks. It has what your teacher's code answers on their boards, and nothing else.\n"
	return fmt.Sprintf(comment, s.name) + strings.TrimSuffix(s.calling("Answer", table, ""), "\n")
}
