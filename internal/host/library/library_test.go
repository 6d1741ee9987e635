package library

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func source(version string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"go.mod":                 "module gridbook\n",
		"kernel_ext/a/a.go":      "package a // " + version + "\nimport _ \"gridbook/internal/used\"",
		"internal/used/used.go":  "package used",
		"internal/web/page.js":   "",
		"notebooks/lesson.ipynb": "{}",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func find(t *testing.T, embedded fs.FS, dir string) string {
	t.Helper()
	found, err := Find(embedded, dir)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestCheckoutComesFirst(t *testing.T) {
	checkout := t.TempDir()
	if err := os.CopyFS(checkout, source("")); err != nil {
		t.Fatal(err)
	}
	if got := find(t, source(""), filepath.Join(checkout, "notebooks")); got != checkout {
		t.Errorf("got %s, want %s", got, checkout)
	}
}

func TestUnpacksWhatIsNeededAndMendsIt(t *testing.T) {
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	dir := find(t, source(""), t.TempDir())
	for _, name := range []string{"go.mod", "internal/used/stray.go"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("damage"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.RemoveAll(filepath.Join(dir, "kernel_ext")); err != nil {
		t.Fatal(err)
	}
	if err := Restore(source(""), dir); err != nil {
		t.Fatal(err)
	}

	var got []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			if got = append(got, name); source("")[name] == nil || string(data) != string(source("")[name].Data) {
				t.Errorf("%s holds %q", name, data)
			}
		}
		return err
	})
	want := []string{"go.mod", "internal/used/used.go", "internal/web/page.js", "kernel_ext/a/a.go"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestEachVersionHasItsCopyUpToABound(t *testing.T) {
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	var dir string
	for i := range maxKept + 3 {
		dir = find(t, source(fmt.Sprint(i)), t.TempDir())
	}
	if copies, _ := os.ReadDir(filepath.Dir(dir)); len(copies) != maxKept || !isCheckout(dir) {
		t.Errorf("%d copies; the newest is whole: %v", len(copies), isCheckout(dir))
	}
}
