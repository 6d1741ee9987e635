package handout

import (
	"bytes"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"gridbook/internal/cell"
	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// names are the paths that an edition of a lesson spells out, from the lesson's folder.
type names struct {
	links                    map[string]Use  // in its prose
	strings, opened, created map[string]bool // in its code: see [cell.Literals]
	tests                    map[string]bool // likewise, the folders of tests
	vagueTests               bool            // it has one whose name is not spelled out
}

func namesIn(nb *ipynb.Notebook) names {
	n := names{map[string]Use{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, false}
	add := func(set map[string]bool, values []string) {
		for _, value := range values {
			if name, ok := cleanName(value); ok {
				set[name] = true
			}
		}
	}
	for _, source := range goCells(nb) {
		literals := cell.LiteralsOf(source)
		add(n.strings, literals.All)
		add(n.opened, literals.Opened)
		add(n.created, literals.Created)
		for _, value := range literals.Tests {
			name, ok := cleanName(value)
			if ok {
				n.tests[name] = true
			}
			n.vagueTests = n.vagueTests || !ok
		}
	}
	for _, c := range nb.Cells {
		if c.Type != ipynb.Code {
			n.addLinks(c.Source)
		}
	}
	return n
}

func (n names) has(name string) bool { return n.strings[name] || n.links[name] > 0 }

func goCells(nb *ipynb.Notebook) (sources []string) {
	for _, c := range nb.Cells {
		if c.Type == ipynb.Code && nb.Language() == "go" {
			sources = append(sources, c.Source)
		}
	}
	return sources
}

var (
	markdown  = goldmark.New(goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	mayRefer  = lazy.Regexp(`\][(:]|(?i:src|href|poster)\s*=`)
	mediaName = lazy.Regexp(`(?i)\.(png|jpe?g|gif|svg|webp|avif|bmp|mp[34]|ogg|wav|webm)$`)
)

// addLinks notes the files that Markdown or HTML refers to.
func (n names) addLinks(source string) {
	var rendered bytes.Buffer
	if !mayRefer().MatchString(source) || markdown.Convert([]byte(source), &rendered) != nil {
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
			if a.Key != "href" && mediaName().MatchString(address) {
				why = Shown
			}
			if name, ok := cleanName(address); ok {
				n.links[name] = max(n.links[name], why)
			}
		}
	}
}

// cleanName returns a relative path in the one spelling that the package uses.
func cleanName(name string) (string, bool) {
	const longest = 1024
	if name == "" || len(name) > longest || strings.ContainsAny(name, "\n\x00:") {
		return "", false
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return name, !path.IsAbs(name) && name != "." && path.Base(name) != ".."
}
