package explorer_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/problem"
)

// The most bytes in an explorer's own page, and in a lesson that has maths too.
const (
	largestPage   = 3_500_000
	largestLesson = 4_500_000
)

func checkSize(t *testing.T, path string, most int64) {
	t.Helper()
	info, err := os.Stat(path)
	testenv.Must(t, err)
	if info.Size() > most {
		t.Errorf("%s has %d bytes, want at most %d", info.Name(), info.Size(), most)
	}
}

func TestPageSize(t *testing.T) {
	for _, board := range benchmarkBoards() {
		checkSize(t, writePage(t, board.problem, board.text), largestPage)
	}
}

// TestScriptsKnowNoPuzzle keeps the problems' very words out of the browser's code.
func TestScriptsKnowNoPuzzle(t *testing.T) {
	words := regexp.MustCompile(`(?i)\b(` + strings.Join(problem.Names(), "|") +
		`|ana|ion|walls?|sweets?|holes?|quadrants?|slots?|candidates?)\b`)
	files := 0
	for _, dir := range []string{"explorer", "runtime/worker.js"} {
		testenv.Must(t, filepath.WalkDir(filepath.Join(testenv.Root(), "internal", "web", dir),
			func(path string, d fs.DirEntry, err error) error {
				if err != nil || d.IsDir() || filepath.Ext(path) == ".go" {
					return err
				}
				source, err := os.ReadFile(path)
				if files++; words.Match(source) {
					t.Errorf("%s speaks of %q", d.Name(), words.Find(source))
				}
				return err
			}))
	}
	if files == 0 {
		t.Error("no script was found")
	}
}

// eachLook calls visit in each mode of an explorer, and while it asks a question.
func eachLook(u *user, problem problem.Problem, visit func(look string)) {
	for _, mode := range problem.Explorer.Info().Modes {
		u.press("mode=" + mode.Value)
		if mode.Value == "step" {
			u.press("next", "next")
		}
		visit(problem.Name + " in mode " + mode.Value)
	}
	u.press("predict", "paste")
	visit(problem.Name + " predicting")
}

func testAccess(t *testing.T, b *browser.Browser) {
	for _, problem := range problem.All {
		u := open(t, b, problem.Name, "")
		eachLook(u, problem, func(string) {
			for _, theme := range []string{"dark", "light"} {
				u.SetDark(theme == "dark")
				u.until(`$(".gbx").dataset.theme === a[0] && $(".gridbook-view").dataset.theme === a[0]`, theme)
				u.Axe()
			}
		})
	}
}

func testPhone(t *testing.T, b *browser.Browser) {
	byFinger := map[string]func(u *user){
		"joc": func(u *user) {
			u.swipe(u.control("tool=#"))
			u.swipe(u.cell(4, 1), u.cell(4, 2), u.cell(4, 4))
			if board := u.board(); !strings.Contains(board, "\n.####B\n") {
				t.Errorf("a swipe painted\n%s", board)
			}
		},
		"tromino": func(u *user) {
			u.swipe(u.cell(6, 1))
			u.hasBoard("1\n8\n6 1\n")
		},
		"crossword": func(u *user) {
			u.swipe(u.node("8 down"))
			u.sees(".gbx-list", "8 down")
			u.swipe(u.cell(2, 1))
			if got := u.eval(`document.activeElement.inputMode`); got != "text" {
				t.Errorf("a tap on a cell brings up no keyboard: the input mode is %q", got)
			}
			testenv.Must(t, u.InsertText("é")) // as a phone's keyboard types
			u.until(`e.frame.store.shown.state.board.includes(".é..#")`)
		},
	}
	for _, problem := range problem.All {
		p := b.NewPage(t)
		p.Resize(375, 700)
		testenv.Must(t, proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(p))
		p.Go(writePage(t, problem.Name, ""))
		u := use(t, p, "", 0)
		if touch := byFinger[problem.Name]; touch != nil {
			touch(u)
		}
		eachLook(u, problem, func(look string) {
			if width := u.number(`Math.max(document.documentElement.scrollWidth, $(".gbx").scrollWidth)`); width > 375 {
				t.Errorf("%s is %v pixels wide", look, width)
			}
		})
	}
}

func testFullScreen(t *testing.T, b *browser.Browser) {
	u := open(t, b, "joc", "")
	const sizes = `parseFloat(getComputedStyle($(".gbx-status")).fontSize)`
	small := u.number(sizes)
	u.press("full")
	u.until(`document.fullscreenElement === $(".gbx")`)
	u.keys(input.PageDown, input.PageDown, input.PageDown, input.PageUp) // the first goes to the player
	u.sees(".gbx-count", "Step 1 of")
	if large := u.number(sizes); large < 1.3*small {
		t.Errorf("the sentence grew only from %v to %v pixels", small, large)
	}
	u.until(`$(".gbx").scrollHeight <= innerHeight && e.frame.stage.views[0].cellBox(0, 0).width > 80`)
	u.press("full")
	u.until(`!document.fullscreenElement && !$(".gbx-full")`)
}

func testPrint(t *testing.T, b *browser.Browser) {
	u := open(t, b, "joc", "")
	u.press("mode=step", "next")
	testenv.Must(t, proto.EmulationSetEmulatedMedia{Media: "print"}.Call(u))
	visible := func(selector string) float64 {
		return u.number(`[...e.querySelectorAll(a[0])].filter(x => x.checkVisibility()).length`, selector)
	}
	if controls, figures := visible("button, input, select"), visible(".gridbook-surface canvas"); controls > 0 ||
		figures == 0 {
		t.Errorf("on paper there are %v controls and %v canvases", controls, figures)
	}
}
