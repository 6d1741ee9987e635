package assets

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gridbook/internal/dev/testenv"
)

func TestNeedsReadsOnlyElements(t *testing.T) {
	html := `<p>&lt;gridbook-math data-needs="math"&gt;</p>
		<gridbook-explorer id=a data-needs="explorer echarts unknown"><gridbook-figure data-needs="echarts">`
	if got := Needs(html); !slices.Equal(got, []string{"echarts", "explorer"}) {
		t.Errorf("got %q", got)
	}
}

func TestLinkRefusesWhatItCannotKeepTrue(t *testing.T) {
	for source, want := range map[string]string{
		`import { b } from "./a.js";`:   "./a.js does not export b",
		`import "./main.js";`:           "import cycle",
		`import "./gone.js";`:           "gone.js",
		`import * as a from "./a.js";`:  "expected a named import",
		`import { a } from "package";`:  "expected a named import",
		`export default 1;`:             "expected a named import or an exported declaration",
		`export let changesLater = 1;`:  "expected a named import or an exported declaration",
		`export { a } from "./a.js";  `: "expected a named import or an exported declaration",
	} {
		files := fstest.MapFS{"main.js": {Data: []byte(source)}, "a.js": {Data: []byte("export const a = 1;")}}
		if _, err := link(files, nil, "main.js"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

// tinyLibrary writes a module that has the least of all that a store reads.
func tinyLibrary(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "mon dépôt")
	for name, content := range map[string]string{
		"go.mod":                         "module gridbook\n\ngo 1.26.0\n",
		"solvers/word.go":                "package solvers\n\nconst Word = \"first\"\n",
		"unused/unused.go":               "package unused\n",
		"internal/web/wasm/main.go":      "package main\n\nimport \"gridbook/solvers\"\n\nfunc main() { println(solvers.Word) }\n",
		"internal/web/wasm/worker.js":    "",
		"internal/web/runtime/styled.js": "",
		"internal/web/runtime/packed.js": "",
		"internal/web/figure/main.js":    "",
		"internal/web/math/main.js":      "",
		"internal/web/explorer/main.js":  "import { wasm } from \"../runtime/payload.js\";\nalert('</script><!--');",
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
		must(t, err)
		return html
	}
	builds := func() []string {
		paths, _ := filepath.Glob(filepath.Join(os.Getenv("GRIDBOOK_CACHE"), "assets", "wasm", "*"))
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
	if _, err := New(library).Inline(t.Context(), "explorer"); err == nil || !strings.Contains(err.Error(), "word.go:1") {
		t.Errorf("for a broken solver: %v", err)
	}
}

func TestPreparedCacheIsEnoughToInstall(t *testing.T) {
	testenv.Assets(t)
	t.Setenv("GRIDBOOK_CACHE", t.TempDir())
	library, dir := tinyLibrary(t), filepath.Join(t.TempDir(), "kernels", "gridbook")
	store := New(library)
	must(t, store.Check()) // So that nothing below is downloaded.
	must(t, store.Prepare(t.Context()))
	t.Setenv("GRIDBOOK_ASSETS", "")
	must(t, store.Check())
	if Installed(dir) {
		t.Error("an empty folder counts as installed")
	}
	must(t, New(library).Install(t.Context(), dir))
	_, figure := os.Stat(filepath.Join(dir, "gridbook-echarts.js"))
	_, explorer := os.Stat(filepath.Join(dir, "gridbook-explorer.js"))
	if err := errors.Join(figure, explorer); err != nil || !Installed(dir) {
		t.Errorf("after Install: %v", err)
	}
}
