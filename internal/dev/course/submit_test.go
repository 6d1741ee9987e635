package course

import (
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/notebook/edition"
)

var savesMain = regexp.MustCompile(`<a download="main.go" href="data:[^,]*,([^"]*)"`)

// The file that the last check offers needs nothing of the lesson or the library.
func TestProgramsAreAcceptedAsFiles(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		if !slices.Contains(l.exercises(), "program") {
			return
		}
		offered := func(e edition.Edition) []string {
			return savesMain.FindStringSubmatch(shown(cell(t, l.ran(t, e), "check-program"), "text/html"))
		}
		link := offered(edition.Teacher)
		if link == nil || offered(edition.Student) != nil {
			t.Fatal("want a file to save in the teacher's edition, and none for the student's stub")
		}
		file, err := base64.StdEncoding.DecodeString(link[1])
		dir := t.TempDir()
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "main.go"), file, 0o644)); err != nil {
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
