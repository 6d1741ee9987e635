// Package page writes an explorer as a page of its own: one file that needs no
// network.
package page

import (
	"context"
	_ "embed"
	"strings"

	"gridbook/internal/assets"
	"gridbook/internal/display/markup"
	"gridbook/internal/explorer"
	"gridbook/internal/explorer/element"
)

var (
	//go:embed page.html
	template string
	//go:embed page.css
	style string
)

// A Page is an explorer on a board that has been read.
type Page struct {
	Notes []string // how the board differs from its file

	info     explorer.Info
	explorer string
}

// New reads the board for a page from source, the text of the named file. With
// no name, the page opens on the problem's first preset.
func New(problem string, model explorer.Model, name string, source []byte, settings map[string]string) (*Page, error) {
	info := model.Info()
	if name == "" {
		source = []byte(info.Presets[0].Text())
	}
	boards, err := explorer.Read(model, name, string(source))
	if err != nil {
		return nil, err
	}
	config := element.Config{
		Problem: problem, Board: boards[0].Text(), Cases: explorer.Cases(boards), Page: true, Settings: settings,
	}
	// A link may ask for the answers to be hidden, so the figure that stands in has none.
	view := boards[0].View(explorer.State{Mode: info.Modes[0].Value, Predict: true})
	html, _, err := element.HTML(config, view.Panes[0].Draw())
	return &Page{explorer.NotesOf(boards[0]), info, strings.ReplaceAll(html, markup.Loader(), "")}, err
}

// HTML returns the page, with the runtime from store.
func (p *Page) HTML(ctx context.Context, store *assets.Store) (string, error) {
	runtime, err := store.Inline(ctx, assets.Needs(p.explorer)...)
	if err != nil {
		return "", err
	}
	return strings.NewReplacer(
		"{{title}}", markup.Escape(p.info.Title),
		"{{rules}}", markup.Escape(p.info.Rules),
		"{{style}}", style,
		"{{explorer}}", p.explorer,
		"{{runtime}}", runtime,
	).Replace(template), nil
}
