package complete

import (
	"go/token"
	"slices"
	"strings"

	"gridbook/internal/cell"
)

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
	for _, t := range cell.Outline(code).Tokens {
		if t.Start < len(code) { // not the semicolon that the end of the text implies
			open = open.after(t.Kind)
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
