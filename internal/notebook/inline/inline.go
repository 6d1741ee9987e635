// Package inline puts the values of Go expressions in a lesson's prose.
//
// An author writes a code span that starts with "{go}", as in Quarto. Filled in, it
// is a span of HTML with the expression in its attribute data-go. JupyterLab shows
// that as the value, and the next run finds it and fills it in again. Inside maths,
// where no HTML can stand, it becomes the bare value.
package inline

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/lazy"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// An Expression is Go in a piece of Markdown.
type Expression struct {
	Go     string // on one line
	Filled bool   // it has a value from some run
	Line   int    // counted from 1

	start, end int
	inMaths    bool
}

var (
	pattern = lazy.Regexp("`\\{go\\}\\s([^`]+)`" + `|<span data-go="([^"]*)">[^<]*</span>`)
	// lineBreak finds where an expression was wrapped, perhaps in a quotation.
	lineBreak = lazy.Regexp(`\s*\n[\s>]*`)
	// maths is between dollars, and never across a blank line.
	maths = lazy.Regexp(`\\\$|\$\$[^$]*\$\$|\$(?:[^$\n]|\n[^$\n])*\$`)
)

// Find returns the expressions in Markdown, in order. One that is inside other code
// is only spoken of.
func Find(source string) []Expression {
	matches := pattern().FindAllStringSubmatchIndex(source, -1)
	if matches == nil {
		return nil
	}
	prose := blankCode(source)
	var found []Expression
	line, counted := 1, 0
	for _, m := range matches {
		if prose[m[0]] != source[m[0]] {
			continue
		}
		line, counted = line+strings.Count(source[counted:m[0]], "\n"), m[0]
		e := Expression{Filled: m[4] >= 0, Line: line, start: m[0], end: m[1]}
		if e.Filled {
			e.Go = html.UnescapeString(source[m[4]:m[5]])
		} else {
			e.Go = strings.ReplaceAll(source[m[2]:m[3]], `\|`, "|") // as a table needs it
		}
		e.Go = strings.TrimSpace(lineBreak().ReplaceAllString(e.Go, " "))
		found = append(found, e)
	}
	formulas := maths().FindAllIndex(prose, -1)
	for i, e := range found {
		for len(formulas) > 0 && formulas[0][1] <= e.start {
			formulas = formulas[1:]
		}
		found[i].inMaths = len(formulas) > 0 && formulas[0][0] < e.start
	}
	return found
}

// blankCode returns Markdown with zeros for the text of its code blocks and code spans.
func blankCode(source string) []byte {
	prose := []byte(source)
	blank := func(s text.Segment) { clear(prose[s.Start:s.Stop]) }
	root := goldmark.DefaultParser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(root, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		switch n := n.(type) {
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			for i := range n.Lines().Len() {
				blank(n.Lines().At(i))
			}
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				blank(n.Segment)
			}
		}
		return ast.WalkContinue, nil
	})
	return prose
}

// Fill returns Markdown with a value for each expression that Find returns.
func Fill(source string, values []string) string {
	return replace(source, func(i int, e Expression) string {
		value := strings.Join(strings.Fields(values[i]), " ")
		if e.inMaths {
			return strings.NewReplacer("$", `\$`, "%", `\%`).Replace(value)
		}
		return `<span data-go="` + escape(e.Go) + `">` + escape(value) + "</span>"
	})
}

// Clear returns Markdown without the values that a run put in it.
func Clear(source string) string {
	return replace(source, func(_ int, e Expression) string {
		if !e.Filled {
			return source[e.start:e.end]
		}
		return `<span data-go="` + escape(e.Go) + `">?</span>`
	})
}

func replace(source string, with func(i int, e Expression) string) string {
	var b strings.Builder
	at := 0
	for i, e := range Find(source) {
		b.WriteString(source[at:e.start] + with(i, e))
		at = e.end
	}
	return b.String() + source[at:]
}

// escape keeps text from being read as HTML, Markdown or maths.
func escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		if strings.ContainsRune("<>&\"`$|\\*_[]~", r) {
			fmt.Fprintf(&b, "&#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// FirstLine is the line of a Program that has its first expression. Each has one line.
const FirstLine = 3

// valueMark starts a line of a Program's output that holds a value. The expressions may print too.
const valueMark = "\x1egridbook value "

// Program returns a cell that prints the values of some expressions.
func Program(expressions []string) string {
	return "%%\nfor _, value := range []any{\n" + strings.Join(expressions, ",\n") + ",\n} {\n" +
		"fmt.Printf(" + strconv.Quote(valueMark+"%q\n") + ", fmt.Sprint(value))\n}"
}

// Values returns the n values in what a Program printed.
func Values(stdout string, n int) ([]string, error) {
	var values []string
	for _, printed := range slices.Delete(strings.Split(stdout, valueMark), 0, 1) {
		quoted, _, _ := strings.Cut(printed, "\n")
		if value, err := strconv.Unquote(quoted); err == nil {
			values = append(values, value)
		}
	}
	if len(values) != n {
		return nil, fmt.Errorf("got %d values for the %d expressions in the prose", len(values), n)
	}
	return values, nil
}
