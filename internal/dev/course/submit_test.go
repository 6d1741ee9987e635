package course

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/notebook/edition"
)

// saveAsMain does to the cell ex-program what its comment tells a student to do.
var saveAsMain = strings.NewReplacer("// package main\n", "package main\n", "// func main() {", "func main() {")

// The last exercise, as a file of its own, needs nothing of the lesson or the library.
func TestProgramsAreAcceptedAsFiles(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		if !slices.Contains(l.exercises(), "program") {
			return
		}
		source := cell(t, l.source, "ex-program").Source
		student, err := edition.Apply(l.source, edition.Student)
		if err != nil {
			t.Fatal(err)
		}
		// The student has all that lies around the answer, imports included.
		before, after, _ := strings.Cut(solution.ReplaceAllString(source, "\x00"), "// \x00")
		stub := cell(t, student, "ex-program").Source
		if !strings.HasPrefix(stub, before) || !strings.HasSuffix(stub, after) {
			t.Errorf("the student's cell is\n%s", stub)
		}

		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(saveAsMain.Replace(source)), 0o644); err != nil {
			t.Fatal(err)
		}
		_, problem, _ := strings.Cut(l.name, "-")
		gridbook(t, dir, "judge", problem, "main.go", "--time-limit", "2m")
	})
}

func TestOnlyExercisesHaveStubs(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		student, err := edition.Apply(l.source, edition.Student)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range student.Cells {
			if strings.Contains(c.Source, "// YOUR CODE HERE") && !strings.HasPrefix(c.ID, "ex-") {
				t.Errorf("cell %s asks for code, but is no exercise:\n%s", c.ID, c.Source)
			}
		}
	})
}
