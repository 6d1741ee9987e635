package complete

import (
	"go/scanner"
	"go/token"
	"strings"
)

// command is the kind of a lexeme that is a whole % or ! line.
const command = token.Token(-1)

// A lexeme is a Go token, a comment or a command, and its place in the cell.
type lexeme struct {
	kind       token.Token
	start, end int
	open       bool // a string or comment that lacks its end
}

// scan splits a cell into lexemes. It accepts any text.
func scan(code string) (lexemes []lexeme) {
	for base := 0; base < len(code); {
		lexemes, base = scanUpToCommand(lexemes, code, base)
	}
	return lexemes
}

// scanUpToCommand appends the lexemes from base to the end of the next command,
// whose text would mislead Go's scanner, and returns where to go on.
func scanUpToCommand(lexemes []lexeme, code string, base int) ([]lexeme, int) {
	var s scanner.Scanner
	var open bool
	file := token.NewFileSet().AddFile("", -1, len(code)-base)
	s.Init(file, []byte(code[base:]), func(_ token.Position, msg string) {
		open = open || strings.Contains(msg, "not terminated")
	}, scanner.ScanComments)
	for {
		open = false
		pos, kind, literal := s.Scan()
		if kind == token.EOF {
			return lexemes, len(code)
		}
		start := base + file.Offset(pos)
		if end := commandEnd(code, start); end > start {
			return append(lexemes, lexeme{kind: command, start: start, end: end}), end
		}
		lexemes = append(lexemes, lexeme{kind, start, lexemeEnd(code, start, kind, literal), open})
	}
}

func lexemeEnd(code string, start int, kind token.Token, literal string) int {
	if literal == "" {
		return start + len(kind.String())
	}
	if kind == token.SEMICOLON && literal == "\n" {
		return start // implied by the end of a line
	}
	// The scanner leaves carriage returns out of raw strings and comments.
	end := start
	for i := 0; i < len(literal) && end < len(code); end++ {
		if code[end] != '\r' || literal[i] == '\r' {
			i++
		}
	}
	return end
}

// commandPrefix hides a command from Go's tools.
const commandPrefix = "//gonb:"

// commandEnd returns the end of the command that begins at start, or start if
// none does. A backslash continues a command on the next line.
func commandEnd(code string, start int) int {
	rest := strings.TrimPrefix(code[start:], commandPrefix)
	if !startsLine(code, start) || !strings.HasPrefix(rest, "%") && !strings.HasPrefix(rest, "!") {
		return start
	}
	end := start
	for line := range strings.Lines(code[start:]) {
		text := strings.TrimRight(line, "\r\n")
		if !strings.HasSuffix(text, `\`) {
			return end + len(text)
		}
		end += len(line)
	}
	return end
}

func startsLine(code string, at int) bool { return at == 0 || code[at-1] == '\n' }

// commandName returns the first word of a command, such as "%env".
func commandName(code string, l lexeme) string {
	return strings.Fields(strings.TrimPrefix(code[l.start:l.end], commandPrefix))[0]
}

// lexemeAround returns the string, comment or command that the cursor is in.
func lexemeAround(code string, lexemes []lexeme, cursor int) (lexeme, bool) {
	for _, l := range lexemes {
		switch l.kind {
		case token.STRING, token.CHAR, token.COMMENT, command:
			toLineEnd := l.open || l.kind == command || strings.HasPrefix(code[l.start:], "//")
			if l.start < cursor && (cursor < l.end || cursor == l.end && toLineEnd) {
				return l, true
			}
		}
	}
	return lexeme{}, false
}
