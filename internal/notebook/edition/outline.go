package edition

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/ipynb"
)

// The tags that keep a whole cell from students.
const (
	solutionTag    = "solution"
	hiddenTestsTag = "hidden-tests"
	teacherTag     = "teacher-only"
)

// A Role is what a cell is to a student.
type Role int

// The roles.
const (
	Given         Role = iota // to read or run
	CodeAnswer                // code to complete
	WrittenAnswer             // prose to complete
	Hidden                    // not in the student's edition
)

func (r Role) String() string { return [...]string{"given", "code", "written", "hidden"}[r] }

// Info says what a cell is for, and what it is worth.
type Info struct {
	Role      Role
	Points    float64 // from a tag such as "points-3", or else from nbgrader; 1 if neither says
	HasPoints bool    // one of them says
	GradeID   string  // nbgrader's name for the cell, or ""
	Graded    bool    // nbgrader marks it, by tests or by hand
}

// A Part is a cell of the teacher's notebook in each of its forms.
type Part struct {
	Info
	ID          string     // the same in every edition; see [AssignIDs]
	Teacher     ipynb.Cell // as written
	Public      string     // Teacher's source with its solutions, and no other secret
	Student     ipynb.Cell // as handed out; zero if the Role is Hidden
	HiddenTests bool
}

// Code reads some version of the part's source. One that does not parse, or is not run, declares nothing.
func (p Part) Code(source string) *cell.Cell {
	if p.Teacher.Type != ipynb.Code || p.Teacher.HasTag("skip-execution") {
		source = ""
	}
	c, _ := cell.Parse("", source)
	return c
}

// Outline returns a part for each cell of a teacher's notebook. Its errors are
// those of making the student's edition.
func Outline(nb *ipynb.Notebook) ([]Part, error) { return outline(nb, Student) }

// Parts is [Outline] for a notebook that has been exported, in either edition.
func Parts(nb *ipynb.Notebook) ([]Part, error) { return outline(nb, Teacher) }

// outline returns the parts, or the first fault that spoils an edition. In the
// teacher's, a cell whose secrets are unclear counts as having none.
func outline(nb *ipynb.Notebook, e Edition) ([]Part, error) {
	marks, err := otterMarks(nb)
	if err != nil && e == Student {
		return nil, err
	}
	parts := make([]Part, len(nb.Cells))
	for i, c := range nb.Cells {
		var f *fault
		parts[i], f = makePart(c, marks[i], nb.Language(), e)
		if f != nil && (e == Student || f.stopsTeacher) {
			return nil, nb.Errorf(c, f.line(c.Source), "%s", f.msg)
		}
	}
	identify(parts)
	if err := gradeQuestions(nb, parts); err != nil && e == Student {
		return nil, err
	}
	return parts, nil
}

// Describe tells of a cell of either edition, by what is in that cell alone.
func Describe(c ipynb.Cell) Info {
	p, _ := makePart(c, markInBlock(c, "", false), "", Teacher)
	return p.Info
}

func makePart(c ipynb.Cell, mark cellMark, language string, e Edition) (Part, *fault) {
	p := Part{Info: grading(c), Teacher: c}
	if mark == delimiter {
		p.Role = Hidden
		return p, nil
	}
	secrets, f := findSecrets(c)
	secrets = addWholeCell(c, secrets, mark, language)
	if f == nil && e == Student {
		f = cmp.Or(findNearMiss(c, secrets), findNearTag(c), findUnclear(c, secrets, mark))
	}
	p.HiddenTests = c.Type == ipynb.Code && slices.ContainsFunc(secrets, isKind(hiddenTests))
	p.Public = withStubs(c, slices.DeleteFunc(slices.Clone(secrets), isKind(solution, unprompted)), language)

	student := strip(c, secrets, language)
	switch {
	case leftOut(student, p.Info, len(secrets) > 0 || student.Source != c.Source):
		p.Role = Hidden
		return p, f
	case HasStub(student):
		p.Role = CodeAnswer
	case c.Type != ipynb.Code && (len(Blanks(student.Source)) > 0 || slices.ContainsFunc(secrets, isKind(solution))):
		p.Role = WrittenAnswer
	}
	p.Student = student
	return p, f
}

func isKind(kinds ...kind) func(secret) bool {
	return func(s secret) bool { return slices.Contains(kinds, s.kind) }
}

// findUnclear looks for a cell of which there is no telling how much is secret.
func findUnclear(c ipynb.Cell, secrets []secret, mark cellMark) *fault {
	if mark == hasSolution && len(secrets) == 0 && strings.TrimSpace(c.Source) != "" {
		return faultf(0, "this cell is in Otter's solution block and marks no solution, so Otter would hand it out: "+
			"mark its solution, tag it %q, or move it out of the block", solutionTag)
	}
	if c.Type != ipynb.Markdown {
		return nil
	}
	_, f := findComments(blankOut(c.Source, secrets))
	return f
}

// addWholeCell puts before a cell's secrets the one that is all of it, if it is so marked.
func addWholeCell(c ipynb.Cell, secrets []secret, mark cellMark, language string) []secret {
	// To nbgrader, a solution's cell is all solution only if it has no markers.
	isAnswer := mark == allSolution || nbgrader(c)["solution"] == true
	unbounded := isAnswer && !slices.ContainsFunc(secrets, isKind(solution))
	whole := wholeCell(c, language)
	switch {
	case mark == allHiddenTests, c.HasTag(hiddenTestsTag):
		whole.kind = hiddenTests
	case mark == teachersOwn, c.HasTag(teacherTag):
		whole.kind = ignored
	case !unbounded && !c.HasTag(solutionTag):
		return secrets
	}
	return slices.Insert(secrets, 0, whole)
}

// leftOut reports whether a stripped cell has no place in the student's edition.
func leftOut(student ipynb.Cell, info Info, hadSecrets bool) bool {
	hiding := []string{"hide-input", "hide-cell", "remove-input", "remove-cell"}
	outOfSight := slices.ContainsFunc(hiding, student.HasTag)
	switch {
	case student.Type != ipynb.Code && (student.HasTag("remove-cell") || student.HasTag("remove-input")):
		return true // code so tagged is still needed to run
	case !student.Known() && hadSecrets:
		return true // its other fields may hold them too
	case student.HasTag(solutionTag) && outOfSight && student.Type == ipynb.Code:
		return true // it shows the answer, and was never a place to write one
	}
	empty := slices.Contains([]string{"", "%%", "%test"}, strings.TrimSpace(student.Source))
	return hadSecrets && empty && info.GradeID == "" // nbgrader expects its cells back
}

func nbgrader(c ipynb.Cell) map[string]any {
	settings, _ := c.Metadata["nbgrader"].(map[string]any)
	return settings
}

// grading reads what a cell's metadata says of marks.
func grading(c ipynb.Cell) Info {
	settings := nbgrader(c)
	info := Info{Points: 1, Graded: settings["grade"] == true || settings["task"] == true}
	info.GradeID, _ = settings["grade_id"].(string)
	switch points := settings["points"].(type) {
	case json.Number, string, float64, int:
		if n, valid := parsePoints(fmt.Sprint(points)); valid {
			info.Points, info.HasPoints = n, true
		}
	}
	for _, tag := range c.Tags() {
		if n, valid := tagPoints(tag); valid {
			info.Points, info.HasPoints = n, true
		}
	}
	return info
}

func tagPoints(tag string) (float64, bool) {
	number, found := strings.CutPrefix(tag, "points-")
	n, valid := parsePoints(number)
	return n, found && valid
}

func parsePoints(s string) (float64, bool) {
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil && strings.Trim(s, "0123456789.") == ""
}

// strip returns c with stubs for its solutions, and without its other secrets.
func strip(c ipynb.Cell, secrets []secret, language string) ipynb.Cell {
	c.Outputs, c.ExecutionCount = nil, 0
	if len(secrets) > 0 {
		stripped := withStubs(c, secrets, language)
		c.Source, c.Lines = stripped, keptLines(c, secrets, stripped)
		// Other tools keep earlier versions of a cell in its metadata, and nbgrader a checksum.
		settings := only(nbgrader(c), "grade", "grade_id", "locked", "points", "schema_version", "solution", "task")
		slide := c.SlideType()
		c.Metadata = only(c.Metadata, "tags", "deletable", "editable")
		if slide != "" {
			c = c.WithSlideType(slide)
		}
		if len(settings) > 0 {
			c.Metadata["nbgrader"] = settings
		}
	}
	if c.Type == ipynb.Markdown {
		c = withoutComments(c)
	}

	// Jupyter also keeps an attachment whose last use was deleted.
	attachments := maps.Clone(c.Attachments)
	maps.DeleteFunc(attachments, func(name string, _ ipynb.Bundle) bool {
		return !mentions(c.Source, "attachment:"+name)
	})
	if c.Attachments = attachments; len(attachments) == 0 {
		c.Attachments = nil
	}
	return c
}

// keptLines returns the file's line for each line of a stripped cell. A stub's is
// that of the secret which it stands for.
func keptLines(c ipynb.Cell, secrets []secret, stripped string) []int {
	original := strings.Split(c.Source, "\n")
	if len(c.Lines) != len(original) {
		return c.Lines
	}
	var kept []int // the indexes of the lines that lie in no secret
	offset, outer := 0, outermost(secrets)
	for i, line := range original {
		for len(outer) > 0 && outer[0].end <= offset {
			outer = outer[1:]
		}
		if len(outer) == 0 || outer[0].start > offset+len(line) {
			kept = append(kept, i)
		}
		offset += len(line) + 1
	}
	var lines []int
	next := 0 // the index of the line after the last one matched
	for line := range strings.SplitSeq(stripped, "\n") {
		at := min(next, len(original)-1)
		if len(kept) > 0 && original[kept[0]] == line {
			at, next, kept = kept[0], kept[0]+1, kept[1:]
		}
		lines = append(lines, c.Lines[at])
	}
	return lines
}

// only returns a copy of m with no other keys than those given.
func only(m map[string]any, keys ...string) map[string]any {
	m = maps.Clone(m)
	maps.DeleteFunc(m, func(key string, _ any) bool { return !slices.Contains(keys, key) })
	return m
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

func inName(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }
