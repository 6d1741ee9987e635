package edition

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gridbook/internal/notebook/ipynb"
)

// A solution is a span of a cell's source, with its markers.
type solution struct {
	start, end int
	comment    string // what opens a comment there; "<!--" in prose
}

// A Marker is what a comment means for editions.
type Marker int

// The markers.
const (
	NoMarker Marker = iota
	Begin
	End
)

// spellings are the markers, as the lower-case letters of their comments.
var spellings = [...]struct {
	letters string
	marker  Marker
}{
	{"beginsolution", Begin}, {"startsolution", Begin}, {"solutionbegin", Begin}, {"solutionstart", Begin},
	{"endsolution", End}, {"solutionend", End},
}

// ParseMarker returns the meaning of a comment. Case, spaces and punctuation do
// not matter.
func ParseMarker(comment string) Marker {
	got := letters(comment)
	for _, s := range spellings {
		if got == s.letters {
			return s.marker
		}
	}
	return NoMarker
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

func inName(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }

var (
	// commentPattern finds a line that is all comment (group 1), an HTML comment
	// (2), and Markdown's code spans, in which a marker is only spoken of.
	commentPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[\t\p{Zs}]*((?://|#|--|%|;)[^\n<` + "`" + `]*|/\*[^\n]*\*/)[\t\r ]*$|(<!--[^>]*-->)|` + "`[^`\n]+`")
	})
	quotedPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`[^`\n]+`" + `|"(?:[^"\\\n]|\\.)*"`) })
)

// findSolutions pairs the markers of a cell.
func findSolutions(c ipynb.Cell) ([]solution, *fault) {
	var solutions []solution
	var open *solution
	for _, m := range commentPattern().FindAllStringSubmatchIndex(c.Source, -1) {
		start, end := max(m[2], m[4]), max(m[3], m[5])
		if start < 0 || m[4] >= 0 && c.Type == ipynb.Code {
			continue
		}
		comment := strings.TrimRight(c.Source[start:end], "\r")
		switch marker := ParseMarker(comment); {
		case marker == Begin && open != nil:
			return nil, faultf(open.start, "this solution has no END SOLUTION before the next BEGIN SOLUTION")
		case marker == Begin:
			open = &solution{start: start, comment: opener(comment)}
		case marker == End && open == nil:
			return nil, faultf(start, "found END SOLUTION, expected BEGIN SOLUTION on a line of its own before it in this cell")
		case marker == End:
			open.end = start + len(comment)
			solutions, open = append(solutions, *open), nil
		}
	}
	if open != nil {
		return nil, faultf(open.start, "this solution is not closed: expected END SOLUTION on a line of its own in this cell")
	}
	return solutions, nil
}

func opener(comment string) string {
	for _, s := range []string{"<!--", "#", "--", "%", ";"} {
		if strings.HasPrefix(comment, s) {
			return s
		}
	}
	return "//"
}

// findNearMiss looks outside the solutions for what was probably meant as a marker.
func findNearMiss(c ipynb.Cell, solutions []solution) *fault {
	blank := func(s string) string { return strings.Repeat(" ", len(s)) }
	source := quotedPattern().ReplaceAllStringFunc(c.Source, blank)
	for _, s := range solutions {
		source = source[:s.start] + blank(source[s.start:s.end]) + source[s.end:]
	}
	offset := 0
	for line := range strings.Lines(source) {
		if nearMiss(line, c.Type == ipynb.Code) {
			written, _, _ := strings.Cut(c.Source[offset:], "\n")
			want := `"// BEGIN SOLUTION" and "// END SOLUTION", each on a line of its own`
			if c.Type != ipynb.Code {
				want = `"<!-- BEGIN SOLUTION -->" and "<!-- END SOLUTION -->"`
			}
			return faultf(offset, "%q looks like a solution marker: write %s, or reword it", strings.TrimSpace(written), want)
		}
		offset += len(line)
	}
	return nil
}

// nearMiss reports whether a line holds a marker that is misspelt, has company,
// or is not in a comment.
func nearMiss(line string, code bool) bool {
	// In capitals the words are a marker wherever they are.
	words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
	for i := 1; i < len(words); i++ {
		if pair := words[i-1] + words[i]; pair == strings.ToUpper(pair) && resembles(letters(pair)) {
			return true
		}
	}
	openers := []string{"<!", "//"}
	if code {
		openers = []string{"<!", "//", "/*", "#"}
	}
	for _, opener := range openers {
		for _, comment := range strings.Split(line, opener)[1:] {
			comment, _, _ = strings.Cut(comment, "-->")
			got := letters(comment)
			oneLiner := code && strings.TrimSpace(comment) == "SOLUTION" // as Otter marks a line
			if oneLiner || resembles(got) || strings.HasPrefix(got, "beginsolution") {
				return true
			}
		}
	}
	return len(words) == 2 && !code && resembles(letters(line))
}

// resembles reports whether some letters are those of an opening marker, give or
// take a slip. A closing one needs no such care, as it leaks nothing by itself,
// and "no solution" is as near to it as a slip.
func resembles(got string) bool {
	if slices.Contains([]string{"beginsol", "beginsoln", "beginanswer", "endsolution"}, got) {
		return true
	}
	for _, s := range spellings {
		if s.marker == Begin && within(got, s.letters, 2) {
			return true
		}
	}
	return false
}

// within reports whether n edits of one letter can turn a into b.
func within(a, b string, n int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || n == 0 {
		return max(len(a), len(b)) <= n
	}
	return within(a[1:], b, n-1) || within(a, b[1:], n-1) || within(a[1:], b[1:], n-1)
}
