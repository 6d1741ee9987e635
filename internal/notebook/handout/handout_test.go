package handout_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// Each archive in testdata is a teacher's folder with a lesson course/a.md. Its file
// "want" has the student's handout, with a line for each file and each warning, and
// then what the teacher's has besides. The word "secret" is in no file of the student's.
func TestStudentsHandout(t *testing.T) {
	library := testenv.Library(t)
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
			folder := handout.Folder{Engine: native.Config{Library: library, Dir: "course"}}
			h, err := folder.For(t.Context(), nb, edition.Student)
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
				fmt.Fprintln(&got, warning)
			}
			if err := h.Unlisted(); err != nil {
				warning, _, _ := strings.Cut(err.Error(), ". To hand")
				fmt.Fprintln(&got, filepath.ToSlash(warning))
			}
			teachers, err := folder.For(t.Context(), nb, edition.Teacher)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range teachers.Files {
				if !slices.ContainsFunc(h.Files, func(given handout.File) bool { return given.Name == f.Name }) {
					fmt.Fprintln(&got, "teacher:", f.Name)
				}
			}
			want, _ := os.ReadFile("want")
			if diff := cmp.Diff(string(want), got.String()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
