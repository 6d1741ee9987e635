// Package ipynb reads and writes Jupyter notebooks in format 4.
//
// What the package does not understand, such as another tool's metadata, is
// kept, with numbers spelled as they were. A notebook is written as Jupyter
// saves it, so that saving it again there changes no byte.
package ipynb

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/text"
)

// The types of cell.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// The types of output.
const (
	Stream        = "stream"
	DisplayData   = "display_data"
	ExecuteResult = "execute_result"
	Error         = "error"
)

// A Notebook is a list of cells.
type Notebook struct {
	Name     string // the file it was read from, for messages
	Cells    []Cell
	Metadata map[string]any
	Minor    int // the format is 4.Minor; cells have ids from 4.5

	extra map[string]any // fields of a later format
	json  []byte         // the text it was read from, to find lines in
}

// A Cell is a piece of code or prose.
type Cell struct {
	Type           string
	ID             string // Marshal makes one up if it is needed and missing
	Source         string
	Metadata       map[string]any
	Attachments    map[string]Bundle // by file name; not in code cells
	Outputs        []Output
	ExecutionCount int // 0 if the cell has not run

	// Number is the cell's place in the file it was read from, counted from 1
	// over cells of all types, as JupyterLab's status bar counts.
	Number int
	// Lines has the file's line for each line of Source, if the file is not JSON.
	Lines []int

	extra map[string]any
}

// An Output is one thing that a code cell showed. Its Type says which fields apply.
type Output struct {
	Type string

	Name, Text string // Stream; Name is "stdout" or "stderr"

	Data           Bundle         // DisplayData and ExecuteResult
	Metadata       map[string]any // likewise
	ExecutionCount int            // ExecuteResult

	ErrorName, ErrorValue string   // Error
	Traceback             []string // likewise

	extra map[string]any
}

// A Bundle holds one thing in several forms, by MIME type. A JSON type holds any
// JSON value; every other type holds a string, in base64 if it is binary.
type Bundle map[string]any

// Text returns the string held for a MIME type, or "".
func (b Bundle) Text(mime string) string {
	s, _ := b[mime].(string)
	return s
}

// New returns a notebook for the gridbook kernel.
func New(cells ...Cell) *Notebook {
	nb := &Notebook{Cells: cells, Minor: 5, Metadata: map[string]any{
		"kernelspec": map[string]any{"name": "gridbook", "display_name": "Go (gridbook)", "language": "go"},
	}}
	for i := range cells {
		cells[i].Number = i + 1
	}
	return nb
}

// Language returns the programming language of the code cells in lower case. It
// is "go" if the notebook does not say.
func (nb *Notebook) Language() string {
	for _, path := range [][]string{{"kernelspec", "language"}, {"language_info", "name"}} {
		if s := nb.Setting(path...); s != "" {
			return strings.ToLower(s)
		}
	}
	if strings.HasPrefix(nb.Setting("kernelspec", "name"), "python") {
		return "python"
	}
	return "go"
}

// MetadataLine returns the line of the file where the notebook's metadata starts.
func (nb *Notebook) MetadataLine() int { return lineOf(nb.json, []any{"metadata"}) }

// Setting returns the string at a path of keys in the metadata, or "".
func (nb *Notebook) Setting(path ...string) string {
	var v any = nb.Metadata
	for _, key := range path {
		object, _ := v.(map[string]any)
		v = object[key]
	}
	s, _ := v.(string)
	return s
}

// Clone returns a copy whose cells and top-level metadata can be replaced
// without changing nb. The maps and slices inside the cells are shared.
func (nb *Notebook) Clone() *Notebook {
	clone := *nb
	clone.Cells = slices.Clone(nb.Cells)
	clone.Metadata = maps.Clone(nb.Metadata)
	return &clone
}

// WithoutOutputs returns a copy with no trace of having been run.
func (nb *Notebook) WithoutOutputs() *Notebook {
	clone := nb.Clone()
	delete(clone.Metadata, "widgets") // the saved state of outputs
	for i := range clone.Cells {
		c := &clone.Cells[i]
		c.Outputs, c.ExecutionCount = nil, 0
		c.Metadata, c.extra = maps.Clone(c.Metadata), maps.Clone(c.extra)
		delete(c.extra, "outputs")      // of a later type of cell
		delete(c.Metadata, "execution") // the times of the last run
	}
	return clone
}

// Errorf returns an error for a line of a cell's source, counted from 1. It names
// the cell and that line, and the line of the file where the text is.
func (nb *Notebook) Errorf(c Cell, line int, format string, args ...any) error {
	inFile := c.fileLine(line)
	if inFile == 0 {
		inFile = lineOf(nb.json, []any{"cells", c.Number - 1, "source", line - 1})
	}
	msg := fmt.Sprintf("cell %d, line %d: %s", c.Number, line, fmt.Sprintf(format, args...))
	return &text.Error{File: nb.Name, Line: inFile, Msg: msg}
}

// Where returns the file's name for a message about a line of a cell, counted
// from 1. If the file is one that people edit as text, it adds the line there.
func (nb *Notebook) Where(c Cell, line int) string {
	if inFile := c.fileLine(line); inFile > 0 {
		return fmt.Sprintf("%s:%d", nb.Name, inFile)
	}
	return nb.Name
}

func (c Cell) fileLine(line int) int {
	if len(c.Lines) == 0 {
		return 0
	}
	return c.Lines[min(max(line, 1), len(c.Lines))-1]
}

// Tags returns the cell's tags in lower case, with "-" for "_". Several that were
// typed as one, such as "solution,hide-input", come apart.
func (c Cell) Tags() []string {
	var tags []string
	typed, _ := c.Metadata["tags"].([]any)
	for _, t := range typed {
		s, _ := t.(string)
		s = strings.ToLower(strings.ReplaceAll(s, "_", "-"))
		tags = append(tags, strings.FieldsFunc(s, func(r rune) bool { return r == ',' || r == ';' })...)
	}
	for i, tag := range tags {
		tags[i] = strings.TrimSpace(tag)
	}
	return tags
}

// HasTag reports whether a tag is among the cell's Tags.
func (c Cell) HasTag(tag string) bool { return slices.Contains(c.Tags(), tag) }

// The slide types that say more than where a slide or a fragment starts.
const (
	Skip  = "skip"
	Notes = "notes"
)

// SlideType returns what the cell is in Jupyter's slide shows, such as "slide" or "fragment", or "".
func (c Cell) SlideType() string {
	settings, _ := c.Metadata["slideshow"].(map[string]any)
	kind, _ := settings["slide_type"].(string)
	return strings.ToLower(strings.TrimSpace(kind))
}

// WithSlideType returns a copy of the cell that has a slide type, and no other setting for slides.
func (c Cell) WithSlideType(kind string) Cell {
	metadata := map[string]any{}
	maps.Copy(metadata, c.Metadata)
	metadata["slideshow"] = map[string]any{"slide_type": kind}
	c.Metadata = metadata
	return c
}

// Known reports whether the cell has one of the three types of format 4.5. One of
// a later type is kept as it was read, and never run.
func (c Cell) Known() bool { return c.Type == Code || c.Type == Markdown || c.Type == Raw }

// IsLesson reports whether a file found in a folder is a notebook that someone
// wrote: not a hidden file, a checkpoint, or what "gridbook run" made of one.
func IsLesson(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	stem, ok := strings.CutSuffix(name, ".ipynb")
	made := strings.HasSuffix(stem, ".out") || strings.HasSuffix(stem, "-checkpoint")
	return ok && !strings.HasPrefix(name, ".") && !made
}
