package jupyterlab

import (
	"net/url"
	"strconv"
	"testing"
	"time"

	"gridbook/internal/dev/testenv/browser"
)

// A Notebook is a page of JupyterLab with a notebook open. In its scripts,
// jupyterapp is the application and notebookPanel() the notebook's widget.
// Cells count from 0, Markdown included.
type Notebook struct {
	*browser.Page
	t testing.TB
}

// Open shows the named notebook of the server's folder in a new page, and waits
// for its kernel. With no name it goes where "gridbook lab" sends a browser.
func (s *Server) Open(t testing.TB, b *browser.Browser, name string) *Notebook {
	t.Helper()
	n := &Notebook{Page: b.NewPage(t), t: t}
	n.Resize(1280, 900)
	// JupyterLab causes these itself: with any kernel that has no debugger, when
	// a reload cuts its requests short, and when a page with edits is closed.
	n.Allow("No active debugger session", "TypeError: Failed to fetch", "'beforeunload' confirmation")
	address := s.URL + "?token=" + s.Token
	if name != "" {
		address = s.URL + "lab/tree/" + url.PathEscape(name) + "?reset&token=" + s.Token
	}
	n.Go(address)
	n.ready()
	return n
}

func (n *Notebook) ready() {
	n.t.Helper()
	n.Until(`() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session
		?.kernel?.connectionStatus === "connected"
		&& !document.getElementById("jupyterlab-splash")`)
	n.Run(`async () => {
		const panel = jupyterapp.shell.currentWidget;
		window.notebookPanel = () => panel;
		await panel.revealed;
		await panel.sessionContext.session.kernel.info;
	}`)
}

// Reload loads the page again. Changes that were not saved are lost.
func (n *Notebook) Reload() {
	n.t.Helper()
	n.Run(`() => { notebookPanel().model.dirty = false }`) // or the page asks before it is left
	n.Go(n.Run(`() => location.href`))
	n.ready()
}

// Command runs one of JupyterLab's commands to its end, as a menu would.
func (n *Notebook) Command(id string, args map[string]any) {
	n.t.Helper()
	n.Run(`async (id, args) => { await jupyterapp.commands.execute(id, args ?? {}) }`, id, args)
}

// RunAll runs every cell, and fails the test if one fails.
func (n *Notebook) RunAll() {
	n.t.Helper()
	n.run("notebook:run-all-cells")
}

// RunCell runs one cell, and fails the test if the notebook then shows an error.
func (n *Notebook) RunCell(index int) {
	n.t.Helper()
	n.Show(index)
	n.run("notebook:run-cell")
}

func (n *Notebook) run(command string) {
	n.t.Helper()
	n.Run(`(id) => {
		window.ran = false;
		jupyterapp.commands.execute(id).finally(() => { window.ran = true });
	}`, command)
	for deadline := time.Now().Add(patience); n.Run(`() => window.ran`) != "true"; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			n.t.Fatalf("the cells still run after %v", patience)
		}
	}
	failure := n.Run(`() => notebookPanel().model.toJSON().cells.flatMap(c => c.outputs ?? [])
		.find(o => o.output_type === "error")?.traceback.join("\n") ?? ""`)
	if failure != "" {
		n.t.Fatalf("a cell failed:\n%s", failure)
	}
}

// Show selects a cell and scrolls to it, since JupyterLab lays out only the
// cells in view. It returns a CSS selector for that cell.
func (n *Notebook) Show(index int) string {
	n.t.Helper()
	n.Run(`async (i) => {
		const notebook = notebookPanel().content;
		jupyterapp.shell.activateById(notebookPanel().id);
		notebook.deselectAll();
		notebook.activeCellIndex = i;
		await notebook.scrollToItem(i, "start");
		await notebook.widgets[i].ready;
	}`, index)
	return `.jp-Notebook .jp-Cell[data-windowed-list-index="` + strconv.Itoa(index) + `"]`
}

// Index returns the place of the cell with that id.
func (n *Notebook) Index(id string) int {
	n.t.Helper()
	index, err := strconv.Atoi(n.Run(`(id) => [...notebookPanel().model.cells].findIndex(c => c.id === id)`, id))
	if err != nil || index < 0 {
		n.t.Fatalf("no cell has the id %q", id)
	}
	return index
}

// Source returns the text of a cell.
func (n *Notebook) Source(index int) string {
	n.t.Helper()
	return n.Run(`(i) => notebookPanel().model.cells.get(i).sharedModel.getSource()`, index)
}

// SetSource replaces the text of a cell.
func (n *Notebook) SetSource(index int, source string) {
	n.t.Helper()
	n.Run(`(i, text) => { notebookPanel().model.cells.get(i).sharedModel.setSource(text) }`, index, source)
}

// Cells returns the number of cells.
func (n *Notebook) Cells() int {
	n.t.Helper()
	count, _ := strconv.Atoi(n.Run(`() => notebookPanel().model.cells.length`))
	return count
}

// Save writes the notebook to its file.
func (n *Notebook) Save() {
	n.t.Helper()
	n.Run(`() => notebookPanel().context.save()`)
}

// SetDark switches between JupyterLab's own light and dark themes.
func (n *Notebook) SetDark(dark bool) {
	n.t.Helper()
	theme := "JupyterLab Light"
	if dark {
		theme = "JupyterLab Dark"
	}
	n.Command("apputils:change-theme", map[string]any{"theme": theme})
	n.Until(`(theme) => document.body.dataset.jpThemeName === theme
		&& !document.getElementById("jupyterlab-splash")`, theme)
}
