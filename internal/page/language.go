package page

import (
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

// A vocabulary is what the page knows of a human language. All but Tag is optional.
type vocabulary struct {
	Tag      string
	Script   string              // the Unicode script that it is written in
	Clues    string              // words, or in a script other than Latin letters, that tell it from others
	Labels   map[string]string   // the page's own words
	Callouts map[string][]string // by kind of callout, its names in lower case
}

//go:embed languages.json
var languagesJSON []byte

// vocabularies has English first, and each script's default before its others.
var vocabularies = sync.OnceValue(func() (all []vocabulary) {
	if err := json.Unmarshal(languagesJSON, &all); err != nil {
		panic(err)
	}
	return all
})

// A language is the human language of a page.
type language struct {
	Tag, Dir string
	labels   map[string]string // nil if the page's own words are in English instead
}

// newLanguage returns the language with a BCP 47 tag, or else the one that the
// prose appears to be in.
func newLanguage(tag, prose string) language {
	if tag == "" {
		tag = guessLanguage(prose)
	}
	l := language{Tag: strings.ReplaceAll(tag, "_", "-"), Dir: "ltr"}
	base, _, _ := strings.Cut(strings.ToLower(l.Tag), "-")
	if direction(prose) == "rtl" || slices.Contains([]string{"ar", "ckb", "dv", "fa", "he", "ps", "ur", "yi"}, base) {
		l.Dir = "rtl"
	}
	if i := slices.IndexFunc(vocabularies(), func(v vocabulary) bool { return v.Tag == base }); i >= 0 {
		l.labels = vocabularies()[i].Labels
	}
	return l
}

func guessLanguage(prose string) string {
	prose = strings.ToLower(prose)
	letters, words := map[rune]int{}, map[string]int{}
	for word := range strings.FieldsFuncSeq(prose, func(r rune) bool { return !unicode.IsLetter(r) }) {
		words[word]++
		for _, r := range word {
			letters[r]++
		}
	}
	best, bestScore := "", [2]int{-1, 0}
	for _, v := range vocabularies() {
		var score [2]int // letters in its script, then clues
		for r, n := range letters {
			if unicode.Is(unicode.Scripts[v.Script], r) {
				score[0] += n
			}
		}
		for clue := range strings.FieldsSeq(v.Clues) {
			if v.Script == "Latin" {
				score[1] += words[clue]
			} else {
				score[1] += strings.Count(prose, clue)
			}
		}
		// Technical prose in any script borrows Latin words, and those are long.
		if v.Script != "Latin" {
			score[0] *= 3
		}
		if slices.Compare(score[:], bestScore[:]) > 0 {
			best, bestScore = v.Tag, score
		}
	}
	return best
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

// direction returns "rtl" or "ltr" for text that is mostly written that way, and
// otherwise "".
func direction(text string) string {
	rtl, ltr := 0, 0
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.R, bidi.AL:
			rtl++
		case bidi.L:
			ltr++
		}
	}
	switch {
	case rtl > ltr:
		return "rtl"
	case ltr > 0 && rtl == 0:
		return "ltr"
	}
	return ""
}
