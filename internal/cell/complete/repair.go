package complete

import (
	"go/token"
	"slices"
	"strings"
)

// A piece is one top-level declaration or statement of a cell.
type piece struct {
	start, end  int
	declaration bool
}

func (p piece) holds(cursor int) bool { return p.start < cursor && cursor <= p.end }

// split cuts a cell into pieces, leaving out its commands and package clause.
// A bracket left open ends at the next line that clearly begins anew, so one
// unfinished function does not take the rest of the cell with it.
func split(code string, lexemes []lexeme, cursor int) (pieces []piece) {
	var (
		open   nesting
		inside bool // the last piece has not ended
		inMain bool
		from   int // where the next piece starts, with the comments above it
	)
	for i, l := range lexemes {
		switch {
		case l.kind == command:
			if name := commandName(code, l); name == "%%" || name == "%main" {
				inMain, inside = true, false
			}
			if !inside {
				from = l.end
			}
			continue
		case l.kind == token.COMMENT, l.kind == token.SEMICOLON && !inside:
			continue
		}
		declares := beginsDeclaration(lexemes[i:]) && (!inMain || l.kind == token.FUNC || l.kind == token.IMPORT)
		if inside && declares && startsLine(code, l.start) && (l.kind == token.FUNC || l.start > cursor) {
			inside = false
		}
		if !inside {
			pieces, open, inside = append(pieces, piece{start: from, declaration: declares}), nil, true
		}
		open = open.after(l.kind)
		last := &pieces[len(pieces)-1]
		last.end, from = l.end, l.end
		if l.kind == token.SEMICOLON && len(open) == 0 {
			inside = false
		}
		if l.kind == token.PACKAGE {
			last.start, last.declaration = -1, false
		}
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return p.start < 0 })
}

// beginsDeclaration reports whether lexemes begin with a declaration, as
// opposed to a statement such as a call of a function literal.
func beginsDeclaration(lexemes []lexeme) bool {
	switch lexemes[0].kind {
	case token.IMPORT, token.TYPE, token.CONST, token.VAR:
		return true
	case token.FUNC:
		rest := lexemes[1:]
		if len(rest) == 0 || rest[0].kind != token.LPAREN {
			return true
		}
		end := slices.IndexFunc(rest, func(l lexeme) bool { return l.kind == token.RPAREN })
		return end > 0 && end+2 < len(rest) && rest[end+1].kind == token.IDENT && rest[end+2].kind == token.LPAREN
	}
	return false
}

// A nesting lists what has begun and not ended, outermost first, each as the
// text that would end it.
type nesting []string

// What ends a statement from part of the way through its header.
const (
	beforeBody      = " {}"
	beforeLastPart  = "; true {}" // "if x := f()" lacks its condition
	beforeForClause = "; true; {}"
	beforeForPost   = "; {}"
	beforeColon     = ":"
	beforeCall      = "()" // go and defer take nothing but a call
)

// after returns the nesting once a token of that kind has been read.
func (n nesting) after(kind token.Token) nesting {
	top, outer := "", n
	if len(n) > 0 {
		top, outer = n[len(n)-1], n[:len(n)-1]
	}
	switch kind {
	case token.LPAREN:
		return append(n, ")")
	case token.LBRACK:
		return append(n, "]")
	case token.LBRACE:
		if strings.HasSuffix(top, "{}") {
			return append(outer, "}")
		}
		return append(n, "}")
	case token.RPAREN, token.RBRACK, token.RBRACE:
		for i, end := range slices.Backward(n) {
			if end == kind.String() {
				return n[:i]
			}
		}
	case token.IF, token.SWITCH:
		return append(n, beforeLastPart)
	case token.FOR:
		return append(n, beforeForClause)
	case token.CASE:
		return append(n, beforeColon)
	case token.GO, token.DEFER:
		return append(n, beforeCall)
	case token.RANGE:
		if top == beforeForClause {
			return append(outer, beforeBody)
		}
	case token.COLON:
		if top == beforeColon {
			return outer
		}
	case token.SEMICOLON:
		switch top {
		case beforeForClause:
			return append(outer, beforeForPost)
		case beforeLastPart, beforeForPost:
			return append(outer, beforeBody)
		case beforeBody, beforeCall:
			return outer
		}
	}
	return n
}

// nestingOf returns what is left open at the end of code.
func nestingOf(code string) (open nesting) {
	for _, l := range scan(code) {
		if l.start < len(code) { // not the semicolon that the end of the text implies
			open = open.after(l.kind)
		}
	}
	return open
}

// finish returns Go code that was cut short with all that it left open closed.
func finish(code string) string {
	open := nestingOf(code)
	slices.Reverse(open)
	return code + strings.Join(open, "")
}

// withoutCommands returns the cell with spaces in place of its commands.
func withoutCommands(code string, lexemes []lexeme) string {
	text := []byte(code)
	for _, l := range lexemes {
		for i := l.start; l.kind == command && i < l.end; i++ {
			text[i] = ' '
		}
	}
	return string(text)
}
