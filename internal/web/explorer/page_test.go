package explorer_test

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// TestPages uses each explorer on a page of its own, from file://.
func TestPages(t *testing.T) {
	b := browser.Start(t)
	for name, test := range map[string]func(*testing.T, *browser.Browser){
		"joc": testJoc, "tromino": testTromino, "crossword": testCrossword,
		"player": testPlayer, "toolbar": testToolbar, "links": testLinks,
		"long search": testLongSearch, "no WebAssembly": testNoWebAssembly,
		"phone": testPhone, "access": testAccess, "full screen": testFullScreen, "print": testPrint,
		"published crosswords": testPublished, "tromino shapes": testShapes,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

// agreesOnJoc checks the winners on the page against gridbook solve.
func agreesOnJoc(u *user) {
	u.t.Helper()
	text := u.copied("judge")
	starts := joc.MustParse(text).Starts
	for i, winner := range strings.Fields(mustRun(u.t, text, "solve", "joc")) {
		u.sees(".gbx-list", starts[i].String()+" "+winner[:1]+strings.ToLower(winner[1:]))
	}
}

// agreesOnTromino walks the board by keyboard, and checks each cell's piece
// against gridbook solve.
func agreesOnTromino(u *user) {
	u.t.Helper()
	rows := strings.Split(strings.TrimSpace(mustRun(u.t, u.copied("judge"), "solve", "tromino")), "\n")[1:]
	u.eval(`$("[name=board]").focus()`)
	for range rows {
		u.keys(input.ArrowUp)
	}
	for _, row := range rows {
		u.keys(input.Home)
		for _, number := range strings.Fields(row) {
			want := "piece " + number
			if number == "0" {
				want = "the hole"
			}
			if got := u.eval(`$(".gbx-unseen").textContent`); !strings.HasSuffix(got, ": "+want) {
				u.t.Fatalf("the page says %q, but gridbook solve has %s there", got, want)
			}
			u.keys(input.ArrowRight)
		}
		u.keys(input.ArrowDown)
	}
}

// agreesOnCrossword checks the verdict on the page against gridbook solve, and
// the letters too if the answer is unique.
func agreesOnCrossword(u *user, verdict string) {
	u.t.Helper()
	u.until(`$(".gbx-progress").hidden`)
	u.sees(".gbx-status", verdict)
	text := u.copied("judge")
	answer, _, unique := gridbook(u.t, text, "solve", "crossword", "--check-unique")
	_, _, solved := gridbook(u.t, text, "solve", "crossword")
	if got := map[[2]int]string{{0, 0}: "Exactly one", {1, 0}: "Several",
		{1, 1}: "No answer"}[[2]int{unique, solved}]; got != verdict {
		u.t.Fatalf("the page says %q, but gridbook solve %q, for\n%s", verdict, got, text)
	}
	if unique != 0 {
		return
	}
	drawn := u.eval(`(() => {
		const grid = a[0].map(row => [...row]), {boxes, texts} = e.frame.store.shown.view.panes[0].marks[0];
		texts.forEach((letter, i) => { grid[boxes[4*i]][boxes[4*i + 1]] = letter });
		return grid.map(row => row.join("")).join("\n");
	})()`, crossword.MustParse(text).Grid())
	if drawn != strings.TrimSpace(answer) {
		u.t.Fatalf("the page has\n%s\nbut gridbook solve\n%s", drawn, answer)
	}
}

func testJoc(t *testing.T, b *browser.Browser) {
	u := open(t, b, "joc", "")
	before := u.pixels(0)
	u.press("tool=B")
	u.drag(u.cell(0, 2), u.cell(0, 3))
	u.press("tool=.")
	u.drag(u.cell(3, 0), u.cell(3, 2)) // the pointer skips the cell between
	u.keys(input.ArrowUp)
	u.write("s")
	u.enter("cols", "7")
	const edited = "5 7\n##BB#..\n..#SC#.\n..S..#.\n.......\n.....B.\n3\n2 1\n5 1\n1 6\n"
	u.hasBoard(edited)
	if u.pixels(0) == before {
		t.Error("the heatmap did not follow the edits")
	}
	agreesOnJoc(u)
	u.press("undo", "undo", "undo", "undo") // a stroke is one edit
	u.hasBoard(joc.Sample)

	u.choose("preset", "greedy")
	u.press("mode=play")
	u.click(0, 1)
	u.sees(".gbx-side", "Your move from (1, 1) to (1, 2) threw the win away", "Ana (you) 5")
	u.press("undo")
	u.sees(".gbx-side", "The token is on (1, 1)", "Ana (you) 0")
	u.press("side=ion")
	u.sees(".gbx-status", "Ana moved to")

	u.press("predict")
	u.enter("answer", "five")
	u.sees(".gbx-question", `the lead is "five", expected a whole number`)
	u.enter("answer", "3")
	u.sees(".gbx-feedback", "Not quite")
	u.write("0") // the wrong answer is selected, and the field has the focus
	u.keys(input.Enter)
	u.write("5")
	u.keys(input.Enter)
	u.sees(".gbx-story", "Right.", "(4, 4) is +5", "1 of 2 right")
}

func testTromino(t *testing.T, b *browser.Browser) {
	u := open(t, b, "tromino", "")
	tree := u.pixels(1)
	u.hover(u.cell(7, 7))
	if u.pixels(1) == tree {
		t.Error("pointing at a piece lit nothing in the tree")
	}
	u.press("halve")
	u.click(3, 1)
	u.keys(input.ArrowUp, input.Enter)
	u.hasBoard("1\n4\n2 1\n")
	agreesOnTromino(u)

	u.press("predict")
	u.drag(u.cell(1, 1), u.cell(1, 2), u.cell(2, 2))
	u.sees(".gbx-story", "Right.", "Piece 1 goes at the centre", "Where does piece 2 go")
	u.press("predict", "mode=play")
	for _, p := range tromino.MustSolve(4, tromino.Cell{Row: 2, Col: 1}).Pieces() {
		for _, c := range p.Cells {
			u.click(c.Row, c.Col)
		}
	}
	u.sees(".gbx-status", "You have covered the board")

	u.press("mode=edit")
	u.enter("size", "5")
	u.sees(".gbx-status", "No tiling")
	u.click(2, 2)
	u.sees(".gbx-status", "takes 8 pieces")
	u.copied("judge")
	u.sees(".gbx-toolbar", "only powers of two")
	u.enter("size", "500")
	u.sees(".gbx-controls", "expected a whole number from 1 to 128")
	u.hasBoard("1\n5\n2 2\n")
}

func testCrossword(t *testing.T, b *browser.Browser) {
	u := open(t, b, "crossword", "")
	agreesOnCrossword(u, "Exactly one")
	grid := u.pixels(0)
	u.hover(u.node("3 down"))
	u.sees(".gbx-list", "3 down: 4 candidates", "ones")
	if u.pixels(0) == grid {
		t.Error("pointing at a node lit nothing in the grid")
	}

	u.choose("preset", "two answers")
	agreesOnCrossword(u, "Several")
	u.click(0, 0)
	u.write("co")
	u.hasBoard("3 3 4\nco.\n.#.\n...\ncat cow ten win\n")
	agreesOnCrossword(u, "Exactly one")
	u.press("tool=blocks")
	u.drag(u.cell(2, 0), u.cell(2, 2))
	agreesOnCrossword(u, "No answer")

	u.fill("words", "cow x")
	u.until(`$(".gbx-fields").innerText.includes("one-letter word")`)
	u.hasBoard("3 3 1\nco.\n.#.\n###\ncow\n")
	u.write("y")
	u.keys(input.Enter)
	u.write("ca we </script><b>")
	u.until(`e.frame.store.shown.state.board.includes("</script><b>")`)
	agreesOnCrossword(u, "Exactly one")
	u.fill("words", "<b> __f__")
	u.enter("rows", "1")
	u.press("tool=letters")
	u.click(0, 1)
	u.keys(input.Backspace, input.Backspace)
	u.sees(".gbx-list", "1 across: 1 candidate", "<b>")

	u.choose("preset", "strategies differ")
	u.press("mode=step", "strategy=forward", "next", "next")
	u.until(`$(".gbx-progress").hidden`)
	u.sees(".gbx-side", `Remove "`, "Backtracking\t93\t39\t20")
	u.press("first", "next", "predict")
	u.press("check")
	u.sees(".gbx-feedback", "Not quite")
}

func testPlayer(t *testing.T, b *browser.Browser) {
	u := open(t, b, "joc", "")
	u.press("mode=step", "next", "next", "back")
	u.sees(".gbx-body", "Step 1 of 20", "(5, 6) is 0")
	first := u.pixels(0)
	u.keys(input.PageDown, input.PageDown, input.PageUp)
	u.sees(".gbx-count", "Step 2 of")
	if u.pixels(0) == first {
		t.Error("a step changed nothing on the board")
	}
	middle := u.control("scrub")
	u.drag(proto.Point{X: middle.X - 100, Y: middle.Y}, middle)
	u.sees(".gbx-count", "Step 10 of")

	u.choose("speed", "0.5")
	u.press("play")
	u.sees(".gbx-player", "Pause")
	u.press("play")
	u.sees(".gbx-player", "Play")
	u.choose("speed", "100")
	u.press("play")
	u.until(`$(".gbx-count").innerText === "Step 20 of 20" && $("[name=play]").innerText === "Play"`)
}

func testToolbar(t *testing.T, b *browser.Browser) {
	u := open(t, b, "tromino", tromino.Sample)
	u.hasBoard("1\n2\n0 0\n")
	u.choose("preset", "Case 2")
	u.enter("seed", "7")
	u.hasBoard(tromino.Random(7, 8).String())
	u.press("random")
	u.hasBoard(tromino.Random(8, 8).String())

	u.press("paste")
	u.fill("text", "1\n4\n9 9")
	u.press("load")
	u.sees(".gbx-drawer", "line 3: found the hole (9, 9) outside")
	u.hasBoard(tromino.Random(8, 8).String())
	u.fill("text", "1 4 3 2")
	u.press("load")
	u.hasBoard("1\n4\n3 2\n")

	dir := t.TempDir()
	pick := func(content string) {
		choose, err := u.HandleFileDialog()
		testenv.Must(t, err)
		u.press("browse")
		testenv.Must(t, choose([]string{writeFile(t, filepath.Join(dir, "my board.in"), content)}))
	}
	pick("1\nfour\n")
	u.until(`$(".gbx-drawer").innerText.includes("my board.in:2: ")`)
	pick("\ufeff1\r\n16\r\n5 6\r\n")
	u.until(`e.frame.store.shown.state.board === "1\n16\n5 6\n"`)

	saved := b.WaitDownload(dir)
	u.press("save")
	data, err := os.ReadFile(filepath.Join(dir, saved().GUID))
	testenv.Must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	testenv.Must(t, err)
	colours := map[any]bool{}
	for x := range picture.Bounds().Dx() {
		colours[picture.At(x, picture.Bounds().Dy()/3)] = true
	}
	if picture.Bounds().Dx() < 600 || len(colours) < 5 {
		t.Errorf("the image is %v, with %d colours in a row", picture.Bounds(), len(colours))
	}

	u.press("reset")
	u.hasBoard("1\n2\n0 0\n")
	u.press("undo")
	u.hasBoard("1\n16\n5 6\n")
}

func testLinks(t *testing.T, b *browser.Browser) {
	u := open(t, b, "tromino", "")
	u.click(1, 6)
	u.press("predict")
	link := u.copied("link")
	if address := u.Run(`() => location.href`); link != address {
		t.Errorf("the link is %s, but the address %s", link, address)
	}
	u.reload()
	u.hasBoard("1\n8\n1 6\n")
	u.press("reset")
	u.hasBoard("1\n8\n2 2\n")

	u.click(7, 0)
	u.Go(link[:len(link)-3]) // only the fragment changes
	u.until(`e.innerText.includes("the link is damaged")`)
	u.hasBoard("1\n8\n7 0\n")
	u.reload()
	u.sees(".gbx-message", "the link is damaged")
	u.hasBoard("1\n8\n7 0\n")

	friend := use(t, b.Open(t, link), "", 0)
	friend.hasBoard("1\n8\n1 6\n")
	friend.sees(".gbx-prompt", "Where does piece 1 go")
	friend.press("double", "reset")
	friend.hasBoard("1\n8\n1 6\n")
}

func testLongSearch(t *testing.T, b *browser.Browser) {
	u := open(t, b, "crossword", "")
	u.choose("preset", "Too hard")
	u.until(`$(".gbx-progress").innerText.includes("s so far")`)
	u.hover(u.cell(20, 21)) // the explorer answers meanwhile
	u.sees(".gbx-side", "not known yet", "candidates")
	u.press("cancel")
	u.sees(".gbx-progress", "stopped", "Search again")
	u.press("again")
	u.until(`$(".gbx-progress").innerText.includes("s so far")`)

	u.press("mode=step", "last")
	u.sees(".gbx-status", "The trace was cut after")
	u.press("reset")
	u.until(`$(".gbx-progress").hidden`)
	u.sees(".gbx-status", "Exactly one answer")
}

func testNoWebAssembly(t *testing.T, b *browser.Browser) {
	p := b.NewPage(t)
	_, err := p.EvalOnNewDocument(`delete globalThis.WebAssembly`)
	testenv.Must(t, err)
	p.Go(writePage(t, "joc", ""))
	p.Until(`() => document.querySelector(
		"gridbook-explorer[data-state=failed] gridbook-figure[data-state=drawn] canvas")`)
	said := p.Run(`() => [...document.querySelectorAll("gridbook-explorer > p")]
		.filter(p => p.checkVisibility()).map(p => p.innerText).join("\n")`)
	if want := "This board cannot be explored here: WebAssembly is turned off in this browser."; said != want {
		t.Errorf("the page says %q, want %q", said, want)
	}
}
