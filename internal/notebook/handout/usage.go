package handout

import (
	"bytes"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A usage is what some cells do with files. Its paths are from the lesson's folder,
// and have "*" for each part that is not known before the cells run.
type usage struct {
	named         counts // the value of every string that could be a path
	read, written counts
	entered       counts         // the folders that cells change to
	links         map[string]Use // what prose links to, or uses as a picture

	packages   []*ownPackage
	thirdParty bool // a cell imports what a go.mod may pin
}

// counts says how often each path comes up.
type counts map[string]int

func (c counts) add(paths ...string) {
	for _, p := range paths {
		// A path of nothing but unknown parts says nothing.
		if name, ok := cleanName(p); ok && strings.Trim(name, "*/.") != "" {
			c[name]++
		}
	}
}

func (c counts) sorted() []string { return slices.Sorted(maps.Keys(c)) }

// specific returns the paths of which more than the extension is known.
func (c counts) specific() []string {
	return slices.DeleteFunc(c.sorted(), func(name string) bool {
		return strings.Trim(strings.TrimSuffix(name, path.Ext(name)), "*/") == ""
	})
}

// usage reads cells of a notebook, and an edition of the packages that they import.
func (f *Folder) usage(nb *ipynb.Notebook, cells []ipynb.Cell, e edition.Edition) *usage {
	u := &usage{named: counts{}, read: counts{}, written: counts{}, entered: counts{}, links: map[string]Use{}}
	code := newProgram()
	for _, c := range cells {
		switch {
		case c.Type != ipynb.Code:
			u.addLinks(c.Source)
		case nb.Language() == "go":
			layout := cell.Outline(c.Source)
			code.addCell(layout)
			for _, command := range layout.Commands {
				u.addCommand(command)
			}
		default:
			u.addScript(c.Source)
		}
	}
	u.thirdParty = slices.ContainsFunc(code.imports, func(importPath string) bool {
		host, _, _ := strings.Cut(importPath, "/")
		return strings.Contains(host, ".")
	})
	u.packages = f.withImports(slices.Concat(code.imports, f.importedByName(code.selectors())), e)
	for _, p := range u.packages {
		for _, file := range p.syntax {
			code.addFile(file)
		}
	}
	code.record(u)

	for _, c := range []counts{u.named, u.read, u.written} {
		for _, name := range c.sorted() {
			for _, dir := range u.entered.sorted() {
				c[path.Join(dir, name)] += c[name]
			}
		}
	}
	for dir := range u.entered {
		u.written.add(dir + "/.keep") // so that the folder is there
	}
	return u
}

func (u *usage) addCommand(command cell.Command) {
	last := command.Args[max(len(command.Args)-1, 0):]
	switch command.Name {
	case "%%writefile", "%capture":
		u.written.add(last...)
		u.named.add(last...)
	case "%cd":
		u.entered.add(last...)
	default:
		for _, argument := range command.Args {
			_, value, _ := strings.Cut(argument, "=")
			u.named.add(argument, value)
		}
		u.addScript(command.Text)
	}
}

// Of a shell script or another language, only the words are known.
var (
	scriptWord  = regexp.MustCompile(`(>+\s*|\btee\s+(?:-a\s+)?|\s-o\s+)?("[^"\n]*"|'[^'\n]*'|[^\s"'<>|&;(),=]+)`)
	scriptReads = regexp.MustCompile(`(?i)read|load|open\([^,)]*\)|<|\b(cat|head|tail|wc|sort|grep|diff|run)\b`)
)

func (u *usage) addScript(script string) {
	for line := range strings.Lines(script) {
		if strings.HasPrefix(strings.TrimLeftFunc(line, unicode.IsSpace), "#") {
			continue
		}
		reads := scriptReads.MatchString(line)
		for _, m := range scriptWord.FindAllStringSubmatch(line, -1) {
			word := strings.Trim(m[2], `"'`)
			u.named.add(word)
			if m[1] != "" {
				u.written.add(word)
			} else if reads && strings.ContainsAny(word, "./") {
				u.read.add(word)
			}
		}
	}
}

var (
	markdown  = goldmark.New(goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	mayRefer  = regexp.MustCompile(`\][(:]|(?i:src|href|poster)\s*=`)
	mediaName = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|svg|webp|avif|bmp|mp[34]|ogg|wav|webm)$`)
)

// addLinks notes the files that Markdown or HTML refers to.
func (u *usage) addLinks(source string) {
	var rendered bytes.Buffer
	if !mayRefer.MatchString(source) || markdown.Convert([]byte(source), &rendered) != nil {
		return
	}
	for tokens := html.NewTokenizer(&rendered); tokens.Next() != html.ErrorToken; {
		for _, a := range tokens.Token().Attr {
			if a.Key != "href" && a.Key != "src" && a.Key != "poster" {
				continue
			}
			address, _, _ := strings.Cut(a.Val, "#")
			address, _, _ = strings.Cut(address, "?")
			if plain, err := url.PathUnescape(address); err == nil {
				address = plain
			}
			why := Linked
			if a.Key != "href" && mediaName.MatchString(address) {
				why = Shown
			}
			if name, ok := cleanName(address); ok {
				u.links[name] = max(u.links[name], why)
			}
		}
	}
}
