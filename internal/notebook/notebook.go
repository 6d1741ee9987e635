// Package notebook finds, reads and writes lessons in either of their formats:
// Jupyter's .ipynb and Jupytext's Markdown. Every command reads through it.
package notebook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/jupytext"
	"gridbook/internal/text"
)

// IsMarkdown reports whether a lesson of that name is in Markdown.
func IsMarkdown(name string) bool { return hasExtension(name, ".md", ".markdown") }

// HasExtension reports whether a name ends as a lesson's does.
func HasExtension(name string) bool { return IsMarkdown(name) || hasExtension(name, ".ipynb") }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// Stem returns a lesson's path without its extension.
func Stem(path string) string {
	if HasExtension(path) {
		return strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path
}

// ReadFile reads the lesson in a file.
func ReadFile(path string) (*ipynb.Notebook, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a lesson in the format that its name gives. A fault in it is a
// *text.Error that names the file.
func Parse(name string, data []byte) (*ipynb.Notebook, error) {
	switch {
	case IsMarkdown(name):
		return jupytext.Parse(name, data)
	case hasExtension(name, ".go", ".py", ".rmd", ".qmd"):
		return nil, &text.Error{File: name, Line: 1, Msg: fmt.Sprintf(
			"found source code, expected a lesson in .ipynb or .md: "+
				"if it is a Jupytext script, convert it with \"jupytext --to md %s\"", name)}
	}
	return ipynb.Parse(name, data)
}

// Marshal returns a lesson in the format that a file's name gives. Its cells have
// the same ids when it is read again, but Markdown spells out only those that
// [edition.AssignIDs] would not give.
func Marshal(name string, nb *ipynb.Notebook) ([]byte, error) {
	nb = edition.AssignIDs(nb)
	if !IsMarkdown(name) {
		return nb.Marshal()
	}
	brief := nb.Clone()
	for i := range brief.Cells {
		brief.Cells[i].ID = ""
	}
	for i, c := range edition.AssignIDs(brief).Cells {
		if c.ID != nb.Cells[i].ID {
			brief.Cells[i].ID = nb.Cells[i].ID
		}
	}
	// An id that is spelt out may take the name that another cell was to get.
	if slices.EqualFunc(edition.AssignIDs(brief).Cells, nb.Cells, func(a, b ipynb.Cell) bool { return a.ID == b.ID }) {
		nb = brief
	}
	return jupytext.Marshal(nb)
}
