package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

func TestWriteFileReplacesInOneStep(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path, earlier := filepath.Join(dir, "board"), filepath.Join(dir, "earlier")
	write(t, path, "old\n")
	if err := os.Link(path, earlier); err != nil {
		t.Skip(err)
	}
	n := open(t, native.Config{Dir: dir})
	n.want("%%writefile board\nnew\n", "Wrote board.\n")
	// Writing in place would show through the second link.
	wantFile(t, earlier, "old\n")
	wantFile(t, path, "new\n")
	n.fail("%%writefile no/board\nnew\n", engine.CommandError, "cannot write no/board: ")
	n.fail("%%writefile .\nnew\n", engine.CommandError, "cannot write .: ")
	if entries, err := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the folder holds %v (%v), want only the two files", entries, err)
	}
}

func TestWriteFileRefusesReadOnlyFile(t *testing.T) {
	t.Parallel()
	if os.Geteuid() == 0 {
		t.Skip("root may write any file")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "board")
	if err := os.WriteFile(path, []byte("old\n"), 0o444); err != nil {
		t.Fatal(err)
	}
	open(t, native.Config{Dir: dir}).fail("%%writefile board\nnew\n", engine.CommandError, "cannot write board: ")
	wantFile(t, path, "old\n")
}

func TestWriteFileFollowsLinks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.Symlink("board", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	n := open(t, native.Config{Dir: dir})
	for _, text := range []string{"created\n", "replaced\n"} {
		n.want("%%writefile link\n"+text, "Wrote link.\n")
		wantFile(t, filepath.Join(dir, "board"), text)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}
