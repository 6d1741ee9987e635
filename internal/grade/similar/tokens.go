package similar

import (
	"go/doc"
	gotoken "go/token"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/lazy"
)

// A Kind is a way to compare answers.
type Kind struct {
	cut func(text string) []token
	run int // tokens in a run
	// Below these numbers of shared runs, a likeness is no surprise.
	fewestInAnswer, fewestInPair int
}

// The kinds of answer.
var (
	Code  = Kind{cut: codeTokens, run: 7, fewestInAnswer: 8, fewestInPair: 24}
	Prose = Kind{cut: words, run: 3, fewestInAnswer: 6, fewestInPair: 6}
)

// A token is a word or a sign, in the form in which it is compared, and its place in the text.
type token struct {
	form       string
	start, end int
}

type answer struct {
	text   string
	tokens []token
	runs   []string // the one that starts at each token
}

func (k Kind) read(text string) answer {
	text = strings.ReplaceAll(text, "\r", "")
	a := answer{text: text, tokens: k.cut(text)}
	forms := formsOf(a.tokens)
	for i := 0; i+k.run <= len(forms); i++ {
		a.runs = append(a.runs, strings.Join(forms[i:i+k.run], " "))
	}
	return a
}

func formsOf(tokens []token) (forms []string) {
	for _, t := range tokens {
		forms = append(forms, t.form)
	}
	return forms
}

// codeTokens drops comments and semicolons, and gives one form to all the names that a student is free to choose.
func codeTokens(code string) (tokens []token) {
	afterDot := false
	for _, t := range cell.Lex(code) {
		form := code[t.Start:t.End]
		switch {
		case t.Kind == gotoken.COMMENT || t.Kind == gotoken.SEMICOLON:
			continue
		case t.Kind == gotoken.IDENT && !doc.IsPredeclared(form) && (!afterDot || !gotoken.IsExported(form)):
			form = "_"
		}
		tokens, afterDot = append(tokens, token{form, t.Start, t.End}), t.Kind == gotoken.PERIOD
	}
	return tokens
}

// unspaced is the scripts that are written without spaces.
const unspaced = `\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}`

// word matches a word, or one letter of such a script.
var word = lazy.Regexp(`[` + unspaced + `]|(?:[^\PL` + unspaced + `]|\pM|\pN)+`)

func words(text string) (tokens []token) {
	for _, at := range word().FindAllStringIndex(text, -1) {
		tokens = append(tokens, token{strings.ToLower(text[at[0]:at[1]]), at[0], at[1]})
	}
	return tokens
}

// SameCode reports whether two answers differ only in names, comments and layout,
// and are too long for that to be chance.
func SameCode(a, b string) bool {
	const fewestTokens = 40
	x, y := Code.read(a).tokens, Code.read(b).tokens
	return len(x) >= fewestTokens && slices.Equal(formsOf(x), formsOf(y))
}
