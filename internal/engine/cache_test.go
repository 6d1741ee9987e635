package engine_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/host/library"
)

// ownCache gives a test an empty cache, and returns its folder.
func ownCache(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "memoria, locală")
	t.Setenv("GRIDBOOK_CACHE", dir)
	return dir
}

// installed returns the configuration of a binary that is far from any checkout.
func installed(t *testing.T, env ...string) native.Config {
	t.Helper()
	source := testenv.Source(t)
	dir, err := library.Find(source, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return native.Config{Library: dir, Source: source, Env: env}
}

func programs(cache string) []string {
	paths, _ := filepath.Glob(filepath.Join(cache, "store", "*.sum"))
	return paths
}

func TestProgramsAreCachedAndOutputIsNot(t *testing.T) {
	cache := ownCache(t)
	const count = "%%\nold, _ := os.ReadFile(`count`)\nos.WriteFile(`count`, append(old, mark()), 0o644)\n" +
		"println(len(old))"
	n := open(t, native.Config{})
	n.want("func mark() byte { return 1 }\nvar table = map[string]int{}", "")
	if got := programs(cache); len(got) != 0 {
		t.Errorf("declarations alone were linked: %v", got)
	}
	n.want(count, "stderr: 0\n")
	n.want("func unrelated() { fmt.Println() }", "")
	n.want(count, "stderr: 1\n")

	other := open(t, native.Config{})
	other.want("func mark() byte { return 1 }", "")
	other.want(count, "stderr: 0\n")
	if got := programs(cache); len(got) != 1 {
		t.Errorf("one program was linked as %v", got)
	}
}

func TestPrefetchBuildsWhatExecuteNeeds(t *testing.T) {
	cache := ownCache(t)
	n := open(t, native.Config{})
	cells := []engine.Request{
		{Source: "func f() int { return 1 }"},
		{Source: "os.WriteFile(`ran`, nil, 0o644)\nprintln(f())"},
		{Source: "%rm f\nvar f = 2\nprintln(f)"},
	}
	n.Prefetch(t.Context(), cells)
	n.Wait()
	if _, err := os.Stat(filepath.Join(n.Settings().Dir, "ran")); err == nil || n.Declarations() != "" ||
		len(programs(cache)) != 2 {
		t.Fatalf("ran: %v; remembered %q; built %v", err == nil, n.Declarations(), programs(cache))
	}
	n.want(cells[0].Source, "")
	n.want(cells[1].Source, "stderr: 1\n")
	n.want(cells[2].Source, "Removed func f.\nstderr: 2\n")
	if got := programs(cache); len(got) != 2 {
		t.Errorf("built again: %v", got)
	}
}

func TestCompileOnly(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	for _, source := range []string{"!echo ran", "%%writefile file\ntext", "var x = 1\nprintln(x)"} {
		if o := n.send(t.Context(), engine.Request{Source: source, CompileOnly: true}); o.String() != "" {
			t.Errorf("%s\ngave\n%s", source, o)
		}
	}
	if o := n.send(t.Context(), engine.Request{Source: "x = ``", CompileOnly: true}); o.err == nil ||
		!strings.Contains(o.err.Value, "cannot use") {
		t.Error(o)
	}
}

func TestDamagedCacheIsRebuiltMidSession(t *testing.T) {
	cache := ownCache(t)
	n := open(t, installed(t))
	check := func() {
		t.Helper()
		n.want("println(tromino.MustSolve(2, tromino.Cell{}).N)", "stderr: 2\n")
	}
	check()

	damaged := 0
	err := filepath.WalkDir(cache, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); len(data) > 0 {
			data[len(data)/2] ^= 0xff
			damaged++
			return os.WriteFile(path, data, 0)
		}
		return err
	})
	if err != nil || damaged < 10 {
		t.Fatal(damaged, err)
	}
	check()

	if err := os.RemoveAll(cache); err != nil {
		t.Fatal(err)
	}
	check()
}

func TestEditToTheLibraryTakesEffect(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module gridbook\n\ngo 1.26\n")
	write(t, filepath.Join(dir, "solvers", "outer", "outer.go"),
		"package outer\n\nimport \"gridbook/solvers/inner\"\n\nconst N = inner.N\n")
	n := open(t, native.Config{Library: dir})
	for i := range 2 {
		write(t, filepath.Join(dir, "solvers", "inner", "inner.go"), fmt.Sprintf("package inner\n\nconst N = %d\n", i))
		n.want("println(inner.N)", fmt.Sprintf("stderr: %d\n", i))
		n.want("println(outer.N)", fmt.Sprintf("stderr: %d\n", i))
	}
}

// TestPreparedCacheWorksOffline moves a prepared cache to a home that has no
// modules and no proxy.
func TestPreparedCacheWorksOffline(t *testing.T) {
	testenv.ModuleGraph(t)
	prepared := ownCache(t)
	if err := native.Prepare(t.Context(), native.Config{Library: testenv.Library(t), Env: []string{"GOPROXY=off"}}); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(prepared, ownCache(t)); err != nil {
		t.Fatal(err)
	}
	modCache := t.TempDir()
	n := open(t, installed(t, "GOMODCACHE="+modCache, "GOFLAGS=-modcacherw"))
	if o := n.run("charts.JocBoard(joc.MustParse(joc.Sample))"); o.err != nil || len(o.events) != 1 {
		t.Fatal(o)
	}
	if o := n.run("%test\nfunc TestWorkspace(*testing.T) { _ = opts.Title{} }"); o.err != nil {
		t.Fatal(o)
	}

	wasm, err := n.GoCommand(t.Context(), nil, "list", "-deps", "gridbook/internal/problem/wasm", "gridbook/internal/live/session")
	if err != nil {
		t.Fatal(err)
	}
	wasm.Env = append(wasm.Env, "GOOS=js", "GOARCH=wasm")
	if out, err := wasm.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
