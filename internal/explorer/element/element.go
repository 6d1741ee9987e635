// Package element writes the HTML of an explorer: a board, and a static figure
// that stands in for it until the solver has started. Cells link this package,
// and not the rest of the explorers, which run only in the browser.
package element

import "gridbook/internal/display/markup"

// version numbers the format of the JSON. Notebooks are saved with it, so the
// runtime reads this version and all before it.
const version = 1

// A Config says what an explorer opens on.
type Config struct {
	Problem string   `json:"problem"`
	Board   string   `json:"board"`           // judge text
	Cases   []string `json:"cases,omitempty"` // all the boards of a file that has several
	Mode    string   `json:"mode,omitempty"`
	Predict bool     `json:"predict,omitempty"`
	Page    bool     `json:"page,omitempty"` // it has a page to itself, and so the URL

	Settings map[string]string `json:"settings,omitempty"` // the first values of controls
}

// The setting, and its value, that lets é cross e in a crossword.
const (
	Accents = "accents"
	Fold    = "fold"
)

// The runtime hides this line.
const withoutRuntime = `<p class="gbx-static"><em>This is only a picture: the explorer needs gridbook's scripts, ` +
	`which run in a trusted notebook in JupyterLab and in an exported lesson.</em></p>`

// HTML returns an explorer, and its twin in plain text.
func HTML(c Config, static markup.Chart) (html, text string, err error) {
	figure, text, err := markup.Figure(static)
	if err != nil {
		return "", "", err
	}
	data := struct {
		Version int `json:"v"`
		Config
	}{version, c}
	html, err = markup.Element("gridbook-explorer", "echarts explorer", data, figure+withoutRuntime)
	return html, text, err
}
