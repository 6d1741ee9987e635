package verdicts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/dev/testenv/jupyterlab"
)

// TestJupyterLab shows that the kernel learns from the real JupyterLab what TestKernel tells it.
func TestJupyterLab(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "jupyter-lab")
	lessons, handout := t.TempDir(), t.TempDir()
	lesson := testenv.Value(os.ReadFile("testdata/coins.md"))
	testenv.Must(t, os.WriteFile(filepath.Join(lessons, "coins.md"), lesson, 0o644))
	gridbook(t, "new", "--edition", "student", "--from", lessons, handout)
	n := jupyterlab.Start(t, handout, ".").Open(t, browser.Start(t), "coins.ipynb")

	run := func(id, source string) {
		n.SetSource(n.Index(id), source)
		n.RunCell(n.Index(id))
	}
	expect := func(why string, texts ...string) {
		t.Helper()
		n.RunCell(n.Index("check-fewest"))
		said := n.Run(`(i) => JSON.stringify(notebookPanel().model.cells.get(i).outputs.toJSON())`, n.Index("check-fewest"))
		for _, text := range texts {
			if !strings.Contains(said, text) {
				t.Errorf("%s: expected %q, found %s", why, text, said)
			}
		}
	}
	const rigged = "var coins = []int{1}\n\nfunc fewest(n int) int { return n }"
	n.RunAll()
	run("fewest", rigged)
	expect("a name of the lesson's", "Not yet")

	n.Show(n.Index("fewest"))
	n.Command("notebook:insert-cell-below", nil)
	n.SetSource(n.Index("fewest")+1, "func fewest(n int) int { "+right+" }")
	n.RunCell(n.Index("fewest") + 1)
	expect("an added cell", "that is checked is the one in", "Passed")
	n.Show(n.Index("fewest"))
	n.SaveScreenshot(filepath.Join(t.ArtifactDir(), "added-cell.png"))
	n.Save()
	n.Show(n.Index("fewest") + 1)
	n.Command("notebook:delete-cell", nil)
	expect("a deleted cell", "Not yet")

	n.SetSource(n.Index("fewest"), "func fewest(n int) int { "+right+" }")
	n.Save()
	expect("a saved edit", "as it was last saved", "Passed")
	n.Show(n.Index("fewest"))
	n.SaveScreenshot(filepath.Join(t.ArtifactDir(), "saved-edit.png"))

	// Every request of this Run All says that the cell was deleted.
	n.Command("notebook:cut-cell", nil)
	n.Command("notebook:paste-cell-above", nil)
	n.Until(`() => [...notebookPanel().model.cells].some((c) => c.id === "fewest")`)
	n.RunAll()
	expect("a cell that was cut and pasted", "Passed")
}
