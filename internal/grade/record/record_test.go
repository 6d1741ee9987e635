package record

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFollow(t *testing.T) {
	ana := []Student{{Name: "Ana Pop"}}
	for _, tt := range []struct {
		what     string
		old, now Row
		same     bool
	}{
		{"handed in again", Row{File: "a/Ana", Sum: "1"}, Row{File: "a/Ana", Sum: "2"}, true},
		{"downloaded again", Row{File: "a", Account: "Canvas 1"}, Row{File: "b", Account: "Canvas 1"}, true},
		{"moved", Row{File: "a", Sum: "1", Label: "Ana"}, Row{File: "b", Sum: "1", Label: "9A/Ana"}, true},
		{"handed in at last", Row{Students: ana}, Row{File: "b", Students: ana}, true},
		{"a copy", Row{File: "a", Sum: "1", Label: "Ana"}, Row{File: "b", Sum: "1", Label: "Bob"}, false},
		{"a namesake", Row{Name: "Ana", File: "a", Sum: "1"}, Row{Name: "Ana", File: "b", Sum: "2"}, false},
	} {
		if was := (&Record{Rows: []*Row{&tt.old}}).Follow([]*Row{&tt.now}); (was[&tt.now] != nil) != tt.same {
			t.Errorf("%s: want %v", tt.what, tt.same)
		}
	}
}

func TestAccepts(t *testing.T) {
	dir := t.TempDir()
	lesson := func(file, cells string) Lesson {
		return NewLesson(dir, strings.TrimSuffix(filepath.Base(file), ".md"), filepath.Join(dir, file), strings.Fields(cells))
	}
	r := &Record{Lesson: lesson("one.md", "a b c d")}
	for _, tt := range []struct {
		file, cells      string
		ifGone, ifStayed bool
	}{
		{"one.md", "a b c x y", true, true},
		{"one.md", "a x y z", false, false},
		{"two.md", "a b c d", true, false},
		{"two.md", "a b c x", false, false},
		{"copy/one.md", "a b c d", true, true},
		{"week2/one.md", "a b c x", true, false},
	} {
		old := filepath.Join(dir, "one.md")
		ifGone := r.Accepts(dir, lesson(tt.file, tt.cells))
		if err := os.WriteFile(old, nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if ifStayed := r.Accepts(dir, lesson(tt.file, tt.cells)); ifGone != tt.ifGone || ifStayed != tt.ifStayed {
			t.Errorf("%v: got %v and %v", tt, ifGone, ifStayed)
		}
		if err := os.Remove(old); err != nil {
			t.Fatal(err)
		}
	}
}

func TestBadRecordsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2, "rows": 1}`: "newer", `{"version": 1, "rows": [null]}`: "damaged", `{"vers`: "damaged", `{}`: "damaged",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
