package explorer_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/dev/testenv/jupyterlab"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/problem"
	"gridbook/solvers/joc"
)

// writeNotebook writes dir/lesson.ipynb: a title, and then a cell for each source.
func writeNotebook(t *testing.T, dir string, sources ...string) string {
	t.Helper()
	cells := []ipynb.Cell{{Type: ipynb.Markdown, Source: "# A lesson\n\nIt has maths, $n^2$, and explorers."}}
	for _, source := range sources {
		cells = append(cells, ipynb.Cell{Type: ipynb.Code, Source: source})
	}
	data, err := ipynb.New(cells...).Marshal()
	testenv.Must(t, err)
	return writeFile(t, filepath.Join(dir, "lesson.ipynb"), string(data))
}

// lessonCells are cells 1 to 3 of the lesson. The first has two explorers.
var lessonCells = []string{
	"%%\nexplore.Joc(joc.MustParse(joc.Sample))\nexplore.Joc(joc.MustParse(joc.Sample))",
	"%%\nexplore.Tromino(4, 0, 0)",
	"%%\nexplore.Crossword(crossword.MustParse(crossword.Sample))",
}

// exportLesson exports the lesson, and writes course.html, which frames it as a
// school's site would. It returns their folder.
func exportLesson(t *testing.T) string {
	t.Helper()
	testenv.Assets(t)
	site := t.TempDir()
	mustRun(t, "", "export", writeNotebook(t, t.TempDir(), lessonCells...), "-o", site)
	writeFile(t, filepath.Join(site, "course.html"), `<!doctype html><link rel="icon" href="data:,">
		<iframe sandbox="allow-scripts" src="lesson.html"
			style="position:fixed;inset:0;width:100%;height:100%;border:0"></iframe>`)
	return site
}

// serve serves a folder on loopback, and returns its address.
func serve(t *testing.T, dir string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return server.URL
}

func TestExportedLesson(t *testing.T) {
	site := exportLesson(t)
	lesson := filepath.Join(site, "lesson.html")
	checkSize(t, lesson, largestLesson)
	b := browser.Start(t)

	t.Run("a reload keeps each board", func(t *testing.T) {
		p := b.Open(t, lesson)
		first, second := use(t, p, "", 0), use(t, p, "", 1)
		second.press("tool=#")
		second.click(4, 4)
		edited := second.board()
		second.reload()
		second.hasBoard(edited)
		second.sees(".gbx-message", "as you left it")
		second.Axe()
		first.ready()
		first.hasBoard(joc.Sample)
		second.press("reset")
		second.reload()
		second.hasBoard(joc.Sample)
		if hash := p.Run(`() => location.hash`); edited == joc.Sample || hash != "" {
			t.Errorf("the edit gave\n%s\nand the fragment %q", edited, hash)
		}

		pieces := use(t, p, "", 2)
		pieces.press("mode=play")
		pieces.drag(pieces.cell(0, 1), pieces.cell(1, 1), pieces.cell(1, 0))
		pieces.reload()
		pieces.sees(".gbx-status", "1 piece laid")

		// The first release kept only a board, under another key.
		p.Run(`() => {
			const key = localStorage.key(0);
			localStorage.clear();
			localStorage.setItem(key.replace("-work:", ":"), "1\n4\n3 1\n");
		}`)
		pieces.reload()
		pieces.hasBoard("1\n4\n3 1\n")
	})

	t.Run("in a sandboxed frame", func(t *testing.T) {
		p := b.NewPage(t)
		p.Allow("Clipboard API has been blocked", "permissions policy", "Permissions policy")
		p.Go(serve(t, site) + "/course.html")
		top := p.Page
		defer func() { p.Page = top }()
		enterFrame(t, b, p)
		got := p.Run(`() => { try { return typeof localStorage } catch (e) { return e.name } }`)
		if got != "SecurityError" {
			t.Fatalf("the frame's storage is %s", got)
		}
		u := use(t, p, "", 2)
		u.click(3, 2)
		u.sees(".gbx-status", "With the hole at (3, 2)")
		u.press("copy-judge")
		u.until(`$("[name=text]").checkVisibility() && $("[name=text]").value === "1\n4\n3 2\n"`)
		u.press("full")
		u.until(`$(".gbx").offsetHeight === innerHeight`)
		u.keys(input.PageDown, input.PageDown, input.Escape)
		u.sees(".gbx", "Step 1 of 5", "Full screen")
	})

	t.Run("in Firefox", func(t *testing.T) { testFirefox(t, site) })
}

// enterFrame makes p's scripts run in its frame, which fills the window. Input
// still goes through the outer page.
func enterFrame(t *testing.T, b *browser.Browser, p *browser.Page) {
	t.Helper()
	targets, err := proto.TargetGetTargets{}.Call(b)
	testenv.Must(t, err)
	for _, target := range targets.TargetInfos {
		if target.Type == "iframe" { // a sandboxed frame has a process of its own
			frame, err := b.PageFromTarget(target.TargetID)
			testenv.Must(t, err)
			frame.Mouse, frame.Keyboard = p.Mouse, p.Keyboard
			p.Page = frame
			return
		}
	}
	element, err := p.Element("iframe")
	testenv.Must(t, err)
	p.Page, err = element.Frame()
	testenv.Must(t, err)
}

func TestCopiedGoCellsRun(t *testing.T) {
	b := browser.Start(t)
	boards := map[string]string{"crossword": "1 3 2\n...\n!% `a`\n"} // no raw string can hold it
	var cells []string
	for _, problem := range problem.All {
		cells = append(cells, open(t, b, problem.Name, boards[problem.Name]).copied("go"))
	}
	dir := t.TempDir()
	out := filepath.Join(dir, "out.ipynb")
	mustRun(t, "", "run", writeNotebook(t, dir, cells...), "-o", out)
	nb, err := ipynb.ReadFile(out)
	testenv.Must(t, err)
	for i, problem := range problem.All {
		var printed, shown string
		for _, output := range nb.Cells[i+1].Outputs {
			html, _ := output.Data["text/html"].(string)
			printed, shown = printed+output.Text, shown+html
		}
		want := map[string]string{"joc": "[ANA ANA ION ION]", "tromino": "3\t3\t4\t4\t8\t8\t9\t9\n",
			"crossword": "`a`\n"}[problem.Name]
		if printed == "" || !strings.Contains(printed, want) || !strings.Contains(shown, `"problem":"`+problem.Name) {
			t.Errorf("the cell\n%s\nprinted %q, want %q in it, and showed %.200s", cells[i], printed, want, shown)
		}
	}
}

func TestJupyterLab(t *testing.T) {
	dir := t.TempDir()
	writeNotebook(t, dir, lessonCells...)
	nb := jupyterlab.Start(t, dir, ".").Open(t, browser.Start(t), "lesson.ipynb")
	nb.RunAll()
	unharmed := func(after string) {
		t.Helper()
		if nb.Cells() != 1+len(lessonCells) {
			t.Fatalf("after %s the notebook has %d cells", after, nb.Cells())
		}
		for i, source := range lessonCells {
			if nb.Source(i+1) != source || nb.Run(`(i) => notebookPanel().model.cells.get(i).executionCount === i`,
				i+1) != "true" {
				t.Fatalf("after %s cell %d was changed or run again: %q", after, i+1, nb.Source(i+1))
			}
		}
	}

	u := use(t, nb.Page, nb.Show(1), 0)
	u.press("tool=C")
	u.drag(u.cell(4, 1), u.cell(4, 3))
	u.write("ddxamb") // as shortcuts: delete, cut, insert above, to Markdown, insert below
	unharmed("dd on joc's board")
	u.enter("rows", "6")
	u.hasBoard("6 6\n##..#.\n..#SC#\n..#..#\n###...\n.CCB.B\n......\n4\n2 1\n5 1\n1 4\n1 6\n")
	unharmed("Enter in a number field")
	agreesOnJoc(u)
	u.write("dd") // with the focus on a button
	unharmed("dd on a button")
	use(t, nb.Page, nb.Show(1), 1).hasBoard(joc.Sample)

	u = use(t, nb.Page, nb.Show(2), 0)
	u.click(2, 3)
	agreesOnTromino(u)
	u.press("mode=play")
	u.drag(u.cell(0, 0), u.cell(0, 1), u.cell(1, 1))
	u.sees(".gbx-status", "1 piece laid")

	u = use(t, nb.Page, nb.Show(3), 0)
	u.click(0, 3)
	u.write("dd")
	agreesOnCrossword(u, "No answer")
	u.press("undo", "undo", "words")
	u.keys(input.End, input.Enter)
	u.write("add")
	u.until(`e.frame.store.shown.state.board.endsWith("lost add\n")`)
	if got := u.eval(`$("[name=words]").value`); !strings.HasSuffix(got, "lost\nadd") {
		t.Errorf("Enter was lost in the words: %q", got)
	}
	agreesOnCrossword(u, "Exactly one")
	u.press("tool=blocks")
	u.drag(u.cell(3, 3), u.cell(3, 4))
	edited := u.board()
	unharmed("typing in the crossword")

	// Ctrl+S is the one key that reaches the notebook.
	testenv.Must(t, nb.KeyActions().Press(input.ControlLeft).Type('s').Do())
	nb.Until(`() => !notebookPanel().model.dirty`)
	nb.Reload()
	u = use(t, nb.Page, nb.Show(3), 0)
	u.hasBoard(edited)
	size := u.eval(`$(".gbx-pane canvas").clientWidth`)
	nb.SetDark(true)
	u.until(`$(".gbx").dataset.theme === "dark" && $(".gridbook-view").dataset.theme === "dark"`)
	if got := u.eval(`$(".gbx-pane canvas").clientWidth`); got != size {
		t.Errorf("the dark theme made the board %s pixels wide, not %s", got, size)
	}
}
