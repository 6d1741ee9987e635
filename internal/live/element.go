package live

import (
	"encoding/json"
	"fmt"
	"strings"

	"gridbook/internal/engine"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
	"gridbook/internal/text"
)

// A live page is the static page, with each cell's id on its element, and one more
// element that holds the notebook. internal/live/web does the rest in the browser,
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

// Element returns the HTML that makes a notebook's page live, or "" if p has no parts.
func (p Page) Element(nb *ipynb.Notebook) (string, error) {
	if p.Parts == nil {
		return "", nil
	}
	notebook, err := nb.WithoutOutputs().Marshal()
	if err != nil {
		return "", err
	}
	data := liveData{Name: strings.TrimSuffix(page.Name(nb.Name), ".html"), Toolchain: p.JSON(), Notebook: notebook, Cells: []liveCell{}}
	parts, err := edition.Parts(nb)
	if err != nil {
		return "", err
	}
	checks, isTest := map[string][]string{}, map[string]bool{}
	for _, q := range assignment.Read(nb, parts, nil).Questions {
		for _, answer := range q.Answers {
			if q.IsPublic() {
				checks[answer], isTest[q.Cell.ID] = append(checks[answer], q.Cell.ID), !q.HasCheck
			}
		}
	}
	for i, c := range nb.Cells {
		cell := liveCell{
			ID:     c.ID,
			Name:   fmt.Sprint("cell ", c.Number),
			Code:   c.Type == ipynb.Code,
			Source: text.UnixLines(c.Source),
			Answer: parts[i].Role == edition.CodeAnswer,
			Checks: checks[c.ID],
			Graded: isTest[c.ID],
		}
		if !cell.Code {
			cell.Pieces = splitAtBlanks(cell.Source)
		} else if what := engine.CannotRun(c.Source); what != "" && what != "%%writefile" { // A page has files.
			cell.Unrunnable = what + " cannot run in a page"
		}
		data.Cells = append(data.Cells, cell)
	}
	text, err := json.Marshal(data) // It escapes "<", so no text can end the script.
	const form = `<gridbook-live data-needs="live" hidden=""><script type="application/json">%s</script></gridbook-live>`
	return fmt.Sprintf(form, text), err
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
