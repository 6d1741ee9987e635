//go:build unix

package lab_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/dev/testenv/browser"
	"gridbook/internal/dev/testenv/jupyterlab"
	"gridbook/internal/notebook/ipynb"
)

const sliderCell = `%%
side := control.Slider("side", 1, 6, 2)
if control.Checkbox("name it", false) {
	fmt.Println("named", control.Text("<name>", "x"), control.Choice("size", "small", "large"))
}
display.Chart(charts.TrominoBoard(tromino.MustSolve(1<<side, tromino.Cell{})))
fmt.Println("cells:", 1<<(2*side))`

const editorCell = `%%
b := control.Tromino("board", tromino.Board{N: 4})
fmt.Println("hole at", b.Hole.Row, b.Hole.Col)`

const gravityCell = `%%
fmt.Println("g is", control.Slider("g", 0.005, 2.5, 1.0), "here")
fmt.Println("starts:", len(control.Joc("maze", joc.MustParse(joc.Sample)).Starts))`

const gridCell = `%%
fmt.Printf("lines %q\n", control.TextArea("lines", "a"))
fmt.Println("costs", control.Grid("costs", [][]int{{1, 2}, {3, 4}}))
fmt.Println("maze", control.Grid("maze", []string{"S.#", "..."}))`

const widgetCell = `%%
more := widgets.Button("more").WithHtmlId("more").Done()
slider := widgets.Slider(0, 100, 40).Done()
clicks := more.Listen()
comms.Send(slider.Address(), 70)
fmt.Println("read", comms.ReadValue[int](slider.Address()))
fmt.Println("clicked", <-clicks.C)`

const wasmCell = `%wasm
import "syscall/js"

%% one
js.Global().Get("document").Call("getElementById", GonbWasmDivId).Set("textContent", "drawn by " + runtime.GOARCH)
fmt.Println("given", flag.Args())`

func put(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// serveUnderBaseURL serves a notebook of code cells as JupyterHub would.
func serveUnderBaseURL(t *testing.T, sources ...string) *jupyterlab.Server {
	dir, home := t.TempDir(), t.TempDir()
	var cells []ipynb.Cell
	for _, source := range sources {
		cells = append(cells, ipynb.Cell{Type: ipynb.Code, Source: source})
	}
	notebook, err := ipynb.New(cells...).Marshal()
	if err != nil {
		t.Fatal(err)
	}
	put(t, filepath.Join(dir, "mine.ipynb"), notebook)
	settings := []byte(`{"ServerApp": {"base_url": "/user/ana/"}}`)
	put(t, filepath.Join(home, "config", "jupyter_server_config.json"), settings)
	cmd := exec.Command(testenv.Binary(t), "lab", ".")
	cmd.Dir = dir
	return jupyterlab.Serve(t, cmd, home)
}

func TestThePageTalksToCells(t *testing.T) {
	t.Parallel()
	testenv.ModuleGraph(t)
	server := serveUnderBaseURL(t, sliderCell, editorCell, widgetCell, wasmCell, "%widgets_hb", gravityCell, gridCell)
	if !strings.HasSuffix(server.URL, "/user/ana/") {
		t.Fatalf("the server is at %s", server.URL)
	}
	nb := server.Open(t, browser.Start(t), "mine.ipynb")
	find := func(selector string) *rod.Element {
		t.Helper()
		nb.Until(`(selector) => document.querySelector(selector)`, selector)
		return nb.MustElement(selector)
	}
	shows := func(cell, text string) {
		t.Helper()
		nb.Until(`(cell, text) => document.querySelector(cell + " .jp-OutputArea")?.innerText.includes(text)`,
			cell, text)
	}

	// The address of a server's sockets need not end in a slash.
	nb.Run(`() => {
		const config = document.getElementById("jupyter-config-data");
		const wsUrl = "ws://" + location.host + "/user/ana";
		config.textContent = JSON.stringify({ ...JSON.parse(config.textContent), wsUrl });
	}`)

	// A slider replaces the figure in place: every frame has one, and the focus stays.
	nb.RunCell(0)
	cell := nb.Show(0)
	first := picture(nb, cell)
	nb.Run(`(cell) => {
		window.gaps = 0;
		const watch = () => {
			if (!document.querySelector(cell + ' gridbook-figure[data-state="drawn"]')) gaps++;
			window.watching = requestAnimationFrame(watch);
		};
		watch();
	}`, cell)
	find(cell+" input[type=range]").MustType(input.ArrowUp, input.ArrowRight)
	shows(cell, "cells: 256")
	state := nb.Run(`() => { cancelAnimationFrame(watching); return [gaps, document.activeElement.name].join() }`)
	if state != "0,side" || picture(nb, cell) == first {
		t.Errorf("after a move, the frames with no figure and the focus are %s, want 0,side and a new picture", state)
	}

	// Controls come and go.
	find(cell + " input[type=checkbox]").MustClick()
	find(cell+" input[type=text]").MustType(input.End, 'a', 'b', 'd', 'd') // in a notebook, these edit cells
	find(cell + " select").MustSelect("large")
	shows(cell, "named xabdd large")
	find(cell + " input[type=checkbox]").MustClick()
	nb.Until(`(cell) => !document.querySelector(cell + " select")`, cell)

	nb.RunCell(1)
	cell = nb.Show(1)
	find(cell+" gridbook-explorer[data-state=ready] .gbx-keys").MustType(input.ArrowDown, input.Enter)
	shows(cell, "hole at 1 0")

	// A drawing outlasts a run and an edit, and the editor's Reset still finds the first board.
	nb.SetSource(1, editorCell+"\nfmt.Println(`edited`)")
	nb.RunCell(1)
	shows(cell, "hole at 1 0\nedited")
	find(cell + " gridbook-explorer[data-state=ready] [name=reset]").MustClick()
	shows(cell, "hole at 0 0")
	find(cell + " [name=undo]").MustClick()
	shows(cell, "hole at 1 0")

	// A slider reaches both its ends, and keeps its value until Reset or a new first value.
	nb.RunCell(5)
	cell = nb.Show(5)
	find(cell + " input[type=range]").MustType(input.Home)
	shows(cell, "g is 0.005 here")
	find(cell + " input[type=range]").MustType(input.End)
	shows(cell, "g is 2.5 here")
	find(cell + " [name=reset-controls]").MustClick()
	shows(cell, "g is 1 here")
	find(cell + " [name=reset-controls]").MustClick() // which now reads Undo
	shows(cell, "g is 2.5 here")
	find(cell + " gridbook-explorer[data-state=ready]")
	nb.RunCell(5)
	shows(cell, "g is 2.5 here")
	nb.SetSource(5, strings.Replace(gravityCell, "1.0", "2.0", 1))
	nb.RunCell(5)
	shows(cell, "g is 2 here")

	// A grid takes keys and a spreadsheet's cells, and Enter in a text of several lines stays there.
	nb.RunCell(6)
	cell = nb.Show(6)
	find(cell+" textarea[name=lines]").MustType(input.End, input.Enter, 'b')
	shows(cell, `lines "a\nb"`)
	costs := cell + " [aria-label=costs] [data-state=ready] .gbx-keys"
	find(costs).MustType('1', '2', input.Space, '-', '7')
	shows(cell, "costs [[12 -7] [3 4]]")
	nb.Run(`(keys) => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "5\t6\t7\r\n");
		document.querySelector(keys).dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	}`, costs)
	shows(cell, "costs [[5 6 7]]")
	nb.Run(`(maze) => document.querySelector(maze).scrollIntoView()`, cell+" [aria-label=maze]")
	find(cell+" [aria-label=maze] [data-state=ready] .gbx-keys").MustType(input.ArrowDown, input.Enter)
	shows(cell, "maze [S.# #..]")

	cell = nb.Show(2)
	nb.Run(`() => { jupyterapp.commands.execute("notebook:run-cell") }`)
	shows(cell, "read 70")
	find("#more").MustClick()
	shows(cell, "clicked 1")

	nb.RunCell(3)
	shows(nb.Show(3), "drawn by wasm")
	shows(nb.Show(3), "given [one]")
	nb.RunCell(4)
	shows(nb.Show(4), "The page answered")

	// Only if the notebook's socket is the last to close does it get the output that a network drop made it miss.
	nb.Until(`async () => (await (await fetch("/user/ana/api/kernels")).json())[0].connections === 1`)

	// A saved notebook opens on the values of its output, and says when they cannot move.
	nb.Save()
	nb.Reload()
	cell = nb.Show(0)
	nb.Until(`(cell) => document.querySelector(cell + " input[type=range]")?.value === "4"`, cell)
	find(cell + " input[type=range]").MustType(input.ArrowRight)
	shows(cell, "Run this cell again")
	if value := nb.Run(`(cell) => document.querySelector(cell + " input[type=range]").value`, cell); value != "4" {
		t.Errorf("a slider that cannot move stands at %s, beside the output for 4", value)
	}

	// A board that cannot move is the one that was answered, and the next run still has it, on a new kernel too.
	cell = nb.Show(1)
	find(cell+" gridbook-explorer[data-state=ready] .gbx-keys").MustType(input.ArrowDown, input.ArrowRight, input.Enter)
	shows(cell, "Run this cell again")
	find(cell + ` gridbook-picture gridbook-figure[data-state="drawn"]`)
	const figure = `(cell) => document.querySelector(cell + " gridbook-picture script").textContent`
	beside := nb.Run(figure, cell)
	nb.Run(`async () => { await notebookPanel().sessionContext.restartKernel() }`)
	nb.RunCell(1)
	shows(cell, "hole at 1 0")
	find(cell + " gridbook-control > gridbook-picture")
	if nb.Run(figure, cell) != beside {
		t.Error("after a reload, the picture was not of the drawn board")
	}

	// The server drops no output, though it counts escapes as JSON has them, and messages.
	for _, code := range []string{
		`for range 5000 { fmt.Println(strings.Repeat("\x1b[31mx\x1b[0m", 30)) }`,
		`for i := range 3300 { display.Update("frame", i) }`,
	} {
		got := nb.Run(`async (code) => {
			let text = "";
			const run = notebookPanel().sessionContext.session.kernel.requestExecute({ code });
			run.onIOPub = ({ content }) => { text += content.text ?? "" };
			await run.done;
			return text.includes("rate exceeded") ? "rate exceeded" : text.slice(-4);
		}`, "%%\n"+code+"\nfmt.Print(`last`)")
		if got != "last" {
			t.Errorf("the output of %s ends in %q", code, got)
		}
	}
}
