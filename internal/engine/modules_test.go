package engine_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

// A proxy is a module proxy in a folder.
type proxy string

// publish adds a version of a module.
func (p proxy) publish(t *testing.T, path, version string, files map[string]string) {
	t.Helper()
	files["go.mod"] = "module " + path + "\n\ngo 1.22\n"
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, content := range files {
		f, _ := w.Create(path + "@" + version + "/" + name)
		fmt.Fprint(f, content)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	escaped, _ := module.EscapePath(path)
	dir := filepath.Join(string(p), escaped, "@v")
	list, _ := os.ReadFile(filepath.Join(dir, "list"))
	write(t, filepath.Join(dir, "list"), string(list)+version+"\n")
	write(t, filepath.Join(dir, version+".info"), `{"Version": "`+version+`"}`)
	write(t, filepath.Join(dir, version+".mod"), files["go.mod"])
	write(t, filepath.Join(dir, version+".zip"), archive.String())
}

// env returns an environment with an empty module cache, in which modules come
// from the proxy or from what this machine has already downloaded.
func (p proxy) env(t *testing.T) []string {
	t.Helper()
	testenv.ModuleGraph(t)
	var urls []string
	for _, dir := range []string{string(p), filepath.Join(testenv.GoVar(t, "GOMODCACHE"), "cache", "download")} {
		urls = append(urls, (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir),
			"/")}).String())
	}
	return []string{"GOPROXY=" + strings.Join(urls, ","), "GOSUMDB=off", "GOMODCACHE=" + t.TempDir(),
		"GOFLAGS=-modcacherw -mod=mod"}
}

func TestThirdPartyAndOwnModule(t *testing.T) {
	t.Parallel()
	p := proxy(t.TempDir())
	for _, version := range []string{"v1.0.0", "v1.1.0"} {
		p.publish(t, "example.com/go-hello", version, map[string]string{
			"greet.go":       "package greet\n\nconst Version = `" + version + "`\n",
			"extra/extra.go": "package extra\n\nconst N = 5\n",
		})
	}
	home := filepath.Join(t.TempDir(), "modulul meu")
	const goMod = "module example.com/mine\n\ngo 1.24\n"
	write(t, filepath.Join(home, "go.mod"), goMod)
	write(t, filepath.Join(home, "shapes", "shapes.go"), "package shapes\n\nconst Sides = 3\n")
	write(t, filepath.Join(home, "notebooks", "empty"), "")
	n := open(t, native.Config{Dir: filepath.Join(home, "notebooks"), Env: p.env(t)})

	n.want(`import "example.com/go-hello"`, "")
	n.want("println(extra.N)", "stderr: 5\n") // its module is known now, so it needs no import
	n.want("println(greet.Version, shapes.Sides)", "stderr: v1.1.0 3\n")
	if o := n.run("!*go get example.com/go-hello@v1.0.0"); !strings.Contains(o.stream("stderr"), "downgraded") {
		t.Fatal(o)
	}
	write(t, filepath.Join(home, "shapes", "shapes.go"), "package shapes\n\nconst Sides = 4\n")
	n.want("println(greet.Version, shapes.Sides)", "stderr: v1.0.0 4\n")

	write(t, filepath.Join(home, "shapes", "more.go"), "package shapes\n\nvar _ int = ``\n")
	n.fail("\nprintln(shapes.Sides)", engine.CompileError,
		"line 2: package example.com/mine/shapes does not compile:\n    println(shapes.Sides)\n"+
			"example.com/mine/shapes/more.go:3:")
	n.fail(`import "example.com/mine/shaeps"`, engine.CompileError,
		"there is no package example.com/mine/shaeps in your module")
	n.fail(`import "example.com/absent"`, engine.CompileError, "line 1: cannot fetch example.com/absent")
	n.fail("%reset go.mod\n%noautoget\nprintln(greet.Version)", engine.CompileError,
		"no module provides package example.com/go-hello: fetch it with %autoget, or with !*go get "+
			"example.com/go-hello")

	const absent = "cell 1, line 2: no module provides package example.com/absent: fetch it with %autoget, or " +
		"with !*go get example.com/absent"
	open(t, native.Config{}).want("%noautoget\nimport \"example.com/absent\"",
		"CompileError ("+absent+")\n"+absent+"\n    import \"example.com/absent\"\n")

	entries, _ := os.ReadDir(home)
	if got, _ := os.ReadFile(filepath.Join(home, "go.mod")); string(got) != goMod || len(entries) != 3 {
		t.Errorf("the user's module was changed: %v\n%s", entries, got)
	}
}

// What a notebook means must not depend on what a machine happens to have downloaded.
func TestPackageInModuleCacheStillNeedsItsImport(t *testing.T) {
	t.Parallel()
	p := proxy(t.TempDir())
	p.publish(t, "example.com/Kit", "v1.0.0", map[string]string{"sizes/sizes.go": "package sizes\n\nconst Large = 9\n"})
	n := open(t, native.Config{Dir: t.TempDir(), Env: p.env(t)})
	n.want("import \"example.com/Kit/sizes\"\nprintln(sizes.Large)", "stderr: 9\n")
	n.run("%reset") // The module is now in the cache alone.
	n.fail("println(sizes.Large)", engine.CompileError, "undefined: sizes")
}

func TestDisplaysKeepTheirPlace(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{Batch: true})
	var want strings.Builder
	for i := range 200 {
		fmt.Fprintf(&want, "%d\nstderr: %[1]d\ndisplay: {\"text/markdown\":\"%[1]d\",\"text/plain\":\"%[1]d\"}\n", i)
	}
	n.want("for i := range 200 { println(i); fmt.Println(i); display.Markdown(fmt.Sprint(i)) }", want.String())
	n.want("%%\nw, _ := os.OpenFile(os.Getenv(`GONB_PIPE`), os.O_WRONLY, 0)\n"+
		"w.Write(bytes.Repeat([]byte{0x80}, 1<<18))",
		"stderr: [The program wrote something unreadable to its display pipe, so no more is shown: a message "+
			"has no length]\n")
}

// TestCharts covers a final expression that is a chart, and the two packages named charts.
func TestCharts(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	n.want("func title() charts.GlobalOpts { return charts.WithTitleOpts(opts.Title{Title: `My own title`}) }", "")
	o := n.run("figure := charts.JocBoard(joc.MustParse(joc.Sample))\nfigure.SetGlobalOptions(title())\nfigure")
	if len(o.events) != 1 || o.err != nil {
		t.Fatal(o)
	}
	if d, _ := o.events[0].(engine.Display); !d.Result || !strings.Contains(fmt.Sprint(d.Data["text/html"]), "My own title") {
		t.Error(o)
	}
	o = n.run("%%\njoc.MustParse(`?`)")
	if o.err == nil || o.err.Line != 2 ||
		!regexp.MustCompile(`\n  gridbook/solvers/joc/\w+\.go:\d+, in joc.MustParse\n`).MatchString(o.String()) {
		t.Error(o)
	}

	packages, err := n.Packages(t.Context())
	if err != nil || !slices.Equal(packages["charts"], []string{"gridbook/charts",
		"github.com/go-echarts/go-echarts/v2/charts"}) || packages["rand"][0] != "math/rand" {
		t.Errorf("charts: %v, rand: %v, %v", packages["charts"], packages["rand"], err)
	}
	for _, path := range append(packages["charts"], "fmt") {
		dir, err := n.PackageDir(t.Context(), path)
		if files, _ := filepath.Glob(filepath.Join(dir, "*.go")); err != nil || len(files) == 0 {
			t.Errorf("%s is in %q: %v", path, dir, err)
		}
	}
}

func TestTestsAndBenchmarks(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	n.want("func TestOld(t *testing.T) { t.Error(`wrong`) }", "")
	o := n.run("%test\nfunc TestNew(t *testing.T) {}\nfunc BenchmarkNew(b *testing.B) { b.Skip(`quickly`) }")
	if out := o.String(); o.err != nil || !strings.Contains(out, "--- PASS: TestNew") ||
		!strings.Contains(out, "cell 2, line 3: quickly") || strings.Contains(out, "TestOld") {
		t.Error(o)
	}
	o = n.run("%test -test.run=Old")
	if o.err == nil || o.err.Value != "a test failed" || !strings.Contains(o.String(), "cell 1, line 1: wrong") {
		t.Error(o)
	}
	n.fail("%test\nfunc TestBad(t *testing.T) {\n\tmissing()\n}", engine.CompileError, "cell 4, line 3: undefined: missing")
}

func TestCgo(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "gcc", "clang")
	if out, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); string(out) != "1\n" {
		t.Skip("cgo is off")
	}
	n := open(t, native.Config{})
	n.want("println(user.UnknownUserError(`x`).Error())", "stderr: user: unknown user x\n")
	n.want("// static int twice(int n) { return 2*n; }\nimport \"C\"\n%%\nprintln(C.twice(4))", "stderr: 8\n")
}

func TestMisspeltImportWithNoNetwork(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{Env: []string{"GOMODCACHE=" + t.TempDir()}})
	n.fail(`import "fmtt"`, engine.CompileError, "line 1: there is no package fmtt\n")
	n.fail(`import "gridbook/solvers/jock"`, engine.CompileError, "line 1: there is no package gridbook/solvers/jock\n")
}
