package build

import (
	gobuild "go/build"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/cell"
)

// An api is the exported names of a package, as its source shows them.
//
// They are read from tokens, and not from a syntax tree. The source may be that of a newer Go
// than built this program, whose parser then refuses it; how a declaration begins does not change.
type api struct {
	names  []string // all, on any system
	funcs  []string // those of functions with no type parameters
	errors []string // those of variables that errors.New or fmt.Errorf makes, on every system
}

// parsed holds what apiIn has found, by the stamp of the folder.
var parsed sync.Map

// apiIn reads the package in a folder.
func apiIn(dir string) api {
	stamp, _ := stampOf([]string{dir})
	if known, ok := parsed.Load(stamp); ok {
		return known.(api)
	}
	var a api
	var others []string // names that are not plain functions, at least on some system
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !isSource(entry) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		source, _ := os.ReadFile(path) // the compiler says why it cannot be read
		for _, s := range specsIn(source) {
			names, rest := s.names()
			if s.keyword == token.PACKAGE && slices.Equal(names, []string{"main"}) {
				break
			}
			names = slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
			switch {
			case s.keyword == token.PACKAGE, s.keyword == token.IMPORT:
			case s.keyword == token.FUNC && !strings.HasPrefix(rest, "["):
				a.funcs = append(a.funcs, names...)
			default:
				others = append(others, names...)
				if len(names) == 1 && makesError(rest) && isPortable(path) {
					a.errors = append(a.errors, names...)
				}
			}
		}
	}
	a.names = slices.Concat(a.funcs, others)
	a.funcs = slices.DeleteFunc(a.funcs, func(name string) bool { return slices.Contains(others, name) })
	parsed.Store(stamp, a)
	return a
}

// A spec is a top-level declaration, or one member of a group of them.
type spec struct {
	keyword token.Token
	words   []string // its tokens after the keyword, without those inside brackets
}

// names returns the list of names that a spec begins with, which a method lacks, and the rest as text.
func (s spec) names() (names []string, rest string) {
	words := s.words
	for len(words) > 0 && token.IsIdentifier(words[0]) {
		names, words = append(names, words[0]), words[1:]
		if len(words) == 0 || words[0] != "," {
			break
		}
		words = words[1:]
	}
	return names, strings.Join(words, "")
}

// specsIn returns the specs of a Go file, in order.
func specsIn(source []byte) (specs []spec) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var current spec
	var depth int    // of brackets, that of a group aside
	var inGroup bool // between the parentheses of "var (…)" and the like
	for {
		_, kind, word := tokens.Scan()
		if word == "" {
			word = kind.String()
		}
		switch {
		case kind == token.EOF:
			return specs
		case depth > 0:
			depth += cell.Nesting(kind)
		case kind == token.SEMICOLON:
			specs, current.words = append(specs, current), nil
			if !inGroup {
				current.keyword = token.ILLEGAL
			}
		case current.keyword == token.ILLEGAL:
			current.keyword = kind
		case kind == token.LPAREN && current.words == nil && current.keyword != token.FUNC:
			inGroup = true
		case kind == token.RPAREN:
			inGroup = false
		default:
			current.words, depth = append(current.words, word), cell.Nesting(kind)
		}
	}
}

// makesError reports whether the rest of a spec gives its name a new error.
func makesError(rest string) bool {
	_, value, _ := strings.Cut(rest, "=")
	return value == "errors.New(" || value == "fmt.Errorf("
}

// isPortable reports whether a file is built on systems that have nothing in common.
func isPortable(path string) bool {
	one := gobuild.Context{GOOS: "linux", GOARCH: "amd64", CgoEnabled: true, ReleaseTags: gobuild.Default.ReleaseTags}
	other := gobuild.Context{GOOS: "wasip1", GOARCH: "wasm", ReleaseTags: gobuild.Default.ReleaseTags}
	here, _ := gobuild.Default.MatchFile(filepath.Split(path))
	first, _ := one.MatchFile(filepath.Split(path))
	second, _ := other.MatchFile(filepath.Split(path))
	return here && first && second
}
