//go:build unix

package lab_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/dev/testenv/jupyterlab"
	"gridbook/internal/notebook/ipynb"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const (
	lesson    = "01-joc.ipynb"
	boardCell = "trap" // its cell that spells out a board and charts it
)

// picture waits until the first chart within a selector is drawn, and returns a
// digest of its pixels.
func picture(nb *jupyterlab.Notebook, within string) string {
	return pixels(nb, within+` gridbook-figure[data-state="drawn"] canvas`)
}

// pixels waits until a canvas is in sight and not blank, and returns its digest.
func pixels(nb *jupyterlab.Notebook, canvas string) string {
	return nb.Until(`(selector) => {
		const canvas = document.querySelector(selector);
		if (!canvas?.clientWidth || !canvas.height) return "";
		const image = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
		const pixels = new Uint32Array(image.data.buffer);
		return new Set(pixels).size < 8 ? "" : String(pixels.reduce((sum, p) => (sum * 31 + p) >>> 0));
	}`, canvas)
}

// seeFigures scrolls to every output of a notebook that draws, and waits for its
// drawing. It returns how many it saw of each element.
func seeFigures(nb *jupyterlab.Notebook) map[string]int {
	// The outermost come first. The figures inside them only stand in until they are ready.
	drawings := []struct{ element, canvas string }{
		{"gridbook-explorer", ` gridbook-explorer[data-state="ready"] canvas`},
		{"gridbook-picture", ` gridbook-explorer[data-state="ready"] canvas`},
		{"gridbook-steps", ` gridbook-steps[data-state="ready"] > .gbs canvas`},
		{"gridbook-figure", ` gridbook-figure[data-state="drawn"] canvas`},
	}
	seen := map[string]int{}
	for i := range nb.Cells() {
		outputs := nb.Run(`(i) => JSON.stringify(notebookPanel().model.cells.get(i).toJSON().outputs ?? [])`, i)
		for _, d := range drawings {
			if strings.Contains(outputs, "<"+d.element) {
				pixels(nb, nb.Show(i)+d.canvas)
				seen[d.element]++
				break
			}
		}
	}
	return seen
}

// TestLesson follows a teacher from an empty folder, step by step.
func TestLesson(t *testing.T) {
	b := browser.Start(t)
	dir := filepath.Join(t.TempDir(), "cours d'été")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	server := jupyterlab.Start(t, dir)
	saved := filepath.Join(dir, "notebooks", lesson)

	t.Run("it opens on the first lesson, with completion and docs", func(t *testing.T) {
		nb := server.Open(t, b, "")
		if got := nb.Run(`() => notebookPanel().context.path`); got != "00-tour.ipynb" {
			t.Errorf("the notebook in front is %s", got)
		}
		nb.Command("notebook:insert-cell-below", nil)
		nb.Command("notebook:enter-edit-mode", nil)
		nb.MustInsertText("joc.MustP")
		nb.Keyboard.MustType(input.Tab)
		nb.Until(`() => notebookPanel().content.activeCell.model.sharedModel.getSource() === "joc.MustParse"
			|| document.querySelector('.jp-Completer-item[data-value="MustParse"]')`)
		nb.Keyboard.MustType(input.Enter)
		nb.MustInsertText("(")
		nb.KeyActions().Press(input.ShiftLeft).Type(input.Tab).MustDo()
		nb.Until(`() => document.querySelector(".jp-Tooltip")?.innerText.includes("func joc.MustParse(")`)
		nb.Run(`() => { notebookPanel().model.dirty = false }`)
	})

	t.Run("a trace takes the keys, and survives a reload", func(t *testing.T) {
		nb := server.Open(t, b, "00-tour.ipynb")
		at := nb.Index("hello")
		nb.SetSource(at, "%trace\n%%\nt := [][]int{{1, 2}, {3, 4}}\nt[1][0] = 9\nfmt.Println(t)")
		nb.RunCell(at)
		nb.Save()
		nb.Reload()
		player := nb.Show(at) + ` gridbook-steps[data-state="ready"] > .gbs`
		nb.MustElement(player + " [name=next]").MustClick()
		nb.Keyboard.MustType(input.ArrowRight)
		nb.Until(`(status) => document.querySelector(status).innerText.startsWith("t[1][0] is now 9.")`, player+" .gbx-status")
		pixels(nb, player+" canvas")
		if active := nb.Run(`() => notebookPanel().content.activeCellIndex`); active != fmt.Sprint(at) {
			t.Errorf("the keys have moved from cell %d to cell %s", at, active)
		}
	})

	t.Run("charts draw, follow the board, and survive", func(t *testing.T) {
		nb := server.Open(t, b, lesson)
		nb.RunAll()
		if seen := seeFigures(nb); len(seen) != 4 {
			t.Errorf("want charts, an explorer, a board to edit and steps; saw %v", seen)
		}

		board := nb.Index(boardCell)
		edited := strings.Replace(nb.Source(board), ".SB", ".BS", 1)
		before := picture(nb, nb.Show(board))
		nb.SetSource(board, edited)
		nb.RunCell(board)
		after := picture(nb, nb.Show(board))
		if after == before {
			t.Error("the chart did not change with the board")
		}

		nb.Save()
		data, err := os.ReadFile(saved)
		if err != nil || !bytes.Contains(data, []byte("<gridbook-figure")) || len(data) >= 1e6 {
			t.Errorf("want the lesson saved in the user's folder with its charts, under 1 MB; got %d bytes, %v",
				len(data), err)
		}
		nb.Reload()
		if got := picture(nb, nb.Show(board)); got != after || nb.Source(board) != edited {
			t.Error("the edited board's chart is not the same after a reload")
		}

		nb.SetDark(true)
		for deadline := time.Now().Add(time.Minute); picture(nb, nb.Show(board)) == after; {
			if time.Now().After(deadline) {
				t.Fatal("the chart did not change with the theme")
			}
		}
		savedAs := nb.Run(`(cell) => new Promise((give) => {
			HTMLAnchorElement.prototype.click = function () { give(this.download) };
			for (const name of ["save-figure", "png"]) document.querySelector(cell + " [name=" + name + "]").click();
		})`, nb.Show(board))
		if !strings.HasSuffix(savedAs, ".png") {
			t.Errorf("the chart is saved as %q", savedAs)
		}
		nb.Command("notebook:create-output-view", nil)
		picture(nb, ".jp-LinkedOutputView")
		picture(nb, nb.Show(board))
	})

	t.Run("an untrusted notebook shows tables", func(t *testing.T) {
		// Jupyter trusts only what it has saved itself.
		mailed, err := ipynb.ReadFile(saved)
		if err != nil {
			t.Fatal(err)
		}
		mailed.Cells[0].Source += "\n\nFrom a colleague."
		data, err := mailed.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(server.Dir, "mailed.ipynb"), data, 0o644); err != nil {
			t.Fatal(err)
		}
		nb := server.Open(t, b, "mailed.ipynb")
		board := nb.Index(boardCell)
		nb.Until(`(cell) => document.querySelector(cell + " .jp-OutputArea table td")?.checkVisibility()`,
			nb.Show(board))
		if nb.Run(`() => document.querySelector(".jp-OutputArea canvas") !== null`) != "false" {
			t.Error("an untrusted output ran its script")
		}
	})

	t.Run("Jupyter keeps its token and its loopback address", func(t *testing.T) {
		address, err := url.Parse(server.URL)
		if err != nil || address.Hostname() != "localhost" && address.Hostname() != "127.0.0.1" {
			t.Fatalf("it listens at %s", server.URL)
		}
		response, err := http.Get(server.URL + "api/kernels")
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusForbidden {
			t.Errorf("with no token, it answers %s", response.Status)
		}
	})

	if status := server.Stop(t); status != 0 {
		t.Errorf("after Ctrl-C, lab exits with %d", status)
	}
}

// The tour is enough: package jupyter tests that both kernels give the same figures in every lesson.
func TestChartsDrawOnGoNB(t *testing.T) {
	testenv.NeedsGoNB(t)
	b := browser.Start(t)
	nb := jupyterlab.Start(t, t.TempDir(), "--gonb").Open(t, b, "00-tour.ipynb")
	const implementation = `async () => (await notebookPanel().sessionContext.session.kernel.info).implementation`
	if got := nb.Run(implementation); !strings.EqualFold(got, "gonb") {
		t.Fatalf("the kernel is %s", got)
	}
	nb.RunAll()
	picture(nb, nb.Show(nb.Index("chart")))
}

func TestNothingOutlivesLab(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			temp := t.TempDir()
			cmd := exec.Command(testenv.Binary(t), "lab")
			cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "TMPDIR="+temp)
			server := jupyterlab.Serve(t, cmd, t.TempDir())
			kernels := server.URL + "api/kernels?token=" + server.Token
			response, err := http.Post(kernels, "application/json", strings.NewReader("{}"))
			if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusCreated {
				t.Fatalf("starting a kernel: %v, %v", response, err)
			}
			if err := cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
				left, _ := os.ReadDir(temp)
				if len(left) == 0 && !runs(server.PID) {
					return
				}
				if time.Now().After(deadline) {
					t.Fatalf("Jupyter runs: %v; left behind: %v", runs(server.PID), left)
				}
			}
		})
	}
}

// runs reports whether a process exists and is not a zombie.
func runs(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !bytes.Contains(stat, []byte(") Z "))
}
