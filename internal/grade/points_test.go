package grade

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gridbook/internal/grade/handin"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/ipynb"
)

// A markingDir has hand-ins and marks for a lesson that has one written question.
// A hand-in's bytes are its answer, so no code is run.
type markingDir struct {
	t   interface{ Fatal(...any) }
	dir string
}

func (d markingDir) write(name, text string) {
	path := filepath.Join(d.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		d.t.Fatal(err)
	}
}

func (d markingDir) points() string {
	data, _ := os.ReadFile(filepath.Join(d.dir, "marks", PointsName))
	return string(data)
}

// mark returns each student by their answer.
func (d markingDir) mark() (map[string]*student, error) {
	why := &question{Question: &assignment.Question{Name: "why", Points: 100, Manual: true}}
	m := &marker{
		Options: Options{Out: filepath.Join(d.dir, "marks")}, teacher: &ipynb.Notebook{Name: "lab.md"},
		questions: []*question{why},
	}
	class, err := Find([]string{filepath.Join(d.dir, "in")})
	if err != nil {
		return nil, err
	}
	defer class.Close()
	if err := errors.Join(m.prepareOut(), m.readFolder()); err != nil {
		return nil, err
	}
	readings := map[*handin.File]reading{}
	for _, f := range class.Files {
		data, _ := f.Read()
		readings[f] = reading{sum: string(data)}
	}
	students, err := m.register(class, readings)
	if err != nil {
		return nil, err
	}
	byAnswer := map[string]*student{}
	for _, s := range students {
		s.Marks, byAnswer[s.Sum] = []mark{{Student: s, question: why, Written: s.Sum}}, s
		m.points.apply(&s.Marks[0])
		m.points.ask(s)
	}
	return byAnswer, errors.Join(m.record.Write(m.Out), m.points.save())
}

func (d markingDir) mustMark() map[string]*student {
	students, err := d.mark()
	if err != nil {
		d.t.Fatal(err)
	}
	return students
}

func (s *student) summary() string {
	return strings.TrimSpace(s.Marks[0].Points() + " " + s.Marks[0].Comment)
}

// The teacher marks, gives points under the names in the sheet, and adds a hand-in, again and again.
// At times their spreadsheet saves over points.csv with the names from before.
func TestAddingAHandInMovesNoPoints(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1") // which is a number
	}
	student := rapid.SampledFrom([]string{"Ana", "Ana (2)", "Ana Pop", "007", "7", "O'Neil", "ONeil", "9A", "late", "lab"})
	layout := rapid.SampledFrom([]string{
		"%s.ipynb", "%s_lab.ipynb", "%s/lab.ipynb", "%s/lab (1).ipynb", "%s/final.ipynb", "%s/week1/lab.ipynb",
		"late/%s.ipynb", "9A/%s.ipynb", "9B/%s.ipynb", "9A/%s/lab.ipynb", "%s.pdf",
		"%s_11_assignsubmission_file/lab.ipynb", "%s_12_assignsubmission_file/lab.ipynb",
		"%s_12_assignsubmission_file/b.ipynb", "popana_1234_5678_%s.ipynb", "popana_LATE_1235_5679_%s.ipynb",
		"Lab_%s_attempt_2026-01-15-10-30-00_lab.ipynb",
	})
	path := rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf(layout.Draw(t, "layout"), student.Draw(t, "student"))
	})
	newDir := t.TempDir
	rapid.Check(t, func(t *rapid.T) {
		d, given := markingDir{t, newDir()}, map[string]string{}
		d.write("in/first.ipynb", "first")
		typed := "student,question,points,comment\n"
		for i, path := range rapid.SliceOfNDistinct(path, 2, 8, rapid.ID).Draw(t, "paths") {
			d.write("in/"+path, path)
			students := d.mustMark()
			for answer := range given {
				if students[answer] == nil && !strings.HasSuffix(answer, ".pdf") {
					t.Fatalf("%s has no row", answer)
				}
			}
			for answer, s := range students {
				if s.summary() != given[answer] {
					t.Fatalf("%s, as %s, has %q, want %q:\n%s", answer, s.Name, s.summary(), given[answer], d.points())
				}
			}
			if s := students[path]; s != nil {
				row := fmt.Sprintf("%s,why,%d,for %s\n", s.Name, i, path)
				typed, given[path] = typed+row, fmt.Sprintf("%d for %s", i, path)
				d.write("marks/"+PointsName, rapid.SampledFrom([]string{typed, d.points() + row}).Draw(t, "saved"))
			}
		}
	})
}

func TestPointsAsTyped(t *testing.T) {
	const header = "student,question,points,comment,out of,answer\n"
	for text, want := range map[string]string{
		header + "Ana,why,1.5,Good":                                    "1.5 Good",
		header + ` ana , WHY ,"1,5", "Good, but short"`:                "1.5 Good, but short",
		header + `Ana,why,1,Say "why"`:                                 `1 Say "why"`,
		header + "Ana,why,,One\nAna,why,2,Two":                         "2 One\nTwo",
		"sep=;\nWeek 1, 9A\n\nStudent;Question;Points\r\nAna;why;1,5":  "1.5",
		"student\tquestion\tpoints\tcomment\nAna\twhy\t1\t5":           "1 5",
		header + "Ana,why,1,5":                                         ":2: found the points 1 and then the comment 5: write 1.5",
		"student,question,points\nAna,why,1,5":                         ":2: found the points 1 and then",
		header + "Ana,why,1,Good, but short":                           `:2: found more text after the comment "Good"`,
		header + "Ana,why,1,\"Good\nIon,why,2":                         ":2: found a quotation mark",
		header + "Ana,why,1,Good, short, but late":                     ":2: found more text after",
		header + "Ana,why,1,Good,01.Mai,a":                             "1 Good",
		header + "Ana;why;1":                                           ":2: found no question",
		header + "Ana,why,1\nAna,why,2":                                ":3: found other points",
		header + "Ana,why,NaN":                                         `:2: found "NaN"`,
		"student,points\nAna,1":                                        ":1: found no row with the columns",
		"student,question,points,comment\nAna,why,1,Tr\xe8s bien fait": ":2: found the byte 0xE8",
	} {
		d := markingDir{t, t.TempDir()}
		d.write("in/Ana.ipynb", "a")
		d.mustMark()
		d.write("marks/"+PointsName, text)
		if students, err := d.mark(); err != nil && !strings.Contains(err.Error(), PointsName+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		} else if err == nil && students["a"].summary() != want {
			t.Errorf("%q: got %q, want %s", text, students["a"].summary(), want)
		}
	}
}

func TestZerosThatASpreadsheetDrops(t *testing.T) {
	d := markingDir{t, t.TempDir()}
	d.write("in/007.ipynb", "bond")
	d.mustMark()
	d.write("marks/"+PointsName, strings.Replace(d.points(), "007,why,,", "7,why,3,", 1))
	d.write("in/7.ipynb", "seven")
	for range 2 {
		s := d.mustMark()
		if s["bond"].summary() != "3" || s["seven"].summary() != "" || !strings.Contains(d.points(), "'007,") {
			t.Fatalf("007 has %q and 7 has %q:\n%s", s["bond"].summary(), s["seven"].summary(), d.points())
		}
	}
}

func TestANamesakeInPlaceOfAHandIn(t *testing.T) {
	d := markingDir{t, t.TempDir()}
	d.write("in/Ana.ipynb", "first")
	d.mustMark()
	d.write("marks/"+PointsName, "student,question,points\nAna,why,3\n")
	if err := os.Remove(filepath.Join(d.dir, "in", "Ana.ipynb")); err != nil {
		t.Fatal(err)
	}
	d.write("in/Ana/lab.ipynb", "second")
	if s := d.mustMark()["second"]; s.summary() != "" || s.Name != "Ana (2)" || len(s.Notes) != 1 {
		t.Errorf("%s has %q, and the notes %q", s.Name, s.summary(), s.Notes)
	}
	d.write("in/Ana.ipynb", "first")
	if s := d.mustMark()["first"]; s.summary() != "3" {
		t.Errorf("%s has %q", s.Name, s.summary())
	}
}

func TestAChangedAnswerIsNoted(t *testing.T) {
	long := strings.Repeat("word ", 100)
	for before, after := range map[string]string{"Да, хватит.": "Нет, мало.!", long + "yes": long + "not", "a < b": "a > b"} {
		d := markingDir{t, t.TempDir()}
		d.write("in/Ana.ipynb", before)
		d.mustMark()
		d.write("marks/"+PointsName, strings.Replace(d.points(), "why,,", "why,1,", 1))
		same := d.mustMark()[before].Notes
		d.write("in/Ana.ipynb", after)
		notes := d.mustMark()[after].Notes
		if same != nil || len(notes) != 1 || !strings.Contains(notes[0], "has changed") {
			t.Errorf("%.20s: the notes are %q, and then %q", before, same, notes)
		}
	}
}

// The first release named rows in another way, kept no record, and read Windows-1252.
func TestMarksOfTheFirstRelease(t *testing.T) {
	d := markingDir{t, t.TempDir()}
	index := "<title>Marks: lab</title>\n"
	for name, path := range map[string]string{"final": "Gus/final", "9A": "9A/Ana", "Ion": "a/Ion/lab", "Ion (2)": "b/Ion/lab"} {
		d.write("in/"+path+".ipynb", name)
		index += fmt.Sprintf(`<tr><th scope="row" title="in/%s.ipynb"><a href="x"><bdi>%s</bdi></a></th>`+"\n", path, name)
	}
	d.write("in/Ion.ipynb", "late")
	d.write("marks/"+IndexName, index)
	d.write("marks/"+MarksName, "")
	d.write("marks/"+PointsName, "student;question;points;comment;out of;answer\n"+
		"final;why;1;Tr\xe8s bien;100;final [This cell has a picture: open the notebook to see it.]\n"+
		"9A;why;2\nIon;why;3\nIon (2);why;4;;100;another answer\n")
	for range 2 {
		var got []string
		for answer, s := range d.mustMark() {
			changed := slices.ContainsFunc(s.Notes, func(note string) bool { return strings.Contains(note, "has changed") })
			got = append(got, fmt.Sprint(answer, ": ", s.summary(), " ", changed))
		}
		want := []string{"9A: 2 false", "Ion (2): 4 true", "Ion: 3 false", "final: 1 Très bien false", "late:  false"}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("got %q from\n%s", got, d.points())
		}
	}
}

func TestPointsSavedDuringMarkingAreKept(t *testing.T) {
	const given = "student,question,points\nAna,why,3\n"
	d := markingDir{t, t.TempDir()}
	p, err := readPoints(filepath.Join(d.dir, "marks", PointsName), false)
	if err != nil {
		t.Fatal(err)
	}
	d.write("marks/"+PointsName, given)
	if err := p.save(); err == nil || d.points() != given {
		t.Errorf("got the error %v, and the file %q", err, d.points())
	}
}
