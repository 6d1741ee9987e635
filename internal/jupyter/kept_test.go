package jupyter

import (
	"os"
	"path/filepath"
	"testing"
)

func TestKeptControls(t *testing.T) {
	file := filepath.Join(t.TempDir(), "kept.json")
	kept := readKept(file)
	kept.set("a", "code", "drawn")
	kept.set("b", "other code", "moved")
	kept.set("b", "other code", "{}")
	if err := kept.save(); err != nil {
		t.Fatal(err)
	}
	kept = readKept(file)
	for _, c := range [][3]string{
		{"a", "edited", "drawn"}, {"new", "code", "drawn"}, {"b", "code", "{}"}, {"new", "new", ""}, {"", "code", ""},
	} {
		if got := kept.values(c[0], c[1]); got != c[2] {
			t.Errorf("cell %q with the source %q has %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestVersionsOfKeptControls(t *testing.T) {
	const cells = `"cells":[{"id":"a","source":"","values":"drawn"}]}`
	for text, want := range map[string]string{`{"version":1,` + cells: "drawn", `{"version":2,` + cells: "", "{": ""} {
		file := filepath.Join(t.TempDir(), "kept.json")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := readKept(file).values("a", "code"); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}
