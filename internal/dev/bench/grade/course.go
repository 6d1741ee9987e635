package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/tools/txtar"

	"gridbook/internal/notebook/ipynb"
)

const (
	assignment = "joc"
	lessonPath = "source/joc/joc.ipynb"
)

// nbgraderConfig gives nbgrader a stub for Go, which it lacks.
const nbgraderConfig = `c = get_config()
c.CourseDirectory.course_id = "bench"
c.ClearSolutions.code_stub = {"go": 'panic("not written yet")'}
`

// A course is the joc lesson as nbgrader needs it, and the wrong answers of the course's tests.
type course struct {
	lesson *ipynb.Notebook
	wrong  map[string]string // by cell id
}

var (
	checkCall    = regexp.MustCompile(`(?m)^exercise\.`)
	solutionMark = regexp.MustCompile(`(?m)^.*(BEGIN|END) SOLUTION.*\n?`)
	bodyStart    = regexp.MustCompile(`(?m)^func .*\{\n`)
)

func writeCourse(dir string) (*course, error) {
	lesson, err := ipynb.ReadFile("notebooks/01-joc.ipynb")
	if err != nil {
		return nil, err
	}
	tests, err := txtar.ParseFile("internal/dev/course/testdata/01-joc.txtar")
	if err != nil {
		return nil, err
	}
	c := &course{lesson: lesson, wrong: map[string]string{}}
	for _, f := range tests.Files {
		if id, ok := strings.CutPrefix(f.Name, "wrong/"); ok {
			c.wrong[id] = string(f.Data)
		}
	}
	for i, cell := range lesson.Cells {
		isCode := cell.Type == ipynb.Code
		isAnswer, isCheck := isCode && solutionMark.MatchString(cell.Source), strings.HasPrefix(cell.ID, "check-")
		settings := map[string]any{
			"schema_version": 3, "grade_id": cell.ID, "solution": isAnswer, "grade": isCheck, "locked": isCheck,
		}
		switch {
		case !isCode:
			cell.Source = solutionMark.ReplaceAllString(cell.Source, "")
		case isCheck:
			// nbgrader gives the points unless the cell fails.
			cell.Source = checkCall.ReplaceAllString(cell.Source, "ok := exercise.")
			cell.Source += "\nif !ok {\n\tpanic(\"failed\")\n}"
			settings["points"] = 1
		}
		if isAnswer || isCheck {
			cell.Metadata = map[string]any{"nbgrader": settings}
		}
		lesson.Cells[i] = cell
	}
	return c, errors.Join(
		writeNotebook(filepath.Join(dir, lessonPath), lesson),
		os.WriteFile(filepath.Join(dir, "nbgrader_config.py"), []byte(nbgraderConfig), 0o644))
}

func studentName(n int) string { return fmt.Sprintf("student%03d", n) }

// writeClass writes the hand-ins of some students, numbered from first.
func (c *course) writeClass(dir string, first, count int) error {
	for n := first; n < first+count; n++ {
		nb, random := c.lesson.Clone(), rand.New(rand.NewPCG(uint64(n), 0))
		for i, cell := range nb.Cells {
			if cell.Type != ipynb.Code || !solutionMark.MatchString(cell.Source) {
				continue
			}
			source := solutionMark.ReplaceAllString(cell.Source, "")
			if wrong, ok := c.wrong[cell.ID]; ok && random.IntN(4) == 0 {
				source = wrong
			}
			nb.Cells[i].Source = bodyStart.ReplaceAllString(source, fmt.Sprintf("${0}\t_ = %d\n", n))
		}
		if err := writeNotebook(filepath.Join(dir, studentName(n), assignment, "joc.ipynb"), nb); err != nil {
			return err
		}
	}
	return nil
}

func writeNotebook(path string, nb *ipynb.Notebook) error {
	data, err := nb.Marshal()
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
}
