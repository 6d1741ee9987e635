// Package edition makes the teacher's and the student's edition of a notebook
// from one source, and tells what each cell is to a student.
//
// A secret is the text between two markers, such as the comments BEGIN SOLUTION
// and END SOLUTION, or a whole cell that is marked by a tag or as nbgrader and
// Otter mark one. The teacher's edition is the source. The student's has a stub in
// place of each solution, no hidden test, mark scheme or comment in prose, and nothing that was
// derived from any of them. When in doubt the package refuses: text or a tag that
// only resembles a marker is an error, never a secret left in.
package edition

import (
	"errors"
	"fmt"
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

// Apply returns an edition of nb, which it leaves unchanged. Every cell has an id,
// and keeps its Number. The student's edition has no outputs and no hidden cells; see also [HandedOut].
// A misplaced marker is a *text.Error that names the cell.
func Apply(nb *ipynb.Notebook, e Edition) (*ipynb.Notebook, error) {
	parts, err := outline(nb, e)
	if err != nil {
		return nil, err
	}
	result := withCells(nb, parts, e)
	if e == Student && nb.Language() == "go" && slices.ContainsFunc(result.Cells, HasStub) {
		err = addHandedOut(result)
	}
	return result, err
}

// Solved returns the student's edition with the teacher's solutions in place of its stubs.
func Solved(nb *ipynb.Notebook) (*ipynb.Notebook, error) {
	parts, err := Outline(nb)
	if err != nil {
		return nil, err
	}
	for i, p := range parts {
		parts[i].Student = p.Teacher
		parts[i].Student.Source = p.Public
	}
	return withCells(nb, parts, Student), nil
}

func withCells(nb *ipynb.Notebook, parts []Part, e Edition) *ipynb.Notebook {
	result := nb.Clone()
	result.Cells = nil
	for _, p := range parts {
		if e != Student {
			result.Cells = append(result.Cells, p.Teacher)
		} else if p.Role != Hidden {
			result.Cells = append(result.Cells, p.Student)
		}
	}
	if e != Student {
		return result
	}
	delete(result.Metadata, "otter")       // its tests
	delete(result.Metadata, "celltoolbar") // nbgrader's, for writing assignments
	delete(result.Metadata, "jupytext")    // which would pair it with the teacher's file
	delete(result.Metadata, handedOutKey)
	return result.WithoutOutputs()
}

// HasStub reports whether a code cell of a student's edition is left to fill in.
func HasStub(c ipynb.Cell) bool {
	return c.Type == ipynb.Code && strings.Contains(c.Source, codePrompt)
}

// A Span is whole lines of code that differ between the editions.
type Span struct {
	Start, End int  // offsets
	Stub       bool // it is a student's prompt and what stands in for the answer, not a teacher's secret
}

// Spans returns the secrets and the prompts in code of either edition, in order.
func Spans(code string) []Span {
	secrets, _ := findSecrets(ipynb.Cell{Type: ipynb.Code, Source: code})
	secrets = outermost(secrets)
	var spans []Span
	start, end := 0, 0
	for line := range strings.Lines(code) {
		end += len(line)
		switch {
		case len(secrets) > 0 && secrets[0].start < end:
			if end < secrets[0].end {
				continue
			}
			spans, secrets = append(spans, Span{start, end, false}), secrets[1:]
		case strings.HasSuffix(strings.TrimSpace(line), codePrompt):
			spans = append(spans, Span{start, end, true})
		case len(spans) > 0 && spans[len(spans)-1].Stub && spans[len(spans)-1].End == start && isFiller(line):
			spans[len(spans)-1].End = end
		}
		start = end
	}
	return spans
}

// Differ reports whether a notebook has secrets, so that its editions differ.
func Differ(nb *ipynb.Notebook) bool {
	parts, err := outline(nb, Teacher)
	return err != nil || slices.ContainsFunc(parts, func(p Part) bool { return p.Student.Source != p.Teacher.Source })
}

// A fault is a mistake at an offset in a cell's source.
type fault struct {
	offset       int
	msg          string
	stopsTeacher bool // even the teacher's edition is refused
}

func faultf(offset int, format string, args ...any) *fault {
	return &fault{offset: offset, msg: fmt.Sprintf(format, args...)}
}

func (f *fault) line(source string) int { return 1 + strings.Count(source[:f.offset], "\n") }
