package judge

import (
	"cmp"
	"fmt"
	"strings"

	"gridbook/internal/lazy"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	// codeOrMaths matches what is not prose. Maths is group 1.
	codeOrMaths = lazy.Regexp("(?s)```.*?```|`[^`\n]*`|" + `\\.|(\$\$.+?\$\$|\$[^$\n]+\$)`)
	texEscapes  = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\^{}`, "~", `\~{}`, "[", "{[}", "<", "$<$", ">", "$>$",
		"≤", `$\le$`, "≥", `$\ge$`, "≠", `$\ne$`, "×", `$\times$`, "−", "$-$")
)

// mathsMark stands for each formula while the Markdown around it is parsed.
const mathsMark = "\ue000"

// statement returns a problem's statement in LaTeX, given its Markdown. Pictures and HTML are left out.
func statement(title, markdown string) string {
	var formulas []string
	w := texWriter{source: []byte(codeOrMaths().ReplaceAllStringFunc(markdown, func(found string) string {
		if found[0] != '$' {
			return found
		}
		formulas = append(formulas, found)
		return mathsMark
	}))}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(w.source))
	body := cmp.Or(strings.TrimSpace(w.children(document)), "Write the statement here.")
	for _, formula := range formulas {
		body = strings.Replace(body, mathsMark, formula, 1)
	}
	title = strings.Join(strings.Fields(title), " ")
	return fmt.Sprintf("%%%% plainproblemname: %s\n\\problemname{%s}\n\n%s\n", title, texEscapes.Replace(title), body)
}

type texWriter struct{ source []byte }

func (w texWriter) children(n ast.Node) (tex string) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		tex += w.node(child)
	}
	return tex
}

func environment(name, body string) string {
	return fmt.Sprintf("\\begin{%s}\n%s\\end{%[1]s}\n\n", name, body)
}

func (w texWriter) node(n ast.Node) string {
	inner := w.children(n)
	switch n := n.(type) {
	case *ast.Text:
		words := n.Value(w.source)
		if !n.IsRaw() {
			words = util.ResolveEntityNames(util.UnescapePunctuations(words))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			return texEscapes.Replace(string(words)) + "\n"
		}
		return texEscapes.Replace(string(words))
	case *ast.AutoLink:
		return texEscapes.Replace(string(n.URL(w.source)))
	case *ast.CodeSpan:
		return `\texttt{` + inner + "}"
	case *ast.Emphasis:
		return []string{`\emph{`, `\textbf{`}[n.Level-1] + inner + "}"
	case *ast.Heading:
		return `\section*{` + inner + "}\n\n"
	case *ast.Paragraph, *ast.TextBlock:
		return inner + "\n\n"
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return environment("verbatim", string(n.Lines().Value(w.source)))
	case *ast.List:
		if n.IsOrdered() {
			return environment("enumerate", inner)
		}
		return environment("itemize", inner)
	case *ast.ListItem:
		return `\item ` + inner
	case *table.Table:
		return fmt.Sprintf("\\begin{tabular}{%s}\n%s\\end{tabular}\n\n", strings.Repeat("l", len(n.Alignments)), inner)
	case *table.TableHeader:
		return strings.TrimSuffix(inner, "& ") + "\\\\ \\hline\n"
	case *table.TableRow:
		return strings.TrimSuffix(inner, "& ") + "\\\\\n"
	case *table.TableCell:
		return inner + " & "
	}
	return inner
}
