package page_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

var update = flag.Bool("update", false, "rewrite the expected HTML")

func prose(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Markdown, Source: source} }

func render(t testing.TB, cells ...ipynb.Cell) *page.Lesson {
	t.Helper()
	notebooks := page.Catalogue{}
	for _, name := range []string{"a.ipynb", "other one.ipynb", "next.md", "week2/last.ipynb"} {
		notebooks.Add(name)
	}
	lesson, err := page.Render(t.Context(), newNotebook(cells...), page.Options{Dir: "testdata", Notebooks: notebooks})
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

// afterTitle returns the HTML of a cell that follows a title.
func afterTitle(t *testing.T, c ipynb.Cell) string {
	t.Helper()
	lesson := render(t, prose("# The title of this page is in English"), c)
	_, html, _ := strings.Cut(string(lesson.Body), "</div>")
	return strings.Join(append([]string{html}, lesson.Warnings...), "\n")
}

func TestMarkdown(t *testing.T) {
	const file = "testdata/markdown.txtar"
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		in, want := archive.Files[i], &archive.Files[i+1]
		c := prose(string(in.Data))
		c.Attachments = map[string]ipynb.Bundle{"a b.png": {"image/png": "aGk=\n"}}
		got := afterTitle(t, c) + "\n"
		if *update {
			want.Data = []byte(got)
		}
		if diff := cmp.Diff(string(want.Data), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", in.Name, diff)
		}
	}
	if *update {
		if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOutputs(t *testing.T) {
	for _, c := range []struct {
		data ipynb.Bundle
		want string
	}{
		{ipynb.Bundle{"text/plain": "<b>"}, "<samp>&lt;b&gt;</samp>"},
		{ipynb.Bundle{"text/plain": "x", "text/html": "</div></main><table><td>1"},
			`<div class="rich"><div class="scroll" tabindex="0">` +
				`<table><tbody><tr><td>1</td></tr></tbody></table></div></div>`},
		{ipynb.Bundle{"text/html": "<title>t</title><script>a < b</script>"},
			`<div class="rich"><script>a < b</script></div>`},
		{ipynb.Bundle{"text/html": `<script src="https://example.com/a.js"></script>`},
			"cell 2: an output loads https://example.com/a.js"},
		{ipynb.Bundle{"text/markdown": "*a*"}, "<em>a</em>"},
		{ipynb.Bundle{"text/latex": `$\displaystyle x$`}, `display="">\displaystyle x</gridbook-math>`},
		{ipynb.Bundle{"text/latex": `x^2`}, `display="">x^2</gridbook-math>`},
		{ipynb.Bundle{"text/latex": `let $x$ be`}, `let <gridbook-math data-needs="math">x</gridbook-math> be`},
		{ipynb.Bundle{"text/plain": "<Figure>", "image/png": "aG\nk="},
			`src="data:image/png;base64,aGk=" alt="&lt;Figure&gt;"`},
		{ipynb.Bundle{"image/svg+xml": "<svg/>"}, `src="data:image/svg+xml;base64,PHN2ZyB4bWxucz0i`},
		{ipynb.Bundle{"application/json": []any{"<"}}, "[\n  &#34;&lt;&#34;\n]"},
		{ipynb.Bundle{"application/javascript": "f('</script>')"}, `data-source="f(&#39;&lt;/script&gt;&#39;)"`},
		{ipynb.Bundle{"text/vnd.mermaid": "pie"}, `<gridbook-diagram data-needs="diagram">`},
		{ipynb.Bundle{"text/latex": `\[x\\[2pt]y\]`}, `display="">x\\[2pt]y</gridbook-math>`},
		{ipynb.Bundle{"text/html": `<b>\(x\) \$5</b>`}, `<b><gridbook-math data-needs="math">x</gridbook-math> $5</b>`},
		{ipynb.Bundle{"text/html": `<p class="mathjax_ignore">$x$<p><code>$y$`}, `$x$</p><p><code>$y$</code>`},
		{ipynb.Bundle{"application/pdf": "aGk="},
			"cell 2: an output is left out, as a page cannot show application/pdf"},
		{ipynb.Bundle{"application/pdf": "aGk=", "text/plain": "a"}, "cell 2: an output is shown as plain text"},
	} {
		cell := ipynb.Cell{Type: ipynb.Code, Outputs: []ipynb.Output{{Type: ipynb.DisplayData, Data: c.data}}}
		if got := afterTitle(t, cell); !strings.Contains(got, c.want) {
			t.Errorf("%v:\n got %s\nwant %s", c.data, got, c.want)
		}
	}
}

func TestLanguages(t *testing.T) {
	const english, hebrew = "The board", "זהו לוח של Go"
	for tag, want := range map[string]struct{ language, leftToTheBrowser string }{
		"": {"en ltr", hebrew}, "pt_BR": {"pt-BR ltr", hebrew}, "he": {"he rtl", english}, "fa-IR": {"fa-IR rtl", english},
	} {
		nb := ipynb.New(prose(english + "\n\n" + hebrew))
		l, err := page.Render(t.Context(), nb, page.Options{Language: tag})
		if err != nil {
			t.Fatal(err)
		}
		body := string(l.Body)
		if got := l.Language.Tag + " " + l.Language.Dir; got != want.language ||
			strings.Count(body, "dir=") != 1 || !strings.Contains(body, `<p dir="auto">`+want.leftToTheBrowser) {
			t.Errorf("%q: got %s, and %s", tag, got, body)
		}
	}
}

func TestWhatTheIndexShows(t *testing.T) {
	figure := func(name string, tags ...any) ipynb.Cell {
		data := ipynb.Bundle{"text/html": "<gridbook-figure>" + name + "</gridbook-figure>"}
		return ipynb.Cell{Type: ipynb.Code, Metadata: map[string]any{"tags": tags},
			Outputs: []ipynb.Output{{Type: ipynb.DisplayData, Data: data}}}
	}
	l := render(t, prose("## A *title*\n> **Note.** Not this.\n\nThe [blurb](#x) has `code`."), figure("first"),
		figure("chosen", "thumbnail", "remove-cell"))
	got := []string{l.Title, string(l.Blurb), string(l.Picture)}
	want := []string{"A title", "The blurb has <code>code</code>.",
		`<gridbook-figure thumbnail="">chosen</gridbook-figure>`}
	if diff := cmp.Diff(want, got); diff != "" || strings.Contains(string(l.Body), "chosen") {
		t.Errorf("(-want +got):\n%s\nbody: %s", diff, l.Body)
	}
	if l := render(t, figure("first"), figure("second")); l.Title != "a" ||
		!strings.Contains(string(l.Picture), "first") {
		t.Errorf("with no heading and no tag, got the title %q and the picture %q", l.Title, l.Picture)
	}
}

func TestOddNamesMakeWorkingLinks(t *testing.T) {
	l := render(t, prose("# Title\n## Step 1: 100% sure"))
	l.Name = "week: 1 #2?.html"
	site := page.Site{Lessons: []*page.Lesson{l}, Runtime: func(string) (string, error) { return "", nil }}
	files, err := site.Pages()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{`<li><a href="#Step-1:-100%25-sure">`, `href="./week:%201%20%232%3F.html"`} {
		if !strings.Contains(string(files[i].Data), want) {
			t.Errorf("%s lacks %s", files[i].Name, want)
		}
	}
}
