package export

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func code(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Code, Source: source} }

// exportSources exports to a new folder, and returns the pages' paths.
func exportSources(t testing.TB, sources []Source, options Options) []string {
	t.Helper()
	testenv.Assets(t)
	options.Out, options.Run.Engine.Library = t.TempDir(), testenv.Library(t)
	if options.Jobs == 0 {
		options.Jobs = 2
	}
	report, err := Export(t.Context(), sources, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range report.Warnings {
		t.Errorf("warning: %s", warning)
	}
	return report.Pages
}

func exportFolder(t testing.TB, dir string, options Options) []string {
	t.Helper()
	sources, err := Load([]string{dir}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return exportSources(t, sources, options)
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// withEmbedded returns a page followed by the files that it holds as data URLs.
func withEmbedded(t *testing.T, path string) []byte {
	t.Helper()
	all := read(t, path)
	for _, m := range regexp.MustCompile(`;base64,([^"]+)"`).FindAllSubmatch(all, -1) {
		file, _ := base64.StdEncoding.AppendDecode(nil, bytes.ReplaceAll(m[1], []byte("&#43;"), []byte("+")))
		all = append(all, file...)
	}
	return all
}

func TestNoStudentPageHoldsASolution(t *testing.T) {
	secret := ipynb.Bundle{"image/svg+xml": "<svg>swordfish</svg>"}
	nb := ipynb.New(
		ipynb.Cell{Type: ipynb.Markdown, Attachments: map[string]ipynb.Bundle{"a.svg": secret},
			Source: "# Title\n<!-- BEGIN SOLUTION -->\n## swordfish\n" +
				"swordfish ![](attachment:a.svg)\n<!-- END SOLUTION -->"},
		code("func word() string {\n\t// BEGIN SOLUTION\n\treturn \"swordfish\"\n\t// END SOLUTION\n}"),
		ipynb.Cell{Type: ipynb.Code, Source: "%%\nfmt.Println(word())",
			Metadata: map[string]any{"tags": []any{"raises-exception"}},
			Outputs:  []ipynb.Output{{Type: ipynb.DisplayData, Data: secret}}},
	)
	nb.Name = "a.ipynb"
	for _, e := range []edition.Edition{edition.Teacher, edition.Student} {
		for _, noRun := range []bool{false, true} {
			sources := []Source{{Notebook: nb, Dir: t.TempDir()}}
			for _, path := range exportSources(t, sources, Options{Edition: e, NoRun: noRun}) {
				page := withEmbedded(t, path)
				if holds := bytes.Contains(page, []byte("swordfish")); holds != (e == edition.Teacher) {
					t.Errorf("%s edition, NoRun %v: whether %s holds the solution is %v",
						e, noRun, filepath.Base(path), holds)
				}
				if filepath.Base(path) == "a.html" && !bytes.Contains(page, []byte(`"outputs": []`)) {
					t.Errorf("%s edition, NoRun %v: the page offers no notebook without outputs", e, noRun)
				}
			}
		}
	}
}

func TestQueues(t *testing.T) {
	var sources []Source
	for _, source := range []string{
		`os.WriteFile("a", nil, 0o644)`,
		"import (\n\t\"fmt\"\n\t\"gridbook/charts\"\n)\nvar pos = chaos.Level",
		"!touch a",
		`import "example.com/mine/store"`,
		"%%\nfmt.Println(1)",
		"%%writefile a",
		"import (\n\tfiles \"os\"\n)",
		"import (\n\t\"io\"\n\t\"os\"\n)\nfunc main() { io.Copy(os.Stdout, os.Stdin) } // not os.Create",
		"import \"os\"\nfunc save() { os.Create(os.Args[0]) }",
	} {
		sources = append(sources, Source{Notebook: ipynb.New(code(source)), Handout: new(handout.Handout)})
	}
	if diff := cmp.Diff([][]int{{0, 2, 3, 5, 6, 8}, {1}, {4}, {7}}, queues(sources, 2)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := queues(sources, 1); len(got) != 1 || !slices.IsSorted(got[0]) {
		t.Errorf("with one job the queues are %v", got)
	}
}

// offeredZip returns the archive that a page offers to download.
func offeredZip(t *testing.T, path string) *zip.Reader {
	t.Helper()
	link := regexp.MustCompile(`download="[^"]*\.zip"[^>]*base64,([^"]*)`).FindSubmatch(read(t, path))
	if link == nil {
		t.Fatalf("%s offers no zip", path)
	}
	data, _ := base64.StdEncoding.DecodeString(html.UnescapeString(string(link[1])))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestThePageOffersItsHandoutAsAZip(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"a.md":       frontMatter + "[Start here](starter.go)\n\n```go\nos.ReadFile(\"one.in\")\n```",
		"starter.go": "package p\n// BEGIN SOLUTION\nvar swordfish int\n// END SOLUTION\n",
		"one.in":     "1",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, e := range []edition.Edition{edition.Teacher, edition.Student} {
		path := exportFolder(t, dir, Options{Edition: e, NoRun: true})[0]
		archive := offeredZip(t, path)
		if err := fstest.TestFS(archive, "a/a.ipynb", "a/one.in", "a/starter.go"); err != nil {
			t.Error(err)
		}
		zipped, _ := fs.ReadFile(archive, "a/starter.go")
		for what, text := range map[string][]byte{"zip": zipped, "link": withEmbedded(t, path)} {
			if holds := bytes.Contains(text, []byte("swordfish")); holds != (e == edition.Teacher) {
				t.Errorf("%s: whether the %s holds the solution is %v", e, what, holds)
			}
		}
		if marked := page.EditionOf(read(t, path)); marked != e {
			t.Errorf("%s: the page is marked as %q", e, marked)
		}
	}
}

func TestAnInterruptWhileRenderingWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := Options{Out: filepath.Join(t.TempDir(), "site"), Edition: edition.Teacher, NoRun: true, Jobs: 1}
	options.Progress = func(string, int) { cancel() } // the only step is the page
	nb := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "# Title"})
	_, err := Export(ctx, []Source{{Notebook: nb, Dir: t.TempDir()}}, options)
	if _, missing := os.Stat(options.Out); !errors.Is(err, context.Canceled) || missing == nil {
		t.Errorf("got %v, and of the folder: %v", err, missing)
	}
}

func TestExportsIntoOneFolderAtOnce(t *testing.T) {
	options := Options{Out: t.TempDir(), Edition: edition.Student, NoRun: true, Jobs: 1}
	options.Run.Engine.Library = testenv.Library(t)
	var sources []Source
	for i := range 20 {
		nb := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "# Title"})
		nb.Name = fmt.Sprint(i, ".ipynb")
		sources = append(sources, Source{Notebook: nb, Dir: t.TempDir()})
	}
	var exports sync.WaitGroup
	for first := range 8 {
		exports.Go(func() {
			if _, err := Export(t.Context(), sources[2*first:], options); err != nil {
				t.Error(err)
			}
		})
	}
	exports.Wait()
}

// BenchmarkManyNotebooks shows that time grows in step with the number of notebooks.
func BenchmarkManyNotebooks(b *testing.B) {
	for _, n := range []int{50, 500} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			dir := b.TempDir()
			for i := range n {
				data, _ := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: fmt.Sprint("# Lesson ", i)}).Marshal()
				if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".ipynb")), data, 0o644); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				exportFolder(b, dir, Options{Edition: edition.Student})
			}
		})
	}
}

// BenchmarkUnchanged exports the course with every cell's program in the cache.
func BenchmarkUnchanged(b *testing.B) {
	course := filepath.Join(testenv.Root(), "notebooks")
	options := Options{Edition: edition.Teacher}
	exportFolder(b, course, options)
	for b.Loop() {
		exportFolder(b, course, options)
	}
}
