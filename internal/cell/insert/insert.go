// Package insert puts code into the files of a composed program. All that was there keeps its
// line and its column, so messages and stack traces name the same places as without it.
package insert

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// Files are a program's files, and what is to go into them.
type Files struct {
	Syntax []*ast.File

	fset       *token.FileSet
	sources    []string
	insertions []insertion
}

type insertion struct {
	at, end token.Pos // of what it replaces, which is most often nothing
	code    string
}

// Parse reads a program's files.
func Parse(sources []string, mode parser.Mode) (*Files, error) {
	f := &Files{fset: token.NewFileSet(), sources: sources}
	for _, source := range sources {
		file, err := parser.ParseFile(f.fset, "", source, mode)
		if err != nil {
			return nil, err
		}
		f.Syntax = append(f.Syntax, file)
	}
	return f, nil
}

// Position returns a place as the compiler would name it.
func (f *Files) Position(pos token.Pos) token.Position { return f.fset.Position(pos) }

// At inserts code, which must be on one line, after any that is already to go at that place.
func (f *Files) At(pos token.Pos, format string, args ...any) {
	f.insertions = append(f.insertions, insertion{pos, pos, fmt.Sprintf(format, args...)})
}

// Rename puts another name in place of one.
func (f *Files) Rename(id *ast.Ident, name string) {
	f.insertions = append(f.insertions, insertion{id.Pos(), id.End(), name})
}

// Sources returns the files with the code in them. Those in which it uses a name import the package for it.
func (f *Files) Sources(name, path string) []string {
	slices.SortStableFunc(f.insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	changed := slices.Clone(f.sources)
	for i, file := range f.Syntax {
		var b strings.Builder
		header := f.Position(file.Name.End()).Offset
		done, imports := header, ""
		for _, in := range f.insertions {
			if in.at < file.FileStart || in.at > file.FileEnd {
				continue
			}
			before, p := f.sources[i][done:f.Position(in.at).Offset], f.Position(in.end)
			fmt.Fprintf(&b, "%s%s/*line :%d:%d*/", before, in.code, p.Line, max(p.Column, 1))
			if done = p.Offset; strings.Contains(in.code, name+".") {
				imports = fmt.Sprintf("; import %s %q", name, path)
			}
		}
		changed[i] = f.sources[i][:header] + imports + b.String() + f.sources[i][done:]
	}
	return changed
}
