package edition

import (
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// Otter marks whole cells: by a first line, or by cells that open and close a block.
var (
	// delimiterPattern matches the text of a cell that opens or closes a block. Only
	// a question's cell has more than that line: its settings.
	delimiterPattern = lazy.Regexp(`(?is)^(?:#|//)\s*(?:(BEGIN|END) (SOLUTION|TESTS|PROMPT)\s*$` +
		`|(?:(?:BEGIN|END) QUESTION|ASSIGNMENT CONFIG)\s*(?:\n.*)?$)`)
	// hiddenTestPattern finds the first line, or the setting, of a hidden test.
	hiddenTestPattern = lazy.Regexp(`^\s*(?:%.*\n\s*)?` +
		`(?:(?:#|//) ?HIDDEN|(?i:(?:#+|//) ?hidden test ?#*))[\t\r ]*(?:\n|$)` +
		`|(?s:BEGIN TEST CONFIG.*\bhidden: *(?i:true|yes).*END TEST CONFIG)`)
	ignoredCellPattern = lazy.Regexp(`(?i)^\s*(?:(?://\s*)?##\s*ignore\s*##|(?://|#)\s*(?-i:IGNORE)[\t\r ]*(?:\n|$))`)
	// ottersIgnoredCell is laxer. Outside Otter, "# Ignore the walls" is a heading or a comment.
	ottersIgnoredCell = lazy.Regexp(`(?i)^(?://|#)\s*ignore`)
	// solutionLabel finds the word in bold that opens a written solution.
	solutionLabel = lazy.Regexp(`^[\s>]*(?:\*\*|__|<strong>|<b>)SOLUTION:?(?:\*\*|__|</strong>|</b>)`)
	// plainLabel finds it in any case. Outside Otter, that opens a worked example.
	plainLabel = lazy.Regexp(`(?im)^(?:\*\*|<strong>)solution:?(?:\*\*|</strong>)`)
)

// A cellMark is what the cells around a cell, or its first line, say of all of it.
type cellMark int

const (
	unmarked cellMark = iota
	allSolution
	hasSolution // its own markers must say where
	allHiddenTests
	teachersOwn
	delimiter
)

// otterMarks returns a mark for each cell.
func otterMarks(nb *ipynb.Notebook) ([]cellMark, error) {
	marks := make([]cellMark, len(nb.Cells))
	var open string // the block that a cell is in
	var opening ipynb.Cell
	usesOtter := false
	for i, c := range nb.Cells {
		m := delimiterPattern().FindStringSubmatch(delimiterText(c))
		if m == nil {
			marks[i] = markInBlock(c, open, usesOtter)
			continue
		}
		marks[i], usesOtter = delimiter, true
		begins, block := strings.EqualFold(m[1], "BEGIN"), strings.ToUpper(m[2])
		switch {
		case open != "" && (begins || block != open):
			return marks, nb.Errorf(opening, 1, "this block is not closed: expected a cell with END %s", open)
		case begins:
			open, opening = block, c
		case block != open:
			return marks, nb.Errorf(c, 1, "found END %[1]s, expected a cell with BEGIN %[1]s before it", block)
		default:
			open = ""
		}
	}
	if open != "" {
		return marks, nb.Errorf(opening, 1, "this block is not closed: expected a cell with END %s", open)
	}
	return marks, nil
}

// delimiterText returns the text of a raw cell, or of the fenced block that may stand for one.
func delimiterText(c ipynb.Cell) string {
	source := strings.TrimSpace(c.Source)
	if c.Type == ipynb.Raw {
		return source
	}
	if inner, fenced := strings.CutPrefix(source, "```otter"); fenced && strings.Count(inner, "```") == 1 {
		if inner, closed := strings.CutSuffix(inner, "```"); closed {
			return strings.TrimSpace(inner)
		}
	}
	return ""
}

func markInBlock(c ipynb.Cell, block string, usesOtter bool) cellMark {
	prose := c.Type == ipynb.Markdown
	switch {
	case block == "TESTS", c.Type == ipynb.Code && hiddenTestPattern().MatchString(c.Source):
		return allHiddenTests
	case ignoredCellPattern().MatchString(c.Source), usesOtter && ottersIgnoredCell().MatchString(c.Source):
		return teachersOwn
	case block == "SOLUTION" && prose && c.HasTag("otter-include"):
		return unmarked
	case block == "SOLUTION" && c.Type == ipynb.Code:
		return hasSolution
	case block == "SOLUTION",
		prose && solutionLabel().MatchString(c.Source),
		prose && usesOtter && plainLabel().MatchString(c.Source):
		return allSolution
	}
	return unmarked
}

// Doubts returns a warning for each cell of a student's edition that may or may
// not have been meant as a secret.
func Doubts(student *ipynb.Notebook) []string {
	var warnings []string
	for _, c := range student.Cells {
		if at := plainLabel().FindStringIndex(c.Source); c.Type == ipynb.Markdown && at != nil && at[0] == 0 {
			warnings = append(warnings, student.Errorf(c, 1,
				"students see this cell, which starts with %s: if they should not, tag it %q",
				c.Source[:at[1]], solutionTag,
			).Error())
		}
	}
	return warnings
}
