package page

import (
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/engine"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A live page is the static page, with each cell's id on its element, and one more
// element that holds the notebook. internal/web/live does the rest in the browser,
// and its types.d.ts describes these fields.
type liveData struct {
	Name      string          `json:"name"`
	Toolchain json.RawMessage `json:"toolchain"`
	Notebook  json.RawMessage `json:"notebook"`
	Cells     []liveCell      `json:"cells"`
}

type liveCell struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Code       bool     `json:"code"`
	Source     string   `json:"source"`
	Answer     bool     `json:"answer,omitempty"`
	Checks     []string `json:"checks,omitempty"`
	Graded     bool     `json:"graded,omitempty"`
	Unrunnable string   `json:"unrunnable,omitempty"`
	Pieces     []string `json:"pieces,omitempty"`
}

func (r *renderer) isLive() bool { return r.Live != nil && r.nb.Language() == "go" }

// markLive returns what stands for the current cell in a live page. n is what a
// static page has, or nil.
func (r *renderer) markLive(n *html.Node) *html.Node {
	c := r.cell
	// An empty cell is room to work in.
	if n == nil && c.Type == ipynb.Code && strings.TrimSpace(c.Source) == "" && !c.HasTag("remove-input") {
		n = r.applyTags(add(element("div", "class", "cell"), codeBlock("go", "")), "cell", "cell")
	}
	if n != nil {
		setAttr(n, "data-gridbook-cell", c.ID)
	}
	return n
}

// liveElement returns the element that ends a live lesson of the given name.
func (r *renderer) liveElement(name string) (*html.Node, error) {
	notebook, err := r.nb.WithoutOutputs().Marshal()
	if err != nil {
		return nil, err
	}
	data := liveData{Name: name, Toolchain: r.Live, Notebook: notebook, Cells: []liveCell{}}
	checks := findChecks(r.nb.Cells)
	for i, c := range r.nb.Cells {
		info := edition.Describe(c)
		cell := liveCell{
			ID:     c.ID,
			Name:   fmt.Sprint("cell ", c.Number),
			Code:   c.Type == ipynb.Code,
			Source: unixLines(c.Source),
			Answer: info.Role == edition.CodeAnswer,
			Checks: checks[i],
			Graded: info.Graded,
		}
		if !cell.Code {
			cell.Pieces = splitAtBlanks(cell.Source)
		} else if what := engine.CannotRun(c.Source); what != "" && what != "%%writefile" { // A page has files.
			cell.Unrunnable = what + " cannot run in a page"
		}
		data.Cells = append(data.Cells, cell)
	}
	text, err := json.Marshal(data) // It escapes "<", so no text can end the script.
	script := add(element("script", "type", "application/json"), textNode(string(text)))
	return add(element("gridbook-live", "data-needs", "live", "hidden", ""), script), err
}

// unixLines returns text as an editor would give it back.
func unixLines(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// splitAtBlanks returns prose in pieces, of which every second one is a blank for
// a written answer. It returns nil if there is no blank.
func splitAtBlanks(source string) []string {
	var pieces []string
	at := 0
	for _, blank := range edition.Blanks(source) {
		pieces = append(pieces, source[at:blank[0]], source[blank[0]:blank[1]])
		at = blank[1]
	}
	if pieces == nil {
		return nil
	}
	return append(pieces, source[at:])
}

// Output returns one output as the element that a page would hold for it, or "".
// A live page draws with it what a student's cell gives.
func Output(o ipynb.Output) string {
	c := ipynb.Cell{Type: ipynb.Code, Outputs: []ipynb.Output{o}}
	r := &renderer{nb: ipynb.New(c), cell: c, language: newLanguage("en", ""), markdown: newMarkdownParser()}
	box := r.renderOutputs()
	switch {
	case r.err != nil:
		return serialise(terminal("error", "This output cannot be shown: "+r.err.Error()))
	case box == nil:
		return ""
	}
	return serialise(children(box)...)
}
