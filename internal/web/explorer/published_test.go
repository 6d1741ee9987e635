package explorer_test

import (
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
)

// testPublished opens a binary .puz file, and uses letters that are not ASCII.
func testPublished(t *testing.T, b *browser.Browser) {
	u := open(t, b, "crossword", "")
	header := "\xff\xfeACROSS&DOWN" + strings.Repeat("\x00", 31) + "\x03\x02\x00\x00\x01\x00\x00\x00"
	puz := header + "\xc9T\xc9T.." + "----.." + "\x00\x00\x00\x00"
	u.press("paste")
	choose, err := u.HandleFileDialog()
	testenv.Must(t, err)
	u.press("browse")
	testenv.Must(t, choose([]string{writeFile(t, filepath.Join(t.TempDir(), "monday.puz"), puz)}))
	u.until(`e.frame.store.shown.state.board === "2 3 2\n...\n.##\nÉT ÉTÉ\n"`)
	u.sees(".gbx-feedback", "checksum is wrong")

	u.fill("words", "été et")
	u.until(`e.innerText.includes("No answer: however")`)
	u.press("accents=fold")
	u.until(`e.innerText.includes("Exactly one answer")`)

	u.fill("words", "किताब किला")
	u.until(`e.frame.store.shown.state.board.includes("किला")`)
	u.click(0, 0)
	u.MustInsertText("किता")
	u.idle()
	u.hasBoard("2 3 2\nकिता.\n.##\nकिताब किला\n")
	u.until(`e.innerText.includes("Exactly one answer")`)
}
