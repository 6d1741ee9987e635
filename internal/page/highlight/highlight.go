//go:build !js

package highlight

import (
	"cmp"
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"
)

// maxColoured is the size of the longest source that is coloured. Longer ones are
// pasted data, on which a lexer would spend seconds.
const maxColoured = 100 << 10

// Code returns source as HTML for a pre element, with its tokens in spans of the
// classes comment, command, string, number, keyword, builtin, call, inserted and
// deleted. Source in an unknown language is only escaped.
func Code(language, source string) string {
	lexer := lexerFor(language)
	if lexer == nil || len(source) > maxColoured {
		return html.EscapeString(source)
	}
	// Many lexers know a comment only by its line end.
	tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, source+"\n")
	if err != nil {
		return html.EscapeString(source)
	}
	var b strings.Builder
	for token := range tokens {
		// The text is taken from the source, which lacks that last line end.
		text := source[:min(len(token.Value), len(source))]
		if !strings.HasPrefix(token.Value, text) {
			break
		}
		source = source[len(text):]
		if class := classOf(token.Type); class != "" && text != "" {
			b.WriteString(`<span class="` + class + `">` + html.EscapeString(text) + "</span>")
		} else {
			b.WriteString(html.EscapeString(text))
		}
	}
	return b.String() + html.EscapeString(source)
}

// classes gives the class of a type of token, or of a whole category of types.
var classes = map[chroma.TokenType]string{
	chroma.Comment:           "comment",
	chroma.CommentPreproc:    "command",
	chroma.NameDecorator:     "command",
	chroma.LiteralString:     "string",
	chroma.LiteralNumber:     "number",
	chroma.Keyword:           "keyword",
	chroma.OperatorWord:      "keyword",
	chroma.NameTag:           "keyword",
	chroma.KeywordType:       "builtin",
	chroma.KeywordConstant:   "builtin",
	chroma.NameBuiltin:       "builtin",
	chroma.NameFunction:      "call",
	chroma.NameAttribute:     "call",
	chroma.GenericInserted:   "inserted",
	chroma.GenericDeleted:    "deleted",
	chroma.GenericPrompt:     "comment",
	chroma.GenericSubheading: "comment",
}

func classOf(t chroma.TokenType) string {
	for _, kind := range []chroma.TokenType{t, t.SubCategory(), t.Category()} {
		if class, ok := classes[kind]; ok {
			return class
		}
	}
	return ""
}

// found remembers each language's lexer, as Chroma is slow to find that it has none.
var found sync.Map

// lexerFor returns the lexer for a language as a kernel or a fence names it, or nil.
func lexerFor(language string) chroma.Lexer {
	known, ok := found.Load(language)
	if !ok {
		known = findLexer(language)
		found.Store(language, known)
	}
	lexer, _ := known.(chroma.Lexer)
	return lexer
}

// aliases are names in common use that Chroma lacks.
var aliases = map[string]string{"pascal": "objectpascal", "ipython": "python", "ipython3": "python"}

func findLexer(language string) chroma.Lexer {
	lexer := lexers.Get(cmp.Or(aliases[strings.ToLower(language)], language))
	if lexer == nil { // Kernels add a version, as in "C++17".
		lexer = lexers.Get(strings.TrimRight(language, "0123456789"))
	}
	switch lexer {
	case nil:
		return nil
	case lexers.Go:
		lexer = chroma.MustNewLexer(lexer.Config(), cellRules)
	}
	return chroma.Coalesce(lexer)
}

// cellRules are Chroma's rules for Go, after some for the code of a cell.
func cellRules() chroma.Rules {
	rules := lexers.Go.(*chroma.RegexLexer).MustRules().Clone()
	rules["root"] = slices.Insert(rules["root"], 0,
		chroma.Rule{Pattern: `^[%!].*`, Type: chroma.CommentPreproc}, // a line for the kernel
		chroma.Rule{Pattern: `//.*`, Type: chroma.CommentSingle},     // with or without a space
		chroma.Rule{Pattern: "`[^`]*`", Type: chroma.LiteralString},  // a board, not a template
	)
	return rules
}
