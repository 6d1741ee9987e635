package jupyter

import (
	"context"
	"slices"

	"gridbook/internal/engine"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/trial"
	"gridbook/internal/stamp"
)

// An openNotebook follows the notebook that the kernel serves, through its file and through what
// JupyterLab says with each cell. It belongs to the cells' queue.
type openNotebook struct {
	known   trial.Notebook
	stamp   string   // of the file when it was last read
	deleted []string // what the last request said
}

// follow takes in what has happened to the notebook in a file, before a request that names some deleted cells.
func (o *openNotebook) follow(path string, deleted []string) {
	// A file that is being written, or that has been renamed, leaves all as it was.
	if now := stamp.File(path); now != o.stamp {
		if nb, err := notebook.ReadFile(path); err == nil {
			o.known.Save(nb)
			o.stamp = now
		}
	}
	for _, id := range deleted {
		// All the cells of one Run All name the same, though one of those may have been pasted back.
		if !slices.Contains(o.deleted, id) {
			o.known.Delete(id)
		}
	}
	o.deleted = deleted
}

// run runs the cell of a request.
func (k *Kernel) run(ctx context.Context, session *engine.Session, r request, cell engine.Request) error {
	k.notebook.follow(k.config.Notebook, r.DeletedCells)
	return k.notebook.known.Execute(ctx, session, cell)
}
