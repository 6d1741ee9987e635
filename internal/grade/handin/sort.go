package handin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"gridbook/internal/grade/names"
	"gridbook/internal/lazy"
)

// A HandIn is a file that gets a row of marks.
type HandIn struct {
	*File
	// Name is only a label. Other hand-ins may change it, or have it too.
	Name string
	// Student is the start of Name that it shares with the same student's other files.
	Student string
	Account Account // zero if it comes from no course site
	Notes   []string

	home   []string // its path as far as its name goes
	own    []string // the rest of that path, as the student named it
	folder string   // the first folder of its name, if that may be its student's
}

// HandIns names the hand-ins of the lesson with the given file name, and returns them
// in the order of their names, with the paths of the files that are no student's.
//
// A document, or a notebook for which isOther holds, goes with its student's notebook.
// If that is not clear, it is a hand-in itself.
func (c *Class) HandIns(lesson string, isOther func(*File) bool) (all []*HandIn, ignored []string) {
	fromSites := uploads(c.Files)
	var notebooks, rest, plain, plainRest []*File
	for _, f := range c.Files {
		_, isUpload := fromSites[f]
		if f.IsNotebook && !isOther(f) {
			if notebooks = append(notebooks, f); !isUpload {
				plain = append(plain, f)
			}
		} else if rest = append(rest, f); !isUpload && (f.IsNotebook || f.isDocument()) {
			plainRest = append(plainRest, f)
		}
	}
	if plain == nil {
		plain = plainRest
	}
	n := newNamer(lesson, plain)
	handIn := func(f *File) *HandIn {
		if u, ok := fromSites[f]; ok {
			return u.handIn(f)
		}
		return n.handIn(f)
	}

	for _, f := range notebooks {
		all = append(all, handIn(f))
	}
	owners := homes(all)
	slices.SortStableFunc(rest, func(a, b *File) int { return a.likelihood() - b.likelihood() })
	for _, f := range rest {
		h := handIn(f)
		switch owner := owners.of(h, n.parts(f)); {
		case owner != nil && f.IsNotebook:
			owner.Notes = append(owner.Notes, "passed over, as not this lesson: "+f.name())
		case owner != nil:
		case h.Account.Site == "" && !f.IsNotebook && !f.isDocument():
			ignored = append(ignored, f.Path)
		default:
			if !f.IsNotebook {
				f.Read = func() ([]byte, error) { return nil, fmt.Errorf("there is no notebook, only %s", f.name()) }
			}
			if all = append(all, h); h.Account.Site != "" {
				owners[h.Account.Key()] = h
			}
		}
	}
	finish(all)
	return all, ignored
}

// likelihood orders a student's files by how likely each is to be what they meant to hand in, the likeliest first.
func (f *File) likelihood() int {
	switch {
	case f.IsNotebook:
		return 0
	case strings.HasSuffix(f.name(), ".txt"): // such as Blackboard's receipt
		return 2
	}
	return 1
}

func (u upload) handIn(f *File) *HandIn {
	h := &HandIn{File: f, Student: joinName([]string{u.Name}), Account: u.Account, own: bare(u.own)}
	if u.late {
		h.Notes = append(h.Notes, "Canvas says that it was late")
	}
	return h
}

func (n *namer) handIn(f *File) *HandIn {
	name, home := n.name(f)
	h := &HandIn{File: f, Student: joinName(name), home: home, own: bare(f.elems)[len(home):]}
	if top := len(n.common); top < len(f.elems)-1 {
		h.folder = f.folder(top + 1)
	}
	return h
}

// owners has the notebook that other files go with, by account or by path.
type owners map[string]*HandIn

// homes returns the owners of the accounts, and of the files and folders that notebooks
// are named after. A folder that holds another student's notebook too is nobody's.
func homes(notebooks []*HandIn) owners {
	o := owners{}
	for _, h := range slices.Backward(notebooks) {
		o[cmp.Or(h.Account.Key(), key(h.home))] = h
	}
	for _, h := range notebooks {
		for end := range h.home {
			delete(o, key(h.home[:end]))
		}
	}
	return o
}

func (o owners) of(h *HandIn, parts []string) *HandIn {
	if h.Account.Site != "" {
		return o[h.Account.Key()]
	}
	for end := range parts {
		if owner := o[key(parts[:end+1])]; owner != nil {
			return owner
		}
	}
	return nil
}

// finish tells apart the hand-ins that have one name, and sorts them.
func finish(all []*HandIn) {
	accounts := map[string]map[string]bool{} // by name
	for _, h := range all {
		if accounts[h.Student] == nil {
			accounts[h.Student] = map[string]bool{}
		}
		accounts[h.Student][h.Account.Key()] = true
	}
	byStudent := map[string][]*HandIn{}
	for _, h := range all {
		if len(accounts[h.Student]) > 1 && h.Account.ID != "" {
			h.Student += " (" + h.Account.ID + ")"
		}
		byStudent[h.Student] = append(byStudent[h.Student], h)
	}
	for files := range maps.Values(byStudent) {
		for _, h := range files {
			if h.Name = h.Student; len(files) > 1 {
				h.Name = joinName(append([]string{h.Student}, h.own...))
			}
			notASCII := func(r rune) bool { return r > unicode.MaxASCII }
			if h.garbled && strings.ContainsFunc(h.Student, notASCII) || strings.ContainsAny(h.Student, "?\ufffd") {
				h.Notes = append(h.Notes, "the name may be garbled, since the file's name was not saved as Unicode")
			}
		}
	}
	slices.SortFunc(all, func(a, b *HandIn) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)),
			slices.Compare(a.elems, b.elems))
	})
}

// versionMark matches what tells one version of a student's work from the next.
var versionMark = lazy.Regexp(
	`(?i)\(\d\d?\)|(\b|_)((v|version|attempt|copy|draft)[ _-]?\d+|final|draft|old|new)\b`)

// MayBeOneStudent returns, for each hand-in, the indexes of the others that may be its student's.
// Such hand-ins have one account, or names that differ only in a folder or a version,
// or share a folder where others have a folder each.
func MayBeOneStudent(all []*HandIn) [][]int {
	whole, last := make([]names.Name, len(all)), make([]names.Name, len(all))
	inFolder := map[string]int{}
	for i, h := range all {
		name := versionMark().ReplaceAllString(cmp.Or(h.Account.Name, h.Student), "")
		whole[i], last[i] = names.Of(name), names.Of(name[strings.LastIndex(name, "/")+1:])
		inFolder[h.folder]++
	}
	folderEach := slices.ContainsFunc(all, func(h *HandIn) bool {
		return h.folder != "" && inFolder[h.folder] == 1 && !strings.Contains(h.Student, "/")
	})
	related := func(i, j int) bool {
		a, b := all[i], all[j]
		if a.Account.Site != "" && a.Account.Site == b.Account.Site {
			return a.Account.ID == b.Account.ID
		}
		return whole[i].Overlaps(whole[j]) || last[i].Same(last[j]) ||
			folderEach && a.folder != "" && a.folder == b.folder && inFolder[a.folder] <= several
	}
	others := make([][]int, len(all))
	for i := range all {
		for j := range i {
			if related(i, j) {
				others[i], others[j] = append(others[i], j), append(others[j], i)
			}
		}
	}
	return others
}
