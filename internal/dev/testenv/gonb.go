package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// NeedsGoNB ends a test unless the pinned GoNB can be built and run here.
func NeedsGoNB(t testing.TB) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("GoNB does not run on Windows")
	}
	Slow(t)
	ModuleGraph(t)
	list := exec.Command("go", "list", "-deps", "tool")
	list.Dir, list.Env = Root(), append(os.Environ(), "GOPROXY=off")
	if list.Run() != nil {
		Missing(t, "needs GoNB's modules: run go mod download")
	}
}

// BuildGoNB returns a new folder that holds the pinned gonb and goimports, as a user of GoNB has them.
func BuildGoNB(t testing.TB) string {
	t.Helper()
	NeedsGoNB(t)
	dir := t.TempDir()
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), "tool")
	build.Dir = Root()
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building GoNB: %v\n%s", err, out)
	}
	return dir
}
