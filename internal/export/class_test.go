package export

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/engine/native"
	"gridbook/internal/live"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

// exportClass exports testdata/class.md, in which each note and each secret says "swordfish".
func exportClass(t *testing.T, options Options) string {
	t.Helper()
	pages := exportFolder(t, "testdata/class.md", options)
	for _, path := range siteFiles(filepath.Dir(pages[0])) {
		isMadeOfTheLesson := filepath.Ext(path) == ".html" || strings.HasPrefix(filepath.Base(path), "lesson-")
		if options.Edition != edition.Student || !isMadeOfTheLesson {
			continue
		}
		// A download is in base 64, where no search would find the word.
		if data := read(t, path); bytes.Contains(data, []byte("swordfish")) || bytes.Contains(data, []byte(`download="`)) {
			t.Errorf("%s has a note, a secret or a download", path)
		}
	}
	return pages[0]
}

const (
	slideText = `() => document.querySelector(".present .gbd-body").innerText`
	settled   = `async () => {
		const all = [...document.querySelectorAll(".present :is(gridbook-figure, gridbook-steps, gridbook-explorer)")];
		for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
		return all.every(e => e.dataset.state || !e.checkVisibility())
	}`
	overflowing = `() => [...document.querySelectorAll(".present .gbd-body *")]
		.filter(e => e.checkVisibility() && !e.closest("mjx-assistive-mml, .gbx-unseen, .gbx-keys"))
		.filter(e => (({left, right, bottom}) => left < 0 || right > 1024 || bottom > 740)(e.getBoundingClientRect()))
		.map(e => e.outerHTML.slice(0, 80)).slice(0, 1).join()`
)

func openDeck(t *testing.T, b *browser.Browser, path string) *browser.Page {
	p := b.NewPage(t)
	p.Resize(1024, 768)
	p.Go(path)
	p.Until(`() => document.querySelector("gridbook-deck").dataset.state`)
	return p
}

// goTo shows the slide that has an element.
func goTo(p *browser.Page, selector string) {
	p.Run(`(s) => { location.hash = "#/" + (1 + [...document.querySelectorAll("section")].findIndex(e => e.querySelector(s))) }`,
		selector)
	p.Until(`(s) => document.querySelector(".present " + s)`, selector)
	p.Until(settled)
}

// clickThrough presses a clicker's key until the deck ends, and returns all that was shown.
func clickThrough(t *testing.T, p *browser.Page) (shown []string) {
	t.Helper()
	for {
		p.Until(settled)
		text := p.Run(slideText)
		if len(shown) > 0 && text == shown[len(shown)-1] {
			return shown
		}
		shown = append(shown, text)
		expect(t, p, fmt.Sprintf("what overflows at %.30q", text), "", overflowing)
		p.Keyboard.MustType(input.PageDown)
		p.Run(`() => document.getAnimations().forEach(a => a.finish())`)
	}
}

func TestSlides(t *testing.T) {
	b := browser.Start(t)
	teachers := exportClass(t, Options{Edition: edition.Teacher, Format: page.Slides})

	t.Run("a clicker shows all in turn", func(t *testing.T) {
		p := openDeck(t, b, teachers)
		shown := clickThrough(t, p)
		next := 0
		for _, want := range []string{
			"Sums in a grid", "Our board", "Column 0", "Column 1", "Column 2", "Afterwards", "Explore", "line 0", "line 69",
			"func sum", "total += swordfish", "Why is it right", "swordfish-answer", "The end",
		} {
			at := 0
			for at < len(shown) && !strings.Contains(shown[at], want) {
				at++
			}
			if at < next || at == len(shown) {
				t.Fatalf("%q first shows at click %d, want one from %d on, of %q", want, at, next, shown)
			}
			next = at + 1
		}
		if all := strings.Join(shown, "\n"); strings.Contains(all, "Only for readers") || strings.Contains(all, "-note") ||
			strings.Count(all, "line ") != 70 {
			t.Errorf("the slides show a skipped cell or a note, or not each line once:\n%s", all)
		}
		expect(t, p, "unknown macros", "0", `() => document.querySelectorAll("[data-mml-node=mtext][fill=red]").length`)

		goTo(p, "gridbook-steps")
		p.Keyboard.MustType(input.PageUp)
		p.Until(`() => document.querySelector(".present .gbx-status").textContent === "Column 1."`)
	})

	t.Run("an enlarged board is sharp, and knows where the pointer is", func(t *testing.T) {
		p := openDeck(t, b, browser.FileURL(teachers)+"#The-board")
		p.Until(settled)
		const view = `document.querySelector(".present gridbook-figure").view`
		expect(t, p, "its canvas has the screen's pixels", "true", `() => {
			const canvas = `+view+`.surface.querySelector("canvas"), {width} = canvas.getBoundingClientRect();
			return width > 500 && Math.abs(canvas.width - width) < 3 }`)
		expect(t, p, "its numbers are 20 pixels high", "true", `() => `+view+`.scale *
			echarts.getInstanceByDom(`+view+`.surface.firstChild).getOption().yAxis[0].axisLabel.fontSize >= 20`)
		box := p.MustEval(`() => ` + view + `.surface.getBoundingClientRect().toJSON()`)
		p.Mouse.MustMoveTo(box.Get("right").Num()-20, box.Get("bottom").Num()-20)
		p.Until(`() => document.querySelector(".present .gridbook-tip").innerText.startsWith("Row 2, column 3")`)
		p.Axe()

		goTo(p, "gridbook-explorer")
		p.MustElementR(".present button", "Step through").MustClick()
		p.Until(`() => document.querySelector(".present .gbx-player").checkVisibility()`)
		p.Keyboard.MustType(input.PageDown)
		p.Until(`() => document.querySelector(".present .gbx-count").textContent.startsWith("Step 1 ")`)
		p.Until(settled)
		expect(t, p, "what overflows", "", overflowing)
	})

	t.Run("notes have a window", func(t *testing.T) {
		p := openDeck(t, b, teachers)
		p.Run(`() => { const open = window.open; window.open = (...a) => (window.notes = open(...a)) }`)
		p.Keyboard.MustType(input.KeyS)
		p.Until(`() => /Greet them[^]*swordfish-code-note/.test(notes.document.body.innerText)`)
		p.Run(`() => notes.dispatchEvent(new KeyboardEvent("keydown", {key: "PageDown"}))`)
		p.Until(`() => /^2 .*The board/.test(notes.document.body.innerText)`)
	})

	t.Run("a student's", func(t *testing.T) {
		exportClass(t, Options{Edition: edition.Student, Format: page.Slides})
	})

	t.Run("a student's live cell runs on its slide", func(t *testing.T) {
		toolchain, err := live.Prepare(t.Context(), native.Config{Library: testenv.Library(t)}, func(string, int) {})
		testenv.Must(t, err)
		p := openDeck(t, b, exportClass(t, Options{Edition: edition.Student, Format: page.Slides, Live: toolchain}))
		goTo(p, "[data-gridbook-cell=long]")
		p.MustElement(".present .gbl-code").MustClick()
		p.Until(`() => document.activeElement.matches(".present .cm-content")`)
		p.KeyActions().Press(input.ControlLeft).Type(input.KeyA).MustDo()
		p.MustInsertText("%%\nfmt.Println(6 * 7, len(board))")
		p.Keyboard.MustType(input.Space, input.KeyN, input.Backspace, input.ArrowLeft)
		p.MustElement(".present [name=run]").MustClick()
		p.Until(`() => document.querySelector(".present .terminal")?.innerText === "42 2"`)

		p.Run(`() => [...document.querySelectorAll(".gbl-list a")].at(-1).click()`)
		p.Until(`() => document.querySelector(".present .gbl-written")`)
	})
}

func TestAnUnknownSlideTypeIsRefused(t *testing.T) {
	nb := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "For my eyes"}.WithSlideType("note"))
	_, err := page.Render(t.Context(), nb, page.Options{Format: page.Slides})
	if err == nil || !strings.Contains(err.Error(), `cell 1, line 1: found the slide type "note"`) {
		t.Errorf("got %v", err)
	}
}

// printedPages returns the text of each.
func printedPages(t *testing.T, b *browser.Browser, path string) []string {
	p := b.Open(t, path)
	p.Drawn()
	stream, err := p.PDF(&proto.PagePrintToPDF{})
	testenv.Must(t, err)
	pdf, err := io.ReadAll(stream)
	testenv.Must(t, err)
	cmd := exec.Command(testenv.Tool(t, "pdftotext"), "-layout", "-", "-")
	cmd.Stdin = bytes.NewReader(pdf)
	out, err := cmd.Output()
	testenv.Must(t, err)
	return strings.Split(strings.TrimSuffix(string(out), "\f"), "\f")
}

func TestWorksheet(t *testing.T) {
	b := browser.Start(t)
	for e, answers := range map[edition.Edition][]string{
		edition.Student: {"YOUR CODE HERE", "Your answer"},
		edition.Teacher: {"total += swordfish", "swordfish-answer"},
	} {
		t.Run(string(e), func(t *testing.T) {
			paper := strings.Join(printedPages(t, b, exportClass(t, Options{Edition: e, Format: page.Worksheet})), "\n")
			paper = strings.ReplaceAll(paper, "/ ", "/")
			for _, want := range append(answers, "Sums in a grid", "Name", "/5", "/3", "/2", "Rule:", "Our board", "Why is") {
				if !strings.Contains(paper, want) {
					t.Errorf("%q is not on the paper:\n%s", want, paper)
				}
			}
			for _, unwanted := range []string{"talk", "The end", "Walk", "line 1", "-note", "-test", "var board"} {
				if strings.Contains(paper, unwanted) {
					t.Errorf("%q is on the paper:\n%s", unwanted, paper)
				}
			}
		})
	}

	t.Run("a heading stays with its answer", func(t *testing.T) {
		nb := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "# Many"})
		for i := range 9 {
			source := fmt.Sprintf("## Heading%d\n\n%s<!-- BEGIN SOLUTION -->\n%s<!-- END SOLUTION -->",
				i, strings.Repeat("Words.\n\n", i), strings.Repeat("So.\n", 1+i%4*3))
			nb.Cells = append(nb.Cells, ipynb.Cell{Type: ipynb.Markdown, Source: source})
		}
		nb.Name = "many.ipynb"
		options := Options{Edition: edition.Student, Format: page.Worksheet, NoRun: true}
		sheets := printedPages(t, b, exportSources(t, []Source{{Notebook: nb, Dir: t.TempDir()}}, options)[0])
		for i, sheet := range sheets {
			if n := strings.Count(sheet, "Heading"); len(sheets) < 3 || n == 0 || n != strings.Count(sheet, "Your answer") {
				t.Errorf("page %d of %d:\n%s", i+1, len(sheets), sheet)
			}
		}
	})
}
