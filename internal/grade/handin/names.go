package handin

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// Moodle names a folder, or begins a file's name, as in "Ana Pop_1234_assignsubmission_file_".
	moodle = regexp.MustCompile(`^(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?$`)
	// Canvas begins a file's name as in "popana_LATE_1234_5678_", with the numbers of the student and the file.
	canvas = regexp.MustCompile(`^(.+?)_((?i:late)_)?(\d{3,})_\d{3,}_(.+\.\w+)$`)
	// Browsers, Jupyter, course sites and file managers mark a copy in these ways.
	copyMark = regexp.MustCompile(`(?i)( ?\(\d+\)|[- ]+copy ?\d*|-\d|\.out)+$`)
)

// An owner is the student that a file belongs to.
type owner struct {
	name, id string // a course site gives an id
	note     string
	rank     int // 0 if the file has the lesson's name
}

func stem(name string) string {
	if isNotebook(name) {
		return notebookEnding.ReplaceAllString(name, "")
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// isLesson reports whether a name is the lesson's, or that of a copy of it.
func (c *Class) isLesson(name string) bool {
	name, lesson := strings.ToLower(name), strings.ToLower(stem(c.lesson))
	rest, ok := strings.CutPrefix(name, lesson)
	return ok && copyMark.ReplaceAllString(rest, "") == ""
}

// name gives each file its student.
func (c *Class) name() {
	notebooks := slices.DeleteFunc(slices.Clone(c.files), func(f file) bool { return !f.isNotebook })
	common := c.commonNames(notebooks)

	type owned struct {
		file
		owner
	}
	var all []owned
	known := map[owner]bool{}     // the course site's students who have a notebook
	occupied := map[string]bool{} // the folders that have one
	byFolder := false
	for _, f := range notebooks {
		o, ok := c.siteOwner(f)
		if !ok {
			var isFolder bool
			o, isFolder = c.plainOwner(f, common)
			byFolder = byFolder || isFolder
		}
		all, known[owner{name: o.name, id: o.id}], occupied[f.topFolder()] = append(all, owned{f, o}), true, true
	}

	// A student who handed in something else must not go unnoticed.
	for _, f := range c.files {
		o, fromSite := c.siteOwner(f)
		folder := f.topFolder()
		hasNotebook := folder != "" && occupied[folder]
		if fromSite {
			hasNotebook = known[owner{name: o.name, id: o.id}]
		}
		switch {
		case f.isNotebook, hasNotebook:
			continue
		case !fromSite && (folder == "" || !byFolder):
			c.Ignored = append(c.Ignored, f.path)
			continue
		case !fromSite:
			o = owner{name: bare(f.elems, f.depth)}
		}
		why := fmt.Errorf("there is no notebook, only %s", f.name())
		f.read = func() ([]byte, error) { return nil, why }
		all, known[owner{name: o.name, id: o.id}], occupied[folder] = append(all, owned{f, o}), true, true
	}

	namesakes := map[string]int{}
	for o := range known {
		namesakes[o.name]++
	}
	for i, f := range all {
		if all[i].owner.name = clean(f.owner.name); f.id != "" && namesakes[f.owner.name] > 1 {
			all[i].owner.name += " (" + f.id + ")"
		}
	}
	slices.SortStableFunc(all, func(a, b owned) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.owner.name), strings.ToLower(b.owner.name)), a.rank-b.rank)
	})
	for _, f := range all {
		c.HandIns = append(c.HandIns, HandIn{Student: f.owner.name, Path: f.path, Note: f.note, Read: f.read})
	}
}

// topFolder returns the folder or zip, just inside its argument, that a file is in, or "".
func (f file) topFolder() string {
	if len(f.elems) <= f.depth+1 {
		return ""
	}
	return path.Join(f.elems[:f.depth+1]...)
}

// siteOwner returns the student that Moodle or Canvas has named in a file's path.
func (c *Class) siteOwner(f file) (o owner, ok bool) {
	own := f.name() // as the student named the file
	for _, elem := range f.elems[max(min(f.depth, len(f.elems)-2), 0):] {
		var rest string
		if m := moodle.FindStringSubmatch(elem); m != nil {
			o, rest = owner{name: m[1], id: m[2]}, m[3]
		} else if m := canvas.FindStringSubmatch(elem); m != nil {
			o, rest = owner{name: m[1], id: m[3]}, m[4]
			if m[2] != "" {
				o.note = "Canvas says that it was late"
			}
		} else {
			continue
		}
		if elem == own {
			own = rest
		}
		o.rank = c.rank(own)
		return o, true
	}
	return o, false
}

func (c *Class) rank(name string) int {
	switch {
	case strings.EqualFold(stem(name), stem(c.lesson)):
		return 0
	case c.isLesson(stem(name)):
		return 1
	}
	return 2
}

// commonNames returns the names of files and folders that stand for no student,
// because they come up in different places, like "homework.ipynb" or nbgrader's
// folder for the assignment. Two students may have one name, so it takes most of the class.
func (c *Class) commonNames(notebooks []file) map[string]bool {
	places, folders := map[string]map[string]bool{}, map[string]bool{}
	for _, f := range notebooks {
		folders[path.Join(f.elems[:len(f.elems)-1]...)] = true
		for i := max(f.depth-2, 0); i < len(f.elems); i++ {
			name := strings.ToLower(bare(f.elems, i))
			if places[name] == nil {
				places[name] = map[string]bool{}
			}
			places[name][path.Join(f.elems[:i]...)] = true
		}
	}
	common := map[string]bool{"notebooks": true}
	for name, parents := range places {
		common[name] = common[name] || len(parents) > 1 && 2*len(parents) > len(folders)
	}
	return common
}

// bare returns an element of a path, without its extension if it is a file or a zip.
func bare(elems []string, i int) string {
	if i == len(elems)-1 || isZip(elems[i]) {
		return stem(elems[i])
	}
	return elems[i]
}

// plainOwner names a student after the file, or else the nearest folder, whose name is its own.
func (c *Class) plainOwner(f file, common map[string]bool) (o owner, isFolder bool) {
	o = owner{name: stem(f.name()), rank: c.rank(f.name())}
	for i := len(f.elems) - 1; i >= 0; i-- {
		if name := bare(f.elems, i); !common[strings.ToLower(name)] && !c.isLesson(name) {
			o.name, isFolder = c.withoutLesson(name), i < len(f.elems)-1
			break
		}
	}
	return o, isFolder
}

// withoutLesson returns the student in a name that a live page gives, such as "Ana_01-joc".
func (c *Class) withoutLesson(name string) string {
	for i, r := range name {
		if r == '_' && i > 0 && c.isLesson(name[i+1:]) {
			return name[:i]
		}
	}
	return name
}

// clean keeps a name on one line, and from turning the text around it.
func clean(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(name, "\ufffd"))
	return cmp.Or(strings.Join(strings.Fields(name), " "), "unnamed")
}
