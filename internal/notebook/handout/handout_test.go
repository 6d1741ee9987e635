package handout_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
)

// Each archive in testdata is a teacher's folder with a lesson course/a.md. Its file
// "want" has the student's handout, with a line for each file and each warning, and
// the word "secret" is in no file of that.
func TestStudentsHandout(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files, err := txtar.FS(archive)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			if err := os.CopyFS(".", files); err != nil {
				t.Fatal(err)
			}
			nb, err := notebook.ReadFile("course/a.md")
			if err != nil {
				t.Fatal(err)
			}
			h, err := handout.Open("course").For(nb, edition.Student)
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			for _, f := range h.Files {
				fmt.Fprintln(&got, f.Name)
				if strings.Contains(string(f.Data), "secret") {
					t.Errorf("%s holds a secret:\n%s", f.Name, f.Data)
				}
			}
			for _, warning := range h.Warnings {
				warning, _, _ = strings.Cut(warning, ": if students")
				fmt.Fprintln(&got, warning)
			}
			want, _ := os.ReadFile("want")
			if diff := cmp.Diff(string(want), got.String()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
