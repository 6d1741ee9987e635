package safefile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/host/safefile"
)

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestOnlyCommitReplaces(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	testenv.Must(t, safefile.Write(path, []byte("old")))
	f, err := safefile.Create(path)
	testenv.Must(t, err)
	_, err = f.WriteString("half")
	testenv.Must(t, err)
	f.Close()
	holds(t, path, "old")

	testenv.Must(t, safefile.Write(path, []byte("new")))
	holds(t, path, "new")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v, want one file", entries)
	}
}

func TestKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and permission bits")
	}
	path, link := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "link")
	testenv.Must(t, os.WriteFile(path, nil, 0o600))
	testenv.Must(t, os.Symlink(path, link))
	testenv.Must(t, safefile.Write(link, []byte("new")))
	holds(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
	if !safefile.Same(path, link) || safefile.Same(path, filepath.Dir(path)) {
		t.Error("Same must hold for a link to the file, and for no other file")
	}
}

func TestErrorNamesTheTarget(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "a")
	if err := safefile.Write(path, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+":") {
		t.Errorf("got %v", err)
	}
}

func TestFollowsALinkToAFileThatIsNotThereYet(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links")
	}
	dir := t.TempDir()
	testenv.Must(t, os.Symlink("later", filepath.Join(dir, "link")))
	testenv.Must(t, safefile.Write(filepath.Join(dir, "link"), []byte("new")))
	holds(t, filepath.Join(dir, "later"), "new")

	testenv.Must(t, os.Symlink("loop", filepath.Join(dir, "loop")))
	if safefile.Write(filepath.Join(dir, "loop"), nil) == nil {
		t.Error("a link to itself was replaced")
	}
}

func TestRefusesAReadOnlyFile(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write to any file")
	}
	path := filepath.Join(t.TempDir(), "a")
	testenv.Must(t, os.WriteFile(path, []byte("old"), 0o400))
	if safefile.Write(path, []byte("new")) == nil {
		t.Error("a read-only file was replaced")
	}
	holds(t, path, "old")
}
