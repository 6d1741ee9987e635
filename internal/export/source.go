package export

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/export/page"
	"gridbook/internal/host/safefile"
	"gridbook/internal/notebook/ipynb"
)

// A Source is a notebook, and the folder that it runs in and finds its files in.
type Source struct {
	Notebook *ipynb.Notebook
	Dir      string
}

// Load reads the notebooks that paths name, in order. A folder stands for the
// lessons in it, in the order of their names. It refuses notebooks whose pages in
// the folder out would replace one another, or a notebook.
func Load(paths []string, out string) ([]Source, error) {
	if info, err := os.Stat(out); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, expected a folder for the pages", out)
	}
	files, err := expand(paths)
	if err != nil {
		return nil, err
	}
	var sources []Source
	owners := map[string]string{}
	for _, file := range files {
		// Some file systems ignore case, and how an accent is encoded.
		name := page.Name(file)
		key := norm.NFC.String(strings.ToLower(name))
		if other, taken := owners[key]; taken {
			if safefile.Same(file, other) {
				continue
			}
			return nil, fmt.Errorf("%s and %s would both become %s: rename one, or export them to different folders", other, file, name)
		}
		owners[key] = file
		for _, target := range []string{filepath.Join(out, name), filepath.Join(out, page.IndexName)} {
			if i := slices.IndexFunc(files, func(f string) bool { return safefile.Same(f, target) }); i >= 0 {
				return nil, fmt.Errorf("the page %s would replace the notebook %s: choose another folder with -o", target, files[i])
			}
		}
		nb, err := ipynb.ReadFile(file)
		if err != nil {
			return nil, err
		}
		sources = append(sources, Source{nb, filepath.Dir(file)})
	}
	return sources, nil
}

func expand(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		var found []string
		for _, entry := range entries {
			if !entry.IsDir() && ipynb.IsLesson(entry.Name()) {
				found = append(found, filepath.Join(path, entry.Name()))
			}
		}
		if found == nil {
			return nil, fmt.Errorf("found no lesson in %s: expected .ipynb files in the folder itself", path)
		}
		slices.SortStableFunc(found, compareNames)
		files = append(files, found...)
	}
	return files, nil
}

// compareNames orders names as a file manager does: "week2" before "Week10".
func compareNames(a, b string) int {
	const digits = "0123456789"
	a, b = strings.ToLower(a), strings.ToLower(b)
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		order := 0
		if restA == a || restB == b {
			order, restA, restB = cmp.Compare(a[0], b[0]), a[1:], b[1:]
		} else {
			x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(a, b)
}
