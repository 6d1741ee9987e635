package export

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/host/safefile"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

// A Source is a notebook, and the teacher's folder, which has its files.
type Source struct {
	Notebook *ipynb.Notebook
	Dir      string
	Warnings []string // about the source itself
	BuiltIn  bool     // it is one of gridbook's own, whose tests prove its handout

	// These are set in an edition of a source.
	Handout *handout.Handout
	teacher *ipynb.Notebook
	secrets bool // the editions differ
	stage   *stage
}

// Load reads the lessons that paths name, in order. A folder stands for the
// lessons in it, in the order of their names. It refuses lessons whose pages in
// the folder out would replace one another, or a lesson.
func Load(paths []string, out string) ([]Source, error) {
	files, err := list(paths, out)
	if err != nil {
		return nil, err
	}
	sources := make([]Source, len(files))
	for i, file := range files {
		if sources[i], err = readSource(file); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// list returns the files that Load reads.
func list(paths []string, out string) ([]string, error) {
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, expected a folder for the pages", out)
	}
	files, err := expand(paths)
	if err != nil {
		return nil, err
	}
	if err := checkTargets(files, out); err != nil {
		return nil, err
	}
	var distinct []string
	owners := map[string]string{}
	for _, file := range files {
		// Some file systems ignore case, and how an accent is encoded.
		name := page.Name(file)
		key := norm.NFC.String(strings.ToLower(name))
		if other, taken := owners[key]; taken {
			if safefile.Same(file, other) || isPair(file, other) {
				continue
			}
			return nil, fmt.Errorf("%s and %s would both become %s: rename one, or export them to different folders",
				other, file, name)
		}
		owners[key], distinct = file, append(distinct, file)
	}
	return distinct, nil
}

func isPair(a, b string) bool {
	return filepath.Clean(notebook.Stem(a)) == filepath.Clean(notebook.Stem(b)) &&
		notebook.IsMarkdown(a) != notebook.IsMarkdown(b)
}

// readSource reads one lesson. Markdown has no outputs, and takes those of its twin.
func readSource(file string) (Source, error) {
	nb, err := notebook.ReadFile(file)
	if err != nil {
		return Source{}, err
	}
	source := Source{Notebook: nb, Dir: filepath.Dir(file)}
	switch twin := notebook.Twin(file); {
	case twin == nil:
	case !notebook.SameCells(nb, twin):
		source.Warnings = []string{fmt.Sprintf(
			"took %s and not %s, which differs: \"gridbook convert\" brings either up to date", file, twin.Name)}
	case notebook.IsMarkdown(file):
		for i, c := range twin.Cells {
			nb.Cells[i].Outputs, nb.Cells[i].ExecutionCount = c.Outputs, c.ExecutionCount
		}
	}
	return source, nil
}

// checkTargets refuses a page whose path leads, by a link, to one of the lessons.
func checkTargets(files []string, out string) error {
	for _, name := range append([]string{"index"}, files...) {
		target := filepath.Join(out, page.Name(name))
		if _, err := os.Readlink(target); err != nil {
			continue
		}
		if i := slices.IndexFunc(files, func(file string) bool { return safefile.Same(file, target) }); i >= 0 {
			return fmt.Errorf("the page %s would replace the notebook %s: choose another folder with -o",
				target, files[i])
		}
	}
	return nil
}

func expand(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		found, err := notebook.Lessons(path)
		if err != nil {
			return nil, err
		}
		if found == nil {
			return nil, fmt.Errorf("found no lesson in %s: expected .ipynb files, "+
				"or .md files with Jupytext's front matter, in the folder itself", path)
		}
		files = append(files, found...)
	}
	return files, nil
}
