package page

import (
	"regexp"
	"strings"
	"sync"
)

// A token is a piece of Markdown that bears on where maths starts and ends.
type token struct {
	kind       tokenKind
	text       string
	start, end int
}

type tokenKind int

// The kinds of token. The first are numbered as the groups of tokenPattern.
const (
	fence       tokenKind = iota + 1 // a line that opens or closes a block of code
	backticks                        // a run of them
	blankLine                        // in a quotation too
	delimiter                        // of maths: $, $$, \\(, \\), \\[, \\], \begin{name} or \end{name}
	plainDollar                      // \\$, which stands for the sign
	openBrace
	closeBrace
	reference // \ref{label} or \eqref{label}, which is maths without delimiters
	escape    // a backslash and what it hides, such as \$ or \{
	code      // a whole span or block, made of several of the above
)

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	groups := []string{
		fence:       "^[ \t>]*(?:```+[^`\n]*$|~~~+)",
		backticks:   "`+",
		blankLine:   `\n[ \t>]*$`,
		delimiter:   `\$\$?|\\\\[()\[\]]|\\(?:begin|end)\{[a-zA-Z]+\*?\}`,
		plainDollar: `\\\\\$`,
		openBrace:   `\{`,
		closeBrace:  `\}`,
		reference:   `\\(?:eq)?ref\{[^{}\n]*\}`,
		escape:      `\\.`,
	}
	return regexp.MustCompile("(?m)(" + strings.Join(groups[1:], ")|(") + ")")
})

func scan(source string) []token {
	var all []token
	for _, m := range tokenPattern().FindAllStringSubmatchIndex(source, -1) {
		kind := fence
		for m[2*kind] < 0 { // the group that matched
			kind++
		}
		all = append(all, token{kind, source[m[0]:m[1]], m[0], m[1]})
	}
	return all
}

// scanText returns the tokens of text that is not Markdown. There, nothing is code
// and backslashes are not doubled.
func scanText(source string) []token {
	var tokens []token
	for _, t := range scan(source) {
		switch {
		case t.kind == fence, t.kind == backticks, t.kind == blankLine, strings.HasPrefix(t.text, `\\`):
			continue
		case t.text == `\$`:
			t.kind = plainDollar
		case t.kind == escape && strings.ContainsAny(t.text, "()[]"):
			t.kind, t.text = delimiter, `\`+t.text // as Markdown spells it
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// scanMarkdown returns the tokens of source, with each span or block of code as one.
func scanMarkdown(source string) []token {
	all := scan(source)
	var tokens []token
	for len(all) > 0 {
		next, length := all[0], 1
		if n := codeLength(all); n > 0 {
			next.kind, length = code, n
		}
		tokens, all = append(tokens, next), all[length:]
	}
	return tokens
}

// codeLength returns how many tokens make up the code that the first opens, or 0.
func codeLength(tokens []token) int {
	switch opener := tokens[0]; opener.kind {
	case fence:
		for i := 1; i < len(tokens); i++ {
			if tokens[i].kind == fence && strings.HasPrefix(fenceMarks(tokens[i]), fenceMarks(opener)) {
				return i + 1
			}
		}
		return len(tokens) // A block that is never closed runs to the end.
	case backticks:
		for i := 1; i < len(tokens) && tokens[i].kind != blankLine; i++ {
			// A backslash escapes nothing in code.
			if strings.TrimPrefix(tokens[i].text, `\`) == opener.text {
				return i + 1
			}
		}
	}
	return 0
}

// fenceMarks returns a fence's run of backticks or tildes.
func fenceMarks(t token) string {
	line := strings.TrimLeft(t.text, " \t>")
	rest := strings.TrimLeft(line, line[:1])
	return line[:len(line)-len(rest)]
}

// closerOf returns the index of the token that ends the maths which the first
// token starts, or -1.
func closerOf(tokens []token) int {
	opener := tokens[0]
	want := closingDelimiter(opener)
	if want == "" {
		return -1
	}
	braces := 0
	for i, t := range tokens {
		switch t.kind {
		case blankLine, code:
			return -1
		case openBrace:
			braces++
		case closeBrace:
			braces = max(braces-1, 0)
		case delimiter:
			matches := t.text == want || want == "$" && t.text == "$$" // as in $a$$b$
			empty := t.start <= opener.end
			if matches && braces == 0 && !empty {
				return i
			}
		}
	}
	return -1
}

// closingDelimiter returns what ends the maths that t starts, or "" if it starts none.
func closingDelimiter(t token) string {
	if name, ok := strings.CutPrefix(t.text, `\begin`); ok {
		return `\end` + name
	}
	return closingDelimiters[t.text]
}

var closingDelimiters = map[string]string{"$": "$", "$$": "$$", `\\(`: `\\)`, `\\[`: `\\]`}
