package page_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

func newNotebook(cells ...ipynb.Cell) *ipynb.Notebook {
	nb := ipynb.New(cells...)
	nb.Name = "a.ipynb"
	return nb
}

func TestEqualHeadingsCostNoMoreThanOthers(t *testing.T) {
	allocations := func(format string) float64 {
		var source strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&source, format, i)
		}
		return testing.AllocsPerRun(1, func() { render(t, prose(source.String())) })
	}
	if equal, distinct := allocations("## Step <!-- %d -->\n"),
		allocations("## Step %d <!-- -->\n"); equal > 2*distinct {
		t.Errorf("equal headings take %.0f allocations, and distinct ones %.0f", equal, distinct)
	}
}

func TestAPageDoesNotGrowWithTheSite(t *testing.T) {
	lesson := render(t, prose("# A lesson"))
	middlePage := func(lessons int) string {
		site := page.Site{Runtime: func(string) (string, error) { return "", nil }}
		for i := range lessons {
			l := *lesson
			l.Name = fmt.Sprintf("%03d.html", i)
			site.Lessons = append(site.Lessons, &l)
		}
		files, err := site.Pages()
		if err != nil {
			t.Fatal(err)
		}
		if listed := bytes.Count(files[lessons].Data, []byte(`<li class="card"`)); listed != lessons {
			t.Errorf("the index lists %d of %d lessons", listed, lessons)
		}
		return string(files[lessons/2].Data)
	}
	if small, large := middlePage(50), middlePage(100); len(large) != len(small) ||
		!strings.Contains(large, "051.html") {
		t.Errorf("a page has %d bytes in a site of 50, and %d in one of 100", len(small), len(large))
	}
}

func TestMarkdownThatSwellsIsRefused(t *testing.T) {
	table := func(columns, rows int, row string) string {
		return strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + strings.Repeat(row+"\n",
			rows)
	}
	for _, c := range []struct {
		cells []ipynb.Cell
		want  string
	}{
		{[]ipynb.Cell{prose("$$\nx\n$$\n\n" + table(2000, 2000, "|x|"))}, "cell 1, line 5: with this table"},
		{[]ipynb.Cell{prose(table(300, 200, "x")), prose(table(300, 200, "x"))}, "cell 2, line 1: with this table"},
		{[]ipynb.Cell{prose("[x]: " + strings.Repeat("a", 10_000) + "\n\n" + strings.Repeat("[x] ", 1000))}, "100 times"},
	} {
		if _, err := page.Render(t.Context(), newNotebook(c.cells...),
			page.Options{}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got the error %v, want %q", err, c.want)
		}
	}
	if body := render(t, prose(table(2000, 2, "|x|"))).Body; strings.Count(string(body), "<td>") != 4000 {
		t.Error("a wide table of a few short rows is not filled in")
	}
}

func TestAFileIsEmbeddedOnce(t *testing.T) {
	const size = 300_000
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "big.in"), make([]byte, size), 0o644); err != nil {
		t.Fatal(err)
	}
	nb := newNotebook(prose(strings.Repeat("[data](big.in) ", 5)), prose(strings.Repeat("[data](./big.in) ", 5)))
	lesson, err := page.Render(t.Context(), nb, page.Options{Dir: dir})
	if err != nil || len(lesson.Body) < size || len(lesson.Body) > 2*size {
		t.Fatalf("got %v, or a page whose size does not fit one copy of the file", err)
	}
}

// whenWritten is metadata that is called as Render makes the page's download.
type whenWritten func()

func (f whenWritten) MarshalJSON() ([]byte, error) {
	f()
	return []byte("null"), nil
}

func TestRenderingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	release := make(chan struct{})
	defer close(release)
	nb := newNotebook(prose("a"))
	nb.Metadata["stuck"] = whenWritten(func() {
		cancel()
		<-release
	})
	if _, err := page.Render(ctx, nb, page.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

// BenchmarkGrowth renders two sizes of each shape. The times should be as 1 to 10.
func BenchmarkGrowth(b *testing.B) {
	for name, line := range map[string]string{"headings": "## Step\n", "formulas": "$x$ ", "links": "[a](board.in)\n"} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					render(b, prose(strings.Repeat(line, n)))
				}
			})
		}
	}
}
