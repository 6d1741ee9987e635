package handout

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// unknown stands in a path for a part that only a run would tell.
const unknown = "*"

// The most values that are followed for one expression, and the most bytes in one that is built up.
const (
	maxValues = 200
	maxLength = 1024
)

// evaluate returns the strings that an expression may be or hold: at least one.
func (p *program) evaluate(e expression) []string {
	// A long sum is asked about at each of its terms.
	values, known := p.evaluated[e]
	if !known {
		values = p.evaluateAnew(e)
		p.evaluated[e] = values
	}
	return values
}

func (p *program) evaluateAnew(e expression) []string {
	var values []string
	of := func(inner ast.Expr) []string { return p.evaluate(expression{inner, e.scope}) }
	switch n := e.Expr.(type) {
	case *ast.BasicLit:
		if s, err := strconv.Unquote(n.Value); err == nil {
			values = []string{s}
		} else if n.Kind == token.INT {
			values = []string{n.Value}
		}
	case *ast.Ident, *ast.SelectorExpr:
		v, _ := p.variable(n, e.scope)
		values = p.valuesOf(v, p.assigned[v])
	case *ast.BinaryExpr:
		if n.Op == token.ADD {
			values = product(of(n.X), "", of(n.Y))
		}
	case *ast.CompositeLit:
		for _, element := range n.Elts {
			values = append(values, of(element)...)
		}
	case *ast.KeyValueExpr:
		values = of(n.Value)
	case *ast.ParenExpr:
		values = of(n.X)
	case *ast.StarExpr:
		values = of(n.X)
	case *ast.IndexExpr:
		values = of(n.X)
	case *ast.CallExpr:
		values = p.evaluateCall(n, of)
	}
	if len(values) == 0 {
		return []string{unknown}
	}
	return slices.Clip(values[:min(len(values), maxValues)])
}

// valuesOf returns the values of all that is assigned to v, and remembers them.
func (p *program) valuesOf(v variable, assigned []expression) []string {
	if values, known := p.values[v]; known {
		return values
	}
	p.values[v] = nil // for an assignment that uses v itself
	var values []string
	for _, e := range assigned {
		if len(values) < maxValues {
			values = append(values, p.evaluate(e)...)
		}
	}
	p.values[v] = values
	return values
}

var verbPattern = regexp.MustCompile(`%[-+# 0-9.]*[a-zA-Z]`)

func (p *program) evaluateCall(call *ast.CallExpr, of func(ast.Expr) []string) (values []string) {
	qualified, name := callee(call)
	switch qualified {
	case "filepath.Join", "path.Join":
		values = of(at(call.Args, 0))
		for i := 1; i < len(call.Args); i++ {
			values = product(values, "/", of(call.Args[i]))
		}
	case "filepath.FromSlash", "filepath.Clean", "filepath.Abs", "filepath.Glob", "path.Clean":
		values = of(at(call.Args, 0))
	case "flag.String":
		values = of(at(call.Args, 1))
	case "fmt.Sprintf":
		format := of(at(call.Args, 0))[0]
		verbs := verbPattern.FindAllString(format, -1)
		texts := verbPattern.Split(format, -1)
		values = texts[:1]
		for i, text := range texts[1:] {
			argument := []string{unknown} // a number is most often a counter
			if verbs[i] == "%s" || verbs[i] == "%v" {
				argument = of(at(call.Args, i+1))
			}
			values = product(product(values, "", argument), "", []string{text})
		}
	default:
		result := variable{name: name + "()"}
		if _, known := p.values[result]; known {
			return p.values[result]
		}
		values = p.valuesOf(result, p.results(name))
	}
	return values
}

// results returns what the functions of a name return first.
func (p *program) results(name string) (results []expression) {
	for _, f := range p.functions[name] {
		if f.body == nil {
			continue
		}
		for n := range ast.Preorder(f.body) {
			if r, ok := n.(*ast.ReturnStmt); ok {
				results = append(results, expression{at(r.Results, 0), f.scope})
			}
		}
	}
	return results
}

// product joins each of the first strings to each of the second.
func product(first []string, separator string, second []string) []string {
	var joined []string
	for _, a := range first {
		for _, b := range second {
			if len(joined) == maxValues {
				return joined
			}
			if len(a)+len(b) <= maxLength {
				joined = append(joined, strings.ReplaceAll(a+separator+b, unknown+unknown, unknown))
			}
		}
	}
	return joined
}
