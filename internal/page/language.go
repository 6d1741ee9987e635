package page

import (
	"cmp"
	_ "embed" // for languages.json
	"encoding/json"
	"html/template"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/text/unicode/bidi"
)

// A vocabulary is what the page knows of a human language.
type vocabulary struct {
	Tag      string
	Labels   map[string]string   // the page's own words
	Callouts map[string][]string // by kind of callout, its names in lower case
}

//go:embed languages.json
var languagesJSON []byte

// vocabularies has English first.
var vocabularies = sync.OnceValue(func() (all []vocabulary) {
	if err := json.Unmarshal(languagesJSON, &all); err != nil {
		panic(err)
	}
	return all
})

// A language is the human language of a page.
type language struct {
	Tag, Dir string
	Buttons  map[string]string // nil if they are in English
	labels   map[string]string // nil if the page's own words are in English instead
}

// newLanguage returns the language with a BCP 47 tag, or else English.
func newLanguage(tag string) language {
	l := language{Tag: strings.ReplaceAll(cmp.Or(tag, "en"), "_", "-"), Dir: "ltr"}
	base, _, _ := strings.Cut(strings.ToLower(l.Tag), "-")
	if slices.Contains([]string{"ar", "ckb", "dv", "fa", "he", "ps", "ur", "yi"}, base) {
		l.Dir = "rtl"
	}
	if i := slices.IndexFunc(vocabularies(), func(v vocabulary) bool { return v.Tag == base }); i >= 0 {
		l.labels = vocabularies()[i].Labels
	}
	if base != "en" {
		l.Buttons = buttons()[base]
	}
	return l
}

// Word returns one of the page's own words.
func (l language) Word(key string) string {
	if word, ok := l.labels[key]; ok {
		return word
	}
	return vocabularies()[0].Labels[key]
}

// Label returns Word as HTML, marked as English if it could not be translated.
func (l language) Label(key string) template.HTML {
	word := html.EscapeString(l.Word(key))
	if l.labels == nil {
		word = `<span lang="en" dir="ltr">` + word + "</span>"
	}
	return template.HTML(word)
}

// mayRunAgainst reports whether some text may be written in the other direction than the language.
func (l language) mayRunAgainst(text string) bool {
	isRightToLeft := func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return properties.Class() == bidi.R || properties.Class() == bidi.AL
	}
	if l.Dir == "ltr" {
		return strings.ContainsFunc(text, isRightToLeft)
	}
	return strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsFunc(text, isRightToLeft)
}
