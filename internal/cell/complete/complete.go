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
	"go/types"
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

// An Importer is a Notebook that has the types of packages, and not their source.
// Its PackageDir is never called, and its packages have no doc comments.
type Importer interface {
	Import(ctx context.Context, path string) (*types.Package, error)
}

// A Fetcher is a Notebook whose import paths can come to mean other versions of their packages.
type Fetcher interface {
	// Modules returns a string that changes when they may have.
	Modules() string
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
	start, end := wordAround(code, cursor)
	typed := code[:cursor] + placeholder + code[end:]
	layout := cell.Outline(typed)
	var groups [][]Candidate

	cmd, inCommand := commandAround(layout, cursor)
	text, inText := textAround(layout, cursor)
	switch {
	case inCommand:
		start = min(cmd.Start+strings.IndexAny(typed[cmd.Start:], "%!"), cursor)
		groups = append(groups, commands())
	case !cell.IsGo(code):
	case inText && text.Kind == token.STRING && inImport(layout, cursor):
		start = text.Start + 1
		groups = append(groups, c.importPaths(ctx))
	case inText, inNumber(layout, cursor):
	default:
		a := c.analyse(ctx, typed, cursor+len(placeholder))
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
	before, after := strings.TrimRightFunc(code[:cursor], inWord), strings.TrimLeftFunc(code[cursor:], inWord)
	return len(before), len(code) - len(after)
}

// commandAround returns the command that the cursor is in, or at the end of.
func commandAround(layout cell.Layout, cursor int) (cell.Command, bool) {
	for _, cmd := range layout.Commands {
		if cmd.Start < cursor && cursor <= cmd.End {
			return cmd, true
		}
	}
	return cell.Command{}, false
}

// textAround returns the string or comment that the cursor is in. The cell must
// have the placeholder there, so that even an unfinished one goes on past it.
func textAround(layout cell.Layout, cursor int) (cell.Token, bool) {
	for _, t := range layout.Tokens {
		isText := t.Kind == token.STRING || t.Kind == token.CHAR || t.Kind == token.COMMENT
		if isText && t.Start < cursor && cursor < t.End {
			return t, true
		}
	}
	return cell.Token{}, false
}

func inNumber(layout cell.Layout, cursor int) bool {
	return slices.ContainsFunc(layout.Tokens, func(t cell.Token) bool {
		return t.Kind.IsLiteral() && t.Kind != token.IDENT && t.Start < cursor && cursor <= t.End
	})
}

func inImport(layout cell.Layout, cursor int) bool {
	return slices.ContainsFunc(layout.Chunks, func(chunk cell.Chunk) bool {
		return chunk.Kind == token.IMPORT && chunk.Start < cursor && cursor <= chunk.End
	})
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
