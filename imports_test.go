package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// contest knows no problem, and serves both cells and gridbook. It is not internal, because
// a cell must be able to name the type of a value that it keeps.
const contest = "kernel_ext/exercise/contest"

// layers lists the packages from the bottom up. A package belongs to the entry
// nearest above its folder, and imports only that entry and those of lower layers.
var layers = [][]string{
	{"internal/lazy"},
	{"internal/text", "internal/trace/wire", "internal/stamp", "internal/host/safefile", "internal/display", "internal/values"},
	{"internal/cell", contest},
	{"internal/trace"},
	{"solvers", "internal/host/cache", "internal/notebook/ipynb", "internal/check"},
	{"charts", "internal/problem/solve", "internal/problem/shrink", "internal/host", "internal/notebook"},
	{"internal/problem/contests", "internal/engine", "internal/assets", "internal/cell/complete"},
	{"internal/notebook/trial"},
	{"internal/explorer", "internal/notebook/runner", "internal/notebook/handout", "internal/page", "internal/judge"},
	{"internal/notebook/standin", "kernel_ext", "internal/problem", "internal/jupyter", "internal/live"},
	{"internal/jupyter/lab", "internal/export", "internal/grade"},
	{"internal/cli"},
	{"."},
	{"internal/dev"},
}

// apart lists what packages never reach, directly or through any other package,
// be it gridbook's, a library's or Go's own.
var apart = []struct {
	why         string
	from, reach []string
}{
	{
		"running notebooks knows nothing of the problems",
		[]string{"internal/cell", "internal/engine", "internal/jupyter", "internal/export", "internal/assets"},
		[]string{"solvers", "charts", "kernel_ext"},
	},
	{
		"every cell links the library, and both kernels show the same output",
		[]string{"solvers", "charts", "kernel_ext"},
		[]string{"internal/assets", "internal/host/cache", "internal/engine", "net/http"},
	},
	{"solvers and charts show nothing themselves", []string{"solvers", "charts"}, []string{"internal/display/pipe"}},
	{"the dialect starts no processes", []string{"internal/cell"}, []string{"internal/engine/proc", "internal/host"}},
}

func TestImportsPointDown(t *testing.T) {
	graph := importGraph(t)
	for pkg, imports := range graph {
		layer, entry := place(pkg)
		if layer < 0 {
			t.Errorf("%s is in no layer", pkg)
			continue
		}
		for _, imported := range imports {
			if _, ours := graph[imported]; !ours {
				continue
			}
			if l, e := place(imported); e != entry && l >= layer {
				t.Errorf("%s imports %s, which is not in a lower layer", pkg, imported)
			}
		}
	}
}

func TestTopFoldersDoNotImportEachOther(t *testing.T) {
	top := func(pkg string) string {
		rest, internal := strings.CutPrefix(pkg, "internal/")
		if !internal {
			return ""
		}
		folder, _, _ := strings.Cut(rest, "/")
		return folder
	}
	imports := map[[2]string]string{}
	for pkg, paths := range importGraph(t) {
		for _, imported := range paths {
			if from, to := top(pkg), top(imported); from != "" && to != "" && from != to {
				imports[[2]string{from, to}] = pkg + " imports " + imported
			}
		}
	}
	for pair, one := range imports {
		if back, found := imports[[2]string{pair[1], pair[0]}]; found && pair[0] < pair[1] {
			t.Errorf("%s, and %s", one, back)
		}
	}
}

func TestPackagesKeptApart(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.ReplaceAll(string(out), "gridbook/", "")) {
		packages := strings.Fields(line)
		for _, rule := range apart {
			for _, reached := range packages[1:] {
				if under(packages[0], rule.from...) && under(reached, rule.reach...) && reached != contest {
					t.Errorf("%s reaches %s, but %s", packages[0], reached, rule.why)
				}
			}
		}
	}
}

// These do reach package os, through fmt, go-echarts or go/build. Their own code must not use it.
func TestPurePackagesOpenNoFiles(t *testing.T) {
	for pkg, imports := range importGraph(t) {
		pure := under(pkg, "solvers", "charts") || pkg == "internal/cell"
		if pure && slices.ContainsFunc(imports, func(imported string) bool { return under(imported, "os") }) {
			t.Errorf("%s imports os or a package below it", pkg)
		}
	}
}

func place(pkg string) (layer int, entry string) {
	layer = -1
	for i, entries := range layers {
		for _, e := range entries {
			if under(pkg, e) && len(e) > len(entry) {
				layer, entry = i, e
			}
		}
	}
	return layer, entry
}

func under(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		return pkg == root || strings.HasPrefix(pkg, root+"/")
	})
}

// importGraph returns what each package imports on any platform, tests aside.
// Paths within the module lack its name.
func importGraph(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	for name, data := range checkoutFiles(t, ".go") {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, data, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		imports := graph[path.Dir(name)]
		for _, spec := range file.Imports {
			imports = append(imports, strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "gridbook/"))
		}
		slices.Sort(imports)
		graph[path.Dir(name)] = slices.Compact(imports)
	}
	return graph
}

// checkoutFiles returns the project's files that have the given extension.
func checkoutFiles(t *testing.T, ext string) map[string][]byte {
	files := map[string][]byte{}
	root := os.DirFS(".")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." &&
			(entry.Name()[0] == '.' || under(entry.Name(), "testdata", "dist", "site")):
			return fs.SkipDir
		case name == "docs/examples": // Lessons, and not pages of the manual: internal/dev/example tests them.
			return fs.SkipDir
		case path.Ext(name) == ext:
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d %s files: %v", len(files), ext, err)
	}
	return files
}
