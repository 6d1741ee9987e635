package handin

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"gridbook/internal/lazy"

	"golang.org/x/text/unicode/norm"
)

// A namer names a hand-in by its path, less the parts that tell nothing of a student:
// the lesson's own name, the folders that all notebooks share, and an ending that several have.
//
// Nothing in "Gus/final" or "late/Zoe" says which part is the student, so both stay.
type namer struct {
	lesson string // in lower case, with no extension

	count   int            // of notebooks
	common  []string       // the folders that they all begin with
	starts  map[string]int // how many begin with a path
	folders map[string]int // how many have a folder of a name, below the common ones
	endings map[string]int // how many have a name after the start that is theirs alone
}

// several is how many hand-ins must have a name for it to be taken for no student's.
// Two may be namesakes, as in "9A/Ana" and "9B/Ana".
const several = 3

func newNamer(lesson string, notebooks []*File) *namer {
	n := &namer{
		lesson: strings.ToLower(stem(lesson)), count: len(notebooks),
		starts: map[string]int{}, folders: map[string]int{}, endings: map[string]int{},
	}
	for i, f := range notebooks {
		if i == 0 {
			n.common = f.elems[:len(f.elems)-1]
		}
		n.common = n.common[:commonStart(n.common, f.elems[:len(f.elems)-1])]
		parts := n.parts(f)
		for end := range parts {
			n.starts[key(parts[:end+1])]++
		}
	}
	for _, f := range notebooks {
		parts := n.parts(f)
		countOnce(n.folders, parts[len(n.common):len(parts)-1])
		countOnce(n.endings, parts[n.ownStart(parts):])
	}
	return n
}

func countOnce(counts map[string]int, parts []string) {
	for _, part := range slices.Compact(slices.Sorted(slices.Values(parts))) {
		counts[strings.ToLower(part)]++
	}
}

func key(parts []string) string { return strings.Join(parts, "/") }

func commonStart(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// parts returns the elements of a file's path without extensions, and without the
// lesson's name. An element that was only that is empty.
func (n *namer) parts(f *File) []string {
	parts := bare(f.elems)
	for i, part := range parts {
		parts[i] = n.withoutLesson(part)
	}
	return parts
}

// ownStart returns the length of the shortest start of a path that no other notebook shares.
func (n *namer) ownStart(parts []string) int {
	for end := min(len(n.common)+1, len(parts)); end < len(parts); end++ {
		if parts[end-1] != "" && n.starts[key(parts[:end])] <= 1 {
			return end
		}
	}
	return len(parts)
}

// name returns the parts of a file's name, and its path as far as the last of them.
func (n *namer) name(f *File) (name, home []string) {
	parts := n.parts(f)
	last := len(parts) - 1
	first := commonStart(n.common, f.elems[:last])
	if n.count < several { // what so few share may be a student's own folder
		first = min(first, f.depth)
	}
	for i, own := first, n.ownStart(parts); i <= last; i++ {
		part := strings.ToLower(parts[i])
		inAll := i < last && n.count > 1 && n.folders[part] >= n.count
		if part != "" && !inAll && (i < own || n.endings[part] < several) {
			name, home = append(name, parts[i]), parts[:i+1]
		}
	}
	switch {
	case name != nil:
		return name, home
	case n.count == 1 && last > 0 && parts[last-1] != "":
		return parts[last-1 : last], parts[:last]
	}
	return []string{stem(f.name())}, parts
}

// copyMark matches how browsers, Jupyter, course sites and file managers mark a copy.
var copyMark = lazy.Regexp(`(?i)( ?\(\d+\)|[- ]+copy ?\d*|-\d|\.out)+$`)

// withoutLesson returns "" for the lesson's name or that of a copy of it, and the
// student in a name that a live page gives, such as "Ana_01-joc".
func (n *namer) withoutLesson(name string) string {
	isLesson := func(name string) bool {
		rest, ok := strings.CutPrefix(strings.ToLower(name), n.lesson)
		return ok && copyMark().ReplaceAllString(rest, "") == ""
	}
	if isLesson(name) {
		return ""
	}
	for i, r := range name {
		if r == '_' && i > 0 && isLesson(name[i+1:]) {
			return name[:i]
		}
	}
	return name
}

func stem(name string) string {
	if isNotebook(name) {
		return notebookEnding().ReplaceAllString(name, "")
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// bare returns a path without the extensions of its zips and its file.
func bare(elems []string) []string {
	parts := slices.Clone(elems)
	for i, part := range parts {
		if i == len(parts)-1 || isZip(part) {
			parts[i] = stem(part)
		}
	}
	return parts
}

// Clean keeps a name on one line, and from turning the text around it.
func Clean(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(name, "\ufffd"))
	return norm.NFC.String(strings.Join(strings.Fields(name), " "))
}

func joinName(parts []string) string { return cmp.Or(Clean(key(parts)), "unnamed") }
