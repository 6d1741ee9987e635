package paper

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/cell"
)

// Letters that no one types, added to names to keep them apart. [Plain] takes them out.
const (
	privateMark = "ˍ" // a student's own name
	unknownMark = "ˎ" // a name that is not declared
	importMark  = "ˏ" // a package
	hiddenMark  = "ˊ" // the hidden version of a test
	harnessMark = "ˋ" // the marker's own
	seatMark    = "ˑ" // once for each seat in a shared program
)

// Plain returns a message about a program with its names as they were written.
var Plain = strings.NewReplacer(
	privateMark, "", unknownMark, "", importMark, "", hiddenMark, "", harnessMark, "", seatMark, "").Replace

// The marker's own part of a program. The second is there only if it has tests.
var (
	//go:embed harness/main.go.txt
	harnessMain string
	//go:embed harness/tests.go.txt
	harnessTests string
)

const (
	testingPackage = "testing"
	addTestFunc    = "addTest" + harnessMark
)

// Arg returns the argument with which a program runs the trial.
func (t *Trial) Arg() string {
	if t.Hidden {
		return fmt.Sprint("hidden", t.question.index, t.seat)
	}
	return fmt.Sprint("public", t.question.index, t.seat)
}

func (t *Trial) entryName() string { return t.Arg() + harnessMark }

// The files that line directives name. A check knows the first, and gives lines in it.
const (
	studentFile = "gridbook_cell_"
	lessonFile  = "lesson_cell_"
)

func directive(d *decl, student bool) string {
	file := lessonFile
	if student {
		file = studentFile
	}
	return fmt.Sprintf("//line %s%d.go:%d\n", file, d.cell.number, max(d.line, 1))
}

func (p *piece) file() string {
	var b strings.Builder
	b.WriteString("package main\n")
	for _, path := range slices.Sorted(maps.Keys(p.imports)) {
		fmt.Fprintf(&b, "import %s %q\n", p.imports[path], path)
	}
	return b.String() + p.code + "\n"
}

// Key returns a hash of all the trial's code.
func (t *Trial) Key() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(Program(t).Files, "\x00"))))
}

// Group sorts trials into as few programs as it readily can. Two cannot share
// one if a name means different things in them, or if one would tell the other a secret.
func Group(trials []*Trial) (groups [][]*Trial) {
	var declared []map[string]string // for each group, the file of each key
	for _, t := range trials {
		files := map[string]string{"": strconv.FormatBool(t.exposesSecrets())} // no declaration has this key
		for _, p := range t.pieces {
			for _, key := range p.keys {
				files[key] = p.file()
			}
		}
		i := slices.IndexFunc(declared, func(group map[string]string) bool {
			for key, file := range files {
				if other, ok := group[key]; ok && other != file {
					return false
				}
			}
			return true
		})
		if i < 0 {
			i, groups, declared = len(groups), append(groups, nil), append(declared, map[string]string{})
		}
		groups[i] = append(groups[i], t)
		maps.Copy(declared[i], files)
	}
	return groups
}

// Program returns the program for a group of trials.
func Program(trials ...*Trial) *cell.Program {
	var pieces []*piece
	var entries strings.Builder
	for _, t := range trials {
		pieces = append(pieces, t.pieces...)
		fmt.Fprintf(&entries, "%q: %s,\n", t.Arg(), t.entryName())
	}
	// Variables are initialised in the order of their files.
	slices.SortStableFunc(pieces, inOrder)

	program := &cell.Program{Files: []string{strings.Replace(harnessMain, "// ENTRIES\n", entries.String(), 1)}}
	imports, seen := map[string]string{"os": ""}, map[string]bool{}
	for _, p := range pieces {
		if file := p.file(); !seen[file] {
			seen[file], program.Files = true, append(program.Files, file)
			maps.Copy(imports, p.imports)
		}
	}
	if _, ok := imports[testingPackage]; ok {
		program.Files = append(program.Files, harnessTests)
	}
	program.Imports = slices.Sorted(maps.Keys(imports))
	return program
}

// inOrder puts the teacher's code before the student's, and each as it is in its notebook.
func inOrder(a, b *piece) int {
	switch {
	case a.student == b.student:
		return cmp.Or(a.cell.number-b.cell.number, a.line-b.line)
	case a.student:
		return 1
	}
	return -1
}

// place matches a file of a line directive, with any folder, and a line in it.
var place = regexp.MustCompile(`(?:[^\s:(]*[/\\])?(` + studentFile + `|` + lessonFile + `)(\d+)\.go:(\d+)(?::\d+)?`)

func faultAt(match []string) Fault {
	f := Fault{InLesson: match[1] == lessonFile}
	f.Cell, _ = strconv.Atoi(match[2])
	f.Line, _ = strconv.Atoi(match[3])
	return f
}

// Translate returns a program's output, or the compiler's, in terms of cells.
func Translate(output string) string {
	return Plain(place.ReplaceAllStringFunc(output, func(found string) string {
		return strings.TrimSuffix(faultAt(place.FindStringSubmatch(found)).String(), ": ")
	}))
}

// ReadFaults returns the faults in a compiler's output.
func ReadFaults(output string) (faults []Fault) {
	for line := range strings.SplitSeq(output, "\n") {
		at := place.FindStringSubmatchIndex(line)
		switch last := len(faults) - 1; {
		case strings.HasPrefix(line, "\t") && last >= 0:
			faults[last].Msg += "\n" + Translate(line)
		case at != nil:
			f := faultAt(place.FindStringSubmatch(line))
			_, msg, _ := strings.Cut(line[at[1]:], ": ")
			f.Msg = Translate(msg)
			faults = append(faults, f)
		}
	}
	return faults
}
