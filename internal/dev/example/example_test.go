package example_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/dev/testenv/jupyterlab"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const name = "breadth-first-search"

var lesson = filepath.Join(testenv.Root(), "docs", "examples", name+".md")

// gridbook runs the command, which must succeed.
func gridbook(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.Command(testenv.Binary(t), args...).CombinedOutput(); err != nil {
		t.Fatalf("gridbook %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}

// export returns the path of the lesson's page.
func export(t *testing.T, flags ...string) string {
	t.Helper()
	testenv.Assets(t)
	site := t.TempDir()
	gridbook(t, append([]string{"export", lesson, "-o", site}, flags...)...)
	return filepath.Join(site, name+".html")
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestBothEditionsRun(t *testing.T) {
	for edition, verdict := range map[string]string{"teacher": "Passed.", "student": "To do."} {
		page := read(t, export(t, "--edition", edition))
		for text, want := range map[string]int{
			verdict:            2,
			"<gridbook-steps ": 2,
			`data-go="len(tryAll(maze).best) - 1">18<`: 1,
			`data-go="tryAll(maze).ties">4<`:           1,
			"Path: (0, 0), ":                           1,
		} {
			if got := strings.Count(page, text); got < want {
				t.Errorf("the %s's page has %q %d times, want %d", edition, text, got, want)
			}
		}
		if solved := strings.Contains(page, "Reverse</span>"); solved != (edition == "teacher") {
			t.Errorf("the %s's page has a solution: %v", edition, solved)
		}
	}
}

// step takes the player in a cell two steps on, as a teacher with a clicker would.
func step(p *browser.Page, cell, want string) {
	p.Until(`(cell) => document.querySelector(cell + " .gbs canvas")`, cell)
	p.MustElement(cell + ` .gbs [name="next"]`).MustClick()
	p.Keyboard.MustType(input.PageDown)
	p.Until(`(cell, want) => document.querySelector(cell + " .gbx-status").textContent === want`, cell, want)
}

const thirdSecond = "Second 2. Newly wet cells: 2."

func TestStepsPlayInJupyterLab(t *testing.T) {
	for kernel, flags := range map[string][]string{"gridbook": {"."}, "gonb": {".", "--gonb"}} {
		t.Run(kernel, func(t *testing.T) {
			if kernel == "gonb" {
				testenv.NeedsGoNB(t)
			}
			b, dir := browser.Start(t), t.TempDir()
			gridbook(t, "convert", lesson, "-o", filepath.Join(dir, name+".ipynb"))
			nb := jupyterlab.Start(t, dir, flags...).Open(t, b, name+".ipynb")
			for _, id := range []string{"imports", "maze", "table", "flood"} {
				nb.RunCell(nb.Index(id))
			}
			step(nb.Page, nb.Show(nb.Index("flood")), thirdSecond)
		})
	}
}
