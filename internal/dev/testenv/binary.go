package testenv

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Binary returns the path of a gridbook binary built from the checkout. All
// test packages share it, and the go command relinks it only after a change.
func Binary(t testing.TB) string {
	t.Helper()
	Slow(t)
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var build = sync.OnceValues(func() (string, error) {
	path := filepath.Join(Root(), ".testcache", "bin", "gridbook")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.Command("go", "build", "-o", path, ".")
	cmd.Dir, cmd.Env = Root(), append(os.Environ(), "GOPROXY="+usersProxy)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building gridbook: %w\n%s", err, out)
	}
	return path, nil
})

// usersProxy serves only to build gridbook itself, as it did to build the test.
var usersProxy = os.Getenv("GOPROXY")

// Main runs a package's tests with a cache in the checkout, so that they share
// their builds with each other and leave the user's cache alone. No cell and no
// go command that they start can download a module.
func Main(m *testing.M) {
	cache := filepath.Join(Root(), ".testcache", "cache")
	err := errors.Join(
		os.Setenv("GRIDBOOK_CACHE", cache),
		os.Setenv("GRIDBOOK_CACHE_MB", "3000"), // or one package's programs would push out the course's
		os.Setenv("GOPROXY", "off"),
		os.Setenv("GOSUMDB", "off"), // GoNB's "go get" would ask it about the modules that are here
	)
	if err != nil {
		panic(err)
	}
	m.Run()
}

// ModuleGraph ends a test unless the go.mod of every module that gridbook
// depends on is here. A workspace reads them all, and "go test" fetches only some.
func ModuleGraph(t testing.TB) {
	t.Helper()
	graph := exec.Command("go", "mod", "graph")
	graph.Dir, graph.Env = Root(), append(os.Environ(), "GOPROXY=off")
	if graph.Run() != nil {
		Missing(t, "needs all the modules: run go mod download")
	}
}

// GoEnv returns the variables that let the go command find its caches under
// another home folder, and keep it off the network.
func GoEnv(t testing.TB) []string {
	t.Helper()
	return []string{
		"GOCACHE=" + GoVar(t, "GOCACHE"),
		"GOMODCACHE=" + GoVar(t, "GOMODCACHE"),
		"GOPROXY=off",
	}
}

// GoVar returns a value of "go env".
func GoVar(t testing.TB, name string) string {
	t.Helper()
	out, err := exec.Command("go", "env", name).Output()
	if err != nil {
		t.Fatalf("go env %s: %v", name, err)
	}
	return strings.TrimSpace(string(out))
}
