package export

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

const maxPageSize = 4_500_000

// inspect opens a page from its file and checks what every page promises. The
// browser also fails the test on a console error or a network request.
func inspect(t *testing.T, b *browser.Browser, path string) (figures int) {
	t.Helper()
	if size := len(read(t, path)); size > maxPageSize {
		t.Errorf("the page is %d bytes, more than %d", size, maxPageSize)
	}
	p := b.Open(t, path)
	figures = p.Drawn()
	p.Until(`() => [...document.querySelectorAll("gridbook-explorer")]
		.every(e => e.dataset.state || void e.scrollIntoView())`)
	expect(t, p, "explorers that failed", "", `() =>
		document.querySelector("gridbook-explorer:not([data-state=ready])")?.outerHTML.slice(-300) ?? ""`)
	expect(t, p, "maths that is not set", "", `() =>
		document.querySelector("gridbook-math:not([data-state=drawn])")?.outerHTML ?? ""`)
	expect(t, p, "links to nowhere", "", `() => [...document.querySelectorAll('a[href^="#"]')]
		.filter(a => !document.getElementById(decodeURIComponent(a.hash.slice(1)))).map(a => a.hash).join()`)
	expect(t, p, "broken pictures", "0", `() => [...document.images].filter(i => !i.naturalWidth).length`)

	p.Run(`() => document.querySelectorAll("main details:not(.gridbook-data, gridbook-explorer *)")
		.forEach(d => d.open = true)`)
	p.Axe()
	p.SetDark(true)
	p.Resize(375, 700)
	p.Until(`() => document.documentElement.dataset.theme === "dark"`)
	p.Run(`() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))`)
	p.Axe()
	expect(t, p, "pixels of sideways scroll", "0", `() =>
		document.documentElement.scrollWidth - document.documentElement.clientWidth`)
	return figures
}

func expect(t *testing.T, p *browser.Page, what, want, js string) {
	t.Helper()
	if got := p.Run(js); got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestTheCourse(t *testing.T) {
	course := filepath.Join(testenv.Root(), "notebooks")
	pages := exportFolder(t, course, Options{Edition: edition.Teacher})

	t.Run("same bytes again", func(t *testing.T) {
		for i, again := range exportFolder(t, course, Options{Edition: edition.Teacher, Jobs: 1}) {
			if !bytes.Equal(read(t, pages[i]), read(t, again)) {
				t.Errorf("two exports of %s differ", filepath.Base(again))
			}
		}
	})
	t.Run("in Chromium", func(t *testing.T) {
		b := browser.Start(t)
		for _, path := range pages {
			t.Run(filepath.Base(path), func(t *testing.T) {
				want := 1
				if filepath.Base(path) == "index.html" {
					want = len(pages) - 1
				}
				if figures := inspect(t, b, path); figures < want {
					t.Errorf("%d figures are drawn, want at least %d", figures, want)
				}
			})
		}
	})
}

const wordsCell = `%%
p := crossword.MustParse("3 12 2\n............\n############\n......######\n</script><b> __f__x")
words := strings.Join(p.Words(), " ")
fmt.Println(words)
display.Table([]string{"first", "second"}, [][]string{p.Words()})
display.Chart(charts.CrosswordGraph(p.Empty()).Titled(words, words))
fill, _ := crossword.Solve(p)
display.Chart(charts.CrosswordGrid(fill))`

func TestWordsStayText(t *testing.T) {
	nb := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "# `</script><b>`\n\nThe word `__f__x`."}, code(wordsCell))
	nb.Name = "words.ipynb"
	pages := exportSources(t, []Source{{Notebook: nb, Dir: t.TempDir()}}, Options{Edition: edition.Teacher})
	b := browser.Start(t)
	for _, path := range pages {
		p := b.Open(t, path)
		p.Drawn()
		expect(t, p, "bold elements", "0", `() => document.querySelectorAll("b").length`)
		expect(t, p, "the title", "true", `() => document.querySelector("main").innerText.includes("</script><b>")`)
	}
	p := b.Open(t, pages[0])
	p.Drawn()
	const words = "</script><b> __f__x"
	expect(t, p, "printed", words, `() => document.querySelector(".terminal").textContent`)
	expect(t, p, "in a table", words, `() =>
		[...document.querySelectorAll(".scroll td")].map(td => td.textContent).join(" ")`)
	expect(t, p, "in a figure's title", words, `() => document.querySelector(".gridbook-title").textContent`)
}

func TestNotebooksOfOtherKernelsAndLanguages(t *testing.T) {
	pages := exportFolder(t, "testdata/foreign", Options{Edition: edition.Teacher, NoRun: true})
	b := browser.Start(t)
	for _, path := range pages {
		t.Run(filepath.Base(path), func(t *testing.T) { inspect(t, b, path) })
	}

	p := b.Open(t, pages[0])
	expect(t, p, "language", "fr ltr Suivant", `() =>
		[document.documentElement.lang, document.dir,
			document.querySelector("[rel=next] small").innerText].join(" ")`)
	expect(t, p, "pictures", "4", `() => document.images.length`)
	p.Run(`() => { location.hash = "les-données-à-100" }`) // as GitHub spells it
	p.Until(`() => document.querySelector("h2").getBoundingClientRect().top < 100`)
	p.MustElementR("main a", "en arabe").MustClick()
	p.Until(`() => document.querySelector(":target")?.textContent === "المتتالية"`)
	expect(t, p, "language", "ar rtl", `() => document.documentElement.lang + " " + document.dir`)
	expect(t, p, "the direction of code", "ltr", `() =>
		getComputedStyle(document.querySelector(".code pre")).direction`)
	p.MustElement("[rel=prev]").MustClick()
	p.Until(`() => document.documentElement.lang === "fr"`)
}

func TestButtonsAndPaper(t *testing.T) {
	pages := exportFolder(t, "testdata/foreign", Options{Edition: edition.Student, NoRun: true})
	p := browser.Start(t).Open(t, pages[0])
	const background = `() => getComputedStyle(document.body).backgroundColor`

	p.MustElement(`[data-action="theme"]`).MustClick()
	p.Go(pages[0])
	expect(t, p, "the chosen theme after a reload", "rgb(23, 26, 33)", background)

	p.Run(`() => { navigator.clipboard.writeText = async (text) => { window.copied = text } }`)
	p.MustElements(".copy")[1].MustClick()
	p.Until(`() => window.copied === "table" && document.querySelectorAll(".copy")[1].textContent === "Copié"`)

	// The notebook shows a picture from its folder, so it comes in a zip.
	archive := offeredZip(t, pages[0])
	name := strings.TrimSuffix(filepath.Base(pages[0]), ".html")
	if err := fstest.TestFS(archive, name+"/growth.png"); err != nil {
		t.Error(err)
	}
	download, _ := fs.ReadFile(archive, name+"/"+name+".ipynb")
	if nb, err := ipynb.Parse("download", download); err != nil || !edition.HasStub(nb.Cells[4]) {
		t.Errorf("the download is not the student's notebook (%v):\n%s", err, download)
	}

	if err := (proto.EmulationSetEmulatedMedia{Media: "print"}).Call(p); err != nil {
		t.Fatal(err)
	}
	expect(t, p, "the colour of paper", "rgb(255, 255, 255)", background)
	expect(t, p, "controls on paper", "0", `() =>
		[...document.querySelectorAll("nav, button, summary")].filter(e => e.checkVisibility()).length`)
	expect(t, p, "places with 3 cm to answer in", "2", `() =>
		[...document.querySelectorAll(".answer, .stub")].filter(e => e.offsetHeight > 113).length`)
}
