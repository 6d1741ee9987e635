package export

import (
	"bytes"
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func code(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Code, Source: source} }

// exportSources exports to a new folder, and returns the pages' paths.
func exportSources(t testing.TB, sources []Source, options Options) []string {
	t.Helper()
	testenv.Assets(t)
	options.Out, options.Run.Engine.Library = t.TempDir(), testenv.Root()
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
			Source: "# Title\n<!-- BEGIN SOLUTION -->\n## swordfish\nswordfish ![](attachment:a.svg)\n<!-- END SOLUTION -->"},
		code("func word() string {\n\t// BEGIN SOLUTION\n\treturn \"swordfish\"\n\t// END SOLUTION\n}"),
		ipynb.Cell{Type: ipynb.Code, Source: "%%\nfmt.Println(word())", Metadata: map[string]any{"tags": []any{"raises-exception"}},
			Outputs: []ipynb.Output{{Type: ipynb.DisplayData, Data: secret}}},
	)
	nb.Name = "a.ipynb"
	for _, e := range []edition.Edition{edition.Teacher, edition.Student} {
		for _, noRun := range []bool{false, true} {
			for _, path := range exportSources(t, []Source{{nb, t.TempDir()}}, Options{Edition: e, NoRun: noRun}) {
				page := withEmbedded(t, path)
				if holds := bytes.Contains(page, []byte("swordfish")); holds != (e == edition.Teacher) {
					t.Errorf("%s edition, NoRun %v: whether %s holds the solution is %v", e, noRun, filepath.Base(path), holds)
				}
				if filepath.Base(path) == "a.html" && !bytes.Contains(page, []byte(`"outputs": []`)) {
					t.Errorf("%s edition, NoRun %v: the page offers no notebook without outputs", e, noRun)
				}
			}
		}
	}
}

func TestLanes(t *testing.T) {
	var sources []Source
	for _, source := range []string{
		`os.WriteFile("a", nil, 0o644)`,
		"import (\n\t\"fmt\"\n\t\"gridbook/charts\"\n)\nvar pos = chaos.Level",
		"!touch a",
		`import "example.com/mine/store"`,
		"%%\nfmt.Println(1)",
		"%%writefile a",
		"import (\n\tfiles \"os\"\n)",
	} {
		sources = append(sources, Source{Notebook: ipynb.New(code(source))})
	}
	if diff := cmp.Diff([][]int{{0, 2, 3, 5, 6}, {1}, {4}}, lanes(sources, 2)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := lanes(sources, 1); len(got) != 1 || !slices.IsSorted(got[0]) {
		t.Errorf("with one job the lanes are %v", got)
	}
}

func TestNamesSortAsPeopleCount(t *testing.T) {
	want := []string{"01-a", "2-b", "10-c", "week", "week2", "Week10", "week10b"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, compareNames); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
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
