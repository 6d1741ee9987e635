package cell

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Layout is a cell cut into its parts. It is the one reading of the dialect:
// [Parse], completion and editions all start from it. Its offsets are in the text as given.
type Layout struct {
	Commands []Command
	Code     string // the text with spaces in place of the commands
	Tokens   []Token
	Chunks   []Chunk

	main     int // where "%%" opens the main function, or -1
	unclosed int // the innermost bracket that is still open at the end, or -1
	badToken bool
}

// A Token is a token of Go, or a comment. A semicolon that a line's end implies is empty.
type Token struct {
	Kind       token.Token
	Start, End int
}

// A Chunk is one top-level declaration or statement.
type Chunk struct {
	Start, End int         // the start includes a doc comment
	Kind       token.Token // the keyword of a declaration, or ILLEGAL for a statement
	InMain     bool        // a statement, or a declaration that is local to the statements
}

// Outline cuts any text into its parts, however far from valid it is.
func Outline(text string) Layout { return OutlineAt(text, len(text)) }

// OutlineAt is [Outline] for a cell that is being typed at an offset. If a bracket is left open,
// a declaration below that offset is taken to stand on its own.
func OutlineAt(text string, typing int) Layout {
	l := Layout{main: -1}
	l.Commands, l.Code = splitCommands(text)
	l.Code = plainSpaces(l.Code)
	l.Tokens, l.badToken = lex(l.Code)
	if i := slices.IndexFunc(l.Commands, Command.opensMain); i >= 0 {
		l.main = l.Commands[i].Start
	}
	l.unclosed, _ = matchBrackets(l.Tokens)

	isCode := func(t Token) bool { return t.Kind != token.COMMENT && t.Kind != token.SEMICOLON }
	statements := false // whether one has been seen
	for tokens := l.Tokens; ; {
		first := slices.IndexFunc(tokens, isCode)
		if first < 0 {
			return l
		}
		n := first + l.chunkLength(tokens[first:], typing)
		ch := Chunk{Start: l.docStart(tokens[:first+1]), End: tokens[n-1].End, Kind: kindOf(tokens[first:n])}
		marked := l.main >= 0 && ch.End > l.main
		switch ch.Kind {
		case token.ILLEGAL:
			ch.InMain, statements = true, true
		case token.VAR:
			ch.InMain = marked || statements
		case token.CONST, token.TYPE:
			ch.InMain = marked
		}
		l.Chunks, tokens = append(l.Chunks, ch), tokens[n:]
	}
}

// chunkLength returns the number of tokens in the chunk that tokens begin with.
func (l *Layout) chunkLength(tokens []Token, typing int) int {
	depth := 0
	header := false // inside "for a; b; c" or the like, where a written semicolon ends nothing
	for i, t := range tokens {
		if i > 0 && l.unclosed >= 0 && l.beginsAnew(tokens[i-1], tokens[i:], typing) {
			return i
		}
		depth = max(depth+Nesting(t.Kind), 0)
		switch {
		case depth > 0:
		case t.Kind == token.FOR, t.Kind == token.IF, t.Kind == token.SWITCH:
			header = true
		case t.Kind == token.SEMICOLON && (t.Start == t.End || !header):
			return i + 1
		}
	}
	return len(tokens)
}

// beginsAnew reports whether the rest of a cell clearly does not belong to the token before
// it, so that one unfinished function does not take all that follows with it.
func (l *Layout) beginsAnew(before Token, rest []Token, typing int) bool {
	start := rest[0].Start
	if before.Start < l.main && l.main < start {
		return true
	}
	if start == 0 || l.Code[start-1] != '\n' {
		return false
	}
	kind := kindOf(rest)
	return kind == token.FUNC || kind != token.ILLEGAL && start > typing
}

// docStart returns where the last of tokens starts, with the lines of comment just above it.
func (l *Layout) docStart(tokens []Token) int {
	start := tokens[len(tokens)-1].Start
	for _, t := range slices.Backward(tokens[:len(tokens)-1]) {
		lineStart := 1 + strings.LastIndexByte(l.Code[:t.Start], '\n')
		ownLine := strings.TrimSpace(l.Code[lineStart:t.Start]) == ""
		if t.Kind != token.COMMENT || !ownLine || strings.Count(l.Code[t.End:start], "\n") > 1 {
			break
		}
		start = t.Start
	}
	return start
}

// kindOf tells a declaration from a statement, such as a call of a function literal, by its first tokens.
func kindOf(tokens []Token) token.Token {
	switch first := tokens[0].Kind; first {
	case token.PACKAGE, token.IMPORT, token.CONST, token.TYPE, token.VAR:
		return first
	case token.FUNC:
		var outer []token.Token // without what is between brackets
		for i, depth := 1, 0; i < len(tokens) && len(outer) < 3; i++ {
			if depth == 0 && tokens[i].Kind != token.COMMENT {
				outer = append(outer, tokens[i].Kind)
			}
			depth += Nesting(tokens[i].Kind)
		}
		named := len(outer) > 0 && outer[0] == token.IDENT
		if named || slices.Equal(outer, []token.Token{token.LPAREN, token.IDENT, token.LPAREN}) {
			return token.FUNC
		}
	}
	return token.ILLEGAL
}

// Nesting returns by how much a token changes the depth of brackets.
func Nesting(kind token.Token) int {
	switch kind {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}

// matchBrackets returns the offsets of the innermost bracket that is never closed, and of the
// first that closes nothing. Each is -1 if there is none.
func matchBrackets(tokens []Token) (unclosed, stray int) {
	open := []int{-1}
	stray = -1
	for _, t := range tokens {
		switch change := Nesting(t.Kind); {
		case change > 0:
			open = append(open, t.Start)
		case change < 0 && len(open) > 1:
			open = open[:len(open)-1]
		case change < 0 && stray < 0:
			stray = t.Start
		}
	}
	return open[len(open)-1], stray
}

// Lex returns the tokens of Go code with no carriage returns. The parser reports faults.
func Lex(code string) []Token {
	tokens, _ := lex(code)
	return tokens
}

func lex(code string) (tokens []Token, bad bool) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	for {
		pos, kind, text := s.Scan()
		start := file.Offset(pos)
		switch {
		case kind == token.EOF:
			return tokens, s.ErrorCount > 0
		case kind == token.SEMICOLON && text == "\n":
			text = ""
		case kind == token.ILLEGAL:
			_, size := utf8.DecodeRuneInString(code[start:])
			text = code[start : start+size]
		case text == "":
			text = kind.String()
		}
		tokens = append(tokens, Token{kind, start, start + len(text)})
	}
}

// plainSpaces blanks carriage returns, and the no-break and invisible spaces that
// code pasted from a document has between its tokens.
func plainSpaces(code string) string {
	code = strings.ReplaceAll(code, "\r", " ")
	plain := []byte(code)
	for _, t := range Lex(code) {
		r, _ := utf8.DecodeRuneInString(code[t.Start:])
		if t.Kind == token.ILLEGAL && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)) {
			blank(plain[t.Start:t.End])
		}
	}
	return string(plain)
}

// Incomplete reports whether a cell stops in the middle of something, so that a
// console should ask for another line.
func Incomplete(text string) bool {
	text = normalize(text)
	if !IsGo(text) {
		return !strings.HasSuffix(text, "\n")
	}
	l := Outline(text)
	closer := ""
	for line := range strings.Lines(l.Code) {
		closer = openAfter(line, closer)
	}
	if l.unclosed >= 0 || closer != "" || strings.HasSuffix(text, `\`) {
		return true
	}
	last := Token{Kind: token.SEMICOLON, Start: -1}
	for _, t := range l.Tokens {
		if t.Kind != token.COMMENT {
			last = t
		}
	}
	if n := len(l.Commands); n > 0 && l.Commands[n-1].Name == "%%" && l.Commands[n-1].Start > last.Start {
		return true
	}
	return last.Kind.IsKeyword() || last.Kind.IsOperator() && last.Kind != token.SEMICOLON
}
