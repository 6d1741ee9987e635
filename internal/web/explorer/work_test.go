package explorer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/solvers/joc"
)

// TestWorkIsKept does what students do, and sees that none of it is lost or changed.
func TestWorkIsKept(t *testing.T) {
	b := browser.Start(t)
	for name, test := range map[string]func(*testing.T, *browser.Browser){
		"crossword": testCrosswordWork, "joc": testJocWork, "tromino": testTrominoWork, "projector": testProjector,
		"typing": testTyping,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

// field returns what a field holds.
func (u *user) field(name string) string {
	u.t.Helper()
	return u.eval(`$(a[0]).value`, selector(name))
}

func (u *user) boardHas(text string) {
	u.t.Helper()
	u.until(`e.frame.store.shown.state.board.includes(a[0]) && $(".gbx-progress").hidden`, text)
}

// follow opens the page's link as someone else would.
func (u *user) follow(b *browser.Browser) *user {
	u.t.Helper()
	link := u.copied("link")
	u.Until(`(link) => location.href === link`, link)
	return use(u.t, b.Open(u.t, link), "", 0)
}

func testCrosswordWork(t *testing.T, b *browser.Browser) {
	u := open(t, b, "crossword", "")
	sample := u.field("words")

	// Each word changes the verdict, and with it the controls.
	u.choose("preset", "two answers")
	u.fill("words", "sun")
	for _, word := range []string{"sea", "net", "art"} {
		u.write(" " + word)
		u.boardHas(word + "\n")
	}
	u.sees(".gbx-status", "Several answers")
	u.write(" ")
	if got := u.field("words"); got != "sun sea net art " {
		t.Errorf("the words are %q", got)
	}

	// Refused words bring a message, which pushes the button down while it is pressed.
	testenv.Must(t, u.Mouse.MoveTo(u.control("plant")))
	u.eval(`addEventListener("pointerdown", () => document.execCommand("insertText", false, "x"), {once: true})`)
	testenv.Must(t, u.Mouse.Down(proto.InputMouseButtonLeft, 1))
	u.Run(`() => new Promise((resolve) => setTimeout(resolve, 500))`)
	testenv.Must(t, u.Mouse.Up(proto.InputMouseButtonLeft, 1))
	u.idle()
	if strings.Contains(u.board(), "sun sea") {
		t.Error("the click on Random words was lost")
	}

	// Refused text stays while the user looks elsewhere, and goes with Reset.
	u.press("reset")
	u.fill("words", "ab c")
	u.enter("rows", "99")
	u.press("mode=step", "mode=edit")
	if got := u.field("words"); got != "ab c" {
		t.Errorf("after a change of mode the words are %q", got)
	}
	u.press("reset")
	if words, rows, said := u.field("words"), u.field("rows"), u.text(".gbx-message"); words != sample ||
		rows == "99" || strings.TrimSpace(said) != "" {
		t.Errorf("Reset leaves the words %q, %s rows, and the message %q", words, rows, said)
	}

	// The last step asks nothing.
	u.press("mode=step", "strategy=forward", "predict", "last", "back", "back", "answer")
	u.keys(input.PageDown)
	u.sees(".gbx-prompt", "Press Next")
	step := u.text(".gbx-count")
	u.keys(input.PageDown, input.PageUp, input.PageUp)
	if got := u.eval(`document.activeElement.name`); got != "answer" {
		t.Errorf("back at a question, the focus is on %q", got)
	}
	u.keys(input.PageDown)
	u.sees(".gbx-count", step)
	friend := u.follow(b)
	friend.sees(`[name=strategy][aria-pressed=true], .gbx-count`, "Forward checking", step)

	// A solver that never answers stands for one that is slow.
	friend.Run(`() => { Worker.prototype.postMessage = () => {} }`)
	friend.eval(`$("[name=predict]").click()`)
	friend.until(`$("[name=cancel]").checkVisibility()`)
	friend.press("cancel")
	friend.until(`$("[name=predict]").checked && e.innerText.includes("cancelled")`)
}

// testTyping leaves text that the board cannot take, and comes back to it.
func testTyping(t *testing.T, b *browser.Browser) {
	const typed, pasted = "apple a pear\nplum", "2 2 1\n..\n"
	u := open(t, b, "crossword", "")
	u.fill("words", typed)
	u.press("layout")
	u.boardHas("\napple pear plum\n")
	u.sees(".gbx-status", "Exactly one")
	board := u.board()
	u.reload()
	for _, u := range []*user{u, u.follow(b)} {
		u.hasBoard(board)
		u.sees(".gbx-fields .gbx-message", "3 words", `Left out: found the one-letter word "a"`)
		if got := u.field("words"); got != typed {
			t.Errorf("the words are %q, want %q", got, typed)
		}
	}

	u.MustActivate()
	u.press("paste")
	u.fill("text", pasted)
	u.press("paste", "random", "paste")
	if got := u.field("text"); got != pasted {
		t.Errorf("the drawer opens again on %q, want %q", got, pasted)
	}
	u.write("##\rab")
	u.press("load", "paste", "random", "paste")
	if got := u.field("text"); got != u.board() {
		t.Errorf("once its text is loaded, the drawer opens on %q, and not on the board", got)
	}
}

func testJocWork(t *testing.T, b *browser.Browser) {
	u := open(t, b, "joc", joc.Sample+"2 2\n.B\n..\n1\n1 1\n")
	u.click(0, 3)
	u.sees(".gbx-status", "From (1, 4) Ion wins")
	u.reload()
	u.sees(".gbx-status", "From (1, 4) Ion wins")
	u.press("mode=play", "side=ion")
	u.click(4, 0)
	u.click(4, 2)
	game := u.text(".gbx-side")
	u.sees(".gbx-side", "Ana moved to (5, 4)", "Ion (you)")
	u.reload()
	u.sees(".gbx-side", game)

	u.choose("preset", "Case 2")
	u.hasBoard("2 2\n.B\n..\n1\n1 1\n")
	u.press("predict")
	u.sees(".gbx-question", "What is the lead", "Lead")
	u.enter("answer", "0")
	u.keys(input.PageUp)
	u.enter("answer", "0")
	u.enter("answer", "7")
	u.keys(input.PageDown, input.PageUp)
	u.enter("answer", "0")
	u.sees(".gbx-score", "1 of 2 right")
	u.reload()
	u.sees(".gbx-body", "1 of 2 right", "Step 2 of")
	if score := u.follow(b).text(".gbx-score"); score != "" {
		t.Errorf("the link brought its sender's score, %q", score)
	}
}

func testTrominoWork(t *testing.T, b *browser.Browser) {
	u := open(t, b, "tromino", "1 4 3 3")
	lay := func(row, col int) {
		u.click(row, col)
		u.click(row, col+1)
		u.click(row+1, col)
	}
	u.press("mode=play")
	lay(0, 0)
	lay(2, 0)
	u.press("undo")
	lay(0, 2)
	u.sees(".gbx-status", "2 pieces laid")

	u.press("mode=step", "pace=level", "next", "undo")
	u.sees("[aria-pressed=true], .gbx-body", "Step through", "Level by level", "Step 1 of", "Undone")
	u.click(0, 0)
	u.press("undo")
	u.sees("[aria-pressed=true], .gbx-body", "Step through", "Step 1 of 2")
	u.press("mode=play")
	u.reload()
	u.sees(".gbx-status", "1 piece laid")
	u.follow(b).sees(".gbx-status", "1 piece laid")
}

// testProjector looks at the screen of an old projector.
func testProjector(t *testing.T, b *browser.Browser) {
	u := open(t, b, "crossword", "")
	u.Resize(1024, 768)
	u.choose("preset", "strategies differ")
	u.press("mode=step", "strategy=arcs", "predict")
	for _, where := range []string{"in the page", "in full screen"} {
		for step := range 6 {
			u.eval(`$(".gbx").scrollIntoView({behavior: "instant"})`)
			hidden := u.eval(`[...e.querySelectorAll(".gbx-chip, [name=check], [name=next], .gbx-prompt")].filter(x => {
				const {x: left, bottom, width} = x.getBoundingClientRect();
				return !x.contains(document.elementFromPoint(left + width / 2, bottom - 2));
			}).map(x => x.innerText).join(" ")`)
			if hidden != "" {
				t.Errorf("%s, at step %d, these are out of sight: %s", where, step, hidden)
			}
			u.press("next")
		}
		u.press("first", "full")
	}

	// With the heatmap's colours alike, only the sweet can tell two cells apart.
	for _, side := range []int{12, 20, 40} {
		board := joc.New(side, side)
		testenv.Must(t, board.Set(joc.Cell{Row: 1, Col: 1}, joc.Candy)) // no move leads here, so no lead changes
		p := b.NewPage(t)
		p.Resize(1024, 768)
		p.Go(writePage(t, "joc", ""))
		u := use(t, p, "", 0)
		looks := map[string]bool{}
		for _, text := range []string{board.String(), joc.New(side, side).String()} {
			u.eval(`e.frame.store.send({kind: "open", value: a[0]})`, text)
			looks[u.pixels(0)] = true
		}
		if len(looks) != 2 {
			t.Errorf("a sweet does not show on a board of %s", fmt.Sprint(side, "×", side))
		}
	}
}
