// Package complete answers an editor's questions about a cell that is being
// typed: what could come next, what a name means, and whether the cell is whole.
//
// It never runs or compiles anything. It mends the cell's text until it parses,
// and type-checks it with the notebook's declarations and the source of the
// packages that it names. Positions are offsets in bytes.
package complete

import (
	"cmp"
	"context"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"gridbook/internal/cell"
)

// A Notebook is what a cell can use beyond its own text.
type Notebook interface {
	// Declarations returns the Go source of what earlier cells declared and imported.
	Declarations() string
	// Packages returns the paths of the packages that need no import, by name,
	// the preferred one first.
	Packages(ctx context.Context) (map[string][]string, error)
	// PackageDir returns the folder of a package's source.
	PackageDir(ctx context.Context, path string) (string, error)
}

// A Completer answers for one notebook, and keeps the packages that it has
// read. It is not safe for concurrent use.
type Completer struct {
	loader *loader
}

// New returns a Completer for a notebook.
func New(notebook Notebook) *Completer {
	return &Completer{newLoader(notebook)}
}

// A Completion is what could replace the text from Start to End, best first.
type Completion struct {
	Start, End int
	Candidates []Candidate
}

// A Candidate is one thing that could be typed.
type Candidate struct {
	Text   string
	Kind   string // in JupyterLab's words: function, class, instance, module, keyword, magic...
	Detail string // its type, path or purpose
}

// placeholder ends the word being typed, so that "fmt." parses.
const placeholder = "gridbookCursor"

// Complete returns the ways to finish the word that ends at the cursor.
func (c *Completer) Complete(ctx context.Context, code string, cursor int) Completion {
	lexemes := scan(code)
	start, end := wordAround(code, cursor)
	var groups [][]Candidate

	l, inText := lexemeAround(code, lexemes, cursor)
	switch {
	case inText && l.kind == command:
		start = l.start + strings.IndexAny(code[l.start:], "%!")
		start = min(start, cursor)
		groups = append(groups, commands())
	case !cell.IsGo(code):
	case inText && l.kind == token.STRING && inImport(lexemes, l):
		start = l.start + 1
		groups = append(groups, c.importPaths(ctx))
	case inText, inNumber(lexemes, cursor):
	default:
		a := c.analyse(ctx, code[:cursor]+placeholder+code[end:], cursor+len(placeholder))
		defer c.loader.release(a)
		groups = a.candidates()
	}
	return Completion{Start: start, End: cursor, Candidates: matching(code[start:cursor], groups)}
}

func (c *Completer) analyse(ctx context.Context, code string, cursor int) *analysis {
	if c.loader.stale() {
		c.loader = newLoader(c.loader.notebook)
	}
	return c.loader.analyse(ctx, code, cursor)
}

// matching returns the candidates that begin with prefix, in the order of their
// groups and then by name. A name counts only in the first group that has it.
// If none match exactly, case is ignored, so that fmt.println finds Println.
func matching(prefix string, groups [][]Candidate) []Candidate {
	var exact, loose []Candidate
	seen := map[string]bool{"_": true, prefix + placeholder: true}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b Candidate) int { return cmp.Compare(a.Text, b.Text) })
		for _, c := range group {
			switch {
			case seen[c.Text]:
			case strings.HasPrefix(c.Text, prefix):
				exact = append(exact, c)
			case strings.HasPrefix(strings.ToLower(c.Text), strings.ToLower(prefix)):
				loose = append(loose, c)
			}
			seen[c.Text] = true
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return loose
}

// wordAround returns the bounds of the identifier that touches the cursor.
func wordAround(code string, cursor int) (start, end int) {
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return len(strings.TrimRightFunc(code[:cursor], inWord)), len(code) - len(strings.TrimLeftFunc(code[cursor:], inWord))
}

func inNumber(lexemes []lexeme, cursor int) bool {
	return slices.ContainsFunc(lexemes, func(l lexeme) bool {
		return l.kind.IsLiteral() && l.kind != token.IDENT && l.start < cursor && cursor <= l.end
	})
}

// inImport reports whether the string l is the path of an import.
func inImport(lexemes []lexeme, l lexeme) bool {
	grouped, ended := false, false
	for _, before := range slices.Backward(lexemes[:slices.Index(lexemes, l)]) {
		switch before.kind {
		case token.IMPORT:
			return grouped || !ended
		case token.LPAREN:
			grouped = true
		case token.SEMICOLON:
			if grouped {
				return false
			}
			ended = true
		case token.STRING, token.IDENT, token.PERIOD, token.COMMENT:
			if grouped {
				return false
			}
		default:
			return false
		}
	}
	return false
}

func (c *Completer) importPaths(ctx context.Context) (candidates []Candidate) {
	packages, _ := c.loader.notebook.Packages(ctx)
	for _, paths := range packages {
		for _, path := range paths {
			candidates = append(candidates, Candidate{Text: path, Kind: "module"})
		}
	}
	return candidates
}

func commands() (candidates []Candidate) {
	for _, c := range cell.Commands {
		candidates = append(candidates, Candidate{Text: c.Name, Kind: "magic", Detail: c.Summary})
	}
	return candidates
}
