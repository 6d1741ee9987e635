package assets

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
)

func TestNeedsReadsOnlyElements(t *testing.T) {
	html := `<p>&lt;gridbook-math data-needs="math"&gt;</p>
		<gridbook-explorer id=a data-needs="explorer echarts unknown"><gridbook-figure data-needs="echarts">`
	if got := Needs(html); !slices.Equal(got, []string{"echarts", "explorer"}) {
		t.Errorf("got %q", got)
	}
}

func TestBundleNamesWhatItCannotImport(t *testing.T) {
	library := tinyLibrary(t)
	write(t, filepath.Join(library, "internal/web/a.js"), "export const a = 1;")
	for source, want := range map[string]string{
		`import { b } from "./a.js"; b();`: `main.js:1: No matching export in "web:web/a.js" for import "b"`,
		`import "./gone.js";`:              "gone.js",
		`import "left-pad";`:               "main.js:1: left-pad is not a module in packages.json",
		`import "./gone.js?worker";`:       "gone.js",
	} {
		write(t, filepath.Join(library, "internal/web/main.js"), source)
		_, err := New(library).bundle(t.Context(), nil, "web/main.js")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestBundleHoldsAndCreditsOnlyWhatIsImported(t *testing.T) {
	testenv.Assets(t)
	library := tinyLibrary(t)
	write(t, filepath.Join(library, "internal/web/main.js"), `import code from "./w.js?worker"; alert(code);`)
	write(t, filepath.Join(library, "internal/web/w.js"),
		`import { WASI } from "@bjorn3/browser_wasi_shim"; new WASI();`)
	b, err := New(library).bundle(t.Context(), nil, "web/main.js")
	testenv.Must(t, err)
	if b.Credits != findPackage("@bjorn3/browser_wasi_shim").credit() || !strings.Contains(b.Script, "fd_write") {
		t.Errorf("got credits %q, and the script %.200q", b.Credits, b.Script)
	}
}

func TestWithoutMathJaxFormulasStayAsTeX(t *testing.T) {
	bareMachine(t)
	cdn, _ := fakeCDN(t, "")
	store := &Store{library: testenv.Root(), cdn: cdn}
	html, err := store.Inline(t.Context(), "math")
	testenv.Must(t, err)
	if warnings := store.Warnings(); html != "" || len(warnings) != 1 || !strings.Contains(warnings[0], "stay as TeX") {
		t.Errorf("got %.100q, and the warnings %q", html, warnings)
	}
}

// tinyLibrary writes a module that has the least of all that a store reads.
func tinyLibrary(t *testing.T) string {
	const main = `package main; import "gridbook/solvers"; func main() { println(solvers.Word) }`
	dir := filepath.Join(t.TempDir(), "mon dépôt")
	for _, p := range parts {
		write(t, filepath.Join(dir, "internal", p.folder, "main.js"), "")
	}
	for name, content := range map[string]string{
		"go.mod":                         "module gridbook\n\ngo 1.26.0\n",
		"solvers/word.go":                "package solvers\n\nconst Word = \"first\"\n",
		"unused/unused.go":               "package unused\n",
		"internal/problem/wasm/main.go":  main,
		"internal/web/runtime/worker.js": "",
		"internal/web/runtime/styled.js": "",
		"internal/web/runtime/packed.js": "",
		"internal/web/explorer/main.js":  "alert('</script><!--');",
	} {
		write(t, filepath.Join(dir, name), content)
	}
	return dir
}

func TestWasmIsRepeatableAndFollowsItsSource(t *testing.T) {
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	inline := func(library string) string {
		t.Helper()
		html, err := New(library).Inline(t.Context(), "explorer")
		testenv.Must(t, err)
		return html
	}
	builds := func() []string {
		paths, _ := filepath.Glob(filepath.Join(os.Getenv("GRIDBOOK_CACHE"), "builds", "solvers", "*"))
		return paths
	}
	library := tinyLibrary(t)
	first := inline(library)
	if strings.Count(first, "</script") != 1 || strings.Contains(first, "<!--") {
		t.Error("a string in a module can end the script element")
	}

	write(t, builds()[0], "cut short")
	if inline(tinyLibrary(t)) != first {
		t.Error("a build in another folder, over a damaged cache, gave other bytes")
	}
	write(t, filepath.Join(library, "unused", "unused.go"), "package unused // edited\n")
	if inline(library) != first || len(builds()) != 1 {
		t.Errorf("an edit to a package that is not imported led to builds %q", builds())
	}
	write(t, filepath.Join(library, "solvers", "word.go"), "package solvers\n\nconst Word = \"second\"\n")
	if inline(library) == first {
		t.Error("an edit to a solver had no effect")
	}
	write(t, filepath.Join(library, "solvers", "word.go"), "no Go")
	_, err := New(library).Inline(t.Context(), "explorer")
	if err == nil || !strings.Contains(err.Error(), "word.go:1") {
		t.Errorf("for a broken solver: %v", err)
	}
}

func TestPreparedCacheIsEnoughToInstall(t *testing.T) {
	testenv.Assets(t)
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	library, dir := tinyLibrary(t), filepath.Join(t.TempDir(), "kernels", "gridbook")
	store := New(library)
	testenv.Must(t, store.Check()) // So that nothing below is downloaded.
	testenv.Must(t, store.Prepare(t.Context()))
	t.Setenv("GRIDBOOK_ASSETS", "")
	testenv.Must(t, store.Check())
	if Installed(dir) {
		t.Error("an empty folder counts as installed")
	}
	testenv.Must(t, New(library).Install(t.Context(), dir))
	_, figure := os.Stat(filepath.Join(dir, "gridbook-echarts.js"))
	_, explorer := os.Stat(filepath.Join(dir, "gridbook-explorer.js"))
	if err := errors.Join(figure, explorer); err != nil || !Installed(dir) {
		t.Errorf("after Install: %v", err)
	}
}
