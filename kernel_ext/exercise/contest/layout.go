package contest

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Layout says what the files in a folder of tests are. Its paths are slash-separated, from that folder.
type Layout struct {
	IsPackage bool // it is an ICPC problem package
	Tests     []TestFiles
	Settings  []string // the files that hold points, limits and flags
	Subtasks  []string // their folders
	Validator string   // the folder of a package's own validator of outputs, or ""
}

// TestFiles are those of one test.
type TestFiles struct {
	Input, Answer string
	Subtask       string // its folder, or ""
	Sample        bool   // students get it
	Secret        bool   // they never do, since it is in a folder named "secret"
}

// Withheld is the file that students get in a folder whose own files they do not, and WithheldText is its text.
const (
	Withheld     = "withheld.txt"
	WithheldText = "Your teacher has the files of this folder, and uses them when marking.\n"
)

// answerExtensions are in the order in which they count: an .out beside another may be some program's.
var answerExtensions = []string{".ans", ".ok", ".out"}

var settingsNames = []string{"problem.yaml", "testdata.yaml", "test_group.yaml", ".timelimit"}

// ReadLayout lists a folder of tests. It opens no file.
func ReadLayout(dir string) (Layout, error) {
	if info, err := os.Stat(dir); err != nil {
		return Layout{}, err
	} else if !info.IsDir() {
		return Layout{}, fmt.Errorf("%s is a file, expected a folder of tests", dir)
	}
	root := os.DirFS(dir)
	isDir := func(name string) bool {
		info, err := fs.Stat(root, name)
		return err == nil && info.IsDir()
	}
	l := Layout{IsPackage: isDir("data/sample") || isDir("data/secret")}
	names, err := listFiles(root, ".", 0)
	if err != nil {
		return l, fmt.Errorf("%s: %w", dir, err)
	}
	byLower := map[string]string{}
	for _, name := range names {
		byLower[strings.ToLower(name)] = name
	}
	for _, name := range names {
		below, isData := name, true
		if l.IsPackage {
			below = strings.TrimPrefix(name, "data/")
			isData = strings.HasPrefix(name, "data/sample/") || strings.HasPrefix(name, "data/secret/")
		}
		top, _, _ := strings.Cut(name, "/")
		ext := strings.ToLower(path.Ext(name))
		stem := strings.TrimSuffix(strings.ToLower(name), ext)
		switch {
		case l.IsPackage && (top == "output_validators" || top == "output_validator"):
			l.Validator = top
		case slices.Contains(settingsNames, path.Base(name)):
			l.Settings = append(l.Settings, name)
		case !isData:
		case path.Base(name) == Withheld:
			l.addSubtask(subtaskOf(name, below))
		case (ext == ".ans" || ext == ".ok") && byLower[stem+".in"] == "":
			return l, fmt.Errorf("%s has no input: expected a file of that name that ends in .in", path.Join(dir, name))
		case ext == ".in":
			t := TestFiles{Input: name, Subtask: subtaskOf(name, below)}
			for _, ext := range answerExtensions {
				t.Answer = cmp.Or(t.Answer, byLower[stem+ext])
			}
			if t.Answer == "" {
				return l, fmt.Errorf("%s has no answer: expected a file of that name that ends in .ans, .ok or .out",
					path.Join(dir, name))
			}
			t.Secret = strings.Contains("/"+strings.ToLower(path.Join(path.Base(dir), name)), "/secret/")
			t.Sample = !t.Secret && (isSample(below) || isSample(path.Base(name)))
			l.Tests = append(l.Tests, t)
			l.addSubtask(t.Subtask)
		}
	}
	if l.Tests == nil {
		return l, fmt.Errorf("found no test in %s: expected an ICPC package, or NAME.in beside NAME.ans, .ok or .out", dir)
	}
	return l, nil
}

func (l *Layout) addSubtask(folder string) {
	if folder != "" && !slices.Contains(l.Subtasks, folder) {
		l.Subtasks = append(l.Subtasks, folder)
	}
}

func isSample(name string) bool { return strings.HasPrefix(strings.ToLower(name), "sample") }

// subtaskOf returns the folder of a file's subtask, or "". below is the end of its name, from where the tests are.
func subtaskOf(name, below string) string {
	if top, rest, _ := strings.Cut(below, "/"); strings.EqualFold(top, "secret") {
		below = rest
	} else if isSample(top) {
		return ""
	}
	folder, _, inFolder := strings.Cut(below, "/")
	if !inFolder {
		return ""
	}
	return strings.TrimSuffix(name, below) + folder
}

// maxDepth ends a circle of links.
const maxDepth = 8

var digits = regexp.MustCompile(`[0-9]+`)

// listFiles returns the files under a folder, with 2 before 10. It follows links, by which packages share tests.
func listFiles(root fs.FS, dir string, depth int) (names []string, err error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("%s is more than %d folders deep", dir, maxDepth)
	}
	entries, err := fs.ReadDir(root, dir)
	if err != nil {
		return nil, err
	}
	padded := map[string]string{}
	for _, entry := range entries {
		padded[entry.Name()] = digits.ReplaceAllStringFunc(entry.Name(), func(n string) string { return fmt.Sprintf("%020s", n) })
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(padded[a.Name()], padded[b.Name()]) })
	for _, entry := range entries {
		if entry.Name()[0] == '.' && !slices.Contains(settingsNames, entry.Name()) {
			continue
		}
		found := []string{path.Join(dir, entry.Name())}
		info, err := fs.Stat(root, found[0])
		if err == nil && info.IsDir() {
			found, err = listFiles(root, found[0], depth+1)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, found...)
	}
	return names, nil
}
