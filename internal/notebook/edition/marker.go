package edition

import (
	"slices"
	"strings"
	"unicode"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// A kind is what a secret is, and so what students get in its place.
type kind int

const (
	solution    kind = iota // a stub
	hiddenTests             // nothing, but they run when work is marked
	markScheme              // nothing
	ignored                 // nothing; Otter's word for the teacher's own lines
	unprompted              // nothing, though the solution needs it: Otter's seeds, and what hides its prompts
)

// markerNames has the words after BEGIN and END, and what messages call such text.
var markerNames = [...]struct{ words, noun string }{
	solution:    {"SOLUTION", "solution"},
	hiddenTests: {"HIDDEN TESTS", "block of hidden tests"},
	markScheme:  {"MARK SCHEME", "mark scheme"},
	ignored:     {"IGNORE", "ignored block"},
}

// A secret is a span of a cell's source that students do not get, with its markers.
type secret struct {
	kind       kind
	start, end int
	comment    string // what opens a comment there; proseComment in prose
}

const proseComment = "<!--"

// A Marker is what a comment means for editions.
type Marker int

// The markers.
const (
	NoMarker Marker = iota
	Begin
	End
)

// spellings are the markers that may be written in any case and with any
// punctuation, as the lower-case letters of their comments.
var spellings = [...]struct {
	letters string
	marker  Marker
	kind    kind
}{
	{"beginsolution", Begin, solution}, {"startsolution", Begin, solution},
	{"solutionbegin", Begin, solution}, {"solutionstart", Begin, solution},
	{"endsolution", End, solution}, {"solutionend", End, solution},

	{"beginhiddentests", Begin, hiddenTests}, {"starthiddentests", Begin, hiddenTests},
	{"beginhiddentest", Begin, hiddenTests},
	{"endhiddentests", End, hiddenTests}, {"endhiddentest", End, hiddenTests},

	{"beginmarkscheme", Begin, markScheme}, {"startmarkscheme", Begin, markScheme},
	{"beginmarkingscheme", Begin, markScheme},
	{"endmarkscheme", End, markScheme}, {"endmarkingscheme", End, markScheme},
}

// capitals are the words after BEGIN or END that make a marker when they are in
// capitals, whatever follows on the line. nbgrader and Otter read them so.
var capitals = map[string]kind{
	"SOLUTION": solution, "HIDDEN TESTS": hiddenTests, "TESTS": hiddenTests,
	"MARK SCHEME": markScheme, "IGNORE": ignored,
}

const (
	inCapitals = `(BEGIN|END) (SOLUTION|HIDDEN TESTS|TESTS|MARK SCHEME|IGNORE)\b`
	codeSpan   = "`[^`\n]+`"
)

var (
	// commentPattern finds what may be a marker: a whole line (group 1) or an HTML
	// comment (the last group). It steps over Markdown's code spans, in which a
	// marker is only spoken of.
	commentPattern = lazy.Regexp(`(?m)^[\t\p{Zs}]*(` +
		"(?://|#|--|%|;)[^\n<`]*" + // a line comment,
		`|/\*[^\n]*\*/` + // a block comment,
		`|[=*_~ ]*` + inCapitals + "[^\n<`]*" + // or nbgrader's "=== BEGIN SOLUTION ==="
		`)[\t\r ]*$|` + codeSpan + `|(<!--[^>]*-->)`)
	capitalsPattern = lazy.Regexp(`^[^\pL"']*` + inCapitals)
	// endOfLinePattern finds a line (group 1) whose last comment (2) marks that line
	// alone (3), as Otter allows.
	endOfLinePattern = lazy.Regexp(`(?m)^[\t ]*((?:\S.*)?(//|#) ?` +
		`(SOLUTION(?: NO PROMPT)?|IGNORE|SEED|(?:BEGIN|END) PROMPT))[\t\r ]*$`)
)

// ParseMarker returns the meaning of a comment, if it opens or closes a solution.
// Case, spaces and punctuation do not matter.
func ParseMarker(comment string) Marker {
	if marker, kind := parseMarker(comment); kind == solution {
		return marker
	}
	return NoMarker
}

func parseMarker(comment string) (Marker, kind) {
	got := letters(comment)
	for _, s := range spellings {
		if got == s.letters {
			return s.marker, s.kind
		}
	}
	switch m := capitalsPattern().FindStringSubmatch(comment); {
	case m == nil:
		return NoMarker, solution
	case m[1] == "BEGIN":
		return Begin, capitals[m[2]]
	default:
		return End, capitals[m[2]]
	}
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// findSecrets returns the marked spans of a cell, in the order of their starts.
// A span may lie inside one of another kind.
func findSecrets(c ipynb.Cell) ([]secret, *fault) {
	secrets, fault := pairMarkers(c)
	if fault != nil {
		return nil, fault
	}
	byStart := func(a, b secret) int { return a.start - b.start }
	slices.SortFunc(secrets, byStart)
	secrets = append(secrets, markedLines(blankOut(c.Source, secrets), c.Type == ipynb.Code)...)
	slices.SortFunc(secrets, byStart)
	return secrets, nil
}

func pairMarkers(c ipynb.Cell) ([]secret, *fault) {
	var closed, open []secret
	fences := fenceCounter{source: c.Source}
	for _, m := range commentPattern().FindAllStringSubmatchIndex(c.Source, -1) {
		start, end := m[2], m[3]
		if html := m[len(m)-2:]; html[0] >= 0 && c.Type != ipynb.Code {
			start, end = html[0], html[1]
		}
		if start < 0 {
			continue
		}
		comment := strings.TrimRight(c.Source[start:end], "\r")
		marker, kind := parseMarker(comment)
		same := slices.IndexFunc(open, func(s secret) bool { return s.kind == kind })
		switch {
		case marker == Begin && same >= 0:
			return nil, kind.faultf(open[same].start, "this %[2]s has no END %[1]s before the next BEGIN %[1]s")
		case marker == Begin:
			s := secret{kind: kind, start: start, comment: opener(comment)}
			if c.Type == ipynb.Markdown && !fences.inCode(start) {
				s.comment = proseComment
			}
			open = append(open, s)
		case marker == End && same < 0:
			return nil, kind.faultf(start,
				"found END %[1]s, expected BEGIN %[1]s on a line of its own before it in this cell")
		case marker == End && same < len(open)-1:
			return nil, notClosed(open[len(open)-1])
		case marker == End:
			open[same].end = start + len(comment)
			closed, open = append(closed, open[same]), open[:same]
		}
	}
	if len(open) > 0 {
		return nil, notClosed(open[0])
	}
	return closed, nil
}

func notClosed(s secret) *fault {
	return s.kind.faultf(s.start, "this %[2]s is not closed: expected END %[1]s on a line of its own in this cell")
}

// faultf returns a fault in the markers of a kind. The format is given their words and their noun.
func (k kind) faultf(offset int, format string) *fault {
	f := faultf(offset, format, markerNames[k].words, markerNames[k].noun)
	f.stopsTeacher = k == solution
	return f
}

// markedLines returns the lines that are each marked at their end. Neighbours of one
// kind make one secret.
func markedLines(source string, isCode bool) []secret {
	var secrets []secret
	for _, m := range endOfLinePattern().FindAllStringSubmatchIndex(source, -1) {
		s := secret{kind: solution, start: m[2], end: m[3], comment: source[m[4]:m[5]]}
		switch words := source[m[6]:m[7]]; {
		case words == markerNames[ignored].words:
			s.kind = ignored
		case !isCode:
			continue
		case !strings.HasPrefix(words, markerNames[solution].words):
			s.kind = unprompted
		case strings.Trim(source[s.start:m[4]], "/#=*- \t") == "":
			continue // alone, it is a heading for the lines below, and is refused
		}
		last := len(secrets) - 1
		if last >= 0 && secrets[last].kind == s.kind && strings.TrimSpace(source[secrets[last].end:s.start]) == "" {
			secrets[last].end = s.end
		} else {
			secrets = append(secrets, s)
		}
	}
	return secrets
}

// blankOut puts a dot for each byte of the secrets, so that offsets stay.
func blankOut(source string, secrets []secret) string {
	blanked := []byte(source)
	for _, s := range secrets {
		for i := s.start; i < s.end; i++ {
			if blanked[i] != '\n' {
				blanked[i] = '.'
			}
		}
	}
	return string(blanked)
}

func opener(comment string) string {
	for _, s := range []string{proseComment, "#", "--", "%", ";"} {
		if strings.HasPrefix(comment, s) {
			return s
		}
	}
	return "//"
}

// A fenceCounter tells code from prose in Markdown, at offsets that only grow.
type fenceCounter struct {
	source string
	at     int // the start of the first line not counted yet
	fenced bool
}

func (f *fenceCounter) inCode(offset int) bool {
	lineStart := strings.LastIndexByte(f.source[:offset], '\n') + 1
	for line := range strings.Lines(f.source[f.at:lineStart]) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			f.fenced = !f.fenced
		}
	}
	f.at = lineStart
	margin := f.source[lineStart:offset]
	return f.fenced || strings.HasPrefix(margin, "    ") || strings.HasPrefix(margin, "\t")
}
