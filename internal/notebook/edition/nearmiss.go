package edition

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

var quotedPattern = lazy.Regexp(codeSpan + `|"(?:[^"\\\n]|\\.)*"`)

// findNearMiss looks outside the secrets for what was probably meant as a marker.
func findNearMiss(c ipynb.Cell, secrets []secret) *fault {
	blank := func(s string) string { return strings.Repeat(" ", len(s)) }
	source := blankOut(c.Source, secrets)
	if f := findUnsupported(source, c.Type == ipynb.Code); f != nil {
		return f
	}
	source = quotedPattern().ReplaceAllStringFunc(source, blank)
	offset := 0
	for line := range strings.Lines(source) {
		if kind, near := nearMiss(line, c.Type == ipynb.Code); near {
			written, _, _ := strings.Cut(c.Source[offset:], "\n")
			want := `"// BEGIN %[1]s" and "// END %[1]s", each on a line of its own`
			if c.Type != ipynb.Code {
				want = `"<!-- BEGIN %[1]s -->" and "<!-- END %[1]s -->"`
			}
			words := markerNames[kind].words
			return faultf(offset, "%q looks like a %s marker: write %s, or reword it",
				strings.TrimSpace(written), strings.ToLower(words), fmt.Sprintf(want, words))
		}
		offset += len(line)
	}
	return nil
}

// unsupported lists what other tools read, and this package would pass as plain text.
var unsupported = []struct {
	pattern func() *regexp.Regexp
	inCode  bool
	msg     string
}{
	{lazy.Regexp(`(?m)^\s*(?://|#|--|%|;).*\bAUTOTEST\b`), true,
		`nbgrader's AUTOTEST is not supported: write the test out, as "nbgrader instantiate_tests" does`},
	{lazy.Regexp(`\b(?:BEGIN|END) PROMPT\b`), true,
		`Otter's BEGIN PROMPT and END PROMPT must end their lines, as in "/* // BEGIN PROMPT" and "*/ // END PROMPT"`},
	{lazy.Regexp("(?m)^[\t ]*(?:```otter|(?:# ?)?BEGIN (?:QUESTION|ASSIGNMENT))\\b"), false,
		"Otter's settings among prose are not supported: put them in a raw cell of their own"},
}

// shownBlockPattern finds the options (group 1) after the fence of a block that is no cell.
var shownBlockPattern = lazy.Regexp("(?m)^[\t >*+\\d.-]*(?:```+|~~~+)([^`\n]*(?i:tag|nbgrader)[^`\n]*)$")

// findUnsupported looks for what was meant to keep a secret, and does not.
func findUnsupported(source string, isCode bool) *fault {
	for _, u := range unsupported {
		if at := u.pattern().FindStringIndex(source); at != nil && u.inCode == isCode {
			return faultf(at[1], "%s", u.msg)
		}
	}
	hides := func(word string) bool {
		return meantTag(word) != "" || word == "hidden" || word == "nbgrader" || word == "remove"
	}
	for _, m := range shownBlockPattern().FindAllStringSubmatchIndex(source, -1) {
		if !isCode && slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(source[m[2]:m[3]]), notLetter), hides) {
			return faultf(m[2], `this block is only shown, so its tags keep nothing from students: `+
				`remove them, and put it between "<!-- BEGIN SOLUTION -->" and "<!-- END SOLUTION -->"`)
		}
	}
	return nil
}

// nearMiss reports whether a line holds a marker that is misspelt, has company,
// or is not in a comment.
func nearMiss(line string, code bool) (kind, bool) {
	// In capitals the words are a marker wherever they are. One has two or three
	// words, and a stray space makes one more.
	words := strings.FieldsFunc(line, notLetter)
	for i := range words {
		for end := i + 2; end <= min(i+4, len(words)); end++ {
			run := strings.Join(words[i:end], "")
			if run != strings.ToUpper(run) {
				break
			}
			if kind, near := resembles(letters(run)); near {
				return kind, true
			}
		}
	}
	openers := []string{"<!", "//"}
	if code {
		openers = []string{"<!", "//", "/*", "#"}
	}
	for _, opener := range openers {
		for _, comment := range strings.Split(line, opener)[1:] {
			comment, _, _ = strings.Cut(comment, "-->")
			if kind, near := nearComment(comment); near {
				return kind, true
			}
		}
	}
	if code {
		return 0, false
	}
	if solutionLabel().MatchString(line) {
		return solution, true
	}
	if len(words) == 2 || len(words) == 3 {
		return resembles(letters(line))
	}
	return 0, false
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

// labelPattern finds a comment that calls what follows it a secret, and has no end.
var labelPattern = lazy.Regexp(`^[^\pL]*(SOLUTION\b|HIDDEN TESTS?\b|MARK SCHEME\b|HIDDEN[^\pL]*$)`)

func nearComment(comment string) (kind, bool) {
	if m := labelPattern().FindStringSubmatch(comment); m != nil {
		if kind, known := capitals[m[1]]; known {
			return kind, true
		}
		return hiddenTests, true
	}
	got := letters(comment)
	for _, s := range spellings {
		if s.marker == Begin && strings.HasPrefix(s.letters, "begin") && strings.HasPrefix(got, s.letters) {
			return s.kind, true
		}
	}
	return resembles(got)
}

// otherWords are what people write for a marker, though no tool reads them.
var otherWords = map[string]kind{
	"beginsol": solution, "beginsoln": solution, "beginanswer": solution, "beginsecret": solution,
	"endsolution": solution, "beginhidden": hiddenTests, "hiddentestsbegin": hiddenTests,
	"endhiddentests": hiddenTests, "beginrubric": markScheme, "endmarkscheme": markScheme,
}

// resembles reports whether some letters are those of an opening marker, give or
// take a slip. A closing one needs no such care, as it leaks nothing by itself,
// and "no solution" is as near to it as a slip.
func resembles(got string) (kind, bool) {
	if kind, known := otherWords[got]; known {
		return kind, true
	}
	for _, s := range spellings {
		if s.marker == Begin && within(got, s.letters, 2) {
			return s.kind, true
		}
	}
	return 0, false
}

// findNearTag looks for a tag that was probably meant to keep its cell from students.
func findNearTag(c ipynb.Cell) *fault {
	for _, tag := range c.Tags() {
		if want := meantTag(tag); want != "" && want != tag {
			return faultf(0, "the tag %q looks like %q, which keeps a cell from students: write that, or rename it",
				tag, want)
		}
		if _, valid := tagPoints(tag); !valid && pointsTagPattern().MatchString(tag) {
			return faultf(0, `found the tag %q, expected points such as "points-3" or "points-0.5"`, tag)
		}
	}
	// In Markdown, a slip in tags=[…] makes another key.
	for _, key := range slices.Sorted(maps.Keys(c.Metadata)) {
		lower := strings.ToLower(key)
		meant := meantTag(lower)
		secretWord := meant != "" && (meant != teacherTag || lower == teacherTag) && c.Metadata[key] != false
		if secretWord || key != "tags" && (within(lower, "tags", 1) || lower == "tgas") {
			return faultf(0, `found %q in the cell's metadata, expected a tag such as %q in the list "tags"`,
				key, solutionTag)
		}
	}
	return nil
}

var pointsTagPattern = lazy.Regexp(`^points?[-:=]*\d|^\d+-?points?$`)

// meantTag returns the tag for secrets that a tag is, or resembles, or else "".
func meantTag(tag string) string {
	words := strings.FieldsFunc(tag, notLetter)
	whole := letters(tag)
	switch {
	case within(whole, letters(hiddenTestsTag), 2):
		return hiddenTestsTag
	case within(whole, letters(teacherTag), 2), within(whole, "markscheme", 2),
		slices.Contains([]string{"teacher", "instructor", "instructoronly", "secret", "rubric", "answerkey"}, whole):
		return teacherTag
	case slices.ContainsFunc(words, meansSolution):
		return solutionTag
	}
	return ""
}

// meansSolution allows two slips only in a word that starts right, since
// "resolution" and "evolution" are as near.
func meansSolution(word string) bool {
	return word == "sol" || word == "soln" || within(word, solutionTag, 1) ||
		strings.HasPrefix(word, "s") && within(word, solutionTag, 2)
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
