package lab

import (
	"os"
	"strings"
	"testing"
)

func TestMarkdownOpensAsANotebook(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	open := func(prose string) (notebook, notes string) {
		save("a.md", "---\njupyter:\n---\n"+prose)
		f, err := OpenFolder("a.md", nil)
		if err != nil || f.First != "a.ipynb" {
			t.Fatalf("got %+v, %v", f, err)
		}
		data, _ := os.ReadFile("a.ipynb")
		return string(data), strings.Join(f.Notes, "\n")
	}
	open("First")
	notebook, _ := open("Second")
	if !strings.Contains(notebook, "Second") {
		t.Errorf("an unedited notebook did not follow its Markdown:\n%s", notebook)
	}
	save("a.ipynb", strings.Replace(notebook, "Second", "Mine", 1))
	if notebook, notes := open("Third"); !strings.Contains(notebook, "Mine") || !strings.Contains(notes, "was kept") {
		t.Errorf("want the edit kept, and a note; got %q and:\n%s", notes, notebook)
	}
}
