package edition

import (
	"slices"
	"strings"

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

// wholeCell returns the solution that is all of c.
func wholeCell(c ipynb.Cell, language string) solution {
	s := solution{end: len(c.Source), comment: "//"}
	if c.Type != ipynb.Code {
		s.comment = "<!--"
	} else if slices.Contains([]string{"python", "r", "julia", "ruby", "bash"}, language) {
		s.comment = "#"
	}
	return s
}

// withStubs returns the cell's source with each solution replaced.
func withStubs(c ipynb.Cell, solutions []solution, language string) string {
	source := c.Source
	for _, s := range slices.Backward(solutions) {
		before, after := source[:s.start], source[s.end:]
		margin := before[strings.LastIndex(before, "\n")+1:]
		rest, _, _ := strings.Cut(after, "\n")
		stub := s.comment + " " + codePrompt
		switch {
		case s.comment == "<!--" && strings.Trim(margin+rest, "> \t\r") == "":
			stub = proseStub + "\n" + margin // a blank line ends the HTML
		case s.comment == "<!--":
			stub = inlineStub
		case c.Type == ipynb.Code && language == "python" && margin != "":
			stub += "\n" + margin + pythonFiller
		}
		source = before + stub + after
	}
	if c.Type == ipynb.Code && language == "go" {
		source = completeGoStubs(source)
	}
	return source
}
