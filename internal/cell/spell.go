package cell

import (
	"fmt"
	"go/parser"
	"go/token"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"

	"gridbook/internal/lazy"
)

// qualifiedName matches a name after the whole path of its package, as a program reports
// types and functions. It also matches a struct's tag, so that no name is found in one.
var qualifiedName = lazy.Regexp(`"(?:[^"\\]|\\.)*"|(\w[\w./~%+-]*)\.([\pL_][\pL\pN_]*)`)

// replaceNames replaces each qualified name in text.
func replaceNames(text string, replace func(path, name string) string) string {
	return qualifiedName().ReplaceAllStringFunc(text, func(found string) string {
		match := qualifiedName().FindStringSubmatch(found)
		// In a type's arguments, the runtime escapes the dots of a path's last element.
		path, err := url.PathUnescape(match[1])
		if path == "" || err != nil {
			return found
		}
		return replace(path, match[2])
	})
}

// ownNames returns the names of the notebook's own that some reported types or functions have.
func ownNames(reported []string) (names []string) {
	for _, text := range reported {
		replaceNames(text, func(path, name string) string {
			if path == "main" {
				names = append(names, name)
			}
			return ""
		})
	}
	return names
}

// shortType returns a reported type as a user would write it.
func shortType(text string) string {
	return replaceNames(text, func(path, name string) string {
		return strings.TrimPrefix(GuessName(path)+"."+name, "main.")
	})
}

// A speller turns reported types and functions into Go source, and gathers the imports for that.
type speller struct {
	imports    []Import
	importable map[string]bool // as in [Memory]
}

func (m Memory) speller() *speller { return &speller{importable: m.importable} }

// spell returns the source for text. It fails if a cell could not write it.
func (s *speller) spell(text string) (source string, ok bool) {
	imports, ok := slices.Clip(s.imports), true
	source = replaceNames(text, func(path, name string) string {
		if path == "main" {
			return name
		}
		elements := strings.Split(path, "/")
		private := slices.Contains(elements, "internal") && !s.importable[path] || elements[0] == "vendor"
		ok = ok && token.IsExported(name) && !private
		imp := Import{Path: path, Name: fmt.Sprintf("%sp%08x", generated, crc32.ChecksumIEEE([]byte(path)))}
		if !slices.ContainsFunc(imports, func(old Import) bool { return old.Path == path }) {
			imports = append(imports, imp)
		}
		return imp.Name + "." + name
	})
	if _, err := parser.ParseExpr(source); err != nil || !ok {
		return "", false
	}
	s.imports = imports
	return source, true
}
