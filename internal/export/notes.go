package export

import (
	"slices"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

func hasNotes(nb *ipynb.Notebook) bool {
	return slices.ContainsFunc(nb.Cells, func(c ipynb.Cell) bool { return c.SlideType() == ipynb.Notes })
}

// withoutNotes returns a lesson without the notes of its slides. Those in code are still
// run, since other cells may need them, except in a live deck, which holds all that it runs.
func withoutNotes(nb *ipynb.Notebook, options Options) *ipynb.Notebook {
	nb = edition.AssignIDs(nb) // so that each cell has the id that it has in a page
	nb.Cells = slices.DeleteFunc(nb.Cells, func(c ipynb.Cell) bool {
		return c.SlideType() == ipynb.Notes && (c.Type != ipynb.Code || options.Live != nil)
	})
	for i, c := range nb.Cells {
		if c.SlideType() == ipynb.Notes && options.Format == page.Slides {
			nb.Cells[i] = c.WithSlideType(ipynb.Skip)
		}
	}
	return nb
}
