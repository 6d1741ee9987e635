package edition

import (
	"regexp"
	"slices"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// What a student finds in place of a solution.
const (
	codePrompt = "YOUR CODE HERE"
	proseStub  = `<p class="answer">YOUR ANSWER HERE</p>`
	inlineStub = `<span class="answer">…………</span>`
)

// Unwritten is what a Go function panics with until its stub is filled in.
const Unwritten = "not written yet"

// What follows a prompt, so that the code around it is valid.
const (
	goFiller     = `panic("` + Unwritten + `")`
	goUse        = "_ = "
	pythonFiller = "raise NotImplementedError()"
)

func isFiller(line string) bool {
	line = strings.TrimSpace(line)
	return line == goFiller || line == pythonFiller || strings.HasPrefix(line, goUse)
}

var blankPattern = lazy.Regexp(regexp.QuoteMeta(proseStub) + "|" + regexp.QuoteMeta(inlineStub))

// Blanks returns the start and end of each stub for a written answer in a student's prose.
func Blanks(source string) [][2]int {
	var blanks [][2]int
	for _, m := range blankPattern().FindAllStringIndex(source, -1) {
		blanks = append(blanks, [2]int(m))
	}
	return blanks
}

// wholeCell returns the solution that is all of c.
func wholeCell(c ipynb.Cell, language string) secret {
	s := secret{kind: solution, end: len(c.Source), comment: "//"}
	if c.Type != ipynb.Code {
		s.comment = proseComment
	} else if slices.Contains([]string{"python", "r", "julia", "ruby", "bash"}, language) {
		s.comment = "#"
	}
	return s
}

// outermost returns the secrets that lie in no other.
func outermost(secrets []secret) []secret {
	var outer []secret
	for _, s := range secrets {
		if len(outer) == 0 || s.start >= outer[len(outer)-1].end {
			outer = append(outer, s)
		}
	}
	return outer
}

// withStubs returns the cell's source with a stub for each solution among the
// secrets, and without the others.
func withStubs(c ipynb.Cell, secrets []secret, language string) string {
	var b strings.Builder
	at := 0
	for _, s := range outermost(secrets) {
		margin := c.Source[strings.LastIndexByte(c.Source[:s.start], '\n')+1 : s.start]
		rest, _, _ := strings.Cut(c.Source[s.end:], "\n")
		ownLines := strings.Trim(margin+rest, "> \t\r") == ""
		if s.kind != solution && ownLines {
			s.start, s.end = s.start-len(margin), min(s.end+len(rest)+1, len(c.Source))
		}
		b.WriteString(c.Source[at:s.start])
		at = s.end
		switch {
		case s.kind != solution:
		case s.comment == proseComment && ownLines:
			b.WriteString(proseStub + "\n" + margin) // a blank line ends the HTML
		case s.comment == proseComment:
			b.WriteString(inlineStub)
		case c.Type == ipynb.Code && language == "python" && margin != "":
			b.WriteString(s.comment + " " + codePrompt + "\n" + margin + pythonFiller)
		default:
			b.WriteString(s.comment + " " + codePrompt)
		}
	}
	b.WriteString(c.Source[at:])
	if c.Type == ipynb.Code && language == "go" && slices.ContainsFunc(secrets, isKind(solution)) {
		return completeGoStubs(b.String())
	}
	return b.String()
}
