package lab

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"gridbook/internal/host/safefile"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/ipynb"
)

// copiedKey is the setting in which a notebook made from Markdown has the digest of
// its cells, so that it is known to be unedited.
const copiedKey = "copied_cells"

// ForgetCopy removes from a notebook the note that it was made for JupyterLab.
func ForgetCopy(nb *ipynb.Notebook) {
	if nb.Setting("gridbook", copiedKey) == "" {
		return
	}
	settings, _ := nb.Metadata["gridbook"].(map[string]any)
	if delete(settings, copiedKey); len(settings) == 0 {
		delete(nb.Metadata, "gridbook")
	}
}

// addNotebooks gives each Markdown lesson of the folder a notebook of its name,
// since JupyterLab runs only those. It never replaces one that was edited.
func (f *Folder) addNotebooks() error {
	entries, _ := os.ReadDir(f.Dir)
	for _, entry := range entries {
		name := entry.Name()
		if !notebook.IsMarkdown(name) || name != f.First && !notebook.IsLesson(os.DirFS(f.Dir), name) {
			continue
		}
		note, err := addNotebook(filepath.Join(f.Dir, name))
		if err != nil && name == f.First {
			return err
		}
		if err != nil {
			note = fmt.Sprint("warning: ", err)
		}
		if note != "" {
			f.Notes = append(f.Notes, note)
		}
	}
	if notebook.IsMarkdown(f.First) {
		f.First = notebook.Stem(f.First) + ".ipynb"
	}
	return nil
}

// addNotebook returns what the user should know of it.
func addNotebook(markdown string) (string, error) {
	nb, err := notebook.ReadFile(markdown)
	if err != nil {
		return "", err
	}
	target := notebook.Stem(markdown) + ".ipynb"
	from, to := filepath.Base(markdown), filepath.Base(target)
	switch earlier, err := notebook.ReadFile(target); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", err
	case notebook.SameCells(earlier, nb):
		return "", nil
	case earlier.Setting("gridbook", copiedKey) != digest(earlier):
		return fmt.Sprintf("warning: %s differs from %s, and was kept: "+
			"\"gridbook convert\" brings either up to date", to, from), nil
	}
	settings := map[string]any{}
	if own, ok := nb.Metadata["gridbook"].(map[string]any); ok {
		settings = maps.Clone(own)
	}
	settings[copiedKey], nb.Metadata["gridbook"] = digest(nb), settings
	data, err := notebook.Marshal(target, nb)
	if err != nil {
		return "", err
	}
	note := fmt.Sprintf("Made %s from %s. To take your edits back: gridbook convert %[1]s -o %[2]s", to, from)
	return note, safefile.Write(target, data)
}

func digest(nb *ipynb.Notebook) string {
	sum := sha256.New()
	for _, c := range nb.Cells {
		fmt.Fprintf(sum, "%q%q%q", c.Type, strings.TrimSpace(c.Source), c.Tags())
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}
