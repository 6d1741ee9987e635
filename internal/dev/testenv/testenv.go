// Package testenv gives tests the programs and data that they need. What is
// missing skips the test with a reason; under CI it fails the test.
package testenv

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

// Missing ends a test that lacks something: it skips, or under CI it fails.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Slow skips a test under -short. All that gives a test a program to build or to start calls it.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

// Must ends a test that has met an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Value is [Must] for a call that also returns a value. It panics, as it has no test to end.
func Value[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Tool returns the path of the first of the named programs that is on PATH.
func Tool(t testing.TB, names ...string) string {
	t.Helper()
	Slow(t)
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "needs %s on PATH", strings.Join(names, " or "))
	return ""
}

// Root returns the folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Library returns the module that a test's cells are built against.
func Library(t testing.TB) string {
	t.Helper()
	Slow(t)
	return Root()
}

// Source returns the files that the binary embeds.
func Source(t testing.TB) fs.FS {
	t.Helper()
	Slow(t)
	list := exec.Command("go", "list", "-f", `{{join .EmbedFiles "\n"}}`, ".")
	list.Dir = Root()
	names, err := list.Output()
	if err != nil {
		t.Fatalf("listing the embedded files: %v", err)
	}
	source := fstest.MapFS{}
	for name := range strings.FieldsSeq(string(names)) {
		data, err := os.ReadFile(filepath.Join(Root(), name))
		if err != nil {
			t.Fatal(err)
		}
		source[name] = &fstest.MapFile{Data: data}
	}
	return source
}

// Shared returns a path in ../shared/data, which holds the public test files
// that the project may not copy. It skips the test if they are absent.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", "data", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs the public test files: %v", err)
	}
	return path
}

// Assets returns the folder of third-party browser files that $GRIDBOOK_ASSETS
// names. Tests never download them.
func Assets(t testing.TB) string {
	t.Helper()
	Slow(t)
	dir := os.Getenv("GRIDBOOK_ASSETS")
	if dir == "" {
		Missing(t, "needs GRIDBOOK_ASSETS: run .ci/setup")
	}
	return dir
}
