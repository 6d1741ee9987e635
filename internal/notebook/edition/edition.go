// Package edition makes the teacher's and the student's edition of a notebook
// from one source.
//
// A solution is the text between the comments BEGIN SOLUTION and END SOLUTION,
// or a whole cell tagged "solution". The teacher's edition is the source. The
// student's has a stub in place of each solution, and nothing that was derived
// from one. When in doubt the package refuses: text that only resembles a
// marker is an error, never a solution left in.
package edition

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"gridbook/internal/notebook/ipynb"
)

// An Edition says who a notebook is for. It is a command-line flag's value.
type Edition string

// The editions.
const (
	Teacher Edition = "teacher"
	Student Edition = "student"
)

func (e *Edition) String() string { return string(*e) }

// Type names the flag's value in help.
func (*Edition) Type() string { return "teacher|student" }

// Set parses the name of an edition.
func (e *Edition) Set(name string) error {
	*e = Edition(strings.ToLower(name))
	if *e != Teacher && *e != Student {
		return errors.New(`expected "teacher" or "student"`)
	}
	return nil
}

// Apply returns an edition of nb, which it leaves unchanged. The student's has
// no outputs. A misplaced marker is a *text.Error that names the cell.
func Apply(nb *ipynb.Notebook, e Edition) (*ipynb.Notebook, error) {
	student := nb.WithoutOutputs()
	for i, c := range student.Cells {
		solutions, fault := findSolutions(c)
		if fault == nil && e == Student {
			fault = findNearMiss(c, solutions)
		}
		if fault != nil {
			return nil, nb.Errorf(c, 1+strings.Count(c.Source[:fault.offset], "\n"), "%s", fault.msg)
		}
		if e == Student {
			student.Cells[i] = strip(c, solutions, nb.Language())
		}
	}
	if e == Student {
		return student, nil
	}
	return nb, nil
}

// HasStub reports whether a code cell of a student's edition is left to fill in.
func HasStub(c ipynb.Cell) bool {
	return c.Type == ipynb.Code && strings.Contains(c.Source, codePrompt)
}

// A Span is whole lines of code that differ between the editions.
type Span struct {
	Start, End int  // offsets
	Stub       bool // it is a student's prompt and what stands in for the answer, not a teacher's solution
}

// Spans returns the solutions and the prompts in code of either edition, in order.
func Spans(code string) []Span {
	solutions, _ := findSolutions(ipynb.Cell{Type: ipynb.Code, Source: code})
	var spans []Span
	start, end := 0, 0
	for line := range strings.Lines(code) {
		end += len(line)
		switch {
		case len(solutions) > 0 && solutions[0].start < end:
			if end < solutions[0].end {
				continue
			}
			spans, solutions = append(spans, Span{start, end, false}), solutions[1:]
		case strings.HasSuffix(strings.TrimSpace(line), codePrompt):
			spans = append(spans, Span{start, end, true})
		case len(spans) > 0 && spans[len(spans)-1].Stub && spans[len(spans)-1].End == start && isFiller(line):
			spans[len(spans)-1].End = end
		}
		start = end
	}
	return spans
}

// Differ reports whether a notebook has solutions, so that its editions differ.
func Differ(nb *ipynb.Notebook) bool {
	return slices.ContainsFunc(nb.Cells, func(c ipynb.Cell) bool {
		solutions, _ := findSolutions(c)
		return strip(c, solutions, "").Source != c.Source
	})
}

// strip returns c with stubs for its solutions.
func strip(c ipynb.Cell, solutions []solution, language string) ipynb.Cell {
	// Without markers, a cell that the teacher marked as a whole is all solution.
	grading, _ := c.Metadata["nbgrader"].(map[string]any)
	if c.HasTag("solution") || grading["solution"] == true && len(solutions) == 0 {
		solutions = []solution{wholeCell(c, language)}
	}
	if len(solutions) > 0 {
		c.Source = withStubs(c, solutions, language)
		// Other tools keep earlier versions of a cell in its metadata.
		c.Metadata = maps.Clone(c.Metadata)
		maps.DeleteFunc(c.Metadata, func(key string, _ any) bool { return key != "tags" })
	}

	// Jupyter also keeps an attachment whose last use was deleted.
	attachments := maps.Clone(c.Attachments)
	maps.DeleteFunc(attachments, func(name string, _ ipynb.Bundle) bool { return !mentions(c.Source, "attachment:"+name) })
	if c.Attachments = attachments; len(attachments) == 0 {
		c.Attachments = nil
	}
	return c
}

// mentions reports whether source holds a file's name, plain or escaped as in a
// link, other than as part of a longer name.
func mentions(source, name string) bool {
	escaped := strings.TrimPrefix((&url.URL{Path: "/" + name}).EscapedPath(), "/")
	for _, spelling := range []string{name, escaped, strings.ReplaceAll(name, " ", "%20")} {
		parts := strings.Split(source, spelling)
		for i := 1; i < len(parts); i++ {
			before, after := parts[i-1], strings.TrimPrefix(parts[i], ".")
			if strings.TrimRightFunc(before, inName) == before && strings.TrimLeftFunc(after, inName) == after {
				return true
			}
		}
	}
	return false
}

// A fault is a mistake at an offset in a cell's source.
type fault struct {
	offset int
	msg    string
}

func faultf(offset int, format string, args ...any) *fault {
	return &fault{offset, fmt.Sprintf(format, args...)}
}
