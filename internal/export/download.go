package export

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

// The most that a page's zip holds in one file and in all, and in a file that the
// page offers by a link as well.
const (
	maxZipped      = 20 << 20
	maxZippedInAll = 50 << 20
	maxZippedTwice = 1 << 20
)

// download returns a zip of the notebook and its handout, or the zero File if the
// notebook needs nothing. It also returns warnings.
func (s Source) download(nb *ipynb.Notebook) (page.File, []string, error) {
	var files []handout.File
	var warnings []string
	var total int64
	for _, f := range s.Handout.Files {
		switch {
		case f.Use == handout.Linked && f.Size > maxZippedTwice:
		case f.Size > maxZipped || total+f.Size > maxZippedInAll:
			warnings = append(warnings, fmt.Sprintf(
				"%s: the page's zip lacks %s, as it holds up to %d MB a file and %d MB in all",
				nb.Name, f.Name, maxZipped>>20, maxZippedInAll>>20))
		default:
			files, total = append(files, f), total+f.Size
		}
	}
	if files == nil {
		return page.File{}, warnings, nil
	}
	own, err := notebookFile(s.Handout.Dir, nb)
	if err != nil {
		return page.File{}, nil, err
	}
	name := notebook.Stem(path.Base(own.Name))
	files = slices.DeleteFunc(files, func(f handout.File) bool { return f.Name == own.Name })
	data, err := handout.Zip(name, append(files, own))
	return page.File{Name: name + ".zip", Data: data}, warnings, err
}

// notebookFile returns a notebook without outputs, as a file in a folder of a handout.
func notebookFile(dir string, nb *ipynb.Notebook) (handout.File, error) {
	data, err := nb.WithoutOutputs().Marshal()
	return handout.File{Name: path.Join(dir, notebook.Stem(filepath.Base(nb.Name))+".ipynb"), Data: data}, err
}

// offers returns a line that tells the teacher every file that goes out with a page or a notebook, or "".
func (s Source) offers(name string) string {
	var names []string
	for _, f := range s.Handout.Files {
		if !f.Mode.IsDir() {
			names = append(names, f.Name)
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("%s hands out %s", name, strings.Join(names, ", "))
}
