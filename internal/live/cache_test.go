package live

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestCachedPartsAreBuiltAgainOnlyIfDamaged(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GRIDBOOK_CACHE", root)
	want, builds := split("tools", file{"a", make([]byte, 1000)}), 0
	expect := func(wantBuilds int) {
		t.Helper()
		got, err := cached(t.Context(), "tools", "key", func() ([]Part, error) { builds++; return want, nil })
		if err != nil || !reflect.DeepEqual(got, want) || builds != wantBuilds {
			t.Fatalf("got %d parts and %v after %d builds, want the parts after %d", len(got), err, builds, wantBuilds)
		}
	}
	expect(1)
	expect(1)

	path := filepath.Join(root, "builds", "tools", "key")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	data[len(data)/2]++
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	expect(2)
	expect(2)
}

func TestSweepKeepsWhatPagesLoadAndWhatIsNotOurs(t *testing.T) {
	dir := t.TempDir()
	var parts []Part
	for _, content := range []string{"written", "loaded", "stale"} {
		parts = append(parts, split("lesson", file{"a", []byte(content)})...)
	}
	parts = append(parts, Part{"notes.js", []byte("the teacher's own")})
	if err := Write(dir, parts); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "earlier.html"), Page{Parts: parts[1:2]}.JSON(), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := Sweep(dir, parts[:1]); err != nil {
		t.Fatal(err)
	}
	for i, part := range parts {
		if _, err := os.Stat(filepath.Join(dir, Folder, part.Name)); (err != nil) != (i == 2) {
			t.Errorf("part %d, %s: %v; want only the stale one gone", i, part.Name, err)
		}
	}
}
