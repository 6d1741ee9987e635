package course

import (
	"bytes"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"gridbook/internal/engine"
	"gridbook/internal/notebook/ipynb"
)

func TestCommittedClean(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		saved, err := os.ReadFile(l.path)
		if err != nil {
			t.Fatal(err)
		}
		if clean, err := l.source.WithoutOutputs().Marshal(); err != nil || !bytes.Equal(saved, clean) {
			t.Errorf("the file is not as Jupyter saves it after Clear All Outputs (%v)", err)
		}
		if name := l.source.Setting("kernelspec", "name"); name != "gridbook" {
			t.Errorf("the kernel is %q", name)
		}
	})
}

// gonbSetup is the cell that tells a plain GoNB kernel where the library is. GoNB runs a
// command even in a block comment, where gridbook leaves it alone.
const gonbSetup = "gonb-setup"

func TestSetupForGoNBComesFirstAndOutOfSight(t *testing.T) {
	var sources sync.Map
	eachLesson(t, func(t *testing.T, l lesson) {
		c := l.source.Cells[slices.IndexFunc(l.source.Cells, func(c ipynb.Cell) bool { return c.Type == ipynb.Code })]
		if c.ID != gonbSetup || !c.HasTag("remove-cell") || engine.CannotRun(c.Source) != "" {
			t.Errorf("the first code cell is %s:\n%s", c.ID, c.Source)
		}
		if other, _ := sources.LoadOrStore(gonbSetup, c.Source); other != c.Source {
			t.Error("the set-up differs from that of another lesson")
		}
	})
}

// Each cell is declarations, then statements under "%%": the dialect that GoNB
// reads too. Formatting it as a Go file shows both that and its tidiness.
func TestCellsAreShortFormattedGo(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, c := range l.source.Cells {
			if c.Type != ipynb.Code {
				continue
			}
			if n := strings.Count(c.Source, "\n") + 1; n > 32 && c.ID != "ex-program" { // that one is a whole program
				t.Errorf("cell %s has %d lines", c.ID, n)
			}
			for line := range strings.Lines(strings.ReplaceAll(c.Source, "\t", "    ")) {
				if !c.HasTag("hide-input") && utf8.RuneCountInString(strings.TrimRight(line, "\n")) > 88 {
					t.Errorf("cell %s has a line too long for the page: %s", c.ID, line)
				}
			}
			declarations, statements, _ := strings.Cut("\n"+strings.TrimPrefix(c.Source, "%trace\n"), "\n%%\n")
			for _, file := range []string{
				strings.TrimSpace("package main\n"+declarations) + "\n",
				"package main\n\nfunc main() {\n" + indent(statements) + "}\n",
			} {
				if formatted, err := format.Source([]byte(file)); err != nil || string(formatted) != file {
					t.Errorf("cell %s is not formatted (%v); want\n%s", c.ID, err, formatted)
				}
			}
		}
	})
}

func indent(code string) string {
	if code == "" {
		return ""
	}
	return regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(code, "\t$1") + "\n"
}

func TestOnlyChecksCallExercises(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, name := range l.exercises() {
			used := regexp.MustCompile(`\b` + name + `\b`)
			for _, c := range l.source.Cells {
				own := c.ID == "ex-"+name || c.ID == "check-"+name
				code := regexp.MustCompile(`//.*|"[^"]*"`).ReplaceAllString(c.Source, "")
				if c.Type == ipynb.Code && used.MatchString(code) != own {
					t.Errorf("cell %s: uses %s is %v", c.ID, name, !own)
				}
			}
			cell(t, l.source, "check-"+name)
		}
	})
}

func TestLinksLeadToLessons(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, m := range link.FindAllStringSubmatch(l.prose(), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(l.path), m[1])); err != nil &&
				!strings.HasPrefix(m[1], "https://") {
				t.Error(err)
			}
		}
	})
}

func TestAlgorithmLessonsAreComplete(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		if l.name == "00-tour" || l.name == "04-your-own-boards" {
			return
		}
		prose := l.prose()
		for _, part := range []string{"> **Goals.**", " minutes", "(easy)", "(medium)", "(hard)", "## Submit it",
			"## Summary",
			"## Credits", "> **End of period 1.**"} {
			if !strings.Contains(prose, part) {
				t.Errorf("the prose lacks %q", part)
			}
		}
		if n := len(l.exercises()); n < 4 {
			t.Errorf("there are %d exercises", n)
		}
		before, _, _ := strings.Cut(prose, "> **Exercise.**")
		if got, all := len(strings.Fields(before)), len(strings.Fields(prose)); got > all/3 {
			t.Errorf("%d of %d words come before the first exercise, want at most a third", got, all)
		}
		opened := false
		for i, c := range l.source.Cells {
			if c.Type != ipynb.Code || c.ID == gonbSetup {
				continue
			}
			if !opened && !strings.Contains(c.Source, "\nexplore.") {
				t.Errorf("the first code cell, %s, is not an explorer", c.ID)
			}
			opened = true
			if strings.HasPrefix(c.ID, "ex-") &&
				!strings.Contains(l.source.Cells[i-1].Source, "<summary>Hint</summary>") {
				t.Errorf("cell %s follows no hint", c.ID)
			}
		}
		if !strings.Contains(cell(t, l.source, "check-program").Source, "exercise.Submit(") {
			t.Error("the cell check-program does not submit a whole program")
		}
		if !callsCheck.MatchString(cell(t, l.source, "agree").Source) {
			t.Error("the cell agree is not a check")
		}
	})
}
