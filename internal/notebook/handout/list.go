package handout

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// The keys, under "gridbook" in a notebook's metadata, whose values list files.
const (
	filesKey  = "files"
	hiddenKey = "hidden-files"
)

// A list is the files that a teacher has stated, as paths or patterns from the lesson's folder.
type list struct {
	given    []string // to students
	hidden   []string // for the hidden tests
	keptBack []string // from both, with "!"
}

func readList(nb *ipynb.Notebook) (l list, err error) {
	for _, key := range []string{filesKey, hiddenKey} {
		for _, item := range listItems(nb, key) {
			written, _ := item.(string)
			written, keptBack := strings.CutPrefix(written, "!")
			pattern, ok := cleanName(written)
			switch {
			case !ok:
				const form = `in %q, found %q, expected a path from the lesson's folder, such as "data/*.in"`
				return l, listErrorf(nb, form, key, fmt.Sprint(item))
			case keptBack:
				l.keptBack = append(l.keptBack, pattern)
			case key == hiddenKey:
				l.hidden = append(l.hidden, pattern)
			default:
				l.given = append(l.given, pattern)
			}
		}
	}
	return l, nil
}

func settings(nb *ipynb.Notebook) map[string]any {
	all, _ := nb.Metadata["gridbook"].(map[string]any)
	return all
}

func listItems(nb *ipynb.Notebook, key string) []any {
	value := settings(nb)[key]
	if items, isList := value.([]any); isList || value == nil {
		return items
	}
	return []any{value}
}

func listErrorf(nb *ipynb.Notebook, format string, args ...any) error {
	msg := `in the metadata "gridbook": ` + fmt.Sprintf(format, args...)
	return &text.Error{File: nb.Name, Line: nb.MetadataLine(), Msg: msg}
}

// howToList returns the end of a sentence that gives the line of metadata with which
// a notebook lists some more files, and keeps all that it has.
func howToList(nb *ipynb.Notebook, key string, names []string) string {
	items := slices.Clone(listItems(nb, key))
	for _, name := range names {
		items = append(items, name)
	}
	all := map[string]any{}
	maps.Copy(all, settings(nb))
	all[key] = items
	value, _ := json.Marshal(all) // it was read from JSON, and YAML takes that as it is
	instead := ""
	if settings(nb) != nil {
		instead = `, in place of its "gridbook"`
	}
	switch dir, name := filepath.Split(nb.Name); {
	case !notebook.IsMarkdown(name):
		return fmt.Sprintf("put this line in the notebook's metadata%s:\n  \"gridbook\": %s", instead, value)
	case notebook.IsLesson(os.DirFS(filepath.Clean(dir)), name):
		return fmt.Sprintf("put this line under \"jupyter:\" in the front matter%s:\n  gridbook: %s", instead, value)
	}
	return fmt.Sprintf("start the file with these lines:\n---\njupyter:\n  gridbook: %s\n---", value)
}

// matchesAny reports whether a pattern matches a file, or a folder that it is in.
func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		for name := name; name != "." && name != "/"; name = path.Dir(name) {
			if matched, _ := path.Match(pattern, name); matched || pattern == name {
				return true
			}
		}
		return false
	})
}
