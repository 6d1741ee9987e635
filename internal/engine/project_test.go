package engine_test

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"gridbook/internal/cell/complete"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

// unpack writes the files of an archive to a new folder.
func unpack(t *testing.T, archive string) string {
	dir := t.TempDir()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		write(t, filepath.Join(dir, f.Name), string(f.Data))
	}
	return dir
}

func TestOwnModuleIsAsTheGoCommandSeesIt(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	dir := unpack(t, `
-- go.mod --
module example.com/course
go 1.24
require example.com/dep v1.0.0
-- vendor/modules.txt --
# example.com/dep v1.0.0
## explicit; go 1.22
example.com/dep
-- vendor/example.com/dep/dep.go --
package dep
func Sum() (n int) { for i := range 4 { n += i }; return n }
-- internal/sizes/sizes.go --
package sizes
import "example.com/dep"
var Side = dep.Sum()
type Box struct{ Side int }
-- other/internal/secret/secret.go --
package secret
-- heap/heap.go --
package heap
func New() string { return "own" }
-- lecții noi/empty --
`)
	n := open(t, native.Config{Dir: filepath.Join(dir, "lecții noi")})
	n.want("%%\nprintln(sizes.Side, heap.New())", "stderr: 6 own\n")
	n.want("box := sizes.Box{3}", "")
	n.want("println(box.Side)", "stderr: 3\n")
	n.want("%%\nvar h heap.Interface\nprintln(h == nil)", "stderr: true\n")
	n.want("import \"example.com/dep\"\n%test -test.run=Side\n"+
		"func TestSide(*testing.T) { fmt.Println(sizes.Side + dep.Sum()) }",
		"12\nPASS\n")
	n.fail(`import "example.com/course/other/internal/secret"`, engine.CompileError, "use of internal package")
}

func TestWorkspaceFromTheEnvironment(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	dir := unpack(t, `
-- go.work --
go 1.24
use ./near
-- near/go.mod --
module example.com/near
-- near/near.go --
package near
const N = 1
-- far/go.mod --
module example.com/far
-- far/far.go --
package far
const N = 2
-- far/other.work --
go 1.24
use .
`)
	n := open(t, native.Config{Dir: dir, Env: []string{"GOWORK=" + filepath.Join(dir, "far", "other.work")}})
	n.want("println(far.N)", "stderr: 2\n")
	n.fail("%noautoget\nprintln(near.N)", engine.CompileError, "undefined: near")
	n.run("%env GOWORK off")
	n.fail("println(far.N, near.N)", engine.CompileError, "undefined: near")
}

func TestResetKeepsTheWorkspace(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	testenv.Tool(t, "bash", "sh")
	dir := unpack(t, "-- go.mod --\nmodule example.com/far\n-- far.go --\npackage far\nconst N = 2\n")
	n := open(t, native.Config{Env: []string{"FAR=" + dir}})
	n.want(`!*go work use "$FAR"`, "")
	n.want("%reset\nprintln(far.N)", "All declarations are forgotten.\nstderr: 2\n")
	n.fail("%reset go.mod\nprintln(far.N)", engine.CompileError, "undefined: far")
}

func TestSettingsOfTheGoCommand(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	const nilPanic = "%%\ndefer func() { println(recover() == nil) }()\npanic(nil)"
	open(t, native.Config{}).want("//go:debug panicnil=1\n"+nilPanic, "stderr: true\n")
	dir := unpack(t, "-- go.mod --\nmodule example.com/m\ngo 1.24\ngodebug panicnil=1\n")
	n := open(t, native.Config{Dir: dir})
	n.want(nilPanic, "stderr: true\n")
	n.run("%cd ..")
	n.want("//go:debug gotypesalias=1\n"+nilPanic, "stderr: false\n") // built by the go command, as the last was
	n = open(t, native.Config{Env: []string{"GOFLAGS=-ldflags=-X=main.version=7"}})
	n.want("var version string\n%%\nprintln(version)", "stderr: 7\n")
}

func TestOwnPackageWithCPlusPlus(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	testenv.Tool(t, "g++", "clang++")
	if out, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); string(out) != "1\n" {
		t.Skip("cgo is off")
	}
	dir := unpack(t, `
-- go.mod --
module example.com/native
go 1.24
-- native.go --
package native
// int boxed(int);
import "C"
func Boxed(n int) int { return int(C.boxed(C.int(n))) }
-- boxed.cpp --
int *volatile box;
extern "C" int boxed(int n) { box = new int(n); return *box; }
`)
	open(t, native.Config{Dir: dir}).want("println(native.Boxed(5))", "stderr: 5\n")
}

func TestFullDiskIsNoFaultOfTheCell(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	// The tool fails as the linker does on a full disk.
	tool := filepath.Join(t.TempDir(), "tool")
	write(t, tool, "#!/bin/sh\n"+
		"case $1$2 in *link-V*) ;; *link*) echo 'link: write a.out: no space left on device' >&2; exit 1;; esac\n"+
		"exec \"$@\"\n")
	n := open(t, native.Config{})
	n.fail("%%writefile -a /dev/full\ntext", engine.SetupError, "no space left on device")
	n.fail("var n int = `write: no space left on device`", engine.CompileError, "cannot use")
	n.fail("%goflags -toolexec="+tool+"\n%%", engine.SetupError, "the disk is full")
}

func TestCompletionKnowsAModuleJustFetched(t *testing.T) {
	t.Parallel()
	p := proxy(t.TempDir())
	for version, name := range map[string]string{"v1.0.0": "Old", "v1.1.0": "New"} {
		files := map[string]string{"greet.go": "package greet\n\nconst " + name + " = 1\n"}
		p.publish(t, "example.com/go-hello", version, files)
	}
	n := open(t, native.Config{Env: p.env(t)})
	editor := complete.New(n.Session)
	want := func(code, names string) {
		t.Helper()
		var got []string
		for _, c := range editor.Complete(t.Context(), code, len(code)).Candidates {
			got = append(got, c.Text)
		}
		if !slices.Equal(got, strings.Fields(names)) {
			t.Errorf("%s\ngives %v, want %s", code, got, names)
		}
	}
	const typed = "import \"example.com/go-hello\"\ngreet."
	want(typed, "")
	n.run("!*go get example.com/go-hello@v1.0.0")
	want(typed, "Old")
	want(`import "example.com/`, "example.com/go-hello")
	n.run("!*go get example.com/go-hello@v1.1.0")
	want(typed, "New")
	n.want("import \"example.com/go-hello\"\nstart := time.Now()\npoint := &struct{ Row int }{greet.New}", "")
	want("greet.", "New")
	want("start.YearD", "YearDay")
	want("point.", "Row")
}
