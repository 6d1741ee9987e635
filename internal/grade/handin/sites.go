package handin

import (
	"path"
	"strings"

	"gridbook/internal/lazy"
)

// A Site is a course site.
type Site string

// The course sites whose downloads are known.
const (
	Moodle     Site = "Moodle"
	Canvas     Site = "Canvas"
	Blackboard Site = "Blackboard"
)

// An Account is a student, or a group, as a course site names it in a download.
type Account struct {
	Site Site
	// ID is empty for Moodle's default group. Moodle's ids hold for one assignment only.
	ID   string
	Name string
}

// Key is the same for all of an account's files, and empty for those that come from no site.
func (a Account) Key() string {
	if a.Site == "" {
		return ""
	}
	return string(a.Site) + " " + a.ID
}

var (
	// Moodle names a folder, or begins a file's name, as in "Ana Pop_1234_assignsubmission_file_".
	moodleName = lazy.Regexp(`^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$`)
	// Canvas begins a file's name as in "popana_LATE_1234_5678_", with the numbers of the student and the file.
	// Text and links have no number.
	canvasName = lazy.Regexp(`^([\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}_-]+?)_((?i:late)_)?([1-9]\d*)_` + canvasFile)
	// With anonymous marking, the student is a code instead.
	canvasAnonymous = lazy.Regexp(`^()(LATE_)?(anon_[[:alnum:]]{5})_` + canvasFile)
	// Blackboard begins a file's name with the assignment, the username and the time, as in
	// "Lab 1_apop_attempt_2026-01-15-10-30-00_". A receipt has only ".txt" after the time.
	blackboardName = lazy.Regexp(`^(.+_.+)_attempt_(\d{4}(?:-\d\d){5}(?:_.+|\.txt))$`)
)

const canvasFile = `(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$`

// An upload is a file from a course site.
type upload struct {
	Account
	late bool
	own  []string // the rest of its path, as the student named it
}

// uploads returns what course sites say of those files that come from one.
func uploads(files []*File) map[*File]upload {
	found, ofCanvas := map[*File]upload{}, canvasFolders(files)
	for _, f := range files {
		for i, elem := range f.elems {
			var u upload
			var rest string
			if m := moodleName().FindStringSubmatch(elem); m != nil {
				u.Account, rest = Account{Moodle, m[2], m[1]}, m[3]
			} else if i < f.depth-1 {
				continue // the teacher's own folders
			} else if m := blackboardName().FindStringSubmatch(elem); m != nil {
				u.Account, rest = Account{Blackboard, m[1], m[1]}, m[2]
			} else if m := canvasAnonymous().FindStringSubmatch(elem); m != nil {
				u.Account, u.late, rest = Account{Canvas, m[3], m[3]}, m[2] != "", m[5]+m[6]
			} else if m := canvasName().FindStringSubmatch(elem); m != nil && (ofCanvas[f.folder(i)] || onlyCanvas(m)) {
				u.Account, u.late, rest = Account{Canvas, m[3], m[1]}, m[2] != "", m[5]+m[6]
			} else {
				continue
			}
			u.own = append(split(rest), f.elems[i+1:]...)
			found[f] = u
			break
		}
	}
	nameBlackboard(found)
	return found
}

// folder returns the path of the folder or zip that holds an element of the file's path.
func (f *File) folder(elem int) string { return path.Join(f.elems[:elem]...) }

// onlyCanvas reports whether a match of canvasName is Canvas's even among other files.
// A student could well have chosen a name such as "hw1_2026_1234_Ana".
func onlyCanvas(m []string) bool {
	return m[2] == "LATE_" || !strings.ContainsAny(m[1], "0123456789") && !smallOrYear(m[3]) && !smallOrYear(m[4])
}

func smallOrYear(number string) bool {
	return len(number) == 1 || len(number) == 2 || len(number) == 4 && strings.HasPrefix(number, "20")
}

// canvasFolders returns the folders and zips that are Canvas's download: all
// that they hold has its form, under at least two names and two ids.
func canvasFolders(files []*File) map[string]bool {
	first, varied, mixed := map[string][]string{}, map[string]bool{}, map[string]bool{}
	for _, f := range files {
		for i := f.depth - 1; i < len(f.elems); i++ {
			switch folder, m := f.folder(i), canvasName().FindStringSubmatch(f.elems[i]); {
			case m == nil:
				mixed[folder] = true
			case first[folder] == nil:
				first[folder] = m
			case first[folder][1] != m[1] && first[folder][3] != m[3]:
				varied[folder] = true
			}
		}
	}
	for folder := range mixed {
		delete(varied, folder)
	}
	return varied
}

// nameBlackboard takes the assignment from before each username. Both may hold
// underscores, so the assignment is what all the names begin with.
func nameBlackboard(found map[*File]upload) {
	var assignment []string
	seen := false
	for _, u := range found {
		if u.Site != Blackboard {
			continue
		}
		parts := strings.SplitAfter(u.ID, "_")
		if parts = parts[:len(parts)-1]; seen {
			parts = parts[:commonStart(parts, assignment)]
		}
		assignment, seen = parts, true
	}
	for f, u := range found {
		if u.Site == Blackboard {
			u.Name = strings.TrimPrefix(u.ID, strings.Join(assignment, ""))
			found[f] = u
		}
	}
}
